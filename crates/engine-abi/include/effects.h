/* Particles, beams, lights and temporary entities. */
#pragma once
#include "client_entity.h"

typedef struct TEMPENTITY TEMPENTITY;
typedef struct particle_t particle_t;

typedef void (*tempent_hit_t)(TEMPENTITY *entity, pmtrace_t *trace);
typedef void (*tempent_think_t)(TEMPENTITY *entity, float elapsed, float now);
typedef void (*particle_death_t)(particle_t *particle);
typedef void (*particle_think_t)(particle_t *particle, float elapsed);

/** A client-only entity. The engine allocates it; the client library moves it. */
struct TEMPENTITY {
    int flags;
    float die, frameMax, x, y, z, fadeSpeed, bounceFactor;
    int hitSound;
    tempent_hit_t hitcallback;
    tempent_think_t callback;
    TEMPENTITY *next;
    int priority;
    short clientIndex;
    vec3_t tentOffset;
    cl_entity_t entity;
};

struct particle_t {
    vec3_t org;
    short color, packedColor;
    particle_t *next;
    vec3_t vel;
    float ramp, die;
    int type;
    particle_death_t deathfunc;
    particle_think_t callback;
    byte context;
};

typedef struct BEAM {
    struct BEAM *next;
    int type, flags;
    vec3_t source, target, delta;
    float t, freq, die, width, amplitude, r, g, b, brightness, speed, frameRate, frame;
    int segments, startEntity, endEntity, modelIndex, frameCount;
    model_t *pFollowModel;
    particle_t *particles;
} BEAM;

/** A moving light. */
typedef struct dlight_t {
    vec3_t origin;
    float radius;
    color24 color;
    float die, decay, minlight;
    int key;
    qboolean dark;
} dlight_t;

/* The tail that most beam calls share. */
#define BEAM_LOOK \
    int sprite, float life, float width, float noise, float brightness, float scroll, int first_frame, \
    float frame_rate, float r, float g, float b

