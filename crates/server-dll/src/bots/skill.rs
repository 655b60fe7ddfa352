//! How well a bot plays.

use std::ops::Range;

pub struct Skill {
    /// Seconds from seeing an enemy to acting on it.
    pub reaction: Range<f32>,
    /// The fastest turn, in degrees a second.
    pub turn_rate: f32,
    /// The largest aiming error in degrees: on a new target, and once the aim has settled.
    pub first_error: f32,
    pub settled_error: f32,
    /// Seconds that the aim takes to settle.
    pub settling: f32,
    /// The share of recoil that is pulled against.
    pub recoil_control: f32,
    /// Seconds between bursts.
    pub burst_pause: Range<f32>,
}

impl Skill {
    pub const NORMAL: &Self = &Self {
        reaction: 0.3..0.6,
        turn_rate: 360.0,
        first_error: 5.0,
        settled_error: 1.6,
        settling: 1.5,
        recoil_control: 0.6,
        burst_pause: 0.35..0.75,
    };
}
