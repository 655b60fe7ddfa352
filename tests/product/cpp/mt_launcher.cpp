#include "mt_launcher.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace mt {

Engine *engine;
ISurface *surface;
IKeyValuesSystem *key_values;
const mt_table *plugin;
Answers answers;
cl_entity_t drawn_entity;
std::string level_name;
void *early_block;

struct IPlugins {
    DESTRUCTOR_SLOTS(IPlugins)
    virtual void Init(void *api, void *interfaces, void *saved) = 0;
    virtual void Shutdown() = 0;
};
struct IPluginsV2 : IPlugins {
    virtual void LoadEngine() = 0;
    virtual void LoadClient(cldll_func_t *table) = 0;
    virtual void ExitGame(int result) = 0;
};
struct IPluginsV4 : IPlugins {
    virtual void LoadEngine(cl_enginefunc_t *table) = 0;
    virtual void LoadClient(cldll_func_t *table) = 0;
    virtual void ExitGame(int result) = 0;
    virtual const char *GetVersion() = 0;
};

static const char *const MT = "mindteam/plugins/MT";
static std::string notes;
static Loader loader;
static void *hw, *opengl, *library;
static IPlugins *metahook_plugin;
static cl_enginefunc_t engine_table, saved_table;
static cldll_func_t client_table;
static engine_studio_api_t studio_table;
static net_api_t network;

// Memory that MT may patch, and what it held.
struct Original {
    const char *place;
    std::string bytes;
};
static std::vector<Original> originals;

static void remember(const void *place, size_t length) { originals.push_back({(const char *)place, {(const char *)place, length}}); }

static void note(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    line[std::strcspn(line, "\n")] = 0;
    notes += (notes.empty() ? "" : "; ") + std::string(line);
}

std::string heard() {
    std::string taken;
    return taken.swap(notes), taken;
}

std::string status(const std::string &hook) {
    std::string report = plugin->report(), start = "\n" + hook + ": ";
    CHECK_HAS(report, start);
    report.erase(0, report.find(start) + start.size());
    return report.substr(0, report.find('\n'));
}

void *library_symbol(const char *name) { return symbol(opengl, name); }
Texture &texture(int number) { return *((Texture * (*)(int)) library_symbol("texture"))(number); }
int bound_texture() { return &texture() - &texture(0); }

static void *open_other(const char *stem) {
    void *other = open_library(stem);
    ((void (*)(Note))symbol(other, "set_note"))(note);
    return other;
}

void load_sdl() { open_other("SDL2"); }

void *engine_base() {
#ifdef _WIN32
    return hw;
#else
    Dl_info info;
    return dladdr(engine, &info), info.dli_fbase;
#endif
}

static unsigned char *load_file(const char *path, int, int *length) {
    std::ifstream file(std::string("mindteam/") + path, std::ios::binary);
    if (!file) return nullptr;
    std::string bytes(std::istreambuf_iterator<char>(file), {});
    *length = bytes.size();
    return (unsigned char *)std::memcpy(std::malloc(bytes.size() + 1), bytes.c_str(), bytes.size() + 1);
}

static void fill_tables() {
    engine_table.Key_Event = engine->key_event;
    engine_table.Cmd_Argc = engine->argument_count;
    engine_table.pfnAddCommand = [](const char *name, Command function) { return engine->add_command(name, function), 1; };
    engine_table.pfnClientCmd = [](const char *text) { return note("run %s", text), 1; };
    engine_table.pfnConsolePrint = [](const char *text) { note("%s", text); };
    engine_table.pfnGetCvarPointer = [](const char *) -> cvar_t * { return nullptr; };
    engine_table.pfnGetLevelName = [] { return level_name.c_str(); };
    engine_table.COM_LoadFile = load_file;
    engine_table.COM_FreeFile = std::free;
    engine_table.pNetAPI = &network;
    network.Status = [](net_status_t *status) { status->connected = 1, status->latency = 0.125, status->packet_loss = 3; };
    studio_table.StudioSetupSkin = engine->set_up_skin;
    studio_table.GetCurrentEntity = [] { return &drawn_entity; };
    client_table.pStudioInterface = [](int version, r_studio_interface_t **, engine_studio_api_t *) { return version + 1; };
}

