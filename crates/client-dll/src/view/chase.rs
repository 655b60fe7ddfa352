//! A camera behind a player, which keeps out of walls.

use sdk::Vec3;
use sdk::client::{Client, Pose};

/// Behind, to the right of and above the eyes.
pub const FOLLOWING: Vec3 = Vec3::new(96.0, 0.0, 20.0);
pub const OVER_THE_SHOULDER: Vec3 = Vec3::new(68.0, 26.0, 4.0);
/// Clear of a body as it falls, forwards or back.
pub const OVER_THE_FALLEN: Vec3 = Vec3::new(72.0, 0.0, 16.0);
/// The picture begins 4 units ahead of the camera, and its corners must be clear too.
const CLEARANCE: f32 = 8.0;
/// The share of the whole distance that it backs away in a second. It comes in at once.
const RETREAT_RATE: f32 = 3.0;

#[derive(Default)]
pub struct Chase {
    /// How much of the distance a wall has taken.
    squeeze: f32,
}

impl Chase {
    pub fn behind(&mut self, client: &Client, eyes: Pose, offset: Vec3, seconds: f32) -> Pose {
        let [forward, right, up] = eyes.angles.axes();
        let arm = right * offset.y + up * offset.z - forward * offset.x;
        let corners = [right + up, right - up, up - right, -right - up, Vec3::ZERO];
        let reach = arm.length() + CLEARANCE;
        let shares = corners.map(|corner| {
            // A corner that is in a wall already starts from just outside it.
            let out = corner * CLEARANCE;
            let from = eyes.origin + out * client.clear_share(eyes.origin, eyes.origin + out) * 0.9;
            (client.clear_share(from, from + arm.normalize() * reach) * reach - CLEARANCE) / arm.length()
        });
        let needed = 1.0 - shares.into_iter().fold(1.0, f32::min).max(0.0);
        self.squeeze = needed.max(self.squeeze - RETREAT_RATE * seconds);
        Pose { origin: eyes.origin + arm * (1.0 - self.squeeze), ..eyes }
    }
}
