/* The smaller tables that hang off the client's engine table. */
#pragma once
#include "movement.h"

/** Immediate-mode drawing. */
typedef struct triangleapi_t {
    int version;
    void (*RenderMode)(int mode);
    void (*Begin)(int primitive);
    void (*End)(void);
    void (*Color4f)(float r, float g, float b, float a);
    void (*Color4ub)(byte r, byte g, byte b, byte a);
    void (*TexCoord2f)(float u, float v);
    void (*Vertex3fv)(const float *at);
    void (*Vertex3f)(float x, float y, float z);
    void (*Brightness)(float level);
    void (*CullFace)(int style);
    int (*SpriteTexture)(model_t *sprite, int frame);
    /** Returns nonzero for a point behind the viewer. */
    int (*WorldToScreen)(const float *world, float *screen);
    void (*Fog)(const float *color, float start, float end, int enabled);
    void (*ScreenToWorld)(const float *screen, float *world);
    void (*GetMatrix)(int which, float *matrix);
    int (*BoxInPVS)(const float *mins, const float *maxs);
    void (*LightAtPoint)(const float *at, float *color);
    void (*Color4fRendermode)(float r, float g, float b, float a, int mode);
    void (*FogParams)(float density, int covers_sky);
} triangleapi_t;

/** Sounds and traces for event handlers. */
typedef struct event_api_t {
    int version;
    void (*EV_PlaySound)(int entity, const float *at, int channel, const char *path, float volume,
                         float attenuation, int flags, int pitch);
    void (*EV_StopSound)(int entity, int channel, const char *path);
    int (*EV_FindModelIndex)(const char *path);
    int (*EV_IsLocal)(int slot);
    int (*EV_LocalPlayerDucking)(void);
    void (*EV_LocalPlayerViewheight)(float *offset);
    void (*EV_LocalPlayerBounds)(int hull, float *mins, float *maxs);
    int (*EV_IndexFromTrace)(pmtrace_t *trace);
    physent_t *(*EV_GetPhysent)(int index);
    void (*EV_SetUpPlayerPrediction)(int predict, int with_local_player);
    void (*EV_PushPMStates)(void);
    void (*EV_PopPMStates)(void);
    void (*EV_SetSolidPlayers)(int except_slot);
    void (*EV_SetTraceHull)(int hull);
    void (*EV_PlayerTrace)(const float *from, const float *to, int flags, int skip, pmtrace_t *result);
    void (*EV_WeaponAnimation)(int sequence, int body);
    unsigned short (*EV_PrecacheEvent)(int kind, const char *path);
    void (*EV_PlaybackEvent)(int flags, const edict_t *invoker, unsigned short event, float delay,
                             const float *origin, const float *angles, float f1, float f2, int i1, int i2,
                             int b1, int b2);
    const char *(*EV_TraceTexture)(int physent, const float *from, const float *to);
    void (*EV_StopAllSounds)(int entity, int channel);
    void (*EV_KillEvents)(int entity, const char *path);
} event_api_t;

typedef struct demo_api_t {
    int (*IsRecording)(void);
    int (*IsPlayingback)(void);
    int (*IsTimeDemo)(void);
    void (*WriteBuffer)(int length, const byte *bytes);
} demo_api_t;

typedef struct net_status_t {
    qboolean connected;
    netadr_t local_address, remote_address;
    int packet_loss;
    double latency, connection_time, rate;
} net_status_t;

typedef struct net_response_t {
    int error, context, type;
    netadr_t remote_address;
    double ping;
    void *response;
} net_response_t;

typedef void (*net_response_handler_t)(net_response_t *response);

/** The connection's state, and queries to other servers. */
typedef struct net_api_t {
    void (*InitNetworking)(void);
    void (*Status)(net_status_t *status);
    void (*SendRequest)(int context, int kind, int flags, double timeout, netadr_t *server,
                        net_response_handler_t handler);
    void (*CancelRequest)(int context);
    void (*CancelAllRequests)(void);
    const char *(*AdrToString)(netadr_t *address);
    int (*CompareAdr)(netadr_t *first, netadr_t *second);
    int (*StringToAdr)(const char *text, netadr_t *address);
    const char *(*ValueForKey)(const char *info, const char *key);
    void (*RemoveKey)(char *info, const char *key);
    void (*SetValueForKey)(char *info, const char *key, const char *value, int capacity);
} net_api_t;
