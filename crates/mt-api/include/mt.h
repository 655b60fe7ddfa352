/* MT's interface, for a client or menu library in C or C++. `src/abi.rs` explains each member. */
#pragma once
#include <stdbool.h>

#define MT_VERSION 1

typedef struct mt_callbacks {
    bool (*has_keys)(void);
    bool (*key)(int key, bool is_down);
    bool (*command)(const char *name);
    void (*draw_late)(void);
} mt_callbacks;

typedef struct mt_settings {
    bool shows_overlay, is_borderless;
} mt_settings;

typedef struct mt_statistics {
    float frames_a_second, longest_frame_ms, scene_ms, ping_ms, loss_percent;
} mt_statistics;

/* Returned by the export `const mt_table *MT_GetTable(void)`. */
typedef struct mt_table {
    unsigned version, size;
    bool (*attach)(const void *engine_table, const void *render_api, const mt_callbacks *callbacks);
    void (*detach)(void);
    void (*connect_studio)(const void *studio_table);
    void (*map_loaded)(void);
    void (*tick)(const mt_settings *settings);
    void (*hud_drawn)(void);
    bool (*key)(int key, bool is_down, const char *binding);
    const char *(*set_skin)(int entity, const char *texture, const char *picture);
    void (*dress)(int entity, void *studio_header);
    void (*undress)(void);
    void (*statistics)(mt_statistics *statistics);
    const char *(*report)(void);
} mt_table;
