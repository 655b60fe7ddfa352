// Keys, bindings and the engine's commands.
#include "mt_launcher.h"

using namespace mt;

static const int ESCAPE = 27, F12 = 146, TILDE = '`';

static std::string tap(int key) {
    engine->press(key, 1);
    engine->press(key, 1);
    engine->press(key, 0);
    return heard();
}

SCENE(mt_gives_f12_the_console_and_the_client_escape_and_tilde) {
    start(METAHOOK_004);
    CHECK_EQ(tap('w'), "key 119 1; key 119 1; key 119 0");
    CHECK_EQ(tap(F12), "run toggleconsole");
    CHECK_EQ(tap(ESCAPE), "client key 27 1; key 27 1; client key 27 1; key 27 1; key 27 0");
    CHECK_EQ(tap(TILDE), "client key 96 1; client key 96 1; client key 96 0");
    engine->bind(TILDE, "+speed");
    CHECK_EQ(tap(TILDE), "bind 96 '+speed'; client key 96 1; run +speed 96; client key 96 1; client key 96 0; run -speed 96");

    answers.uses_key = true;
    CHECK_EQ(tap(ESCAPE), "client key 27 1; client key 27 1; client key 27 0");
    CHECK_EQ(tap(TILDE), "client key 96 1; client key 96 1; client key 96 0");

    answers.has_keys = false;
    CHECK_EQ(tap(F12), "run toggleconsole");
    CHECK_EQ(tap(ESCAPE), "key 27 1; key 27 1; key 27 0");
    CHECK_EQ(tap(TILDE), "key 96 1; key 96 1; key 96 0");
    CHECK_HAS(status("Key_Event"), "calls: 30");
    stop();
}

SCENE(mt_lets_tilde_have_only_a_button) {
    start(METAHOOK_004);
    engine->bind('a', "toggleconsole");
    engine->bind(TILDE, "toggleconsole");
    engine->bind('~', "+duck");
    engine->bind('~', nullptr);
    CHECK_HAS(heard(), "bind 97 'toggleconsole'; bind 96 ''; bind 126 '+duck'; bind 126 ");
    engine->bind(TILDE, "say 100%s");
    CHECK_EQ(heard(), "MT: tilde takes only a + command, so it is not bound to \"say 100%s\"");
    stop();
}

SCENE(mt_offers_the_client_the_engines_commands) {
    start(METAHOOK_002, [] {
        for (auto name : {"hideconsole", "messagemode", "messagemode2", "quit"}) engine->add_command(name, [] { engine->note("engine's"); });
    });
    for (std::string name : {"hideconsole", "messagemode", "messagemode2"}) {
        answers.takes_command = false;
        engine->find_command(name.c_str())();
        CHECK_EQ(heard(), "client command " + name + "; engine's");
        answers.takes_command = true;
        // The key's binding must not be offered as well.
        CHECK(!plugin->key('y', true, name.c_str()));
        engine->find_command(name.c_str())();
        CHECK_EQ(heard(), "client command " + name);
    }
    engine->find_command("quit")();
    CHECK_EQ(heard(), "engine's");
    stop();
}

SCENE(mt_handles_keys_without_detours) {
    start(CLIENT);
    CHECK_HAS(status("Key_Event"), "off");
    CHECK(plugin->key(F12, true, "snapshot") && plugin->key(F12, false, "snapshot"));
    CHECK(plugin->key(TILDE, true, "toggleconsole") && plugin->key(TILDE, false, "toggleconsole"));
    CHECK(plugin->key(TILDE, true, "+use") && plugin->key(TILDE, false, "+use"));
    CHECK_EQ(heard(), "run toggleconsole; run +use 96; run -use 96");
    CHECK(!plugin->key('w', true, "+forward") && !plugin->key(ESCAPE, true, nullptr) && !plugin->key('y', true, "messagemode"));
    answers.takes_command = true;
    CHECK(plugin->key('y', true, "messagemode"));
    stop();
}