/** The engine's ready-made effects. */
typedef struct efx_api_t {
    particle_t *(*R_AllocParticle)(particle_think_t think);
    void (*R_BlobExplosion)(const float *at);
    void (*R_Blood)(const float *at, const float *direction, int color, int speed);
    void (*R_BloodSprite)(const float *at, int color, int spray, int drop, float size);
    void (*R_BloodStream)(const float *at, const float *direction, int color, int speed);
    void (*R_BreakModel)(const float *at, const float *size, const float *velocity, float scatter, float life,
                         int count, int model, char flags);
    void (*R_Bubbles)(const float *mins, const float *maxs, float height, int sprite, int count, float speed);
    void (*R_BubbleTrail)(const float *from, const float *to, float height, int sprite, int count, float speed);
    void (*R_BulletImpactParticles)(const float *at);
    void (*R_EntityParticles)(cl_entity_t *entity);
    void (*R_Explosion)(const float *at, int sprite, float scale, float frame_rate, int flags);
    void (*R_FizzEffect)(cl_entity_t *entity, int sprite, int density);
    void (*R_FireField)(const float *at, int radius, int sprite, int count, int flags, float life);
    void (*R_FlickerParticles)(const float *at);
    void (*R_FunnelSprite)(const float *at, int sprite, int reversed);
    void (*R_Implosion)(const float *at, float radius, int count, float life);
    void (*R_LargeFunnel)(const float *at, int reversed);
    void (*R_LavaSplash)(const float *at);
    void (*R_MultiGunshot)(const float *from, const float *direction, const float *spread, int count,
                           int decal_count, int *decals);
    void (*R_MuzzleFlash)(const float *at, int kind);
    void (*R_ParticleBox)(const float *mins, const float *maxs, byte r, byte g, byte b, float life);
    void (*R_ParticleBurst)(const float *at, int size, int color, float life);
    void (*R_ParticleExplosion)(const float *at);
    void (*R_ParticleExplosion2)(const float *at, int first_color, int colors);
    void (*R_ParticleLine)(const float *from, const float *to, byte r, byte g, byte b, float life);
    void (*R_PlayerSprites)(int player, int sprite, int count, int size);
    void (*R_Projectile)(const float *at, const float *velocity, int model, int life, int owner, tempent_hit_t hit);
    void (*R_RicochetSound)(const float *at);
    void (*R_RicochetSprite)(const float *at, model_t *sprite, float life, float scale);
    void (*R_RocketFlare)(const float *at);
    void (*R_RocketTrail)(float *from, float *to, int kind);
    void (*R_RunParticleEffect)(const float *at, const float *direction, int color, int count);
    void (*R_ShowLine)(const float *from, const float *to);
    void (*R_SparkEffect)(const float *at, int count, int slowest, int fastest);
    void (*R_SparkShower)(const float *at);
    void (*R_SparkStreaks)(const float *at, int count, int slowest, int fastest);
    void (*R_Spray)(const float *at, const float *direction, int model, int count, int speed, int spread,
                    int render_mode);
    void (*R_Sprite_Explode)(TEMPENTITY *entity, float scale, int flags);
    void (*R_Sprite_Smoke)(TEMPENTITY *entity, float scale);
    void (*R_Sprite_Spray)(const float *at, const float *direction, int sprite, int count, int speed, int spread);
    void (*R_Sprite_Trail)(int kind, const float *from, const float *to, int sprite, int count, float life,
                           float size, float noise, int opacity, float speed);
    void (*R_Sprite_WallPuff)(TEMPENTITY *entity, float scale);
    void (*R_StreakSplash)(const float *at, const float *direction, int color, int count, float speed,
                           int slowest, int fastest);
    void (*R_TracerEffect)(const float *from, const float *to);
    void (*R_UserTracerParticle)(const float *at, const float *velocity, float life, int color, float length,
                                 byte context, particle_death_t death);
    particle_t *(*R_TracerParticles)(const float *at, const float *velocity, float life);
    void (*R_TeleportSplash)(const float *at);
    void (*R_TempSphereModel)(const float *at, float speed, float life, int count, int model);
    TEMPENTITY *(*R_TempModel)(const float *at, const float *velocity, const float *angles, float life, int model,
                               int bounce_sound);
    TEMPENTITY *(*R_DefaultSprite)(const float *at, int sprite, float frame_rate);
    TEMPENTITY *(*R_TempSprite)(const float *at, const float *velocity, float scale, int sprite, int render_mode,
                                int render_fx, float opacity, float life, int flags);
    int (*Draw_DecalIndex)(int decal);
    int (*Draw_DecalIndexFromName)(const char *name);
    void (*R_DecalShoot)(int texture, int entity, int model, const float *at, int flags);
    void (*R_AttachTentToPlayer)(int player, int model, float height, float life);
    void (*R_KillAttachedTents)(int player);
    BEAM *(*R_BeamCirclePoints)(int kind, const float *from, const float *to, BEAM_LOOK);
    BEAM *(*R_BeamEntPoint)(int from_entity, const float *to, BEAM_LOOK);
    BEAM *(*R_BeamEnts)(int from_entity, int to_entity, BEAM_LOOK);
    BEAM *(*R_BeamFollow)(int entity, int sprite, float life, float width, float r, float g, float b,
                          float brightness);
    void (*R_BeamKill)(int entity);
    BEAM *(*R_BeamLightning)(const float *from, const float *to, int sprite, float life, float width, float noise,
                             float brightness, float scroll);
    BEAM *(*R_BeamPoints)(const float *from, const float *to, BEAM_LOOK);
    BEAM *(*R_BeamRing)(int from_entity, int to_entity, BEAM_LOOK);
    dlight_t *(*CL_AllocDlight)(int key);
    dlight_t *(*CL_AllocElight)(int key);
    TEMPENTITY *(*CL_TempEntAlloc)(const float *at, model_t *model);
    TEMPENTITY *(*CL_TempEntAllocNoModel)(const float *at);
    TEMPENTITY *(*CL_TempEntAllocHigh)(const float *at, model_t *model);
    TEMPENTITY *(*CL_TentEntAllocCustom)(const float *at, model_t *model, int important, tempent_think_t think);
    void (*R_GetPackedColor)(short *packed, short color);
    short (*R_LookupColor)(byte r, byte g, byte b);
    void (*R_DecalRemoveAll)(int texture);
    void (*R_FireCustomDecal)(int texture, int entity, int model, const float *at, int flags, float scale);
} efx_api_t;
