// The overlay and the window.
#include <ctime>

#include "mt_launcher.h"

using namespace mt;

static std::string frame(mt_settings settings) {
    plugin->tick(&settings);
    plugin->hud_drawn();
    engine->draw_frame();
    return heard();
}

SCENE(mt_measures_frames_and_has_the_overlay_drawn_last) {
    start(METAHOOK_004);
    mt_statistics figures;
    plugin->statistics(&figures);
    CHECK(figures.frames_a_second < 0);
    CHECK_EQ(frame({false, false}), "scene; frame counter; net graph 19088743; late draw");
    int frames = 0;
    for (std::time_t deadline = std::time(nullptr) + 60; figures.frames_a_second < 0 && std::time(nullptr) < deadline; frames++) {
        CHECK_EQ(frame({true, false}), "scene; net graph 19088743; late draw");
        plugin->statistics(&figures);
    }
    // They took half a second, and at most one frame more.
    float seconds = frames / figures.frames_a_second;
    CHECK(seconds > 0.499 && seconds < 0.501 + figures.longest_frame_ms / 1000);
    CHECK(figures.scene_ms >= 0 && figures.scene_ms <= figures.longest_frame_ms);
    CHECK(figures.ping_ms == 125 && figures.loss_percent == 3);
    engine->draw_frame();
    CHECK_EQ(heard(), "scene; net graph 19088743");
    stop();
}

SCENE(mt_has_the_overlay_drawn_without_detours) {
    start(CLIENT);
    CHECK_EQ(frame({true, false}), "late draw; scene; frame counter; net graph 19088743");
    stop();
}

SCENE(mt_takes_the_border_off_an_sdl_window) {
    start(METAHOOK_004);
    load_sdl();
    engine->change_video_mode();
    CHECK_EQ(heard(), "window 640");
    mt_settings borderless = {false, true}, framed = {};
    plugin->tick(&borderless);
    plugin->tick(&borderless);
    engine->change_video_mode();
    plugin->tick(&framed);
    CHECK_EQ(heard(), "border 0; window 640; border 0; border 1");
    stop();
}

void *make_window();
std::string describe_window();

SCENE(mt_takes_the_border_off_a_plain_window) {
    start(CLIENT);
    mt_settings borderless = {false, true}, framed = {};
    plugin->tick(&borderless);
    CHECK_EQ(heard(), "MT: cannot find the game's window, to change its border");
    plugin->tick(&framed);
#ifdef _WIN32
    ((void (*)(void *))library_symbol("set_device_context"))(make_window());
    std::string before = describe_window();
    plugin->tick(&borderless);
    CHECK_EQ(describe_window(), before.substr(0, before.find(' ')) + " bare");
    plugin->tick(&framed);
    CHECK_EQ(describe_window(), before);
#endif
    stop();
}
