// How MT is loaded, what it finds, and what it leaves behind.
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

#include "mt_launcher.h"

using namespace mt;

static std::string title() {
    std::string report = plugin->report();
    return report.substr(0, report.find('\n'));
}

static void check_that_the_engine_is_on_its_own() {
    engine->press(146, 1);
    engine->bind('`', "say hi");
    engine->draw_frame();
    surface->DrawUnicodeChar('a');
    CHECK_EQ(heard(), "key 146 1; bind 96 'say hi'; scene; frame counter; net graph 19088743; char 61");
    const char *textures[] = {nullptr};
    engine->load_map("maps/x.bsp", textures, nullptr);
    CHECK_EQ(heard(), "SKY:  ");
}

SCENE(mt_under_metahook_hooks_everything_and_can_start_again) {
    for (Loader loader : {METAHOOK_002, METAHOOK_004}) {
        start(loader);
        CHECK_HAS(title(), "on GoldSrc, loaded by MetaHook: 32 of 33 hooks are on");
        CHECK_EQ(status("sub_1D58220"), "off (its entry has enabled 0), calls: 0");
        CHECK_HAS(status("IBaseUI::Initialize"), " of BaseUI001), calls: 1");
        CHECK_EQ(status("Key_Event"), "on (inline, by slot 48 of the engine table), calls: 0");
        CHECK_EQ(status("R_StudioSetupSkin"), "on (inline, by slot 29 of the studio table), calls: 0");
        CHECK_EQ(status("R_LoadSkys"), "on (inline, by symbol R_LoadSkys), calls: 0");
        CHECK_EQ(status("HUD_GetStudioModelInterface"), "on (pointer, by slot 39 of the client table), calls: 1");
        CHECK_HAS(status("CSurface::GetFontAscent"), "on (vtable, by slot ");
        if (loader == METAHOOK_002) {
            engine->find_command("mt_hooks")();
            CHECK_HAS(heard(), "; Key_Event: on (inline");
        }
        stop();
        check_that_the_engine_is_on_its_own();
    }
}

SCENE(mt_from_the_client_hooks_all_that_is_not_too_late) {
    start(CLIENT);
    CHECK_HAS(title(), "loaded by the client library: 27 of 33 hooks are on");
    for (auto hook : {"IBaseUI::Initialize", "Cmd_AddCommand", "CKeyValuesSystem::AllocKeyValuesMemory",
                      "CKeyValuesSystem::FreeKeyValuesMemory"})
        CHECK_HAS(status(hook), "off (too late; it needs MetaHook)");
    engine->press(146, 1);
    CHECK_EQ(heard(), "run toggleconsole");
    stop();
    check_that_the_engine_is_on_its_own();
}

SCENE(mt_changes_nothing_unless_the_player_asks) {
    std::string reason;
    std::getline(std::ifstream("reason.txt"), reason);
    for (Loader loader : {METAHOOK_004, CLIENT}) {
        start(loader);
        CHECK_HAS(title(), ": 0 of 33 hooks are on");
        CHECK_HAS(status("Key_Event"), "off (" + reason + "), calls: 0. Instead, F12 opens");
        check_that_the_engine_is_on_its_own();
        stop();
    }
}

SCENE(mt_finds_what_it_can_in_a_stripped_engine) {
    start(METAHOOK_004);
    CHECK_EQ(status("R_LoadSkys").substr(0, 19), sizeof(wchar_t) == 2 ? "on (inline, by stri" : "off (it needs glTex");
    CHECK_HAS(status("GL_LoadTexture"), "on (inline, by string \"Texture Overflow");
    CHECK_HAS(status("Mod_LoadBrushModel"), "on (inline, by string");
    CHECK_HAS(status("R_RenderView"), "on (inline, by string");
    CHECK_HAS(status("Cmd_AddCommand"), "off (symbol Cmd_AddCommand not found; string \"already defined as a var\" "
                                        "ambiguous, with 2 matches; address 0x2B290 for another build)");
    CHECK_EQ(status("Key_SetBinding"), "off (symbol Key_SetBinding not found), calls: 0");
    engine->draw_frame();
    CHECK_HAS(status("R_RenderView"), "calls: 1");
    stop();
}

SCENE(mt_takes_an_image_that_the_system_did_not_load) {
    start(METAHOOK_WITH_A_BLOB);
    CHECK_HAS(status("Key_Event"), "on (inline, by slot 48");
    CHECK_HAS(status("CKeyValuesSystem::AllocKeyValuesMemory"), "on (vtable");
    // Such an engine is never position-independent, as this one is on Linux.
    if (sizeof(wchar_t) == 2) CHECK_HAS(status("R_RenderView"), "on (inline, by string");
    stop();
}

SCENE(mt_takes_patterns_and_addresses_from_the_players_file) {
    start(CLIENT, [] {
        std::string hash;
        std::ifstream("hash.txt") >> hash;
        std::ofstream file("mindteam/plugins/MT.cfg");
        file << std::hex << "goldsrc {\nSCR_NetGraph { pattern \"??";
        for (int index = 1; index < 40; index++) file << ' ' << (((unsigned char *)engine->net_graph)[index] >> 4) << (((char *)engine->net_graph)[index] & 15);
        file << "\" }\nSCR_DrawFps { pattern C3 }\nKey_SetBinding { symbl x }\n";
        file << "sub_1D58220 { enabled 1 build { sha256 " << hash << " offset 0x" << (char *)engine->unknown - (char *)engine_base() << " } } }";
    });
    CHECK_HAS(heard(), "MT: plugins/MT.cfg: line 4: \"symbl\" is none of");
    CHECK_HAS(status("SCR_NetGraph"), "on (inline, by pattern)");
    CHECK_HAS(status("SCR_DrawFps"), "pattern ambiguous, with ");
    CHECK(engine->call_the_unknown(3, 1.5) == 4.5 && engine->call_the_unknown(2, 4) == 8);
    CHECK_HAS(status("sub_1D58220"), "on (inline, by address 0x");
    CHECK_HAS(status("sub_1D58220"), "calls: 2");
    stop();
}

SCENE(mt_gives_key_values_the_heap) {
    start(METAHOOK_002);
    char zeroes[500] = {};
    void *block = key_values->AllocKeyValuesMemory(sizeof zeroes);
    CHECK(block != early_block && !std::memcmp(block, zeroes, sizeof zeroes));
    key_values->FreeKeyValuesMemory(block);
    CHECK_EQ(heard(), "");
    key_values->FreeKeyValuesMemory(early_block);
    key_values->FreeKeyValuesMemory(key_values->AllocKeyValuesMemory(0));
    CHECK_EQ(heard(), "pool takes; pool gives 0; pool takes");
    stop();
    key_values->FreeKeyValuesMemory(key_values->AllocKeyValuesMemory(8));
    CHECK_EQ(heard(), "pool gives 8; pool takes");
}

SCENE(mt_keeps_a_block_that_outlives_it_from_the_pool) {
    start(METAHOOK_002);
    void *block = key_values->AllocKeyValuesMemory(500);
    stop(true);
    key_values->FreeKeyValuesMemory(block);
    CHECK_EQ(heard(), "");
}
