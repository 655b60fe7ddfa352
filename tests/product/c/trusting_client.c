/* A client library that trusts its caller's alignment, which the "old callers" test must notice. */
#include "engine_abi.h"

static cl_enginefunc_t *engine;

int Initialize(cl_enginefunc_t *table, int version) { return engine = table, 1; }
void HUD_Init(void) {}
int HUD_VidInit(void) { return engine->GetMaxClients() + 1; }
