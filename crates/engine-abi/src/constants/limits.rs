//! Interface versions, and the sizes beyond which GoldSrc stops with an error.

// Versions.
pub const INTERFACE_VERSION: i32 = 140;
pub const NEW_DLL_FUNCTIONS_VERSION: i32 = 1;
pub const CLDLL_INTERFACE_VERSION: i32 = 7;
pub const STUDIO_INTERFACE_VERSION: i32 = 1;
pub const SV_BLENDING_INTERFACE_VERSION: i32 = 1;
pub const TRI_API_VERSION: i32 = 1;
pub const EVENT_API_VERSION: i32 = 1;
pub const STUDIO_VERSION: i32 = 10;

// Entities. `MAX_EDICTS` is the default, before the engine adds 15 for each player but the first.
pub const MAX_CLIENTS: usize = 32;
pub const MAX_EDICTS: usize = 900;
pub const MAX_PACKET_ENTITIES: usize = 256;
pub const MAX_ENT_LEAFS: usize = 48;
pub const MAX_PHYSENTS: usize = 600;
pub const MAX_MOVEENTS: usize = 64;

// Slots of the precache tables, of which the first is never a game's.
pub const MAX_MODELS: usize = 512;
pub const MAX_SOUNDS: usize = 512;
pub const MAX_GENERIC: usize = 512;
pub const MAX_EVENTS: usize = 256;

// Other tables.
pub const MAX_LIGHTSTYLES: usize = 64;
pub const MAX_LOCAL_WEAPONS: usize = 64;
pub const MAX_USER_MESSAGES: usize = 256;

// The bytes in one message of a game.
pub const MAX_USER_MSG_DATA: usize = 192;

// Strings, with their terminators.
pub const MAX_USER_MSG_NAME: usize = 12;
pub const MAX_QPATH: usize = 64;
pub const MAX_INFO_STRING: usize = 256;
pub const MAX_PHYSINFO_STRING: usize = 256;
pub const MAX_SCOREBOARDNAME: usize = 32;

// Models.
pub const MAXSTUDIOBONES: usize = 128;
pub const MAXSTUDIOCONTROLLERS: usize = 8;
pub const MAXSTUDIOATTACHMENTS: usize = 4;
