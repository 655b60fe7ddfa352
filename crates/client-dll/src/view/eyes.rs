//! The local player's own eyes, smoothed over stairs.

use sdk::Vec3;
use sdk::client::{Client, Pose, Sight};

/// The eyes trail a step by at most its height, and catch up at this speed.
const HIGHEST_STEP: f32 = 18.0;
const STEP_SPEED: f32 = 150.0;

#[derive(Default)]
pub struct Eyes {
    /// The height of the feet, as the eyes follow it. None at first.
    floor: Option<f32>,
}

impl Eyes {
    pub fn pose(&mut self, client: &Client, sight: &Sight) -> Pose {
        let (eyes, lag) = (sight.eyes(), self.step_lag(sight, client.local_player().crouching));
        Pose { origin: eyes.origin - Vec3::Z * lag, angles: eyes.angles + sight.punch }
    }

    /// How far the eyes are still below where a stair has just put them.
    fn step_lag(&mut self, sight: &Sight, crouching: bool) -> f32 {
        let feet = sight.origin.z - if crouching { 18.0 } else { 36.0 };
        let floor = self.floor.filter(|floor| sight.on_ground && feet - floor < 2.0 * HIGHEST_STEP);
        let catch_up = |floor: f32| (floor + STEP_SPEED * sight.seconds).clamp(feet - HIGHEST_STEP, feet);
        feet - *self.floor.insert(floor.map_or(feet, catch_up))
    }
}
