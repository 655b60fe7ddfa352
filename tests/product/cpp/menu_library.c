/* A library that stands in for OpenGL, for Valve's gameui and for Xash3D's own menu, by the name that it is given.
   It is built by itself. The program that loads it fills `stand_in`, and reads it. */
#ifdef _WIN32
#define GL __stdcall
#else
#define GL
#endif

struct {
    void *(*factory)(const char *name, int *status);
    int (*get_menu_api)(void **callbacks);
    int has_context, corners, textures, saved_states;
} stand_in;

void *CreateInterface(const char *name, int *status) { return stand_in.factory(name, status); }
int GetMenuAPI(void **callbacks, void *services, void *globals) { return stand_in.get_menu_api(callbacks); }
int GetExtAPI(int version, void *callbacks, void *services) { return 77; }

const char *GL glGetString(int name) { return stand_in.has_context ? "1.1" : 0; }
void *GL wglGetProcAddress(const char *name) { return 0; }
void *GL glXGetProcAddressARB(const char *name) { return 0; }
void GL glVertex2f(float x, float y) { stand_in.corners++; }
void GL glPushAttrib(int mask) { stand_in.saved_states++; }
void GL glPopAttrib(void) { stand_in.saved_states--; }
unsigned char GL glIsTexture(int name) { return stand_in.textures++, 0; }
void GL glDeleteTextures(int count, const int *names) { stand_in.textures -= count; }

void GL glGenTextures(int count, int *names) {}
void GL glGetIntegerv(int name, int *value) {}
void GL glPushClientAttrib(int mask) {}
void GL glPopClientAttrib(void) {}
void GL glMatrixMode(int mode) {}
void GL glPushMatrix(void) {}
void GL glPopMatrix(void) {}
void GL glLoadIdentity(void) {}
void GL glOrtho(double left, double right, double bottom, double top, double front, double back) {}
void GL glEnable(int feature) {}
void GL glDisable(int feature) {}
void GL glBlendFunc(int source, int target) {}
void GL glShadeModel(int model) {}
void GL glPolygonMode(int face, int mode) {}
void GL glBindTexture(int target, int name) {}
void GL glTexParameteri(int target, int name, int value) {}
void GL glTexEnvi(int target, int name, int value) {}
void GL glPixelStorei(int name, int value) {}
void GL glTexImage2D(int target, int level, int kind, int width, int height, int edge, int format, int type, void *pixels) {}
void GL glBegin(int mode) {}
void GL glEnd(void) {}
void GL glColor4ub(int red, int green, int blue, int opacity) {}
void GL glTexCoord2f(float u, float v) {}
