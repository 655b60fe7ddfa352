// Skies, textures and skins. Each picture is of one red, which tells it from the others.
#include <cstring>

#include "mt_launcher.h"

using namespace mt;

static std::string look(int number) {
    Texture &it = texture(number);
    return shown(it.wide) + "x" + shown(it.tall) + " in " + shown(it.levels) + ", red " + shown(it.first.red) + ", opacity " + shown(it.first.opacity);
}

static const std::string ENGINES = "4x4 in 1, red 9, opacity 255";
static const char *const NAMES[] = {"BRICK", "{fence", "roof", "broken", nullptr};
static int numbers[4];

static void load(const char *map) { engine->load_map((level_name = map).c_str(), NAMES, numbers); }

SCENE(mt_replaces_a_maps_sky_and_textures_at_full_size) {
    start(METAHOOK_004);
    load("maps/styled.bsp");
    std::string said = heard();
    CHECK_HAS(said, "texture 4 16x16 1 0 7; texture 4 16x16 1 0 7; texture 4 16x16 1 0 7; MT: maps/styled.vdf: gfx/absent: no such image");
    CHECK_HAS(said, "SKY:  ");
    CHECK_EQ(look(numbers[0]), "600x300 in 10, red 200, opacity 255");
    CHECK_EQ(look(numbers[1]), "600x300 in 10, red 200, opacity 100");
    CHECK_EQ(look(numbers[2]), ENGINES);
    CHECK_EQ(look(numbers[3]), ENGINES);
    for (int side = 0; side < 5; side++) CHECK_EQ(look(FIRST_SKY_TEXTURE + side), "512x512 in 10, red " + shown(10 + side) + ", opacity 255");
    CHECK_EQ(look(FIRST_SKY_TEXTURE + 5), ENGINES);
    CHECK_EQ(bound_texture(), FIRST_SKY_TEXTURE + 5);

    load("maps/plain.bsp");
    for (int number : {numbers[0], numbers[1], FIRST_SKY_TEXTURE}) CHECK_EQ(look(number), ENGINES);
    stop();
    load("maps/styled.bsp");
    for (int number : {numbers[0], FIRST_SKY_TEXTURE}) CHECK_EQ(look(number), ENGINES);
}

SCENE(mt_keeps_a_models_texture_whole) {
    start(CLIENT);
    static unsigned char pixels[300 * 20], palette[768] = {50};
    pixels[sizeof pixels - 1] = 255;
    CHECK_EQ(look(engine->load_skin(64, 64, 0, pixels, palette)), ENGINES);
    int opaque = engine->load_skin(300, 20, 0, pixels, palette), masked = engine->load_skin(300, 20, 1, pixels, palette);
    CHECK_EQ(look(opaque), "300x20 in 9, red 52, opacity 255");
    CHECK(texture(opaque).last.opacity == 255 && texture(masked).last.opacity == 0);
    stop();
}

static struct Model {
    studiohdr_t header;
    mstudiotexture_t textures[2];
} model;

static void make_model() {
    model.header.numtextures = 2, model.header.textureindex = sizeof model.header;
    model.textures[0] = {"Vest.bmp", 0, 8, 8, 71}, model.textures[1] = {"DM_Base.bmp", 0, 8, 8, 72};
}

static int drawn(int entity, int index) {
    drawn_entity.index = entity;
    engine->draw_skin(&model, index);
    return bound_texture();
}

SCENE(mt_swaps_one_entitys_skin) {
    start(METAHOOK_002);
    make_model();
    Model before = model;
    // Whoever has this number already must keep it.
    texture(50000).exists = true;
    CHECK(!plugin->set_skin(3, "vest", "gfx/wide.png"));
    int skin = drawn(3, 0);
    CHECK(skin > 50000 && texture(skin).wide == 600);
    CHECK(drawn(4, 0) == 71 && drawn(3, 0) == skin && drawn(3, 1) == 999);
    CHECK(!plugin->set_skin(3, "*", "gfx/wide.png") && drawn(3, 1) == skin);
    CHECK(!std::memcmp(&before, &model, sizeof model));
    CHECK_HAS(plugin->set_skin(3, "*", "gfx/absent"), "gfx/absent: no such image");
    CHECK_HAS(plugin->set_skin(3, "*", "../hw"), "leaves the mod folder");
    CHECK(drawn(3, 0) == skin && !plugin->set_skin(3, "*", nullptr) && drawn(3, 0) == 71);

    CHECK(!plugin->set_skin(3, "*", "gfx/wide.png"));
    level_name = "maps/next.bsp";
    plugin->tick(nullptr);
    CHECK(drawn(3, 0) == 71 && !texture(skin).exists);
    CHECK(!plugin->set_skin(3, "*", "gfx/wide.png") && texture(skin).exists);
    stop();
    CHECK(drawn(3, 1) == 999 && !texture(skin).exists);
}

SCENE(mt_swaps_a_skin_without_detours) {
    start(CLIENT);
    make_model();
    CHECK(!plugin->set_skin(3, "VEST.bmp", "gfx/wide") && drawn(3, 0) == 71);
    plugin->dress(3, &model);
    CHECK(texture(drawn(3, 0)).wide == 600 && model.textures[1].index == 72);
    plugin->undress();
    CHECK_EQ(drawn(3, 0), 71);
    stop();
}
