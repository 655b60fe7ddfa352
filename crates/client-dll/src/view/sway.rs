//! How the weapon moves before the camera of someone who runs.

use std::f32::consts::TAU;

use sdk::Vec3;
use sdk::client::{Client, Pose};

/// The distance run during one sway of the weapon, left and back.
const SWAY_DISTANCE: f32 = 170.0;
const FULL_SWAY_SPEED: f32 = 250.0;
const RESPONSE: f32 = 10.0;

sdk::cvars! {
    /// How far the weapon sways while you run; 0 holds it still.
    client static SWAY: f32 = ("cl_weaponsway", "0.5");
}

#[derive(Default)]
pub struct Sway {
    phase: f32,
    strength: f32,
}

impl Sway {
    pub fn carry(&mut self, client: &Client, camera: Pose, velocity: Vec3, seconds: f32) -> Pose {
        let speed = velocity.truncate().length();
        let wanted = (speed / FULL_SWAY_SPEED).min(1.0);
        self.strength += (wanted - self.strength) * (RESPONSE * seconds).min(1.0);
        self.phase = (self.phase + TAU * speed * seconds / SWAY_DISTANCE) % TAU;
        let [_, right, up] = camera.angles.axes();
        let offset = right * self.phase.sin() - up * self.phase.sin().powi(2) * 0.6;
        Pose { origin: camera.origin + offset * self.strength * SWAY.get(client), ..camera }
    }
}
