// Stands in for the libraries round the engine. It is built under each name: VGUI2, OpenGL and SDL.
#include <cstring>

#include "interfaces.h"

using namespace mt;

static Note note;
EXPORTED void set_note(Note function) { note = function; }

static struct KeyValuesSystem : IKeyValuesSystem {
    char pool[32];
    void *AllocKeyValuesMemory(int size) override { return note("pool gives %d", size), std::memset(pool, 0xDD, sizeof pool); }
    void FreeKeyValuesMemory(void *block) override { note(block == pool ? "pool takes" : "pool is corrupted"); }
} key_values;

EXPORTED void *CreateInterface(const char *name, int *) { return std::strcmp(name, "KeyValues003") ? nullptr : &key_values; }

static Texture textures[1 << 16];
static int bound;

EXPORTED Texture *texture(int number) { return &textures[number < 0 ? bound : number]; }
EXPORTED const char *GL_CALL glGetString(unsigned) { return "2.1"; }
EXPORTED void GL_CALL glGetIntegerv(unsigned name, int *value) { *value = name == 0x8069 ? bound : 1024; }
EXPORTED unsigned char GL_CALL glIsTexture(unsigned number) { return textures[number].exists; }
EXPORTED void GL_CALL glBindTexture(unsigned, unsigned number) { textures[bound = number].exists = true; }
EXPORTED void GL_CALL glDeleteTextures(int, const unsigned *number) { textures[*number] = {}; }

EXPORTED void GL_CALL glTexImage2D(unsigned, int level, int, int wide, int tall, int, unsigned, unsigned, const Color *pixels) {
    if (level == 0) textures[bound] = {true, wide, tall, 0, pixels[0], pixels[wide * tall - 1]};
    textures[bound].levels = level + 1;
}

EXPORTED void *SDL_GL_GetCurrentWindow() { return &bound; }
EXPORTED void SDL_SetWindowBordered(void *window, int has_border) { note("border %d", window == &bound ? has_border : -1); }

#ifdef _WIN32
static void *device_context;
EXPORTED void set_device_context(void *context) { device_context = context; }
EXPORTED void *GL_CALL wglGetCurrentDC() { return device_context; }
#endif
