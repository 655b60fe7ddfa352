/* Scalars, small shared structures, and the types that only the engine looks into. */
#pragma once

typedef __SIZE_TYPE__ size_t;
typedef unsigned char byte;
/** Zero or not zero. */
typedef int qboolean;
/** An offset from `globalvars_t::pStringBase`. Zero is the empty string. */
typedef int string_t;
typedef float vec3_t[3];

/** A loaded model. Its layout differs between engines and renderers. */
typedef struct model_t model_t;
/** One structure's entry of `delta.lst`, as the engine holds it. */
typedef struct delta_t delta_t;
typedef struct cache_user_t cache_user_t;
typedef struct edict_t edict_t;

typedef struct color24 { byte r, g, b; } color24;
typedef struct colorVec { unsigned r, g, b, a; } colorVec;

/** A console variable. A server library owns the ones it registers, and must never move them. */
typedef struct cvar_t {
    const char *name;
    const char *string;
    int flags;
    float value;
    struct cvar_t *next;
} cvar_t;

typedef struct plane_t {
    vec3_t normal;
    float dist;
} plane_t;

/** The engine's inner trace record, which `PM_TraceModel` fills. */
typedef struct trace_t {
    qboolean allsolid, startsolid, inopen, inwater;
    float fraction;
    vec3_t endpos;
    plane_t plane;
    edict_t *ent;
    int hitgroup;
} trace_t;

/** A collision tree for one box size. The node format differs between engines. */
typedef struct hull_t {
    void *clipnodes;
    void *planes;
    int firstclipnode, lastclipnode;
    vec3_t clip_mins, clip_maxs;
} hull_t;

/** A file that a client may have to download. */
typedef struct resource_t {
    char szFileName[64];
    int type, nIndex, nDownloadSize;
    byte ucFlags;
    byte rgucMD5_hash[16];
    byte playernum;
    byte rguc_reserved[32];
    struct resource_t *pNext, *pPrev;
} resource_t;

/** A player's uploaded spray. */
typedef struct customization_t {
    qboolean bInUse;
    resource_t resource;
    qboolean bTranslated;
    int nUserData1, nUserData2;
    void *pInfo, *pBuffer;
    struct customization_t *pNext;
} customization_t;

/* Twelve fields that the engine carries and never reads. */
#define SPARE_FIELDS \
    int iuser1, iuser2, iuser3, iuser4; \
    float fuser1, fuser2, fuser3, fuser4; \
    vec3_t vuser1, vuser2, vuser3, vuser4
