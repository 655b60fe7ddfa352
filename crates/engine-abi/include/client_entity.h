/* Entities, players and the view, as a client holds them. */
#pragma once
#include "movement.h"

typedef struct position_history_t {
    float animtime;
    vec3_t origin, angles;
} position_history_t;

typedef struct mouth_t {
    byte mouthopen, sndcount;
    int sndavg;
} mouth_t;

/** The previous animation state, kept for blending. */
typedef struct latchedvars_t {
    float prevanimtime, sequencetime;
    byte prevseqblending[2];
    vec3_t prevorigin, prevangles;
    int prevsequence;
    float prevframe;
    byte prevcontroller[4], prevblending[2];
} latchedvars_t;

/** An entity on the client. `origin` and `angles` are interpolated; `curstate` is as last received. */
typedef struct cl_entity_t {
    int index;
    qboolean player;
    entity_state_t baseline, prevstate, curstate;
    int current_position;
    position_history_t ph[64];
    mouth_t mouth;
    latchedvars_t latched;
    float lastmove;
    vec3_t origin, angles, attachment[4];
    int trivial_accept;
    model_t *model;
    void *efrag, *topnode;
    float syncbase;
    int visframe;
    colorVec cvFloorColor;
} cl_entity_t;

/** The renderer's record of a player, with the state of their legs. */
typedef struct player_info_t {
    int userid;
    char userinfo[256], name[32];
    int spectator, ping, packet_loss;
    char model[64];
    int topcolor, bottomcolor, renderframe, gaitsequence;
    float gaitframe, gaityaw;
    vec3_t prevgaitorigin;
    customization_t customdata;
} player_info_t;

/** The inputs and outputs of `V_CalcRefdef`. */
typedef struct ref_params_t {
    vec3_t vieworg, viewangles, forward, right, up;
    float frametime, time;
    int intermission, paused, spectator, onground, waterlevel;
    vec3_t simvel, simorg, viewheight;
    float idealpitch;
    vec3_t cl_viewangles;
    int health;
    vec3_t crosshairangle;
    float viewsize;
    vec3_t punchangle;
    int maxclients, viewentity, playernum, max_entities, demoplayback, hardware, smoothing;
    usercmd_t *cmd;
    movevars_t *movevars;
    int viewport[4];
    int nextView, onlyClientDraw;
} ref_params_t;
