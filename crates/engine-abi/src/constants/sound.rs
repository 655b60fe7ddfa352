//! The arguments of the sound calls.

// A new sound on an entity's channel replaces the old one, except on the automatic and static ones.
pub const CHAN_AUTO: i32 = 0;
pub const CHAN_WEAPON: i32 = 1;
pub const CHAN_VOICE: i32 = 2;
pub const CHAN_ITEM: i32 = 3;
pub const CHAN_BODY: i32 = 4;
pub const CHAN_STREAM: i32 = 5;
pub const CHAN_STATIC: i32 = 6;

// How fast a sound fades with distance.
pub const ATTN_NONE: f32 = 0.0;
pub const ATTN_NORM: f32 = 0.8;
pub const ATTN_STATIC: f32 = 1.25;
pub const ATTN_IDLE: f32 = 2.0;

// Unchanged volume.
pub const VOL_NORM: f32 = 1.0;

// Unchanged pitch.
pub const PITCH_NORM: i32 = 100;

// Flags.
pub const SND_STOP: i32 = 1 << 5;
pub const SND_CHANGE_VOL: i32 = 1 << 6;
pub const SND_CHANGE_PITCH: i32 = 1 << 7;
pub const SND_SPAWNING: i32 = 1 << 8;
