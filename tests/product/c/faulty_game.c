/* A server library that calls one engine function with TEXT in its 100th frame. The test defines the offsets. */
typedef void (*function)(const char *);

static char *engine;

struct pair { char *text[3]; int handled; };

static void key_value(void *entity, struct pair *pair) { pair->handled = 1; }

static void start_frame(void) {
    static int frames;
    if (++frames == 100) (*(function *)(engine + CALL))(TEXT);
}

void GiveFnptrsToDll(char *functions, void *globals) { engine = functions; }

int GetEntityAPI(char *functions, int version) {
    *(void **)(functions + KEY_VALUE) = key_value;
    *(void **)(functions + START_FRAME) = start_frame;
    return 1;
}
