// An engine from before SDL has a plain window. Windows' header and the engine's cannot share a file.
#ifdef _WIN32
#include <windows.h>

#include "harness.h"

static HWND window;

void *make_window() {
    window = CreateWindowA("static", "", WS_POPUP | WS_CAPTION, 0, 0, 640, 480, nullptr, nullptr, nullptr, nullptr);
    CHECK(window);
    return GetDC(window);
}

std::string describe_window() {
    RECT inside;
    GetClientRect(window, &inside);
    return shown(inside.right) + "x" + shown(inside.bottom) + (GetWindowLongA(window, GWL_STYLE) & WS_CAPTION ? " framed" : " bare");
}
#endif
