/* The services that an engine offers a server library. */
#pragma once
#include "entity.h"
#include "network.h"

/** Chooses which fields of a structure are sent, given its old and new bytes. */
typedef void (*delta_encoder_t)(delta_t *fields, const byte *from, const byte *to);
/** A console command's body. It reads its arguments through the engine. */
typedef void (*command_handler_t)(void);

/** Given by `GiveFnptrsToDll`. Older engines' tables stop short of the last entries. */
typedef struct enginefuncs_t {
    int (*pfnPrecacheModel)(const char *path);
    int (*pfnPrecacheSound)(const char *path);
    void (*pfnSetModel)(edict_t *entity, const char *path);
    int (*pfnModelIndex)(const char *path);
    int (*pfnModelFrames)(int model);
    void (*pfnSetSize)(edict_t *entity, const float *mins, const float *maxs);
    void (*pfnChangeLevel)(const char *map, const char *landmark);
    void (*pfnGetSpawnParms)(edict_t *entity);
    void (*pfnSaveSpawnParms)(edict_t *entity);
    float (*pfnVecToYaw)(const float *direction);
    void (*pfnVecToAngles)(const float *direction, float *angles);
    void (*pfnMoveToOrigin)(edict_t *entity, const float *goal, float distance, int mode);
    void (*pfnChangeYaw)(edict_t *entity);
    void (*pfnChangePitch)(edict_t *entity);
    edict_t *(*pfnFindEntityByString)(edict_t *after, const char *field, const char *value);
    int (*pfnGetEntityIllum)(edict_t *entity);
    edict_t *(*pfnFindEntityInSphere)(edict_t *after, const float *centre, float radius);
    edict_t *(*pfnFindClientInPVS)(edict_t *viewer);
    edict_t *(*pfnEntitiesInPVS)(edict_t *viewer);
    void (*pfnMakeVectors)(const float *angles);
    void (*pfnAngleVectors)(const float *angles, float *forward, float *right, float *up);
    edict_t *(*pfnCreateEntity)(void);
    void (*pfnRemoveEntity)(edict_t *entity);
    edict_t *(*pfnCreateNamedEntity)(string_t classname);
    void (*pfnMakeStatic)(edict_t *entity);
    int (*pfnEntIsOnFloor)(edict_t *entity);
    int (*pfnDropToFloor)(edict_t *entity);
    int (*pfnWalkMove)(edict_t *entity, float yaw, float distance, int mode);
    void (*pfnSetOrigin)(edict_t *entity, const float *origin);
    void (*pfnEmitSound)(edict_t *entity, int channel, const char *path, float volume, float attenuation,
                         int flags, int pitch);
    void (*pfnEmitAmbientSound)(edict_t *entity, const float *at, const char *path, float volume,
                                float attenuation, int flags, int pitch);
    void (*pfnTraceLine)(const float *from, const float *to, int flags, edict_t *skip, TraceResult *result);
    void (*pfnTraceToss)(edict_t *entity, edict_t *skip, TraceResult *result);
    int (*pfnTraceMonsterHull)(edict_t *entity, const float *from, const float *to, int flags, edict_t *skip,
                               TraceResult *result);
    void (*pfnTraceHull)(const float *from, const float *to, int flags, int hull, edict_t *skip,
                         TraceResult *result);
    void (*pfnTraceModel)(const float *from, const float *to, int hull, edict_t *entity, TraceResult *result);
    const char *(*pfnTraceTexture)(edict_t *entity, const float *from, const float *to);
    void (*pfnTraceSphere)(const float *from, const float *to, int flags, float radius, edict_t *skip,
                           TraceResult *result);
    void (*pfnGetAimVector)(edict_t *entity, float speed, float *direction);
    void (*pfnServerCommand)(const char *text);
    void (*pfnServerExecute)(void);
    void (*pfnClientCommand)(edict_t *player, const char *format, ...);
    void (*pfnParticleEffect)(const float *at, const float *direction, float color, float count);
    void (*pfnLightStyle)(int style, const char *pattern);
    int (*pfnDecalIndex)(const char *name);
    int (*pfnPointContents)(const float *at);
    void (*pfnMessageBegin)(int audience, int id, const float *at, edict_t *player);
    void (*pfnMessageEnd)(void);
    void (*pfnWriteByte)(int value);
    void (*pfnWriteChar)(int value);
    void (*pfnWriteShort)(int value);
    void (*pfnWriteLong)(int value);
    void (*pfnWriteAngle)(float value);
    void (*pfnWriteCoord)(float value);
    void (*pfnWriteString)(const char *value);
    void (*pfnWriteEntity)(int index);
    void (*pfnCVarRegister)(cvar_t *cvar);
    float (*pfnCVarGetFloat)(const char *name);
    const char *(*pfnCVarGetString)(const char *name);
    void (*pfnCVarSetFloat)(const char *name, float value);
    void (*pfnCVarSetString)(const char *name, const char *value);
    void (*pfnAlertMessage)(int level, const char *format, ...);
    void (*pfnEngineFprintf)(void *file, const char *format, ...);
    void *(*pfnPvAllocEntPrivateData)(edict_t *entity, long size);
    void *(*pfnPvEntPrivateData)(edict_t *entity);
    void (*pfnFreeEntPrivateData)(edict_t *entity);
    const char *(*pfnSzFromIndex)(string_t string);
    string_t (*pfnAllocString)(const char *text);
    entvars_t *(*pfnGetVarsOfEnt)(edict_t *entity);
    edict_t *(*pfnPEntityOfEntOffset)(int offset);
    int (*pfnEntOffsetOfPEntity)(const edict_t *entity);
    int (*pfnIndexOfEdict)(const edict_t *entity);
    edict_t *(*pfnPEntityOfEntIndex)(int index);
    edict_t *(*pfnFindEntityByVars)(entvars_t *vars);
    void *(*pfnGetModelPtr)(edict_t *entity);
    int (*pfnRegUserMsg)(const char *name, int size);
    void (*pfnAnimationAutomove)(const edict_t *entity, float time);
    void (*pfnGetBonePosition)(const edict_t *entity, int bone, float *origin, float *angles);
    unsigned long (*pfnFunctionFromName)(const char *name);
    const char *(*pfnNameForFunction)(unsigned long address);
    void (*pfnClientPrintf)(edict_t *player, int place, const char *text);
    void (*pfnServerPrint)(const char *text);
    const char *(*pfnCmd_Args)(void);
    const char *(*pfnCmd_Argv)(int index);
    int (*pfnCmd_Argc)(void);
    void (*pfnGetAttachment)(const edict_t *entity, int attachment, float *origin, float *angles);
    void (*pfnCRC32_Init)(unsigned *crc);
    void (*pfnCRC32_ProcessBuffer)(unsigned *crc, const void *bytes, int length);
    void (*pfnCRC32_ProcessByte)(unsigned *crc, byte value);
    unsigned (*pfnCRC32_Final)(unsigned crc);
    int (*pfnRandomLong)(int low, int high);
    float (*pfnRandomFloat)(float low, float high);
    void (*pfnSetView)(const edict_t *player, const edict_t *camera);
    float (*pfnTime)(void);
    void (*pfnCrosshairAngle)(const edict_t *player, float pitch, float yaw);
    byte *(*pfnLoadFileForMe)(const char *path, int *length);
    void (*pfnFreeFile)(void *contents);
    void (*pfnEndSection)(const char *section);
    int (*pfnCompareFileTime)(const char *first, const char *second, int *order);
    void (*pfnGetGameDir)(char *directory);
    void (*pfnCvar_RegisterVariable)(cvar_t *cvar);
    void (*pfnFadeClientVolume)(const edict_t *player, int percent, int out_seconds, int hold_seconds,
                                int in_seconds);
    void (*pfnSetClientMaxspeed)(const edict_t *player, float speed);
    edict_t *(*pfnCreateFakeClient)(const char *name);
    void (*pfnRunPlayerMove)(edict_t *bot, const float *view, float forward, float side, float up,
                             unsigned short buttons, byte impulse, byte msec);
    int (*pfnNumberOfEntities)(void);
    char *(*pfnGetInfoKeyBuffer)(edict_t *entity);
    const char *(*pfnInfoKeyValue)(const char *info, const char *key);
    void (*pfnSetKeyValue)(char *info, const char *key, const char *value);
    void (*pfnSetClientKeyValue)(int index, char *info, const char *key, const char *value);
    int (*pfnIsMapValid)(const char *map);
    void (*pfnStaticDecal)(const float *at, int decal, int entity, int model);
    int (*pfnPrecacheGeneric)(const char *path);
    int (*pfnGetPlayerUserId)(edict_t *player);
    void (*pfnBuildSoundMsg)(edict_t *entity, int channel, const char *path, float volume, float attenuation,
                             int flags, int pitch, int audience, int id, const float *at, edict_t *player);
    int (*pfnIsDedicatedServer)(void);
    cvar_t *(*pfnCVarGetPointer)(const char *name);
    unsigned (*pfnGetPlayerWONId)(edict_t *player);
    void (*pfnInfo_RemoveKey)(char *info, const char *key);
    const char *(*pfnGetPhysicsKeyValue)(const edict_t *player, const char *key);
    void (*pfnSetPhysicsKeyValue)(const edict_t *player, const char *key, const char *value);
    const char *(*pfnGetPhysicsInfoString)(const edict_t *player);
    unsigned short (*pfnPrecacheEvent)(int kind, const char *path);
    void (*pfnPlaybackEvent)(int flags, const edict_t *invoker, unsigned short event, float delay,
                             const float *origin, const float *angles, float f1, float f2, int i1, int i2,
                             int b1, int b2);
    byte *(*pfnSetFatPVS)(const float *eye);
    byte *(*pfnSetFatPAS)(const float *ear);
    int (*pfnCheckVisibility)(const edict_t *entity, byte *set);
    void (*pfnDeltaSetField)(delta_t *fields, const char *name);
    void (*pfnDeltaUnsetField)(delta_t *fields, const char *name);
    void (*pfnDeltaAddEncoder)(const char *name, delta_encoder_t encoder);
    int (*pfnGetCurrentPlayer)(void);
    int (*pfnCanSkipPlayer)(const edict_t *player);
    int (*pfnDeltaFindField)(delta_t *fields, const char *name);
    void (*pfnDeltaSetFieldByIndex)(delta_t *fields, int index);
    void (*pfnDeltaUnsetFieldByIndex)(delta_t *fields, int index);
    void (*pfnSetGroupMask)(int mask, int operation);
    int (*pfnCreateInstancedBaseline)(string_t classname, entity_state_t *baseline);
    void (*pfnCvar_DirectSet)(cvar_t *cvar, const char *value);
    void (*pfnForceUnmodified)(int rule, const float *mins, const float *maxs, const char *path);
    void (*pfnGetPlayerStats)(const edict_t *player, int *ping, int *loss);
    void (*pfnAddServerCommand)(const char *name, command_handler_t handler);
    qboolean (*pfnVoice_GetClientListening)(int listener, int speaker);
    qboolean (*pfnVoice_SetClientListening)(int listener, int speaker, qboolean hears);
    const char *(*pfnGetPlayerAuthId)(edict_t *player);
    void *(*pfnSequenceGet)(const char *path, const char *entry);
    void *(*pfnSequencePickSentence)(const char *group, int method, int *picked);
    int (*pfnGetFileSize)(const char *path);
    unsigned (*pfnGetApproxWavePlayLen)(const char *path);
    int (*pfnIsCareerMatch)(void);
    int (*pfnGetLocalizedStringLength)(const char *token);
    void (*pfnRegisterTutorMessageShown)(int id);
    int (*pfnGetTimesTutorMessageShown)(int id);
    void (*ProcessTutorMessageDecayBuffer)(int *counts, int length);
    void (*ConstructTutorMessageDecayBuffer)(int *counts, int length);
    void (*ResetTutorMessageDecayData)(void);
    void (*pfnQueryClientCvarValue)(const edict_t *player, const char *name);
    void (*pfnQueryClientCvarValue2)(const edict_t *player, const char *name, int request);
    int (*pfnCheckParm)(const char *option, char **next);
    edict_t *(*pfnPEntityOfEntIndexAllEntities)(int index);
} enginefuncs_t;
