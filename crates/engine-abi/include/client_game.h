/* The callbacks that a client library offers an engine. */
#pragma once
#include "client_engine.h"
#include "studio_api.h"
#include "studio_file.h"

/** The inputs and outputs of `HUD_UpdateClientData`. */
typedef struct client_data_t {
    vec3_t origin, viewangles;
    int iWeaponBits;
    float fov;
} client_data_t;

/** A `+command`: the keys that hold it, and its state. The engine asks for some through `KB_Find`. */
typedef struct kbutton_t {
    int down[2];
    int state;
} kbutton_t;

typedef int (*tempent_show_t)(cl_entity_t *entity);
typedef void (*tempent_sound_t)(TEMPENTITY *entity, float volume);

/** Filled by the export `F`. Each entry is also exported under a name of its own. */
typedef struct cldll_func_t {
    int (*pInitFunc)(cl_enginefunc_t *engine, int version);
    void (*pHudInitFunc)(void);
    int (*pHudVidInitFunc)(void);
    int (*pHudRedrawFunc)(float time, int intermission);
    int (*pHudUpdateClientDataFunc)(client_data_t *data, float time);
    void (*pHudResetFunc)(void);
    void (*pClientMove)(playermove_t *pm, qboolean on_server);
    void (*pClientMoveInit)(playermove_t *pm);
    char (*pClientTextureType)(const char *texture);
    void (*pIN_ActivateMouse)(void);
    void (*pIN_DeactivateMouse)(void);
    void (*pIN_MouseEvent)(int buttons);
    void (*pIN_ClearStates)(void);
    void (*pIN_Accumulate)(void);
    void (*pCL_CreateMove)(float elapsed, usercmd_t *command, int active);
    int (*pCL_IsThirdPerson)(void);
    void (*pCL_GetCameraOffsets)(float *offset);
    kbutton_t *(*pFindKey)(const char *name);
    void (*pCamThink)(void);
    void (*pCalcRefdef)(ref_params_t *view);
    int (*pAddEntity)(int kind, cl_entity_t *entity, const char *model);
    void (*pCreateEntities)(void);
    void (*pDrawNormalTriangles)(void);
    void (*pDrawTransparentTriangles)(void);
    void (*pStudioEvent)(const mstudioevent_t *event, const cl_entity_t *entity);
    void (*pPostRunCmd)(local_state_t *from, local_state_t *to, usercmd_t *command, int first_run, double time,
                        unsigned seed);
    void (*pShutdown)(void);
    void (*pTxferLocalOverrides)(entity_state_t *state, const clientdata_t *client);
    void (*pProcessPlayerState)(entity_state_t *kept, const entity_state_t *received);
    void (*pTxferPredictionData)(entity_state_t *state, const entity_state_t *predicted_state,
                                 clientdata_t *client, const clientdata_t *predicted_client,
                                 weapon_data_t *weapons, const weapon_data_t *predicted_weapons);
    void (*pReadDemoBuffer)(int length, byte *bytes);
    int (*pConnectionlessPacket)(const netadr_t *sender, const char *text, char *reply, int *reply_size);
    int (*pGetHullBounds)(int hull, float *mins, float *maxs);
    void (*pHudFrame)(double elapsed);
    int (*pKeyEvent)(int down, int key, const char *binding);
    void (*pTempEntUpdate)(double elapsed, double now, double gravity, TEMPENTITY **free, TEMPENTITY **active,
                           tempent_show_t show, tempent_sound_t play_sound);
    cl_entity_t *(*pGetUserEntity)(int index);
    void (*pVoiceStatus)(int entity, qboolean talking);
    void (*pDirectorMessage)(int length, void *bytes);
    int (*pStudioInterface)(int version, r_studio_interface_t **renderer, engine_studio_api_t *studio);
    void (*pChatInputPosition)(int *x, int *y);
    int (*pGetPlayerTeam)(int index);
    void *(*pClientFactory)(void);
} cldll_func_t;
