//! The local player's own eyes: smoothed over stairs, and tipped over by death.

use sdk::client::{Client, Pose, Sight};
use sdk::{Angles, ObserverMode, Vec3};

/// The eyes trail a step by at most its height, and catch up at this speed.
const HIGHEST_STEP: f32 = 18.0;
const STEP_SPEED: f32 = 150.0;
const FALLEN_ROLL: f32 = 20.0;
const FALL_DEGREES_PER_SECOND: f32 = 60.0;
/// Someone who has moved further than this in a frame has been taken from where they fell.
const LONGEST_SLIDE: f32 = 64.0;

#[derive(Default)]
pub struct Eyes {
    /// The height of the feet, as the eyes follow it.
    floor: f32,
    roll: f32,
    origin: Vec3,
}

impl Eyes {
    pub fn pose(&mut self, client: &Client, sight: &Sight) -> Pose {
        let local = client.local_player();
        let has_stayed =
            std::mem::replace(&mut self.origin, sight.origin).distance(sight.origin) < LONGEST_SLIDE;
        self.roll = match local.observer_mode {
            ObserverMode::Playing if local.dead_flag != sdk::DeadFlag::Alive => {
                (self.roll + FALL_DEGREES_PER_SECOND * sight.seconds).min(FALLEN_ROLL)
            }
            ObserverMode::Fixed if has_stayed => self.roll,
            _ => 0.0,
        };
        Pose {
            origin: sight.origin + sight.eye_offset - Vec3::Z * self.step_lag(sight, local.crouching),
            angles: sight.view + sight.punch + Angles { roll: self.roll, ..Angles::default() },
        }
    }

    /// Whether they are where the player has just died, and so inside the body.
    pub fn has_fallen(&self) -> bool {
        self.roll > 0.0
    }

    /// How far the eyes are still below where a stair has just put them.
    fn step_lag(&mut self, sight: &Sight, crouching: bool) -> f32 {
        let feet = sight.origin.z - if crouching { 18.0 } else { 36.0 };
        let stepped = sight.on_ground && feet - self.floor < 2.0 * HIGHEST_STEP;
        let caught_up = (self.floor + STEP_SPEED * sight.seconds).clamp(feet - HIGHEST_STEP, feet);
        self.floor = if stepped { caught_up } else { feet };
        feet - self.floor
    }
}
