//! What both sides share of particles. The server reads the table and tells clients, which cannot download one.

use glam::Vec3;

use crate::Message;

/// One entry of `config/particles.toml`. `docs/particles.md` describes the fields.
#[derive(Clone, PartialEq, Message)]
pub(crate) struct Emitter {
    /// From 1, as entities and bursts name it.
    pub number: u8,
    pub adds_light: bool,
    pub count: u16,
    pub rate: f32,
    pub seconds: [f32; 2],
    pub speed: [f32; 2],
    pub spread: f32,
    pub radius: f32,
    pub gravity: f32,
    pub drag: f32,
    pub spin: f32,
    pub size: [f32; 2],
    pub color: [[u8; 3]; 2],
    pub opacity: [f32; 2],
    pub sprite: String,
}

crate::lasting!(Emitter by number);

/// An emitter's `count` of particles, all at once.
#[derive(Message)]
pub(crate) struct Spray {
    pub emitter: u8,
    pub at: [f32; 3],
    pub way: Vec3,
}

/// A message carries a vector in eighths, so a direction is sent this long.
pub(crate) const WAY_LENGTH: f32 = 64.0;
