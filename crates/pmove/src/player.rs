//! All that movement carries from one command to the next.

use crate::{Buttons, Contents, EntityIndex, Profile};
use glam::{Vec2, Vec3};

/// A box that can be traced, centred on its origin. Maps are compiled for these sizes only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hull {
    #[default]
    Standing,
    Ducked,
    Point,
}

impl Hull {
    /// The distances from the centre to the faces.
    #[inline]
    pub const fn half_size(self) -> Vec3 {
        match self {
            Self::Standing => Vec3::new(16.0, 16.0, 36.0),
            Self::Ducked => Vec3::new(16.0, 16.0, 18.0),
            Self::Point => Vec3::ZERO,
        }
    }
}

/// The physics that a body obeys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Held in place.
    Still,
    /// Walking, falling or swimming.
    #[default]
    Walk,
    /// Weightless, as on a ladder.
    Fly,
    /// Falls, and stops where it lands.
    Toss,
    /// Falls and bounces.
    Bounce,
    /// Flies through walls.
    Noclip,
}

/// How a player takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Alive,
    /// A corpse, which ignores input.
    Dead,
    /// An observer who flies freely.
    Roaming,
    /// An observer whose camera is placed by the game.
    Watching,
}

/// A player's body. Timers count down, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    /// The centre of the hull.
    pub origin: Vec3,
    pub velocity: Vec3,
    /// The speed of whatever carries the player: a conveyor, a current, a push.
    pub base_velocity: Vec3,
    /// The view with `punch` added. A corpse keeps the one it died with.
    pub angles: Vec3,
    /// A jolt to the view, which fades.
    pub punch: Vec3,
    /// The height of the eye above `origin`.
    pub eye_height: f32,
    pub motion: Motion,
    pub role: Role,
    /// Time stands still for a frozen player, who can only look around.
    pub frozen: bool,
    /// At the controls of a train, where the movement keys drive instead.
    pub driving: bool,
    /// Has the long jump module, which only [`Profile::Hl`] honours.
    pub long_jump: bool,
    /// The player's own speed limit. Zero is none.
    pub max_speed: f32,
    /// A multiple of the world's gravity. Zero counts as one.
    pub gravity: f32,
    /// A multiple of the world's friction and acceleration: low on ice.
    pub friction: f32,
    /// The buttons of the previous command.
    pub held: Buttons,
    /// What the player stands on.
    pub ground: Option<EntityIndex>,
    /// The downward speed, until the landing.
    pub fall_speed: f32,
    /// What remains of the slowness that follows a jump.
    pub fatigue: f32,
    /// Uses the short hull.
    pub ducked: bool,
    /// On the way down to `ducked`.
    pub ducking: bool,
    pub duck_timer: f32,
    /// 0 is dry; 1, 2 and 3 reach the feet, the waist and the eyes.
    pub water_level: u8,
    pub water: Contents,
    /// Set when a leap out of water starts, and cleared when it leaves the water or runs out.
    pub water_jumping: bool,
    pub water_jump_timer: f32,
    /// The level velocity that carries that leap over the bank.
    pub water_jump_push: Vec2,
    pub swim_timer: f32,
    pub step_timer: i32,
    /// Which foot came down last.
    pub left_foot: bool,
}

impl Player {
    /// A living player, upright and at rest.
    pub fn standing_at(origin: Vec3, profile: Profile) -> Self {
        Self { origin, eye_height: profile.standing_eye(), friction: 1.0, ..Self::default() }
    }

    /// The box that the player fills.
    #[inline]
    pub fn hull(&self) -> Hull {
        if self.ducked { Hull::Ducked } else { Hull::Standing }
    }

    /// The point `height` above the soles.
    #[inline]
    pub(crate) fn above_feet(&self, height: f32) -> Vec3 {
        self.origin.with_z(self.origin.z - self.hull().half_size().z + height)
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.role == Role::Alive
    }

    #[inline]
    pub(crate) fn is_swimming(&self) -> bool {
        self.water_level >= 2
    }

    #[inline]
    pub(crate) fn run_down_timers(&mut self, msec: u8) {
        self.step_timer = self.step_timer.saturating_sub(msec.into()).max(0);
        for timer in [&mut self.duck_timer, &mut self.swim_timer, &mut self.fatigue] {
            let left = *timer - f32::from(msec);
            *timer = if left > 0.0 { left } else { 0.0 };
        }
    }
}
