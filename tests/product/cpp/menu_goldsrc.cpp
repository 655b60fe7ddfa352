// The library as Valve's engine would use it.
#include "menu_valve.h"

namespace menu {
namespace {

const char *const OURS = "mindteam/cl_dlls/gameui", *const VALVES = "valve/cl_dlls/gameui";
// The buttons of the home column, by how far down they are.
enum Home { RESUME = 106, ROOM = 182, JOIN = 212, OPTIONS = 242, KEYS = 272, BAGS = 302, QUIT = 440 };

StandIn *opengl;

void click_home(Home button) { click(80, button); }
void click_the_pages_button() { click_page(370, 392); }

int corners_in_a_frame() {
    opengl->corners = 0;
    frame();
    CHECK_EQ(opengl->saved_states, 0);
    return opengl->corners;
}

void start() {
    BALANCED(game_ui->Initialize(factories, 3));
    BALANCED(console->Printf("Before the %s\n", "start"));
    BALANCED(game_ui->Start(engine_table(), 7, &sheet));
    BALANCED(console->Initialize());
    BALANCED(console->SetParent(MENUS_ROOT));
}

void stop() { BALANCED(game_ui->Shutdown()); }

// Loads the library, plays the story, and sees that nothing is left behind.
void play(const char *ours, const char *valves, void (*story)()) {
    void *valve = valves ? open_library(valves) : nullptr;
    if (valve) stand_in(valve).factory = valve_factory;
    void *library = open_library(ours);
    auto factory = reinterpret_cast<Factory>(symbol(library, "CreateInterface"));
    int status = 0;
    CHECK(!factory("GameUI008", &status) && status == 1);
    game_ui = static_cast<IGameUI *>(factory("GameUI007", &status));
    console = static_cast<IGameConsole *>(factory("GameConsole003", nullptr));
    CHECK(game_ui && console && status == 0);
    if (valve) close_library(valve);

    misaligned(start), misaligned(story), misaligned(stop);
    console->Printf("After the %s\n", "end");
#ifdef _WIN32
    BALANCED(game_ui->destroy(0));
#else
    game_ui->~IGameUI();
#endif
    CHECK(!sheet.exists && requests.empty() && !open_files && !open_searches && !(opengl && opengl->textures));
    close_library(library);
    CHECK(!is_loaded(ours) && !is_loaded("mindteam/cl_dlls/vgui_dll") && !(valves && is_loaded(valves)));
}

void check_the_panels_slots() {
    IClientPanel &panel = *sheet.client;
    CHECK(sheet.parent == MENUS_ROOT && sheet.width == 640 && sheet.height == 480);
    int a = 9, b = 9, c = 9, d = 9;
    BALANCED(panel.GetInset(a, b, c, d));
    CHECK(!a && !b && !c && !d);
    BALANCED(panel.GetClipRect(a, b, c, d));
    CHECK(!a && !b && c == 640 && d == 480);
    BALANCED(CHECK(panel.GetVPanel() == SHEET && panel.IsWithinTraverse(5, 5, true) == SHEET && panel.GetCurrentKeyFocus() == SHEET));
    BALANCED((panel.Think(), panel.PerformApplySchemeSettings(), panel.Repaint(), panel.OnChildAdded(1)));
    BALANCED((panel.OnSizeChanged(1, 2), panel.InternalFocusChanged(true), panel.RequestFocus(0)));
    BALANCED(CHECK(!panel.RequestInfo(nullptr) && !panel.RequestFocusPrev(1) && !panel.RequestFocusNext(1)));
    BALANCED(CHECK(!panel.GetTabPosition() && !panel.GetScheme() && !panel.IsProportional() && !panel.IsAutoDeleteSet()));
    BALANCED(CHECK(!panel.QueryInterface(0) && !panel.GetPanel()));
    BALANCED(CHECK(*panel.GetName() && *panel.GetClassName() && *panel.GetModuleName()));
    post({"MouseFocusTicked"});
    CHECK_EQ(sheet.cursor, 2);
}

void make_a_room_and_come_back() {
    CHECK(!game_ui->IsGameUIActive() && !corners_in_a_frame());
    BALANCED(CHECK(game_ui->ActivateGameUI()));
    CHECK(game_ui->IsGameUIActive() && corners_in_a_frame() > 100 && !game_ui->HasExclusiveInput());
    check_the_panels_slots();

    click_home(BAGS), click_page(330, 211), press(KEY_DOWN);
    CHECK_HAS(cvars["cl_bag1"], "m4a1 glock18");
    BALANCED(CHECK(game_ui->HasExclusiveInput()));
    press(KEY_ESCAPE), press(KEY_ESCAPE);
    CHECK(!game_ui->HasExclusiveInput());

    click_home(ROOM), click_the_pages_button();
    CHECK_EQ(take(commands), "sv_lan 1\nmaxplayers 18\nmap mt_depot\n");
    BALANCED(game_ui->LoadingStarted("level", "mt_depot"));
    cvars["mp_gamemode"] = "ffa";
    BALANCED(game_ui->StartProgressBar("Server", 10));
    BALANCED(CHECK(game_ui->ContinueProgressBar(2, 0.5f)));
    int bare = corners_in_a_frame();
    CHECK(cvars["mp_gamemode"] == "tdm" && cvars["bot_quota"] == "10");
    // Each letter is two triangles.
    BALANCED(CHECK(game_ui->SetProgressBarStatusText("#GameUI_StartingServer")));
    CHECK_EQ(corners_in_a_frame() - bare, 6 * 14);
    BALANCED(game_ui->SetSecondaryProgressBarText("abc"));
    CHECK_EQ(corners_in_a_frame() - bare, 6 * 3);
    BALANCED(game_ui->SetSecondaryProgressBar(0));
    CHECK_EQ(corners_in_a_frame() - bare, 6 * 3 - 6);

    level = "maps/mt_depot.bsp";
    BALANCED(game_ui->ConnectToServer("mindteam", 1, 2));
    BALANCED(game_ui->StopProgressBar(false, "", nullptr));
    BALANCED(game_ui->LoadingFinished("level", "mt_depot"));
    CHECK(!corners_in_a_frame() && !game_ui->IsGameUIActive() && !sheet.is_visible);

    // The Escape that opens the menu arrives there too.
    base_ui.ActivateGameUI(), press(KEY_ESCAPE);
    CHECK(game_ui->IsGameUIActive());
    click_home(RESUME);
    CHECK(!game_ui->IsGameUIActive());

    level = "";
    BALANCED(game_ui->DisconnectFromServer());
    BALANCED(game_ui->StopProgressBar(true, "Kicked %s", "#GameUI_ServerIsFull"));
    frame(), click_home(QUIT);
    CHECK(game_ui->IsGameUIActive() && commands.empty());
    press(KEY_ENTER), click_home(QUIT);
    CHECK_EQ(take(commands), "quit\n");
}

void join_and_change_settings() {
    base_ui.ActivateGameUI(), frame(), click_home(JOIN);
    char info[] = "\\hostname\\Den\\gamedir\\mindteam\\map\\mt_depot\\current\\1\\max\\8";
    net_response_t answer{};
    answer.response = info;
    memcpy(answer.remote_address.ip, "\x7f\0\0\1", 4), memcpy(&answer.remote_address.port, "\x69\x88", 2);
    requests.at(27016)(&answer);
    frame(), click_page(60, 64), click_the_pages_button();
    CHECK_EQ(take(commands), "connect 127.0.0.1:27016\n");
    game_ui->StartProgressBar("Connecting", 12), frame(), click(560, 414);
    CHECK_EQ(take(commands), "disconnect\n");
    game_ui->DisconnectFromServer();

    click_home(OPTIONS), click_page(290, 48), type(L" \u660e");
    click_page(200, 236), press(KEY_DOWN), press(KEY_ENTER), click_page(370, 236);
    CHECK_EQ(take(commands), "_setvideomode 800 600 32\n_setrenderer gl windowed\n_restart\n");
    click_home(KEYS), click_page(60, 350), press(KEY_F5);
    CHECK_EQ(cvars["name"], "Ada \xe6\x98\x8e");
    CHECK_EQ(take(commands), "unbind \"w\"\nbind \"F5\" \"+forward\"\n");
    // The engine may delete its panels first.
    BALANCED(sheet.client->DeletePanel());
    CHECK(!sheet.exists);
}

void use_valves_console() {
    CHECK_EQ(take(valve_heard), "Initialize 3;Start 7;Console;Parent 30;");
    CHECK_EQ(take(valve_printed), "Before the start\n");
    BALANCED(console->Printf("%s %d %.1f %s", "100%s", -5, 2.5, "end"));
    BALANCED(console->DPrintf("%x", 255));
    CHECK_EQ(valve_printed, "100%s -5 2.5 enddev: ff");
    console->Printf("%s", std::string(10000, 'x').c_str());
    BALANCED(console->Clear());
    CHECK_EQ(valve_printed, "");

    base_ui.ActivateGameUI();
    BALANCED(console->Activate());
    CHECK(console->IsConsoleVisible() && !corners_in_a_frame());
    BALANCED(console->Hide());
    CHECK(!console->IsConsoleVisible() && corners_in_a_frame());
    game_ui->ConnectToServer("mindteam", 1, 2), game_ui->DisconnectFromServer();
    BALANCED(CHECK(game_ui->ActivateDemoUI() == 42));
    CHECK_EQ(take(valve_heard), "Frame;Frame;mindteam 3;Disconnect;Demo;");
}

void use_our_console() {
    console->Activate();
    CHECK(console->IsConsoleVisible() && game_ui->IsGameUIActive());
    int with_the_first_line = corners_in_a_frame();
    console->Clear();
    int empty = corners_in_a_frame();
    console->DPrintf("%s%d\n", "abc", 12345);
    // The caret blinks, and is two triangles.
    CHECK(abs(with_the_first_line - empty - 6 * 14) <= 6 && abs(corners_in_a_frame() - empty - 6 * 8) <= 6);
    type(L"`status"), press(KEY_ENTER);
    CHECK_EQ(take(commands), "status\n");
    console->Hide();
    CHECK(!console->IsConsoleVisible());
}

void leave_it_all_to_valve() {
    CHECK_HAS(valve_printed, "warning: no main menu: ");
    valve_heard.clear();
    CHECK(game_ui->ActivateGameUI() == 42 && game_ui->HasExclusiveInput() == 42 && game_ui->IsGameUIActive());
    game_ui->RunFrame(), game_ui->LoadingStarted("level", "a"), game_ui->StartProgressBar("Server", 9);
    CHECK(game_ui->ContinueProgressBar(3, 0.5f) == 42 && game_ui->SetProgressBarStatusText("Text") == 42);
    game_ui->SetSecondaryProgressBar(0.25f), game_ui->SetSecondaryProgressBarText("More");
    game_ui->StopProgressBar(true, "why", nullptr), game_ui->LoadingFinished("level", "a"), game_ui->HideGameUI();
    CHECK_EQ(take(valve_heard), "Activate;Exclusive;Active;Frame;Started level a;Server 9;Step 35;Text;Second 25;More;"
                                "Failed why null;Finished level a;Hide;");
    CHECK(!sheet.exists);
}

void make_do_with_plain_lines() {
    base_ui.ActivateGameUI(), frame();
    CHECK_HAS(plain_lines, "Choose OpenGL.Press Enter to play, or Q to quit.");
    press(KEY_ENTER), press(KEY_Q);
    CHECK_EQ(take(commands), "sv_lan 1\nmaxplayers 16\nmap mt_depot\nquit\n");
}

}  // namespace

SCENE(menu_makes_a_room) {
    opengl = &start_opengl();
    // A change of video mode loads the library again.
    for (int round = 0; round < 2; round++) play(OURS, nullptr, make_a_room_and_come_back), cvars.erase("cl_bag1");
}

SCENE(menu_joins_and_changes_settings) { opengl = &start_opengl(), play(OURS, nullptr, join_and_change_settings); }
SCENE(menu_has_its_own_console) { opengl = &start_opengl(), play(OURS, nullptr, use_our_console); }

SCENE(menu_keeps_valves_console) {
    opengl = &start_opengl(), play(OURS, VALVES, use_valves_console);
    CHECK_EQ(valve_heard, "Shutdown;");
}

SCENE(menu_runs_in_valves_place) { opengl = &start_opengl(), play(VALVES, "valve/cl_dlls/gameui_valve", use_valves_console); }
SCENE(menu_without_its_toolkit_gives_way) { opengl = &start_opengl(), play(OURS, VALVES, leave_it_all_to_valve); }
SCENE(menu_without_opengl_gives_way) { play(OURS, VALVES, leave_it_all_to_valve); }
SCENE(menu_with_nothing_shows_plain_lines) { play(OURS, nullptr, make_do_with_plain_lines); }

}  // namespace menu
