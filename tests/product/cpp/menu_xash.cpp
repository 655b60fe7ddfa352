// What the library does under a Xash3D that it cannot draw on. The real engine here has only OpenGL.
#include <cstring>

#include "menu_interfaces.h"

namespace menu {
namespace {

const char *const OURS = "mindteam/cl_dlls/menu";
#ifdef _WIN32
const char *const STOCK = "menu";
#else
const char *const STOCK = "libmenu";
#endif
enum Service { CVAR = 14, RUN = 18, SERVICES = 83 };
enum Callback { SHUTDOWN = 2, REDRAW = 3, CALLBACKS = 16 };

std::string queued;
void *callbacks[CALLBACKS];
int stock_shutdowns;

const char *cvar(const char *name) { return !strcmp(name, "r_refdll_loaded") ? "soft" : ""; }
void run(int at_once, const char *line) { CHECK(!at_once), queued += line; }
void stock_shutdown() { stock_shutdowns++; }

int get_menu_api(void *library) {
    static void *services[SERVICES];
    static char globals[160];
    services[CVAR] = (void *)cvar, services[RUN] = (void *)run;
    return reinterpret_cast<int (*)(void *, void *, void *)>(symbol(library, "GetMenuAPI"))(callbacks, services, globals);
}

}  // namespace

SCENE(menu_on_xashs_software_renderer_leaves_the_console) {
    void *library = open_library(OURS);
    CHECK_EQ(get_menu_api(library), 0);
    CHECK_HAS(queued, "Choose OpenGL");
    CHECK_HAS(queued, "map NAME");
    close_library(library);
    CHECK(!is_loaded(OURS));
}

SCENE(menu_on_xashs_software_renderer_gives_way) {
    void *stock = open_library(STOCK), *library = open_library(OURS);
    stand_in(stock).get_menu_api = [](void **table) {
        table[SHUTDOWN] = (void *)stock_shutdown, table[REDRAW] = &queued;
        return 1;
    };
    CHECK(get_menu_api(library) == 1 && callbacks[REDRAW] == &queued);
    close_library(stock);
    CHECK_EQ(reinterpret_cast<int (*)(int, void *, void *)>(symbol(library, "GetExtAPI"))(1, callbacks, callbacks), 77);
    misaligned(reinterpret_cast<void (*)()>(callbacks[SHUTDOWN]));
    close_library(library);
    CHECK(stock_shutdowns == 1 && !is_loaded(OURS) && !is_loaded(STOCK));
}

}  // namespace menu
