// Valve's own menu and console, which only note what they are asked.
#pragma once

#include "menu_engine.h"

namespace menu {

inline std::string valve_heard, valve_printed;

inline struct ValveGameUI : IGameUI {
    static int note(const std::string &call) { return valve_heard += call + ";", 42; }
    static std::string both(const char *one, const char *other) { return std::string(one) + " " + (other ? other : "null"); }

    void Initialize(Factory *given, int count) override { CHECK(given == factories), note("Initialize " + shown(count)); }
    void Start(void *engine, int version, void *system) override {
        CHECK(engine == engine_table() && system == &sheet), note("Start " + shown(version));
    }
    void Shutdown() override { note("Shutdown"); }
    int ActivateGameUI() override { return note("Activate"); }
    int ActivateDemoUI() override { return note("Demo"); }
    int HasExclusiveInput() override { return note("Exclusive"); }
    void RunFrame() override { note("Frame"); }
    void ConnectToServer(const char *game, int address, int port) override { note(game + (" " + shown(address + port))); }
    void DisconnectFromServer() override { note("Disconnect"); }
    void HideGameUI() override { note("Hide"); }
    bool IsGameUIActive() override { return note("Active"); }
    void LoadingStarted(const char *kind, const char *name) override { note("Started " + both(kind, name)); }
    void LoadingFinished(const char *kind, const char *name) override { note("Finished " + both(kind, name)); }
    void StartProgressBar(const char *kind, int steps) override { note(kind + (" " + shown(steps))); }
    int ContinueProgressBar(int step, float share) override { return note("Step " + shown(step * 10 + int(share * 10))); }
    void StopProgressBar(bool has_failed, const char *reason, const char *detail) override {
        note((has_failed ? "Failed " : "Stop ") + both(reason, detail));
    }
    int SetProgressBarStatusText(const char *text) override { return note(text); }
    void SetSecondaryProgressBar(float share) override { note("Second " + shown(int(share * 100))); }
    void SetSecondaryProgressBarText(const char *text) override { note(text); }
} valve_game_ui;

inline struct ValveConsole : IGameConsole {
    bool is_visible = false;
    void Activate() override { is_visible = true; }
    void Initialize() override { valve_heard += "Console;"; }
    void Hide() override { is_visible = false; }
    void Clear() override { valve_printed.clear(); }
    bool IsConsoleVisible() override { return is_visible; }
    void Printf(const char *format, ...) override {
        va_list arguments;
        va_start(arguments, format), valve_printed += formatted(format, arguments), va_end(arguments);
    }
    void DPrintf(const char *format, ...) override {
        va_list arguments;
        va_start(arguments, format), valve_printed += "dev: " + formatted(format, arguments), va_end(arguments);
    }
    void SetParent(Panel parent) override { valve_heard += "Parent " + shown(parent) + ";"; }
} valve_console;

inline void *valve_factory(const char *name, int *) {
    if (!strcmp(name, "GameUI007")) return &valve_game_ui;
    return !strcmp(name, "GameConsole003") ? &valve_console : nullptr;
}

}  // namespace menu
