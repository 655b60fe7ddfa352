//! Messages, events and the kinds of networked things.

// Who receives a message.
pub const MSG_BROADCAST: i32 = 0;
pub const MSG_ONE: i32 = 1;
pub const MSG_ALL: i32 = 2;
pub const MSG_INIT: i32 = 3;
pub const MSG_PVS: i32 = 4;
pub const MSG_PAS: i32 = 5;
pub const MSG_PVS_R: i32 = 6;
pub const MSG_PAS_R: i32 = 7;
pub const MSG_ONE_UNRELIABLE: i32 = 8;
pub const MSG_SPEC: i32 = 9;

// The engine's own messages that a game may send.
pub const SVC_NOP: i32 = 1;
pub const SVC_SETVIEW: i32 = 5;
pub const SVC_PRINT: i32 = 8;
pub const SVC_STUFFTEXT: i32 = 9;
pub const SVC_TEMPENTITY: i32 = 23;
pub const SVC_CENTERPRINT: i32 = 26;
pub const SVC_INTERMISSION: i32 = 30;
pub const SVC_FINALE: i32 = 31;
pub const SVC_CDTRACK: i32 = 32;
pub const SVC_CUTSCENE: i32 = 34;
pub const SVC_WEAPONANIM: i32 = 35;
pub const SVC_ROOMTYPE: i32 = 37;
pub const SVC_ADDANGLE: i32 = 38;
pub const SVC_HLTV: i32 = 50;
pub const SVC_DIRECTOR: i32 = 51;

// The number of the first message that a game registers.
pub const FIRST_USER_MESSAGE: i32 = 64;

// The first byte of `SVC_TEMPENTITY`.
pub const TE_BEAMPOINTS: i32 = 0;
pub const TE_BEAMENTPOINT: i32 = 1;
pub const TE_GUNSHOT: i32 = 2;
pub const TE_EXPLOSION: i32 = 3;
pub const TE_TAREXPLOSION: i32 = 4;
pub const TE_SMOKE: i32 = 5;
pub const TE_TRACER: i32 = 6;
pub const TE_LIGHTNING: i32 = 7;
pub const TE_BEAMENTS: i32 = 8;
pub const TE_SPARKS: i32 = 9;
pub const TE_LAVASPLASH: i32 = 10;
pub const TE_TELEPORT: i32 = 11;
pub const TE_EXPLOSION2: i32 = 12;
pub const TE_BSPDECAL: i32 = 13;
pub const TE_IMPLOSION: i32 = 14;
pub const TE_SPRITETRAIL: i32 = 15;
pub const TE_SPRITE: i32 = 17;
pub const TE_BEAMSPRITE: i32 = 18;
pub const TE_BEAMTORUS: i32 = 19;
pub const TE_BEAMDISK: i32 = 20;
pub const TE_BEAMCYLINDER: i32 = 21;
pub const TE_BEAMFOLLOW: i32 = 22;
pub const TE_GLOWSPRITE: i32 = 23;
pub const TE_BEAMRING: i32 = 24;
pub const TE_STREAK_SPLASH: i32 = 25;
pub const TE_DLIGHT: i32 = 27;
pub const TE_ELIGHT: i32 = 28;
pub const TE_TEXTMESSAGE: i32 = 29;
pub const TE_LINE: i32 = 30;
pub const TE_BOX: i32 = 31;
pub const TE_KILLBEAM: i32 = 99;
pub const TE_LARGEFUNNEL: i32 = 100;
pub const TE_BLOODSTREAM: i32 = 101;
pub const TE_SHOWLINE: i32 = 102;
pub const TE_BLOOD: i32 = 103;
pub const TE_DECAL: i32 = 104;
pub const TE_FIZZ: i32 = 105;
pub const TE_MODEL: i32 = 106;
pub const TE_EXPLODEMODEL: i32 = 107;
pub const TE_BREAKMODEL: i32 = 108;
pub const TE_GUNSHOTDECAL: i32 = 109;
pub const TE_SPRITE_SPRAY: i32 = 110;
pub const TE_ARMOR_RICOCHET: i32 = 111;
pub const TE_PLAYERDECAL: i32 = 112;
pub const TE_BUBBLES: i32 = 113;
pub const TE_BUBBLETRAIL: i32 = 114;
pub const TE_BLOODSPRITE: i32 = 115;
pub const TE_WORLDDECAL: i32 = 116;
pub const TE_WORLDDECALHIGH: i32 = 117;
pub const TE_DECALHIGH: i32 = 118;
pub const TE_PROJECTILE: i32 = 119;
pub const TE_SPRAY: i32 = 120;
pub const TE_PLAYERSPRITES: i32 = 121;
pub const TE_PARTICLEBURST: i32 = 122;
pub const TE_FIREFIELD: i32 = 123;
pub const TE_PLAYERATTACHMENT: i32 = 124;
pub const TE_KILLPLAYERATTACHMENTS: i32 = 125;
pub const TE_MULTIGUNSHOT: i32 = 126;
pub const TE_USERTRACER: i32 = 127;

// How an event is played.
pub const FEV_NOTHOST: i32 = 1 << 0;
pub const FEV_RELIABLE: i32 = 1 << 1;
pub const FEV_GLOBAL: i32 = 1 << 2;
pub const FEV_UPDATE: i32 = 1 << 3;
pub const FEV_HOSTONLY: i32 = 1 << 4;
pub const FEV_SERVER: i32 = 1 << 5;
pub const FEV_CLIENT: i32 = 1 << 6;

// `event_args_t::flags`.
pub const FEVENT_ORIGIN: i32 = 1 << 0;
pub const FEVENT_ANGLES: i32 = 1 << 1;

// `entity_state_t::entityType`.
pub const ENTITY_NORMAL: i32 = 1 << 0;
pub const ENTITY_BEAM: i32 = 1 << 1;

// `entity_state_t::eflags`.
pub const EFLAG_SLERP: u8 = 1 << 0;

// `netadr_t::type_`.
pub const NA_UNUSED: i32 = 0;
pub const NA_LOOPBACK: i32 = 1;
pub const NA_BROADCAST: i32 = 2;
pub const NA_IP: i32 = 3;

// The rules of `pfnForceUnmodified`.
pub const force_exactfile: i32 = 0;
pub const force_model_samebounds: i32 = 1;
pub const force_model_specifybounds: i32 = 2;
pub const force_model_specifybounds_if_avail: i32 = 3;
