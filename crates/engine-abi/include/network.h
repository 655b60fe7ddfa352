/* The structures that `delta.lst` describes, and addresses. */
#pragma once
#include "base.h"

/** What every client in sight learns of an entity. */
typedef struct entity_state_t {
    int entityType, number;
    float msg_time;
    int messagenum;
    vec3_t origin, angles;
    int modelindex, sequence;
    float frame;
    int colormap;
    short skin, solid;
    int effects;
    float scale;
    byte eflags;
    int rendermode, renderamt;
    color24 rendercolor;
    int renderfx, movetype;
    float animtime, framerate;
    int body;
    byte controller[4], blending[4];
    vec3_t velocity, mins, maxs;
    int aiment, owner;
    float friction, gravity;
    int team, playerclass, health;
    qboolean spectator;
    int weaponmodel, gaitsequence;
    vec3_t basevelocity;
    int usehull, oldbuttons, onground, iStepLeft;
    float flFallVelocity, fov;
    int weaponanim;
    vec3_t startpos, endpos;
    float impacttime, starttime;
    SPARE_FIELDS;
} entity_state_t;

/** What a client alone learns of its own player. */
typedef struct clientdata_t {
    vec3_t origin, velocity;
    int viewmodel;
    vec3_t punchangle;
    int flags, waterlevel, watertype;
    vec3_t view_ofs;
    float health;
    int bInDuck, weapons, flTimeStepSound, flDuckTime, flSwimTime, waterjumptime;
    float maxspeed, fov;
    int weaponanim, m_iId, ammo_shells, ammo_nails, ammo_cells, ammo_rockets;
    float m_flNextAttack;
    int tfstate, pushmsec, deadflag;
    char physinfo[256];
    SPARE_FIELDS;
} clientdata_t;

/** The predicted state of one weapon. */
typedef struct weapon_data_t {
    int m_iId, m_iClip;
    float m_flNextPrimaryAttack, m_flNextSecondaryAttack, m_flTimeWeaponIdle;
    int m_fInReload, m_fInSpecialReload;
    float m_flNextReload, m_flPumpTime, m_fReloadTime, m_fAimedDamage, m_fNextAimBonus;
    int m_fInZoom, m_iWeaponState;
    int iuser1, iuser2, iuser3, iuser4;
    float fuser1, fuser2, fuser3, fuser4;
} weapon_data_t;

/** All that prediction carries from one command to the next. */
typedef struct local_state_t {
    entity_state_t playerstate;
    clientdata_t client;
    weapon_data_t weapondata[64];
} local_state_t;

/** A player's input over `msec` milliseconds. */
typedef struct usercmd_t {
    short lerp_msec;
    byte msec;
    vec3_t viewangles;
    float forwardmove, sidemove, upmove;
    byte lightlevel;
    unsigned short buttons;
    byte impulse, weaponselect;
    int impact_index;
    vec3_t impact_position;
} usercmd_t;

/** The arguments of a played event. */
typedef struct event_args_t {
    int flags, entindex;
    vec3_t origin, angles, velocity;
    qboolean ducking;
    float fparam1, fparam2;
    int iparam1, iparam2, bparam1, bparam2;
} event_args_t;

/** A network address. `port` is big-endian. */
typedef struct netadr_t {
    int type;
    byte ip[4], ipx[10];
    unsigned short port;
} netadr_t;
