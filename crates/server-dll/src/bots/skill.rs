//! How well a bot plays.

use std::ops::Range;

use sdk::World;

sdk::cvars! {
    /// How well bots play, from their next life: 0 easy, 1 normal, 2 hard, 3 expert.
    server static DIFFICULTY: u8 = ("bot_difficulty", "1");
}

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
    pub const NORMAL: &Self = &Self::LEVELS[1];

    const LEVELS: [Self; 4] = [
        Self {
            reaction: 0.6..1.1,
            turn_rate: 200.0,
            first_error: 9.0,
            settled_error: 3.5,
            settling: 2.5,
            recoil_control: 0.2,
            burst_pause: 0.6..1.2,
        },
        Self {
            reaction: 0.3..0.6,
            turn_rate: 360.0,
            first_error: 5.0,
            settled_error: 1.6,
            settling: 1.5,
            recoil_control: 0.6,
            burst_pause: 0.35..0.75,
        },
        Self {
            reaction: 0.22..0.4,
            turn_rate: 520.0,
            first_error: 3.5,
            settled_error: 0.9,
            settling: 1.0,
            recoil_control: 0.8,
            burst_pause: 0.25..0.5,
        },
        Self {
            reaction: 0.15..0.25,
            turn_rate: 720.0,
            first_error: 2.2,
            settled_error: 0.4,
            settling: 0.6,
            recoil_control: 0.95,
            burst_pause: 0.2..0.35,
        },
    ];

    /// The level that `bot_difficulty` names.
    pub fn chosen(world: &World) -> &'static Self {
        let level = DIFFICULTY.get(world);
        Self::LEVELS.get(usize::from(level)).unwrap_or_else(|| {
            world.warn_once(&format!("bot_difficulty is {level}; use 0 to {}", Self::LEVELS.len() - 1));
            Self::NORMAL
        })
    }
}
