/* The tables through which a game poses and draws models itself. */
#pragma once
#include "client_entity.h"

/** Three rows of a rotation, each followed by a translation. */
typedef float bone_matrix_t[3][4];

/** The light that falls on a model. */
typedef struct alight_t {
    int ambientlight, shadelight;
    vec3_t color;
    float *plightvec;
} alight_t;

/** Given by `HUD_GetStudioModelInterface`. */
typedef struct engine_studio_api_t {
    void *(*Mem_Calloc)(int count, size_t size);
    void *(*Cache_Check)(cache_user_t *slot);
    void (*LoadCacheFile)(const char *path, cache_user_t *slot);
    model_t *(*Mod_ForName)(const char *path, int required);
    void *(*Mod_Extradata)(model_t *model);
    model_t *(*GetModelByIndex)(int index);
    cl_entity_t *(*GetCurrentEntity)(void);
    player_info_t *(*PlayerInfo)(int slot);
    entity_state_t *(*GetPlayerState)(int slot);
    cl_entity_t *(*GetViewEntity)(void);
    void (*GetTimes)(int *frame, double *now, double *before);
    cvar_t *(*GetCvar)(const char *name);
    void (*GetViewInfo)(float *origin, float *up, float *right, float *forward);
    model_t *(*GetChromeSprite)(void);
    void (*GetModelCounters)(int **seen, int **drawn);
    void (*GetAliasScale)(float *x, float *y);
    /** The first of `MAXSTUDIOBONES` matrices. */
    bone_matrix_t *(*StudioGetBoneTransform)(void);
    /** The first of `MAXSTUDIOBONES` matrices. */
    bone_matrix_t *(*StudioGetLightTransform)(void);
    bone_matrix_t *(*StudioGetAliasTransform)(void);
    bone_matrix_t *(*StudioGetRotationMatrix)(void);
    void (*StudioSetupModel)(int part, void **body_part, void **submodel);
    int (*StudioCheckBBox)(void);
    void (*StudioDynamicLight)(cl_entity_t *entity, alight_t *light);
    void (*StudioEntityLight)(alight_t *light);
    void (*StudioSetupLighting)(alight_t *light);
    void (*StudioDrawPoints)(void);
    void (*StudioDrawHulls)(void);
    void (*StudioDrawAbsBBox)(void);
    void (*StudioDrawBones)(void);
    void (*StudioSetupSkin)(void *header, int texture);
    void (*StudioSetRemapColors)(int top, int bottom);
    model_t *(*SetupPlayerModel)(int slot);
    void (*StudioClientEvents)(void);
    int (*GetForceFaceFlags)(void);
    void (*SetForceFaceFlags)(int flags);
    void (*StudioSetHeader)(void *header);
    void (*SetRenderModel)(model_t *model);
    void (*SetupRenderer)(int mode);
    void (*RestoreRenderer)(void);
    void (*SetChromeOrigin)(void);
    int (*IsHardware)(void);
    void (*GL_StudioDrawShadow)(void);
    void (*GL_SetRenderMode)(int mode);
    void (*StudioSetRenderamt)(int opacity);
    void (*StudioSetCullState)(int cull);
    void (*StudioRenderShadow)(int sprite, const float *a, const float *b, const float *c, const float *d);
} engine_studio_api_t;

/** Returned by `HUD_GetStudioModelInterface`. */
typedef struct r_studio_interface_t {
    int version;
    int (*StudioDrawModel)(int flags);
    int (*StudioDrawPlayer)(int flags, entity_state_t *player);
} r_studio_interface_t;

/** Given by `Server_GetBlendingInterface`. */
typedef struct server_studio_api_t {
    void *(*Mem_Calloc)(int count, size_t size);
    void *(*Cache_Check)(cache_user_t *slot);
    void (*LoadCacheFile)(const char *path, cache_user_t *slot);
    void *(*Mod_Extradata)(model_t *model);
} server_studio_api_t;

/** Returned by `Server_GetBlendingInterface`. */
typedef struct sv_blending_interface_t {
    int version;
    /** Poses `bone` and its ancestors, or every bone for -1. */
    void (*SV_StudioSetupBones)(model_t *model, float frame, int sequence, const float *angles,
                                const float *origin, const byte *controllers, const byte *blends, int bone,
                                const edict_t *entity);
} sv_blending_interface_t;
