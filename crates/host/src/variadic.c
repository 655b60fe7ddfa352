/* Stable Rust cannot define a C-variadic function, so these format the text and hand it to Rust. */
#include <stdarg.h>
#include <stdio.h>

void mindteam_host_print(int developer_only, const char *text);
void mindteam_host_alert(int level, const char *text);
void mindteam_host_stuff_text(void *edict, const char *text);

/* The sizes are GoldSrc's, so that long text is cut where it would be there. */
#define FORMAT(size)                     \
    char text[size];                     \
    va_list args;                        \
    va_start(args, format);              \
    vsnprintf(text, size, format, args); \
    va_end(args);                        \
    text[size - 1] = 0

void mindteam_host_printf(const char *format, ...) {
    FORMAT(4096);
    mindteam_host_print(0, text);
}

void mindteam_host_dprintf(const char *format, ...) {
    FORMAT(4096);
    mindteam_host_print(1, text);
}

void mindteam_host_nprintf(int row, const char *format, ...) {
    FORMAT(4096);
    (void)row;
    mindteam_host_print(1, text);
}

void mindteam_host_nxprintf(void *style, const char *format, ...) {
    FORMAT(4096);
    (void)style;
    mindteam_host_print(1, text);
}

void mindteam_host_fprintf(void *file, const char *format, ...) {
    FORMAT(4096);
    (void)file;
    mindteam_host_print(1, text);
}

void mindteam_host_alertf(int level, const char *format, ...) {
    FORMAT(2048);
    mindteam_host_alert(level, text);
}

void mindteam_host_stuff_textf(void *edict, const char *format, ...) {
    FORMAT(1024);
    mindteam_host_stuff_text(edict, text);
}
