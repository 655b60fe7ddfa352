// Stands in for the engine's library, with the names, strings and signatures that its functions have.
#include <cstring>

#include "interfaces.h"

using namespace mt;

// Hidden like the engine's, and with the usual calling convention however much is known of the callers.
#define INTERNAL extern "C" __attribute__((noipa))

static Engine engine;
#define note engine.note

extern "C" {
TexImage qglTexImage2D;
}
static int bound;

static void bind_texture(int number) {
    if (bound != number) engine.bind_texture(0x0DE1, bound = number);
}

static void upload(int number) {
    static const Color grey[16] = {{9, 9, 9, 255}};
    bind_texture(number);
    qglTexImage2D(0x0DE1, 0, 4, 4, 4, 0, 0x1908, 0x1401, grey);
}

static struct {
    const char *name;
    Command function;
} commands[16];
static int command_count;

INTERNAL void Cmd_AddCommand(const char *name, Command function) {
    if (!*name) return note("Cmd_AddCommand: %s already defined as a var", name);
    commands[command_count++] = {name, function};
}

INTERNAL void Cmd_AddMallocCommand(const char *name) { note("Cmd_AddMallocCommand: %s already defined as a var", name); }

INTERNAL void Key_Event(int key, int down) {
    if (key == 1000) note("ctrl-alt-del pressed");
    note("key %d %d", key, down);
}

INTERNAL void Key_SetBinding(int key, const char *binding) { note("bind %d '%s'", key, binding); }

INTERNAL int GL_LoadTexture2(const char *name, int kind, int wide, int tall, unsigned char *, int mips, int format,
                             unsigned char *palette, int filter) {
    static char known[32][64];
    static int count;
    for (int index = 0; index < count; index++)
        if (!std::strcmp(known[index], name)) return 100 + index;
    if (count == 32) note("Texture Overflow: MAX_GLTEXTURES");
    std::strcpy(known[count], name);
    note("texture %d %dx%d %d %d %d", kind, wide, tall, mips, format, filter);
    // Its gamma.
    if (palette) palette[0] += 1;
    upload(100 + count);
    return 100 + count++;
}

struct MapFile {
    const char *const *textures;
    int *numbers;
};

INTERNAL void Mod_LoadBrushModel(char *model, MapFile *file) {
    if (!file) return note("Mod_LoadBrushModel: %s has wrong version number (%i should be %i)", model, 0, 30);
    for (int index = 0; file->textures[index]; index++)
        file->numbers[index] = GL_LoadTexture2(file->textures[index], 4, 16, 16, nullptr, 1, 0, nullptr, 7);
}

INTERNAL void R_LoadSkys() {
    note("SKY:  ");
    // The map's sky lacks a side, so it starts again.
    for (int side : {0, 1, 0, 1, 2, 3, 4, 5}) upload(FIRST_SKY_TEXTURE + side);
}

INTERNAL void R_StudioSetupSkin(void *header, int index) {
    char *texture = (char *)header + ((int *)header)[46] + 80 * index;
    bind_texture(std::strcmp(texture, "DM_Base.bmp") ? ((int *)texture)[19] : 999);
}

INTERNAL void SCR_NetGraph() { note("net graph %d", 0x1234567); }
INTERNAL void SCR_DrawFPS() { note("frame counter"); }

INTERNAL void R_RenderView() {
    if (command_count > 99) note("R_RenderView: NULL worldmodel");
    note("scene");
}

INTERNAL double sub_unknown(int first, double second) { return first * second + command_count; }

struct CVideoMode_Common {
    int width;
    void AdjustWindowForMode();
};
__attribute__((noipa)) void CVideoMode_Common::AdjustWindowForMode() { note("window %d", width); }

static struct BaseUI : IBaseUI {
    void Initialize(Factory *factories, int count) override {
        note("ui %d", count);
        factories[0]("load vgui2", nullptr);
    }
} base_ui;

