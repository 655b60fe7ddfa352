//! The first-person camera, and the weapon in front of it.

use std::f32::consts::TAU;

use sdk::client::{Client, Pose, Sight, View};
use sdk::{Angles, DeadFlag, Vec3};

use crate::hud::scope;

/// The eyes trail a step by at most its height, and catch up at this speed.
const HIGHEST_STEP: f32 = 18.0;
const STEP_SPEED: f32 = 150.0;
/// The distance run during one sway of the weapon, left and back.
const SWAY_DISTANCE: f32 = 170.0;
const FULL_SWAY_SPEED: f32 = 250.0;
const SWAY_RESPONSE: f32 = 10.0;
const FALLEN_ROLL: f32 = 35.0;
const FALL_DEGREES_PER_SECOND: f32 = 90.0;

sdk::cvars! {
    /// How far the weapon sways while you run; 0 holds it still.
    client static SWAY: f32 = ("cl_weaponsway", "0.5");
}

#[derive(Default)]
pub struct Camera {
    /// The height of the feet, as the eyes follow it.
    floor: f32,
    sway_phase: f32,
    sway_strength: f32,
    roll: f32,
}

impl Camera {
    pub fn view(&mut self, client: &Client, sight: &Sight) -> View {
        let local = client.local_player();
        let fallen = local.dead_flag != DeadFlag::Alive && local.health <= 0;
        self.roll =
            if fallen { (self.roll + FALL_DEGREES_PER_SECOND * sight.seconds).min(FALLEN_ROLL) } else { 0.0 };

        let origin = sight.origin + sight.eye_offset - Vec3::Z * self.step_lag(sight, local.crouching);
        let camera = Pose {
            origin,
            angles: sight.view + sight.punch + Angles { roll: self.roll, ..Angles::default() },
        };
        let weapon = Pose { origin: origin + self.sway(sight, camera.angles) * SWAY.get(client), ..camera };
        View { camera, weapon: (local.is_alive() && !scope::is_in_use(client)).then_some(weapon) }
    }

    /// How far the eyes are still below where a stair has just put them.
    fn step_lag(&mut self, sight: &Sight, crouching: bool) -> f32 {
        let feet = sight.origin.z - if crouching { 18.0 } else { 36.0 };
        let stepped = sight.on_ground && feet - self.floor < 2.0 * HIGHEST_STEP;
        let caught_up = (self.floor + STEP_SPEED * sight.seconds).clamp(feet - HIGHEST_STEP, feet);
        self.floor = if stepped { caught_up } else { feet };
        feet - self.floor
    }

    fn sway(&mut self, sight: &Sight, angles: Angles) -> Vec3 {
        let speed = if sight.on_ground { sight.velocity.truncate().length() } else { 0.0 };
        let wanted = (speed / FULL_SWAY_SPEED).min(1.0);
        self.sway_strength += (wanted - self.sway_strength) * (SWAY_RESPONSE * sight.seconds).min(1.0);
        self.sway_phase = (self.sway_phase + TAU * speed * sight.seconds / SWAY_DISTANCE) % TAU;
        let [_, right, up] = angles.axes();
        (right * self.sway_phase.sin() - up * self.sway_phase.sin().powi(2) * 0.6) * self.sway_strength
    }
}
