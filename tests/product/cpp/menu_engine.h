// Valve's engine and VGUI2, as far as a menu meets them. The screen is 640 by 480, so pixels are a layout's units.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>

#include "client_engine.h"
#include "menu_interfaces.h"

namespace menu {

const Panel MENUS_ROOT = 30, SHEET = 31;

inline IGameUI *game_ui;
inline IGameConsole *console;
inline std::map<std::string, std::string> cvars{{"name", "Ada"}};
inline std::string commands, level, plain_lines;
inline int open_files, open_searches;
inline std::map<int, net_response_handler_t> requests;

inline std::string take(std::string &text) { return std::exchange(text, ""); }

inline std::string formatted(const char *format, va_list arguments) {
    char text[8192];
    vsnprintf(text, sizeof text, format, arguments);
    return text;
}

// The one panel that the menu makes.
inline struct Sheet {
    IClientPanel *client;
    Panel parent;
    int width, height, cursor;
    bool exists, is_visible, is_popup;
} sheet;

inline struct BaseUI {
    DESTRUCTOR_SLOTS(BaseUI) SKIP_4 SKIP_2
    virtual void HideGameUI() { game_ui->HideGameUI(); }
    virtual void ActivateGameUI() { game_ui->ActivateGameUI(); }
} base_ui;

inline struct EngineVGui {
    DESTRUCTOR_SLOTS(EngineVGui)
    virtual Panel GetPanel(int kind) { return kind == 2 ? MENUS_ROOT : 0; }
} engine_vgui;

inline struct GameUIFuncs {
    DESTRUCTOR_SLOTS(GameUIFuncs) SKIP_1
    virtual const char *Key_NameForKey(int key) { return key == 'w' ? "w" : key == 139 ? "F5" : "<UNKNOWN KEYNUM>"; }
    virtual const char *Key_BindingForKey(int key) { return key == 'w' ? "+forward" : nullptr; }
    SKIP_1
    virtual void GetVideoModes(const int **first, int *count) {
        static const int modes[] = {640, 480, 32, 800, 600, 32};
        *first = modes, *count = 2;
    }
    virtual void GetCurrentVideoMode(int *width, int *height, int *bits) { *width = 640, *height = 480, *bits = 32; }
    virtual void GetCurrentRenderer(char *name, int room, int *is_windowed) { snprintf(name, room, "gl"), *is_windowed = 1; }
} game_ui_funcs;

inline struct FileSystem {
    int found = 0;
    DESTRUCTOR_SLOTS(FileSystem) SKIP_8 SKIP_8 SKIP_8 SKIP_2
    virtual const char *FindFirst(const char *pattern, int *search, const char *) {
        CHECK_EQ(std::string(pattern), "maps/*.bsp");
        *search = 5, found = 1, open_searches++;
        return "mt_range.bsp";
    }
    virtual const char *FindNext(int search) { return search == 5 && found++ == 1 ? "mt_depot.bsp" : nullptr; }
    SKIP_1
    virtual void FindClose(int search) { open_searches -= search == 5; }
} file_system;

inline struct VGui {
    DESTRUCTOR_SLOTS(VGui) SKIP_4 SKIP_2 SKIP_1
    virtual Panel AllocPanel() { return CHECK(!sheet.exists), sheet = {}, sheet.exists = true, SHEET; }
    virtual void FreePanel(Panel panel) { CHECK(panel == SHEET && sheet.exists), sheet.exists = false; }
} vgui;

inline struct Panels {
    static Sheet &at(Panel panel) { return CHECK(panel == SHEET && sheet.exists), sheet; }
    DESTRUCTOR_SLOTS(Panels)
    virtual void Init(Panel panel, IClientPanel *client) { at(panel).client = client; }
    SKIP_2
    virtual void SetSize(Panel panel, int width, int height) {
        at(panel).width = width, sheet.height = height;
        sheet.client->OnSizeChanged(width, height);
    }
    SKIP_8 SKIP_1
    virtual void SetVisible(Panel panel, bool is_visible) { at(panel).is_visible = is_visible; }
    SKIP_1
    virtual void SetParent(Panel panel, Panel parent) { at(panel).parent = parent; }
    SKIP_2 SKIP_1
    virtual void MoveToFront(Panel panel) { at(panel); }
} panels;

inline struct Surface {
    DESTRUCTOR_SLOTS(Surface) SKIP_8 SKIP_8 SKIP_4
    virtual void DrawFlushText() {}
    SKIP_8 SKIP_2
    virtual void GetScreenSize(int &width, int &height) { width = 640, height = 480; }
    SKIP_8 SKIP_1
    virtual void CreatePopup(Panel panel, bool is_minimised, bool, bool is_disabled, bool takes_mouse, bool takes_keys) {
        Panels::at(panel).is_popup = !is_minimised && !is_disabled && takes_mouse && takes_keys;
    }
    SKIP_2
    virtual void SetCursor(unsigned cursor) { sheet.cursor = cursor; }
} surface;

// The engine, VGUI2 and the file system each know only their own.
inline Factory factories[] = {
    [](const char *text, int *) -> void * {
        std::string name = text;
        if (name == "BaseUI001") return &base_ui;
        if (name == "VEngineVGui001") return &engine_vgui;
        if (name == "VGUI_Surface026") return &surface;
        return name == "VENGINE_GAMEUIFUNCS_VERSION001" ? &game_ui_funcs : nullptr;
    },
    [](const char *name, int *) -> void * {
        if (!strcmp(name, "VGUI_ivgui006")) return &vgui;
        return !strcmp(name, "VGUI_Panel007") ? &panels : nullptr;
    },
    [](const char *name, int *) -> void * { return !strcmp(name, "VFileSystem009") ? &file_system : nullptr; },
};

inline byte *load_file(const char *path, int allocator, int *length) {
    FILE *file = fopen((std::string("mindteam/") + path).c_str(), "rb");
    if (!file) return nullptr;
    CHECK_EQ(allocator, 5);
    fseek(file, 0, SEEK_END), *length = ftell(file), rewind(file);
    byte *bytes = static_cast<byte *>(malloc(*length + 1));
    CHECK_EQ(int(fread(bytes, 1, *length, file)), *length);
    fclose(file), open_files++;
    return bytes;
}

inline void print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    console->Printf("%s", formatted(format, arguments).c_str());
    va_end(arguments);
}