static struct Surface : ISurface {
    int x, y, fonts, textures;
    void DrawSetColor(int red, int green, int blue, int opacity) override { note("color %d %d %d %d", red, green, blue, opacity); }
    void DrawSetTextFont(unsigned font) override { note("font %d", font); }
    void DrawSetTextColor(int red, int green, int blue, int opacity) override { note("ink %d %d %d %d", red, green, blue, opacity); }
    void DrawSetTextColor(Color it) override { note("packed ink %d %d %d %d", it.red, it.green, it.blue, it.opacity); }
    void DrawSetTextPos(int left, int top) override { x = left, y = top; }
    void DrawGetTextPos(int &left, int &top) override { left = x, top = y; }
    void DrawPrintText(const wchar_t *text, int length) override { note("print %c %d", text[0], length); }
    void DrawUnicodeChar(wchar_t character) override { note("char %x", character); }
    void DrawUnicodeCharAdd(wchar_t character) override { note("added char %x", character); }
    void DrawSetTextureRGBA(int id, const Color *pixels, int wide, int tall, int, bool) override {
        int ink = 0;
        for (int index = 0; index < wide * tall; index++) ink += pixels[index].opacity;
        note("glyph %d %d %d %d", id, wide, tall, ink / 255);
    }
    void DrawSetTexture(int id) override { note("use %d", id); }
    void DrawTexturedRect(int left, int top, int right, int bottom) override { note("rect %d %d %d %d", left, top, right, bottom); }
    int CreateNewTextureID(bool) override { return ++textures; }
    unsigned CreateFont() override { return ++fonts; }
    bool AddGlyphSetToFont(unsigned font, const char *name, int tall, int weight, int blur, int lines, int flags, int low,
                           int high) override {
        note("glyph set %d %s %d %d %d %d %d %d %d", font, name, tall, weight, blur, lines, flags, low, high);
        return false;
    }
    bool AddCustomFontFile(const char *path) override { return note("font file %s", path), false; }
    int GetFontTall(unsigned font) override { return 900 + font; }
    void GetCharABCwide(unsigned font, int character, int &a, int &b, int &c) override { a = 900, b = font, c = character; }
    int GetCharacterWidth(unsigned font, int character) override { return 900 + font + character; }
    void GetTextSize(unsigned font, const wchar_t *text, int &wide, int &tall) override { wide = 900 + font, tall = text[0]; }
    int GetFontAscent(unsigned font, wchar_t character) override { return 800 + font + character; }
} surface;

EXPORTED void *CreateInterface(const char *name, int *) {
    if (!std::strcmp(name, "BaseUI001")) return &base_ui;
    return std::strcmp(name, "VGUI_Surface026") ? nullptr : &surface;
}

EXPORTED Engine *the_engine() {
    engine.set_tex_image = [](TexImage function) { qglTexImage2D = function; };
    engine.add_command = [](const char *name, Command function) { *name == '?' ? Cmd_AddMallocCommand(name) : Cmd_AddCommand(name, function); };
    engine.find_command = [](const char *name) -> Command {
        for (int index = 0; index < command_count; index++)
            if (!std::strcmp(commands[index].name, name)) return commands[index].function;
        return nullptr;
    };
    engine.press = [](int key, int down) { Key_Event(key, down); };
    engine.bind = [](int key, const char *binding) { Key_SetBinding(key, binding); };
    engine.load_map = [](const char *name, const char *const *textures, int *numbers) {
        char model[392] = {};
        MapFile file = {textures, numbers};
        Mod_LoadBrushModel(std::strcpy(model, name), &file);
        R_LoadSkys();
    };
    engine.load_skin = [](int wide, int tall, int format, unsigned char *pixels, unsigned char *palette) {
        char name[] = {'m', char('a' + wide % 26), char('0' + format), 0};
        return GL_LoadTexture2(name, 3, wide, tall, pixels, 0, format, palette, 7);
    };
    engine.draw_skin = [](void *header, int index) { R_StudioSetupSkin(header, index); };
    engine.draw_frame = [] { R_RenderView(), SCR_DrawFPS(), SCR_NetGraph(); };
    engine.change_video_mode = [] { CVideoMode_Common{640}.AdjustWindowForMode(); };
    engine.call_the_unknown = [](int first, double second) { return sub_unknown(first, second); };
    engine.key_event = Key_Event;
    engine.set_up_skin = R_StudioSetupSkin;
    engine.argument_count = [] { return 0; };
    engine.net_graph = (void *)SCR_NetGraph;
    engine.unknown = (void *)sub_unknown;
    return &engine;
}
