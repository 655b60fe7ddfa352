// The surface's sixteen text methods.
#include <cstdio>

#include "mt_launcher.h"

using namespace mt;

static const int SYMBOL = 0x8, SHADOW = 0x80;

static unsigned make_font(const char *name, int tall, int flags) {
    unsigned font = surface->CreateFont();
    CHECK_EQ(surface->AddGlyphSetToFont(font, name, tall, 400, 0, 0, flags, 0, 0xFFFF), flags != SYMBOL);
    CHECK_EQ(heard(), "glyph set " + shown(font) + " " + name + " " + shown(tall) + " 400 0 0 " + shown(flags) + " 0 65535");
    return font;
}

static void check_that_the_engine_draws(unsigned font) {
    int a, b, c, wide, tall;
    surface->DrawSetTextFont(font);
    surface->DrawPrintText(L"xy", 2);
    surface->DrawUnicodeChar(0x7A7F);
    surface->DrawUnicodeCharAdd(0x7A7F);
    CHECK_EQ(heard(), "font " + shown(font) + "; print x 2; char 7a7f; added char 7a7f");
    surface->GetCharABCwide(font, 5, a, b, c);
    surface->GetTextSize(font, L"x", wide, tall);
    int number = font;
    CHECK(a == 900 && b == number && c == 5 && wide == 900 + number && tall == 'x');
    CHECK(surface->GetFontTall(font) == 900 + number && surface->GetCharacterWidth(font, 5) == 905 + number);
    CHECK_EQ(surface->GetFontAscent(font, 5), 805 + number);
}

SCENE(mt_draws_unicode_text_on_the_surface) {
    start(METAHOOK_004, [] {
        CHECK(surface->AddCustomFontFile("resource/chinese.ttc") && !surface->AddCustomFontFile("resource/absent.ttf"));
        CHECK_EQ(heard(), "font file resource/chinese.ttc; font file resource/absent.ttf");
    });
    unsigned own = make_font("WenQuanYi Micro Hei", 100, 0), usual = make_font("Tahoma", 100, 0);
    int sizes[4];
    surface->GetTextSize(own, L"The quick brown fox", sizes[0], sizes[1]);
    surface->GetTextSize(usual, L"The quick brown fox", sizes[2], sizes[3]);
    CHECK(sizes[0] != sizes[2] && sizes[1] == sizes[3]);

    unsigned font = make_font("Tahoma", 20, 0), shadowed = make_font("Tahoma", 20, SHADOW), symbols = make_font("Marlett", 20, SYMBOL);
    int a, b, c, wide, tall, x, y, narrow = surface->GetCharacterWidth(font, 'i'), han = surface->GetCharacterWidth(font, 0x7A7F);
    CHECK(surface->GetFontTall(font) == 20 && narrow > 1 && han > 3 * narrow && han <= 20);
    CHECK(surface->GetFontAscent(font, 'a') > 10 && surface->GetFontAscent(font, 'a') < 20);
    surface->GetCharABCwide(font, 0x7A7F, a, b, c);
    surface->GetTextSize(font, L"i\u7A7F\ni", wide, tall);
    CHECK(a + b + c == han && wide == narrow + han && tall == 40);

    surface->DrawSetTextFont(font);
    surface->DrawSetTextColor(1, 2, 3, 4);
    surface->DrawSetTextPos(100, 50);
    CHECK_EQ(heard(), "font " + shown(font) + "; ink 1 2 3 4");
    surface->DrawPrintText(L" \u7A7Fi", 2);
    int ink, left, top, right, bottom, space = surface->GetCharacterWidth(font, ' ');
    CHECK_EQ(std::sscanf(heard().c_str(), "glyph 1 %d %d %d; use 1; color 1 2 3 4; rect %d %d %d %d", &wide, &tall, &ink, &left, &top, &right, &bottom), 7);
    CHECK(wide == b && left == 100 + space + a && right == left + b && bottom == top + tall && top >= 50 && bottom <= 70);
    surface->DrawGetTextPos(x, y);
    CHECK(x == 100 + space + han && y == 50);

    // Its texture is kept. Were these two missing from every font, they would be boxes with the same ink.
    surface->DrawSetTextColor(Color{5, 6, 7, 8});
    surface->DrawUnicodeChar(0x7A7F);
    CHECK_HAS(heard(), "packed ink 5 6 7 8; use 1; color 5 6 7 8; rect " + shown(left + han));
    surface->DrawUnicodeCharAdd(0x4E00);
    int stroke_ink;
    CHECK(std::sscanf(heard().c_str(), "glyph 2 %d %d %d", &wide, &tall, &stroke_ink) == 3 && stroke_ink > 0 && ink > 2 * stroke_ink);
    surface->DrawSetTextFont(shadowed);
    surface->DrawUnicodeChar(0x7A7F);
    std::string said = heard();
    CHECK(said.find("color 0 0 0 8; rect") < said.find("color 5 6 7 8; rect"));

    check_that_the_engine_draws(symbols);
    check_that_the_engine_draws(77);
    stop();
    check_that_the_engine_draws(font);
}

SCENE(mt_leaves_text_to_the_engine_without_the_toolkit) {
    start(CLIENT);
    unsigned font = surface->CreateFont();
    CHECK(!surface->AddGlyphSetToFont(font, "Tahoma", 20, 400, 0, 0, 0, 0, 0xFFFF));
    CHECK_HAS(heard(), "so the engine draws its own text");
    check_that_the_engine_draws(font);
    stop();
}
