// Starts the stand-in engine with MT in it, as MetaHook or a client library would.
#pragma once
#include <vector>

#include "../../../crates/mt-api/include/mt.h"
#include "mt/interfaces.h"
extern "C" {
#include "engine_abi.h"
}

namespace mt {

enum Loader { METAHOOK_002, METAHOOK_004, METAHOOK_WITH_A_BLOB, CLIENT };

// What the scene's client answers.
struct Answers {
    bool has_keys = true, uses_key, takes_command;
};

extern Engine *engine;
extern ISurface *surface;
extern IKeyValuesSystem *key_values;
extern const mt_table *plugin;
extern Answers answers;
extern cl_entity_t drawn_entity;
extern std::string level_name;
// A block that the pool gave out before any hook could be in.
extern void *early_block;

// The engine's library is `hw`. `before_the_client` runs once the engine has started its UI.
void start(Loader loader, void (*before_the_client)() = nullptr);
// Unloads MT, and checks that every byte that it could have patched is as it was.
void stop(bool leaves_the_pool_hooked = false);

// Every note since the last call, joined by semicolons.
std::string heard();
// The hook's line of `mt_hooks`, after its name.
std::string status(const std::string &hook);
Texture &texture(int number = -1);
int bound_texture();
void *library_symbol(const char *name);
void load_sdl();
void *engine_base();

} // namespace mt
