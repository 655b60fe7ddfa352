/* The callbacks that a server library offers an engine. Saved games are opaque: nothing here saves. */
#pragma once
#include "entity.h"
#include "movement.h"

/** Filled by `GetEntityAPI2`. */
typedef struct DLL_FUNCTIONS {
    void (*pfnGameInit)(void);
    int (*pfnSpawn)(edict_t *entity);
    void (*pfnThink)(edict_t *entity);
    void (*pfnUse)(edict_t *entity, edict_t *user);
    void (*pfnTouch)(edict_t *entity, edict_t *other);
    void (*pfnBlocked)(edict_t *entity, edict_t *obstacle);
    void (*pfnKeyValue)(edict_t *entity, KeyValueData *pair);
    void (*pfnSave)(edict_t *entity, void *save);
    int (*pfnRestore)(edict_t *entity, void *save, int is_global);
    void (*pfnSetAbsBox)(edict_t *entity);
    void (*pfnSaveWriteFields)(void *save, const char *name, void *base, void *fields, int count);
    void (*pfnSaveReadFields)(void *save, const char *name, void *base, void *fields, int count);
    void (*pfnSaveGlobalState)(void *save);
    void (*pfnRestoreGlobalState)(void *save);
    void (*pfnResetGlobalState)(void);
    /** `refusal` has room for 128 bytes. */
    qboolean (*pfnClientConnect)(edict_t *player, const char *name, const char *address, char *refusal);
    void (*pfnClientDisconnect)(edict_t *player);
    void (*pfnClientKill)(edict_t *player);
    void (*pfnClientPutInServer)(edict_t *player);
    void (*pfnClientCommand)(edict_t *player);
    void (*pfnClientUserInfoChanged)(edict_t *player, char *info);
    void (*pfnServerActivate)(edict_t *edicts, int count, int max_players);
    void (*pfnServerDeactivate)(void);
    void (*pfnPlayerPreThink)(edict_t *player);
    void (*pfnPlayerPostThink)(edict_t *player);
    void (*pfnStartFrame)(void);
    void (*pfnParmsNewLevel)(void);
    void (*pfnParmsChangeLevel)(void);
    const char *(*pfnGetGameDescription)(void);
    void (*pfnPlayerCustomization)(edict_t *player, customization_t *upload);
    void (*pfnSpectatorConnect)(edict_t *proxy);
    void (*pfnSpectatorDisconnect)(edict_t *proxy);
    void (*pfnSpectatorThink)(edict_t *proxy);
    void (*pfnSys_Error)(const char *message);
    void (*pfnPM_Move)(playermove_t *pm, qboolean on_server);
    void (*pfnPM_Init)(playermove_t *pm);
    char (*pfnPM_FindTextureType)(const char *texture);
    void (*pfnSetupVisibility)(edict_t *camera, edict_t *player, byte **visible, byte **audible);
    void (*pfnUpdateClientData)(const edict_t *player, int with_weapons, clientdata_t *data);
    int (*pfnAddToFullPack)(entity_state_t *state, int index, edict_t *entity, edict_t *viewer, int viewer_flags,
                            int is_player, byte *visible);
    /** C++ games declare the two bounds by value and C engines pass pointers: do not rely on them. */
    void (*pfnCreateBaseline)(int is_player, int index, entity_state_t *baseline, edict_t *entity,
                              int player_model, const float *player_mins, const float *player_maxs);
    void (*pfnRegisterEncoders)(void);
    int (*pfnGetWeaponData)(edict_t *player, weapon_data_t *weapons);
    void (*pfnCmdStart)(const edict_t *player, const usercmd_t *command, unsigned seed);
    void (*pfnCmdEnd)(const edict_t *player);
    int (*pfnConnectionlessPacket)(const netadr_t *sender, const char *text, char *reply, int *reply_size);
    int (*pfnGetHullBounds)(int hull, float *mins, float *maxs);
    void (*pfnCreateInstancedBaselines)(void);
    /** `refusal` has room for 256 bytes. */
    int (*pfnInconsistentFile)(const edict_t *player, const char *path, char *refusal);
    int (*pfnAllowLagCompensation)(void);
} DLL_FUNCTIONS;

/** Filled by `GetNewDLLFunctions`. */
typedef struct NEW_DLL_FUNCTIONS {
    void (*pfnOnFreeEntPrivateData)(edict_t *entity);
    void (*pfnGameShutdown)(void);
    int (*pfnShouldCollide)(edict_t *entity, edict_t *other);
    void (*pfnCvarValue)(const edict_t *player, const char *value);
    void (*pfnCvarValue2)(const edict_t *player, int request, const char *name, const char *value);
} NEW_DLL_FUNCTIONS;
