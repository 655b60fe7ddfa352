// Stands in for Valve's engine and for MetaHook. With a scene's name it plays that one; without, it lists them.
#include "harness.h"

#include <cstdio>
#include <cstdlib>
#include <map>

#ifdef _WIN32
#include <windows.h>
static std::string file_of(const std::string &stem) {
    char path[MAX_PATH];
    GetFullPathNameA((stem + ".dll").c_str(), sizeof path, path, nullptr);
    return path;
}
static void *load(const std::string &stem) { return LoadLibraryA(file_of(stem).c_str()); }
static void *find(void *library, const char *name) { return (void *)GetProcAddress((HMODULE)library, name); }
void close_library(void *library) { FreeLibrary((HMODULE)library); }
bool is_loaded(const std::string &stem) { return GetModuleHandleA(file_of(stem).c_str()); }
#else
#include <dlfcn.h>
static std::string file_of(const std::string &stem) { return "./" + stem + ".so"; }
static void *load(const std::string &stem) { return dlopen(file_of(stem).c_str(), RTLD_NOW); }
static void *find(void *library, const char *name) { return dlsym(library, name); }
void close_library(void *library) { dlclose(library); }
bool is_loaded(const std::string &stem) {
    void *library = dlopen(file_of(stem).c_str(), RTLD_NOW | RTLD_NOLOAD);
    if (library) dlclose(library);
    return library;
}
#endif

void *open_library(const std::string &stem) {
    void *library = load(stem);
    if (!library) fail(__FILE__, __LINE__, "cannot load " + file_of(stem));
    return library;
}

void *symbol(void *library, const char *name) {
    void *address = find(library, name);
    if (!address) fail(__FILE__, __LINE__, std::string("no export ") + name);
    return address;
}

void fail(const char *file, int line, const std::string &what) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, what.c_str());
    std::fflush(nullptr);
    std::_Exit(1);
}

static std::map<std::string, void (*)()> &scenes() {
    static std::map<std::string, void (*)()> all;
    return all;
}

Scene::Scene(const char *name, void (*play)()) { scenes()[name] = play; }

int main(int count, char **arguments) {
    if (count < 2) {
        for (auto &scene : scenes()) std::puts(scene.first.c_str());
        return 0;
    }
    scenes().at(arguments[1])();
    // Wine ends some crashed programs with status 0.
    std::puts("passed");
}
