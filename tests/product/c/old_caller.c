/* An i386 engine from before the stack was kept aligned to 16 bytes.
 *
 *     old_caller LIBRARY OFFSET EXPORT...
 *
 * Starts the library, then calls each export, each entry of its tables and each callback that it registers,
 * with the stack OFFSET bytes off. Compiled code keeps whatever alignment it is given, and crashes only where it
 * happens to use SSE on the stack. So every service here also checks that it is called on an aligned stack.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine_abi.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
enum { MOST_ARGUMENTS = 12, MISALIGNED = 3 };

static void *library;
static unsigned offset;
static int calls, services;

/* Restores the stack pointer itself, and empties the x87 stack, so any signature will do. */
int call_off_alignment(void *function, void *const arguments[MOST_ARGUMENTS], unsigned offset);
__asm__(".text\n"
        "call_off_alignment:\n"
        "    push %ebp; mov %esp, %ebp; push %esi; push %edi\n"
        "    sub $64, %esp; and $-16, %esp; add 16(%ebp), %esp\n"
        "    mov 12(%ebp), %esi; mov %esp, %edi; mov $12, %ecx; rep movsl\n"
        "    call *8(%ebp); emms\n"
        "    lea -8(%ebp), %esp; pop %edi; pop %esi; pop %ebp; ret\n");

#define CALL(function, ...) \
    (calls++, call_off_alignment(function, (void *[MOST_ARGUMENTS]){__VA_ARGS__}, offset))

/* Zeroed memory is a valid empty string, vector, edict or state. */
static void *blank(void) { return calloc(1, 1 << 16); }

static void call_with_blanks(void *function) {
    CALL(function, blank(), blank(), blank(), blank(), blank(), blank(), blank(), blank(), blank(), blank());
}

static void check_alignment(void *stack) {
    services++;
    if ((uintptr_t)stack % 16) _exit(MISALIGNED);
}

/* ---- Services of both sides ---- */

#define SERVICE(result, name, parameters, ...) \
    static result name parameters { check_alignment(__builtin_dwarf_cfa()); __VA_ARGS__; }

static struct { const char *name; void *function; } commands[256], hooks[256];
static int command_count, hook_count;
static const char *command = "";
static cvar_t *cvars;

SERVICE(int, zero, (void), return 0)
SERVICE(int, one, (void), return 1)
SERVICE(float, zero_float, (void), return 0)
SERVICE(int, lowest, (int low), return low)
SERVICE(const char *, no_text, (void), return "")
SERVICE(const char *, command_name, (void), return command)
SERVICE(void, print, (const char *text), fputs(text, stdout))
SERVICE(void, add_command, (const char *name, void *function),
        commands[command_count].name = name, commands[command_count++].function = function)
SERVICE(void, add_hook, (const char *name, void *function),
        hooks[hook_count].name = name, hooks[hook_count++].function = function)
SERVICE(void, add_cvar, (cvar_t *cvar), cvar->next = cvars, cvars = cvar)
SERVICE(cvar_t *, find_cvar, (const char *name), cvar_t *cvar = cvars;
        while (cvar && strcmp(cvar->name, name)) cvar = cvar->next; return cvar)
SERVICE(pmtrace_t, open_air, (const float *from, const float *to),
        return (pmtrace_t){.fraction = 1, .endpos = {to[0], to[1], to[2]}, .ent = -1})
SERVICE(int, nothing_there, (void), return -1)

static void fill(void *table, size_t size) {
    for (size_t slot = 0; slot < size / sizeof(void *); slot++) ((void **)table)[slot] = zero;
}

static playermove_t *falling_player(void) {
    static movevars_t rules = {.gravity = 800, .maxspeed = 320, .maxvelocity = 2000};
    playermove_t *pm = calloc(1, sizeof *pm);
    fill(&pm->PM_Info_ValueForKey, (char *)(pm + 1) - (char *)&pm->PM_Info_ValueForKey);
    pm->PM_Info_ValueForKey = (void *)no_text;
    pm->PM_PlayerTrace = (void *)open_air;
    pm->PM_TestPlayerPosition = (void *)nothing_there;
    pm->PM_PointContents = (void *)nothing_there;
    pm->movevars = &rules, pm->movetype = 3, pm->cmd.msec = 10, pm->numphysent = 1;
    return pm;
}

static void run_commands(void) {
    for (int i = 0; i < command_count; i++) command = commands[i].name, CALL(commands[i].function);
}

/* ---- The server ---- */

static edict_t edicts[256];
static int edict_count = 2;
static globalvars_t globals = {.time = 1, .frametime = 0.01f, .maxClients = 1, .maxEntities = COUNT(edicts)};

SERVICE(int, index_of, (edict_t *edict), return edict >= edicts && edict < edicts + COUNT(edicts) ? edict - edicts : 0)
SERVICE(edict_t *, edict_at, (int index), return edicts + index)
SERVICE(void *, private_data, (edict_t *edict, long size), return edict->pvPrivateData = calloc(1, size))
SERVICE(string_t, pool, (const char *text), return (string_t)strdup(text))
SERVICE(const char *, pooled, (string_t text), return text ? (const char *)text : "")
SERVICE(edict_t *, create, (string_t classname), edict_t *edict = &edicts[edict_count++];
        edict->v.classname = classname; CALL(dlsym(library, (char *)classname), &edict->v); return edict)

