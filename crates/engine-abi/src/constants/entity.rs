//! Values of an entity's fields.

// `flags`.
pub const FL_FLY: i32 = 1 << 0;
pub const FL_SWIM: i32 = 1 << 1;
pub const FL_CONVEYOR: i32 = 1 << 2;
pub const FL_CLIENT: i32 = 1 << 3;
pub const FL_INWATER: i32 = 1 << 4;
pub const FL_MONSTER: i32 = 1 << 5;
pub const FL_GODMODE: i32 = 1 << 6;
pub const FL_NOTARGET: i32 = 1 << 7;
pub const FL_SKIPLOCALHOST: i32 = 1 << 8;
pub const FL_ONGROUND: i32 = 1 << 9;
pub const FL_PARTIALGROUND: i32 = 1 << 10;
pub const FL_WATERJUMP: i32 = 1 << 11;
pub const FL_FROZEN: i32 = 1 << 12;
pub const FL_FAKECLIENT: i32 = 1 << 13;
pub const FL_DUCKING: i32 = 1 << 14;
pub const FL_FLOAT: i32 = 1 << 15;
pub const FL_GRAPHED: i32 = 1 << 16;
pub const FL_IMMUNE_WATER: i32 = 1 << 17;
pub const FL_IMMUNE_SLIME: i32 = 1 << 18;
pub const FL_IMMUNE_LAVA: i32 = 1 << 19;
pub const FL_PROXY: i32 = 1 << 20;
pub const FL_ALWAYSTHINK: i32 = 1 << 21;
pub const FL_BASEVELOCITY: i32 = 1 << 22;
pub const FL_MONSTERCLIP: i32 = 1 << 23;
pub const FL_ONTRAIN: i32 = 1 << 24;
pub const FL_WORLDBRUSH: i32 = 1 << 25;
pub const FL_SPECTATOR: i32 = 1 << 26;
pub const FL_CUSTOMENTITY: i32 = 1 << 29;
pub const FL_KILLME: i32 = 1 << 30;
pub const FL_DORMANT: i32 = 1 << 31;

// `movetype`.
pub const MOVETYPE_NONE: i32 = 0;
pub const MOVETYPE_WALK: i32 = 3;
pub const MOVETYPE_STEP: i32 = 4;
pub const MOVETYPE_FLY: i32 = 5;
pub const MOVETYPE_TOSS: i32 = 6;
pub const MOVETYPE_PUSH: i32 = 7;
pub const MOVETYPE_NOCLIP: i32 = 8;
pub const MOVETYPE_FLYMISSILE: i32 = 9;
pub const MOVETYPE_BOUNCE: i32 = 10;
pub const MOVETYPE_BOUNCEMISSILE: i32 = 11;
pub const MOVETYPE_FOLLOW: i32 = 12;
pub const MOVETYPE_PUSHSTEP: i32 = 13;

// `solid`.
pub const SOLID_NOT: i32 = 0;
pub const SOLID_TRIGGER: i32 = 1;
pub const SOLID_BBOX: i32 = 2;
pub const SOLID_SLIDEBOX: i32 = 3;
pub const SOLID_BSP: i32 = 4;

// `deadflag`.
pub const DEAD_NO: i32 = 0;
pub const DEAD_DYING: i32 = 1;
pub const DEAD_DEAD: i32 = 2;
pub const DEAD_RESPAWNABLE: i32 = 3;
pub const DEAD_DISCARDBODY: i32 = 4;

// `takedamage`, which is a float.
pub const DAMAGE_NO: f32 = 0.0;
pub const DAMAGE_YES: f32 = 1.0;
pub const DAMAGE_AIM: f32 = 2.0;

// `effects`.
pub const EF_BRIGHTFIELD: i32 = 1 << 0;
pub const EF_MUZZLEFLASH: i32 = 1 << 1;
pub const EF_BRIGHTLIGHT: i32 = 1 << 2;
pub const EF_DIMLIGHT: i32 = 1 << 3;
pub const EF_INVLIGHT: i32 = 1 << 4;
pub const EF_NOINTERP: i32 = 1 << 5;
pub const EF_LIGHT: i32 = 1 << 6;
pub const EF_NODRAW: i32 = 1 << 7;

// `button` and `oldbuttons`; a command holds the same bits in a `u16`.
pub const IN_ATTACK: i32 = 1 << 0;
pub const IN_JUMP: i32 = 1 << 1;
pub const IN_DUCK: i32 = 1 << 2;
pub const IN_FORWARD: i32 = 1 << 3;
pub const IN_BACK: i32 = 1 << 4;
pub const IN_USE: i32 = 1 << 5;
pub const IN_CANCEL: i32 = 1 << 6;
pub const IN_LEFT: i32 = 1 << 7;
pub const IN_RIGHT: i32 = 1 << 8;
pub const IN_MOVELEFT: i32 = 1 << 9;
pub const IN_MOVERIGHT: i32 = 1 << 10;
pub const IN_ATTACK2: i32 = 1 << 11;
pub const IN_RUN: i32 = 1 << 12;
pub const IN_RELOAD: i32 = 1 << 13;
pub const IN_ALT1: i32 = 1 << 14;
pub const IN_SCORE: i32 = 1 << 15;

// `iuser1`: how an observer watches.
pub const OBS_NONE: i32 = 0;
pub const OBS_CHASE_LOCKED: i32 = 1;
pub const OBS_CHASE_FREE: i32 = 2;
pub const OBS_ROAMING: i32 = 3;
pub const OBS_IN_EYE: i32 = 4;
pub const OBS_MAP_FREE: i32 = 5;
pub const OBS_MAP_CHASE: i32 = 6;

// `spawnflags`: the engine drops such an entity from a multiplayer map.
pub const SF_NOT_IN_DEATHMATCH: i32 = 1 << 11;