static void load_engine() {
    opengl = open_other("opengl32");
    hw = open_library("hw");
    engine = ((Engine * (*)()) symbol(hw, "the_engine"))();
    engine->note = note;
    engine->bind_texture = (decltype(engine->bind_texture))library_symbol("glBindTexture");
    engine->set_tex_image((TexImage)library_symbol("glTexImage2D"));
    auto factory = (Factory)symbol(hw, "CreateInterface");
    surface = (ISurface *)factory("VGUI_Surface026", nullptr);
    fill_tables();
    // The engine's functions lie together, in the order of their source.
    char *functions[] = {(char *)engine->key_event - 0x200, (char *)engine->unknown + 0x100};
    CHECK(functions[0] < functions[1]);
    remember(functions[0], functions[1] - functions[0]);
    remember(library_symbol("glTexImage2D"), 16);
    remember(*(void **)surface, 90 * sizeof(void *));
    remember(*(void **)factory("BaseUI001", nullptr), 2 * sizeof(void *) + 4 * (sizeof(wchar_t) == 4));
    remember(&client_table, sizeof client_table);
}

static void *load_vgui2(const char *, int *) {
    key_values = (IKeyValuesSystem *)((Factory)symbol(open_other("vgui2"), "CreateInterface"))("KeyValues003", nullptr);
    remember(*(void **)key_values, 4 * sizeof(void *) + 4 * (sizeof(wchar_t) == 4));
    early_block = key_values->AllocKeyValuesMemory(1);
    return nullptr;
}

// MT installs its own hooks, so it needs only these of MetaHook's functions.
static void start_metahook() {
    static void *api[22], *interfaces[3], *saved[2] = {&client_table, &saved_table};
    api[8] = (void *)+[] { return (char *)engine_base() + (loader == METAHOOK_WITH_A_BLOB ? 0x1000 : 0); };
    api[9] = (void *)+[] { return unsigned((char *)engine - (char *)engine_base()) - 0x1000; };
    api[17] = (void *)+[] { return symbol(hw, "CreateInterface"); };
    auto factory = (Factory)symbol(library, "CreateInterface");
    int refusal = 0;
    CHECK(!factory("METAHOOK_PLUGIN_API_VERSION003", &refusal) && refusal == 1);
    metahook_plugin = (IPlugins *)factory(loader == METAHOOK_004 ? "METAHOOK_PLUGIN_API_VERSION004" : "METAHOOK_PLUGIN_API_VERSION002", nullptr);
    metahook_plugin->Init(api, interfaces, saved);
    if (loader != METAHOOK_004) return ((IPluginsV2 *)metahook_plugin)->LoadEngine();
    ((IPluginsV4 *)metahook_plugin)->LoadEngine(&saved_table);
    CHECK(std::strchr(((IPluginsV4 *)metahook_plugin)->GetVersion(), '.'));
}

static void start_client() {
    static const mt_callbacks callbacks = {
        [] { return answers.has_keys; },
        [](int key, bool is_down) { return note("client key %d %d", key, is_down), answers.uses_key; },
        [](const char *name) { return note("client command %s", name), answers.takes_command; },
        [] { note("late draw"); },
    };
    plugin = ((const mt_table *(*)())symbol(library, "MT_GetTable"))();
    CHECK(plugin->version == MT_VERSION && plugin->size == sizeof(mt_table));
    CHECK(plugin->attach(&engine_table, nullptr, &callbacks));
    if (loader == CLIENT) plugin->connect_studio(&studio_table);
    CHECK_EQ(client_table.pStudioInterface(1, nullptr, &studio_table), 2);
}

static void start_ui() {
    Factory factories[] = {load_vgui2};
    ((IBaseUI *)((Factory)symbol(hw, "CreateInterface"))("BaseUI001", nullptr))->Initialize(factories, 1);
    CHECK_EQ(heard(), "ui 1; pool gives 1");
}

void start(Loader chosen, void (*before_the_client)()) {
    loader = chosen;
    if (!hw) load_engine();
    if (loader != CLIENT) library = open_library(MT), start_metahook();
    // Valve's engine loads the client before it starts its interface. One loader tries the other order.
    if (loader == METAHOOK_WITH_A_BLOB) start_ui();
    saved_table = engine_table;
    if (loader != CLIENT) ((IPluginsV2 *)metahook_plugin)->LoadClient(&client_table);
    if (loader != METAHOOK_WITH_A_BLOB) start_ui();
    if (before_the_client) before_the_client();
    if (loader == CLIENT) library = open_library(MT);
    start_client();
}

void stop(bool leaves_the_pool_hooked) {
    plugin->detach();
    if (loader != CLIENT) {
        ((IPluginsV2 *)metahook_plugin)->ExitGame(0);
        metahook_plugin->Shutdown();
    }
    close_library(library);
    CHECK(!is_loaded(MT) && !is_loaded("mindteam/cl_dlls/vgui_dll"));
    for (auto &[place, bytes] : originals)
        CHECK((bytes != std::string(place, bytes.size())) == (leaves_the_pool_hooked && place == *(char **)key_values));
    heard();
}

} // namespace mt
