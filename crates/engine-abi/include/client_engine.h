/* The services that an engine offers a client library. */
#pragma once
#include "client_services.h"
#include "effects.h"
#include "server_engine.h"

/** A loaded HUD sprite. Zero is none. */
typedef int HSPRITE;
typedef int (*pfnUserMsgHook)(const char *name, int length, void *bytes);
typedef void (*event_handler_t)(event_args_t *args);

typedef struct wrect_t { int left, right, top, bottom; } wrect_t;

/** The caller sets `iSize` to the structure's size. */
typedef struct SCREENINFO {
    int iSize, iWidth, iHeight, iFlags, iCharHeight;
    short charWidths[256];
} SCREENINFO;

/** One row of a sprite list such as `hud.txt`. */
typedef struct client_sprite_t {
    char szName[64], szSprite[64];
    HSPRITE hspr;
    int iRes;
    wrect_t rc;
} client_sprite_t;

/** One entry of `titles.txt`. */
typedef struct client_textmessage_t {
    int effect;
    byte r1, g1, b1, a1, r2, g2, b2, a2;
    float x, y, fadein, fadeout, holdtime, fxtime;
    const char *pName, *pMessage;
} client_textmessage_t;

/** A scoreboard row. `name` is null for an empty slot. */
typedef struct hud_player_info_t {
    const char *name;
    short ping;
    byte thisplayer, spectator, packetloss;
    const char *model;
    short topcolor, bottomcolor;
    unsigned long long m_nSteamID;
} hud_player_info_t;

typedef struct screenfade_t {
    float fadeSpeed, fadeEnd, fadeTotalEnd, fadeReset;
    byte fader, fadeg, fadeb, fadealpha;
    int fadeFlags;
} screenfade_t;

typedef struct con_nprint_t {
    int index;
    float time_to_live;
    vec3_t color;
} con_nprint_t;

