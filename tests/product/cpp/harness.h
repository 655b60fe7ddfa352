// What every part of the stand-in for Valve's engine shares: checks, libraries and the two C++ ABIs.
#pragma once

#include <string>

// A scene is run by name, in a process of its own, in the folder that holds `mindteam/`.
struct Scene {
    Scene(const char *name, void (*play)());
};
#define SCENE(name)                          \
    static void name();                      \
    static Scene name##_scene(#name, name);  \
    static void name()

[[noreturn]] void fail(const char *file, int line, const std::string &what);
#define CHECK(condition) ((condition) ? void() : fail(__FILE__, __LINE__, #condition))
#define CHECK_EQ(left, right)                                                              \
    do {                                                                                   \
        auto found = (left);                                                               \
        if (!(found == (right))) fail(__FILE__, __LINE__, #left " is " + shown(found) + ", not " #right); \
    } while (0)
#define CHECK_HAS(text, part)                                                              \
    do {                                                                                   \
        std::string whole = (text), wanted = (part);                                       \
        if (whole.find(wanted) == whole.npos) fail(__FILE__, __LINE__, wanted + " is not in: " + whole); \
    } while (0)

inline std::string shown(const std::string &text) { return '"' + text + '"'; }
inline std::string shown(long long number) { return std::to_string(number); }

// `stem` is a path without its ending, such as "mindteam/plugins/MT". A missing library or symbol fails.
void *open_library(const std::string &stem);
void *symbol(void *library, const char *name);
void close_library(void *library);
bool is_loaded(const std::string &stem);

using Factory = void *(*)(const char *name, int *status);

// MinGW's methods are thiscall like MSVC's, but its destructors take two slots where MSVC's take one.
#ifdef _WIN32
#define DESTRUCTOR_SLOTS(Class) \
    virtual void *destroy(int) { return this; }
#else
#define DESTRUCTOR_SLOTS(Class) \
    virtual ~Class() {}
#endif
