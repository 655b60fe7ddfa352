// The classes that pass between Valve's engine and its menu, in the order of their slots.
#pragma once

#include "harness.h"

namespace menu {

// Slots that the menu has no business calling.
#define MENU_JOIN(a, b) a##b
#define MENU_SLOT(n) virtual void MENU_JOIN(unused, n)() { fail(__FILE__, __LINE__, "a wrong slot was called"); }
#define SKIP_1 MENU_SLOT(__COUNTER__)
#define SKIP_2 SKIP_1 SKIP_1
#define SKIP_4 SKIP_2 SKIP_2
#define SKIP_8 SKIP_4 SKIP_4

using Panel = unsigned;

struct IGameUI {
    DESTRUCTOR_SLOTS(IGameUI)
    virtual void Initialize(Factory *factories, int count) = 0;
    virtual void Start(void *engine, int version, void *system) = 0;
    virtual void Shutdown() = 0;
    virtual int ActivateGameUI() = 0;
    virtual int ActivateDemoUI() = 0;
    virtual int HasExclusiveInput() = 0;
    virtual void RunFrame() = 0;
    virtual void ConnectToServer(const char *game, int address, int port) = 0;
    virtual void DisconnectFromServer() = 0;
    virtual void HideGameUI() = 0;
    virtual bool IsGameUIActive() = 0;
    virtual void LoadingStarted(const char *kind, const char *name) = 0;
    virtual void LoadingFinished(const char *kind, const char *name) = 0;
    virtual void StartProgressBar(const char *kind, int steps) = 0;
    virtual int ContinueProgressBar(int step, float share) = 0;
    virtual void StopProgressBar(bool has_failed, const char *reason, const char *detail) = 0;
    virtual int SetProgressBarStatusText(const char *text) = 0;
    virtual void SetSecondaryProgressBar(float share) = 0;
    virtual void SetSecondaryProgressBarText(const char *text) = 0;
};

struct IGameConsole {
    DESTRUCTOR_SLOTS(IGameConsole)
    virtual void Activate() = 0;
    virtual void Initialize() = 0;
    virtual void Hide() = 0;
    virtual void Clear() = 0;
    virtual bool IsConsoleVisible() = 0;
    virtual void Printf(const char *format, ...) = 0;
    virtual void DPrintf(const char *format, ...) = 0;
    virtual void SetParent(Panel parent) = 0;
};

// A message with up to two numbers.
struct KeyValues {
    std::string name, keys[2];
    int values[2];
    KeyValues(const char *name, const char *key = "", int value = 0, const char *other_key = "", int other = 0)
        : name(name), keys{key, other_key}, values{value, other} {}
    virtual const char *GetName() { return name.c_str(); }
    SKIP_8 SKIP_1
    virtual int GetInt(const char *key, int otherwise) {
        return keys[0] == key ? values[0] : keys[1] == key ? values[1] : otherwise;
    }
};

struct IClientPanel {
    virtual Panel GetVPanel() = 0;
    virtual void Think() = 0;
    virtual void PerformApplySchemeSettings() = 0;
    virtual void PaintTraverse(bool must_repaint, bool may_force) = 0;
    virtual void Repaint() = 0;
    virtual Panel IsWithinTraverse(int x, int y, bool with_popups) = 0;
    virtual void GetInset(int &top, int &left, int &right, int &bottom) = 0;
    virtual void GetClipRect(int &left, int &top, int &right, int &bottom) = 0;
    virtual void OnChildAdded(Panel child) = 0;
    virtual void OnSizeChanged(int width, int height) = 0;
    virtual void InternalFocusChanged(bool is_lost) = 0;
    virtual bool RequestInfo(KeyValues *answer) = 0;
    virtual void RequestFocus(int direction) = 0;
    virtual bool RequestFocusPrev(Panel from) = 0;
    virtual bool RequestFocusNext(Panel from) = 0;
    virtual void OnMessage(KeyValues *message, Panel from) = 0;
    virtual Panel GetCurrentKeyFocus() = 0;
    virtual int GetTabPosition() = 0;
    virtual const char *GetName() = 0;
    virtual const char *GetClassName() = 0;
    virtual unsigned GetScheme() = 0;
    virtual bool IsProportional() = 0;
    virtual bool IsAutoDeleteSet() = 0;
    virtual void DeletePanel() = 0;
    virtual void *QueryInterface(int kind) = 0;
    virtual void *GetPanel() = 0;
    virtual const char *GetModuleName() = 0;
};

// What `menu_library.c` shares with the program.
struct StandIn {
    Factory factory;
    int (*get_menu_api)(void **callbacks);
    int has_context, corners, textures, saved_states;
};

inline StandIn &stand_in(void *library) { return *static_cast<StandIn *>(symbol(library, "stand_in")); }

inline StandIn &start_opengl() {
    StandIn &opengl = stand_in(open_library("opengl32"));
    opengl.has_context = 1;
    return opengl;
}

// Calls it as an old engine would, on a stack that is aligned to only 4 bytes.
inline void misaligned(void (*body)()) {
    asm volatile("mov %%esp, %%esi; and $-16, %%esp; sub $4, %%esp; call *%%eax; mov %%esi, %%esp"
                 : "+a"(body) : : "ecx", "edx", "esi", "memory", "cc");
}

// On Windows a method that has the wrong number of arguments leaves the stack elsewhere.
#define BALANCED(call)                                 \
    do {                                               \
        char *before, *after;                          \
        asm volatile("mov %%esp, %0" : "=r"(before));  \
        call;                                          \
        asm volatile("mov %%esp, %0" : "=r"(after));   \
        CHECK(before == after);                        \
    } while (0)

}  // namespace menu