inline cl_enginefunc_t *engine_table() {
    static net_api_t network;
    network.InitNetworking = [] {};
    network.CancelRequest = [](int context) { requests.erase(context); };
    network.SendRequest = [](int context, int kind, int flags, double, netadr_t *to, net_response_handler_t handler) {
        CHECK(kind == 4 && flags == 1 && to->type == 2);
        requests[context] = handler;
    };
    static cl_enginefunc_t table;
    table.pNetAPI = &network;
    table.COM_LoadFile = load_file;
    table.COM_FreeFile = [](void *bytes) { free(bytes), open_files--; };
    table.Con_Printf = print;
    table.pfnGetGameDirectory = [] { return "mindteam"; };
    table.pfnGetLevelName = [] { return level.c_str(); };
    table.pfnClientCmd = [](const char *line) { return commands += line, 1; };
    table.pfnGetCvarString = [](const char *name) { return cvars.count(name) ? cvars[name].c_str() : nullptr; };
    table.Cvar_Set = [](const char *name, const char *value) { cvars[name] = value; };
    table.pfnDrawConsoleString = [](int x, int, const char *line) { return plain_lines += line, x; };
    return &table;
}

inline void frame() {
    BALANCED(game_ui->RunFrame());
    if (sheet.exists && sheet.is_visible) BALANCED(sheet.client->PaintTraverse(true, true));
}

inline void post(KeyValues message) {
    CHECK(sheet.is_visible && sheet.is_popup);
    BALANCED(sheet.client->OnMessage(&message, 0));
}

inline void click(int x, int y) {
    post({"CursorMoved", "xpos", x, "ypos", y}), post({"MousePressed", "code", 0}), post({"MouseReleased", "code", 0});
    frame();
}

// A place in the page that is open.
inline void click_page(int x, int y) { click(184 + x, 30 + y); }

enum KeyCode { KEY_Q = 27, KEY_ENTER = 64, KEY_ESCAPE = 70, KEY_DOWN = 90, KEY_F5 = 96 };

inline void press(KeyCode key) {
    post({"KeyCodePressed", "code", key}), post({"KeyCodeTyped", "code", key});
    if (sheet.is_visible) post({"KeyCodeReleased", "code", key});
    frame();
}

inline void type(const wchar_t *text) {
    for (; *text; text++) post({"KeyTyped", "unichar", int(*text)});
}

}  // namespace menu
