/* The server's entities and globals. */
#pragma once
#include "base.h"

/** The fields of an entity that both the engine and the game read and write. */
typedef struct entvars_t {
    string_t classname, globalname;
    vec3_t origin, oldorigin, velocity, basevelocity, clbasevelocity, movedir;
    vec3_t angles, avelocity, punchangle, v_angle;
    vec3_t endpos, startpos;
    float impacttime, starttime;
    int fixangle;
    float idealpitch, pitch_speed, ideal_yaw, yaw_speed;
    int modelindex;
    string_t model, viewmodel, weaponmodel;
    vec3_t absmin, absmax, mins, maxs, size;
    float ltime, nextthink;
    int movetype, solid, skin, body, effects;
    float gravity, friction;
    int light_level, sequence, gaitsequence;
    float frame, animtime, framerate;
    byte controller[4], blending[2];
    float scale;
    int rendermode;
    float renderamt;
    vec3_t rendercolor;
    int renderfx;
    float health, frags;
    int weapons;
    float takedamage;
    int deadflag;
    vec3_t view_ofs;
    int button, impulse;
    edict_t *chain, *dmg_inflictor, *enemy, *aiment, *owner, *groundentity;
    int spawnflags, flags, colormap, team;
    float max_health, teleport_time, armortype, armorvalue;
    int waterlevel, watertype;
    string_t target, targetname, netname, message;
    float dmg_take, dmg_save, dmg, dmgtime;
    string_t noise, noise1, noise2, noise3;
    float speed, air_finished, pain_finished, radsuit_finished;
    edict_t *pContainingEntity;
    int playerclass;
    float maxspeed, fov;
    int weaponanim, pushmsec;
    int bInDuck, flTimeStepSound, flSwimTime, flDuckTime, iStepLeft;
    float flFallVelocity;
    int gamestate, oldbuttons, groupinfo;
    SPARE_FIELDS;
    edict_t *euser1, *euser2, *euser3, *euser4;
} entvars_t;

typedef struct link_t { struct link_t *prev, *next; } link_t;

/** One slot of the engine's entity array. */
struct edict_t {
    qboolean free;
    int serialnumber;
    link_t area;
    int headnode, num_leafs;
    short leafnums[48];
    float freetime;
    void *pvPrivateData;
    entvars_t v;
};

/** The clock, the map, and the results that some engine calls leave behind. */
typedef struct globalvars_t {
    float time, frametime, force_retouch;
    string_t mapname, startspot;
    float deathmatch, coop, teamplay, serverflags, found_secrets;
    vec3_t v_forward, v_up, v_right;
    float trace_allsolid, trace_startsolid, trace_fraction;
    vec3_t trace_endpos, trace_plane_normal;
    float trace_plane_dist;
    edict_t *trace_ent;
    float trace_inopen, trace_inwater;
    int trace_hitgroup, trace_flags, msg_entity, cdAudioTrack, maxClients, maxEntities;
    const char *pStringBase;
    void *pSaveData;
    vec3_t vecLandmarkOffset;
} globalvars_t;

/** What a trace of the server's world met. */
typedef struct TraceResult {
    qboolean fAllSolid, fStartSolid, fInOpen, fInWater;
    float flFraction;
    vec3_t vecEndPos;
    float flPlaneDist;
    vec3_t vecPlaneNormal;
    edict_t *pHit;
    int iHitgroup;
} TraceResult;

/** One key of a map entity, offered to the game. */
typedef struct KeyValueData {
    const char *szClassName, *szKeyName, *szValue;
    qboolean fHandled;
} KeyValueData;