/** Given by `Initialize`. Older engines' tables stop short of the last entries. */
typedef struct cl_enginefunc_t {
    HSPRITE (*pfnSPR_Load)(const char *path);
    int (*pfnSPR_Frames)(HSPRITE sprite);
    int (*pfnSPR_Height)(HSPRITE sprite, int frame);
    int (*pfnSPR_Width)(HSPRITE sprite, int frame);
    void (*pfnSPR_Set)(HSPRITE sprite, int r, int g, int b);
    void (*pfnSPR_Draw)(int frame, int x, int y, const wrect_t *part);
    void (*pfnSPR_DrawHoles)(int frame, int x, int y, const wrect_t *part);
    void (*pfnSPR_DrawAdditive)(int frame, int x, int y, const wrect_t *part);
    void (*pfnSPR_EnableScissor)(int x, int y, int width, int height);
    void (*pfnSPR_DisableScissor)(void);
    client_sprite_t *(*pfnSPR_GetList)(const char *path, int *count);
    void (*pfnFillRGBA)(int x, int y, int width, int height, int r, int g, int b, int a);
    int (*pfnGetScreenInfo)(SCREENINFO *screen);
    void (*pfnSetCrosshair)(HSPRITE sprite, wrect_t part, int r, int g, int b);
    cvar_t *(*pfnRegisterVariable)(const char *name, const char *value, int flags);
    float (*pfnGetCvarFloat)(const char *name);
    const char *(*pfnGetCvarString)(const char *name);
    int (*pfnAddCommand)(const char *name, command_handler_t handler);
    int (*pfnHookUserMsg)(const char *name, pfnUserMsgHook handler);
    int (*pfnServerCmd)(const char *text);
    int (*pfnClientCmd)(const char *text);
    void (*pfnGetPlayerInfo)(int index, hud_player_info_t *info);
    void (*pfnPlaySoundByName)(const char *path, float volume);
    void (*pfnPlaySoundByIndex)(int sound, float volume);
    void (*pfnAngleVectors)(const float *angles, float *forward, float *right, float *up);
    client_textmessage_t *(*pfnTextMessageGet)(const char *name);
    int (*pfnDrawCharacter)(int x, int y, int character, int r, int g, int b);
    int (*pfnDrawConsoleString)(int x, int y, const char *text);
    void (*pfnDrawSetTextColor)(float r, float g, float b);
    void (*pfnDrawConsoleStringLen)(const char *text, int *width, int *height);
    void (*pfnConsolePrint)(const char *text);
    void (*pfnCenterPrint)(const char *text);
    int (*GetWindowCenterX)(void);
    int (*GetWindowCenterY)(void);
    void (*GetViewAngles)(float *angles);
    void (*SetViewAngles)(const float *angles);
    int (*GetMaxClients)(void);
    void (*Cvar_SetValue)(const char *name, float value);
    int (*Cmd_Argc)(void);
    const char *(*Cmd_Argv)(int index);
    void (*Con_Printf)(const char *format, ...);
    void (*Con_DPrintf)(const char *format, ...);
    void (*Con_NPrintf)(int row, const char *format, ...);
    void (*Con_NXPrintf)(con_nprint_t *style, const char *format, ...);
    const char *(*PhysInfo_ValueForKey)(const char *key);
    const char *(*ServerInfo_ValueForKey)(const char *key);
    float (*GetClientMaxspeed)(void);
    int (*CheckParm)(const char *option, char **next);
    void (*Key_Event)(int key, int down);
    void (*GetMousePosition)(int *x, int *y);
    int (*IsNoClipping)(void);
    cl_entity_t *(*GetLocalPlayer)(void);
    cl_entity_t *(*GetViewModel)(void);
    cl_entity_t *(*GetEntityByIndex)(int index);
    float (*GetClientTime)(void);
    void (*V_CalcShake)(void);
    void (*V_ApplyShake)(float *origin, float *angles, float strength);
    int (*PM_PointContents)(const float *at, int *with_currents);
    int (*PM_WaterEntity)(const float *at);
    pmtrace_t *(*PM_TraceLine)(const float *from, const float *to, int flags, int hull, int skip);
    model_t *(*CL_LoadModel)(const char *path, int *index);
    int (*CL_CreateVisibleEntity)(int kind, cl_entity_t *entity);
    const model_t *(*GetSpritePointer)(HSPRITE sprite);
    void (*pfnPlaySoundByNameAtLocation)(const char *path, float volume, const float *at);
    unsigned short (*pfnPrecacheEvent)(int kind, const char *path);
    void (*pfnPlaybackEvent)(int flags, const edict_t *invoker, unsigned short event, float delay,
                             const float *origin, const float *angles, float f1, float f2, int i1, int i2,
                             int b1, int b2);
    void (*pfnWeaponAnim)(int sequence, int body);
    float (*pfnRandomFloat)(float low, float high);
    int (*pfnRandomLong)(int low, int high);
    void (*pfnHookEvent)(const char *path, event_handler_t handler);
    int (*Con_IsVisible)(void);
    const char *(*pfnGetGameDirectory)(void);
    cvar_t *(*pfnGetCvarPointer)(const char *name);
    const char *(*Key_LookupBinding)(const char *command);
    const char *(*pfnGetLevelName)(void);
    void (*pfnGetScreenFade)(screenfade_t *fade);
    void (*pfnSetScreenFade)(const screenfade_t *fade);
    void *(*VGui_GetPanel)(void);
    void (*VGui_ViewportPaintBackground)(int *extents);
    byte *(*COM_LoadFile)(const char *path, int allocator, int *length);
    char *(*COM_ParseFile)(char *text, char *token);
    void (*COM_FreeFile)(void *contents);
    triangleapi_t *pTriAPI;
    efx_api_t *pEfxAPI;
    event_api_t *pEventAPI;
    demo_api_t *pDemoAPI;
    net_api_t *pNetAPI;
    void *pVoiceTweak;
    int (*IsSpectateOnly)(void);
    model_t *(*LoadMapSprite)(const char *path);
    void (*COM_AddAppDirectoryToSearchPath)(const char *base, const char *game);
    int (*COM_ExpandFilename)(const char *path, char *expanded, int capacity);
    const char *(*PlayerInfo_ValueForKey)(int index, const char *key);
    void (*PlayerInfo_SetValueForKey)(const char *key, const char *value);
    /** `id` has room for 16 bytes. */
    qboolean (*GetPlayerUniqueID)(int index, char *id);
    int (*GetTrackerIDForPlayer)(int slot);
    int (*GetPlayerForTrackerID)(int id);
    int (*pfnServerCmdUnreliable)(const char *text);
    /** `point` is two integers. */
    void (*pfnGetMousePos)(int *point);
    void (*pfnSetMousePos)(int x, int y);
    void (*pfnSetMouseEnable)(qboolean enabled);
    cvar_t *(*GetFirstCvarPtr)(void);
    void *(*GetFirstCmdFunctionHandle)(void);
    void *(*GetNextCmdFunctionHandle)(void *command);
    const char *(*GetCmdFunctionName)(void *command);
    float (*hudGetClientOldTime)(void);
    float (*hudGetServerGravityValue)(void);
    model_t *(*hudGetModelByIndex)(int index);
    void (*pfnSetFilterMode)(int mode);
    void (*pfnSetFilterColor)(float r, float g, float b);
    void (*pfnSetFilterBrightness)(float level);
    void *(*pfnSequenceGet)(const char *path, const char *entry);
    void (*pfnSPR_DrawGeneric)(int frame, int x, int y, const wrect_t *part, int source_blend, int target_blend,
                               int width, int height);
    void *(*pfnSequencePickSentence)(const char *group, int method, int *picked);
    int (*pfnDrawString)(int x, int y, const char *text, int r, int g, int b);
    int (*pfnDrawStringReverse)(int x, int y, const char *text, int r, int g, int b);
    const char *(*LocalPlayerInfo_ValueForKey)(const char *key);
    int (*pfnVGUI2DrawCharacter)(int x, int y, int character, unsigned font);
    int (*pfnVGUI2DrawCharacterAdd)(int x, int y, int character, int r, int g, int b, unsigned font);
    unsigned (*COM_GetApproxWavePlayLength)(const char *path);
    void *(*pfnGetCareerUI)(void);
    void (*Cvar_Set)(const char *name, const char *value);
    int (*pfnIsCareerMatch)(void);
    void (*pfnPlaySoundVoiceByName)(const char *path, float volume, int pitch);
    void (*pfnPrimeMusicStream)(const char *path, int looping);
    double (*GetAbsoluteTime)(void);
    void (*pfnProcessTutorMessageDecayBuffer)(int *counts, int length);
    void (*pfnConstructTutorMessageDecayBuffer)(int *counts, int length);
    void (*pfnResetTutorMessageDecayData)(void);
    void (*pfnPlaySoundByNameAtPitch)(const char *path, float volume, int pitch);
    void (*pfnFillRGBABlend)(int x, int y, int width, int height, int r, int g, int b, int a);
    int (*pfnGetAppID)(void);
    void *(*pfnGetAliasList)(void);
    void (*pfnVguiWrap2_GetMouseDelta)(int *x, int *y);
    int (*pfnFilteredClientCmd)(const char *text);
} cl_enginefunc_t;
