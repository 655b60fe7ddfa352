/* What the engine hands to PM_Move, on either side. */
#pragma once
#include "network.h"

typedef struct pmplane_t {
    vec3_t normal;
    float dist;
} pmplane_t;

/** What a movement trace met. `ent` indexes `physents`, or is -1. */
typedef struct pmtrace_t {
    qboolean allsolid, startsolid, inopen, inwater;
    float fraction;
    vec3_t endpos;
    pmplane_t plane;
    int ent;
    vec3_t deltavelocity;
    int hitgroup;
} pmtrace_t;

/** An entity near the moving player. `info` is its entity index. */
typedef struct physent_t {
    char name[32];
    int player;
    vec3_t origin;
    model_t *model, *studiomodel;
    vec3_t mins, maxs;
    int info;
    vec3_t angles;
    int solid, skin, rendermode;
    float frame;
    int sequence;
    byte controller[4], blending[2];
    int movetype, takedamage, blooddecal, team, classnumber;
    SPARE_FIELDS;
} physent_t;

/** The server's `sv_` physics settings, which it sends to every client. */
typedef struct movevars_t {
    float gravity, stopspeed, maxspeed, spectatormaxspeed;
    float accelerate, airaccelerate, wateraccelerate;
    float friction, edgefriction, waterfriction;
    float entgravity, bounce, stepsize, maxvelocity, zmax, waveHeight;
    qboolean footsteps;
    char skyName[32];
    float rollangle, rollspeed;
    float skycolor_r, skycolor_g, skycolor_b, skyvec_x, skyvec_y, skyvec_z;
} movevars_t;

/** Returns nonzero for an entity that a trace should pass through. */
typedef int (*physent_filter_t)(physent_t *entity);

/** One player, one command, their surroundings, and the engine's services. Too large for a stack. */
typedef struct playermove_t {
    int player_index;
    qboolean server, multiplayer;
    float time, frametime;
    vec3_t forward, right, up;
    vec3_t origin, angles, oldangles, velocity, movedir, basevelocity, view_ofs;
    float flDuckTime;
    qboolean bInDuck;
    int flTimeStepSound, iStepLeft;
    float flFallVelocity;
    vec3_t punchangle;
    float flSwimTime, flNextPrimaryAttack;
    int effects, flags, usehull;
    float gravity, friction;
    int oldbuttons;
    float waterjumptime;
    qboolean dead;
    int deadflag, spectator, movetype, onground, waterlevel, watertype, oldwaterlevel;
    char sztexturename[256];
    char chtexturetype;
    float maxspeed, clientmaxspeed;
    SPARE_FIELDS;
    int numphysent;
    physent_t physents[600];
    int nummoveent;
    physent_t moveents[64];
    int numvisent;
    physent_t visents[600];
    usercmd_t cmd;
    int numtouch;
    pmtrace_t touchindex[600];
    char physinfo[256];
    movevars_t *movevars;
    vec3_t player_mins[4], player_maxs[4];

    const char *(*PM_Info_ValueForKey)(const char *info, const char *key);
    void (*PM_Particle)(const float *at, int color, float life, int height, int rise);
    int (*PM_TestPlayerPosition)(const float *at, pmtrace_t *result);
    void (*Con_NPrintf)(int row, const char *format, ...);
    void (*Con_DPrintf)(const char *format, ...);
    void (*Con_Printf)(const char *format, ...);
    double (*Sys_FloatTime)(void);
    void (*PM_StuckTouch)(int physent, pmtrace_t *trace);
    int (*PM_PointContents)(const float *at, int *with_currents);
    int (*PM_TruePointContents)(const float *at);
    int (*PM_HullPointContents)(hull_t *hull, int node, const float *at);
    pmtrace_t (*PM_PlayerTrace)(const float *from, const float *to, int flags, int skip);
    pmtrace_t *(*PM_TraceLine)(const float *from, const float *to, int flags, int hull, int skip);
    int (*RandomLong)(int low, int high);
    float (*RandomFloat)(float low, float high);
    int (*PM_GetModelType)(model_t *model);
    void (*PM_GetModelBounds)(model_t *model, float *mins, float *maxs);
    hull_t *(*PM_HullForBsp)(physent_t *entity, float *offset);
    float (*PM_TraceModel)(physent_t *entity, const float *from, const float *to, trace_t *result);
    int (*COM_FileSize)(const char *path);
    byte *(*COM_LoadFile)(const char *path, int allocator, int *length);
    void (*COM_FreeFile)(void *contents);
    char *(*memfgets)(byte *contents, int length, int *cursor, char *line, int capacity);
    /** False while the client replays a command that it has already run. */
    qboolean runfuncs;
    void (*PM_PlaySound)(int channel, const char *path, float volume, float attenuation, int flags, int pitch);
    const char *(*PM_TraceTexture)(int physent, const float *from, const float *to);
    void (*PM_PlaybackEventFull)(int flags, int client, unsigned short event, float delay, const float *origin,
                                 const float *angles, float f1, float f2, int i1, int i2, int b1, int b2);
    pmtrace_t (*PM_PlayerTraceEx)(const float *from, const float *to, int flags, physent_filter_t skip);
    int (*PM_TestPlayerPositionEx)(const float *at, pmtrace_t *result, physent_filter_t skip);
    pmtrace_t *(*PM_TraceLineEx)(const float *from, const float *to, int flags, int hull, physent_filter_t skip);
} playermove_t;