static void play_server(char **exports) {
    static enginefuncs_t engine;
    fill(&engine, sizeof engine);
    engine.pfnPrecacheModel = engine.pfnPrecacheSound = (void *)one, engine.pfnRegUserMsg = (void *)one;
    engine.pfnCVarGetFloat = (void *)zero_float, engine.pfnRandomLong = (void *)lowest;
    engine.pfnCVarRegister = add_cvar, engine.pfnCVarGetPointer = find_cvar, engine.pfnServerPrint = print;
    engine.pfnAddServerCommand = (void *)add_command, engine.pfnDeltaAddEncoder = (void *)add_hook;
    engine.pfnCmd_Argc = one, engine.pfnCmd_Argv = (void *)command_name;
    engine.pfnIndexOfEdict = (void *)index_of, engine.pfnPEntityOfEntIndex = edict_at;
    engine.pfnAllocString = pool, engine.pfnSzFromIndex = pooled;
    engine.pfnPvAllocEntPrivateData = private_data, engine.pfnCreateNamedEntity = create;
    for (int i = 0; i < COUNT(edicts); i++) edicts[i].v.pContainingEntity = &edicts[i];

    static struct { DLL_FUNCTIONS old; NEW_DLL_FUNCTIONS new; } game;
    CALL(dlsym(library, "GiveFnptrsToDll"), &engine, &globals);
    if (!CALL(dlsym(library, "GetEntityAPI2"), &game.old, &(int){140})) exit(1);
    if (!CALL(dlsym(library, "GetNewDLLFunctions"), &game.new, &(int){1})) exit(1);
    CALL(game.old.pfnGameInit);
    CALL(game.old.pfnRegisterEncoders);
    CALL(dlsym(library, "worldspawn") ?: dlsym(library, "custom"), &edicts[0].v);
    CALL(game.old.pfnSpawn, edicts);

    for (; *exports; exports++) {
        void *function = dlsym(library, *exports);
        int is_classname = **exports >= 'a';
        if (is_classname) {
            edict_t *edict = &edicts[edict_count++];
            CALL(function, &edict->v);
            CALL(game.old.pfnSpawn, edict);
            CALL(game.old.pfnThink, edict);
        } else if (strcmp(*exports, "GiveFnptrsToDll")) {
            call_with_blanks(function);
        }
    }

    edict_t *player = &edicts[1];
    CALL(game.old.pfnServerActivate, edicts, (void *)edict_count, (void *)1);
    CALL(game.old.pfnClientPutInServer, player);
    command = "join", CALL(game.old.pfnClientCommand, player);
    CALL(game.old.pfnStartFrame);
    CALL(game.old.pfnPlayerPreThink, player);
    CALL(game.old.pfnPlayerPostThink, player);
    CALL(game.old.pfnUpdateClientData, player, (void *)1, blank());
    CALL(game.old.pfnGetWeaponData, player, blank());
    CALL(game.old.pfnAddToFullPack, blank(), (void *)1, player, player, NULL, (void *)1, blank());
    run_commands();
    for (int i = 0; i < hook_count; i++) call_with_blanks(hooks[i].function);

    for (void **entry = (void **)&game; entry < (void **)(&game + 1); entry++) {
        if (*entry == game.old.pfnPM_Init || *entry == game.old.pfnPM_Move) CALL(*entry, falling_player());
        else if (*entry) call_with_blanks(*entry);
    }
}

/* ---- The client ---- */

static void *events[16];
static int event_count;

SERVICE(void, add_event, (const char *name, void *function), events[event_count++] = function)
SERVICE(cvar_t *, make_cvar, (const char *name, const char *value, int flags), cvar_t *cvar = blank();
        *cvar = (cvar_t){name, value, flags, .next = cvars}; return cvars = cvar)

static void play_client(char **exports) {
    static cl_enginefunc_t engine;
    static event_api_t event_api;
    static efx_api_t effects;
    static demo_api_t demos;
    fill(&engine, sizeof engine), fill(&event_api, sizeof event_api), fill(&effects, sizeof effects);
    fill(&demos, sizeof demos);
    engine.pEventAPI = &event_api, engine.pEfxAPI = &effects, engine.pDemoAPI = &demos;
    engine.GetClientTime = zero_float, engine.pfnGetCvarFloat = (void *)zero_float;
    engine.pfnRegisterVariable = make_cvar, engine.pfnGetCvarPointer = find_cvar, engine.pfnConsolePrint = print;
    engine.pfnAddCommand = (void *)add_command, engine.pfnHookUserMsg = (void *)add_hook;
    engine.pfnHookEvent = (void *)add_event, engine.Cmd_Argc = one, engine.Cmd_Argv = (void *)command_name;

    if (!CALL(dlsym(library, "Initialize"), &engine, (void *)7)) exit(1);
    CALL(dlsym(library, "HUD_Init"));
    CALL(dlsym(library, "HUD_VidInit"));
    run_commands();
    for (int i = 0; i < hook_count; i++) CALL(hooks[i].function, (void *)hooks[i].name, (void *)192, blank());
    for (int i = 0; i < event_count; i++) call_with_blanks(events[i]);

    for (; *exports; exports++) {
        void *function = dlsym(library, *exports);
        if (!strcmp(*exports, "HUD_PlayerMoveInit") || !strcmp(*exports, "HUD_PlayerMove")) {
            CALL(function, falling_player());
        } else if (!strcmp(*exports, "Demo_ReadBuffer") || !strcmp(*exports, "HUD_DirectorMessage")) {
            CALL(function, 0, blank());
        } else {
            call_with_blanks(function);
        }
    }
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IONBF, 0);
    library = dlopen(arguments[1], RTLD_NOW);
    if (!library) return puts(dlerror()), 1;
    offset = atoi(arguments[2]);
    (dlsym(library, "GiveFnptrsToDll") ? play_server : play_client)(arguments + 3);
    printf("%d calls, %d services\n", calls, services);
    return 0;
}
