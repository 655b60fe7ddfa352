// The closed engine's C++ interfaces, and what the stand-in's libraries show to the scenes.
//
// Slots are counted as on Windows. `UNUSED_n` is n methods that nobody calls.
#pragma once
#include "../harness.h"

#define JOIN(a, b) a##b
#define UNUSED_AT(n) virtual void JOIN(unused, n)() { __builtin_trap(); }
#define UNUSED_1 UNUSED_AT(__COUNTER__)
#define UNUSED_3 UNUSED_1 UNUSED_1 UNUSED_1
#define UNUSED_9 UNUSED_3 UNUSED_3 UNUSED_3

#ifdef _WIN32
#define EXPORTED extern "C" __declspec(dllexport)
#define GL_CALL __stdcall
#else
#define EXPORTED extern "C" __attribute__((visibility("default")))
#define GL_CALL
#endif

namespace mt {

struct Color {
    unsigned char red, green, blue, opacity;
};

struct IBaseUI {
    DESTRUCTOR_SLOTS(IBaseUI)
    virtual void Initialize(Factory *factories, int count) = 0;
};

struct IKeyValuesSystem {
    DESTRUCTOR_SLOTS(IKeyValuesSystem)
    UNUSED_1
    virtual void *AllocKeyValuesMemory(int size) = 0;
    virtual void FreeKeyValuesMemory(void *block) = 0;
};

// MSVC lays overloads out in reverse, which MinGW does not.
#ifdef _WIN32
#define OVERLOADS(first, second) second first
#else
#define OVERLOADS(first, second) first second
#endif

struct ISurface {
    DESTRUCTOR_SLOTS(ISurface)
    UNUSED_3 UNUSED_3
    OVERLOADS(virtual void DrawSetColor(int red, int green, int blue, int opacity) = 0;,
              virtual void DrawSetColor(Color) { __builtin_trap(); })
    UNUSED_3 UNUSED_1
    virtual void DrawSetTextFont(unsigned font) = 0; // 13
    OVERLOADS(virtual void DrawSetTextColor(int red, int green, int blue, int opacity) = 0;,
              virtual void DrawSetTextColor(Color color) = 0;)
    virtual void DrawSetTextPos(int x, int y) = 0;
    virtual void DrawGetTextPos(int &x, int &y) = 0;
    virtual void DrawPrintText(const wchar_t *text, int length) = 0;
    virtual void DrawUnicodeChar(wchar_t character) = 0;
    virtual void DrawUnicodeCharAdd(wchar_t character) = 0; // 20
    UNUSED_3 UNUSED_1 UNUSED_1
    virtual void DrawSetTextureRGBA(int id, const Color *pixels, int wide, int tall, int filter, bool reload) = 0; // 26
    virtual void DrawSetTexture(int id) = 0;
    UNUSED_1
    virtual void DrawTexturedRect(int left, int top, int right, int bottom) = 0;
    UNUSED_1
    virtual int CreateNewTextureID(bool procedural) = 0; // 31
    UNUSED_9 UNUSED_9 UNUSED_9
    virtual unsigned CreateFont() = 0; // 59
    virtual bool AddGlyphSetToFont(unsigned font, const char *name, int tall, int weight, int blur, int scanlines,
                                   int flags, int low, int high) = 0;
    virtual bool AddCustomFontFile(const char *path) = 0;
    virtual int GetFontTall(unsigned font) = 0;
    virtual void GetCharABCwide(unsigned font, int character, int &a, int &b, int &c) = 0;
    virtual int GetCharacterWidth(unsigned font, int character) = 0;
    virtual void GetTextSize(unsigned font, const wchar_t *text, int &wide, int &tall) = 0; // 65
    UNUSED_9 UNUSED_9 UNUSED_3 UNUSED_1 UNUSED_1
    virtual int GetFontAscent(unsigned font, wchar_t character) = 0; // 89
};

// Each of the libraries' own functions writes a line in the scene's log.
using Note = void (*)(const char *format, ...);
using Command = void (*)();
using TexImage = void(GL_CALL *)(unsigned, int, int, int, int, int, unsigned, unsigned, const void *);

// What `hw` does when a scene asks. It calls its own functions directly, as the real one does.
struct Engine {
    Note note;
    void(GL_CALL *bind_texture)(unsigned, unsigned);
    void (*set_tex_image)(TexImage);
    void (*add_command)(const char *name, Command function);
    Command (*find_command)(const char *name);
    void (*press)(int key, int down);
    void (*bind)(int key, const char *binding);
    // Makes a texture of each name, then a sky.
    void (*load_map)(const char *name, const char *const *textures, int *numbers);
    int (*load_skin)(int wide, int tall, int format, unsigned char *pixels, unsigned char *palette);
    void (*draw_skin)(void *header, int index);
    void (*draw_frame)();
    void (*change_video_mode)();
    double (*call_the_unknown)(int first, double second);
    // For the engine's tables, and for a scene to make patterns from.
    void (*key_event)(int, int);
    void (*set_up_skin)(void *, int);
    int (*argument_count)();
    void *net_graph, *unknown;
};

constexpr int FIRST_SKY_TEXTURE = 2000;

// A texture of the stand-in for OpenGL.
struct Texture {
    bool exists;
    int wide, tall, levels;
    Color first, last;
};

} // namespace mt
