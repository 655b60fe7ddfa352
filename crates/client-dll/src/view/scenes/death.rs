//! The death camera: behind the body and facing the killer, and then on to a player to watch, or down on the body.

use game::cameras::DEATH_TICKS;
use sdk::camera::{Boom, Clock, ease};
use sdk::client::{CameraScene, Client, Pose, Shot, Sight};
use sdk::{Angles, Vec3};

/// Behind and above the anchor: clear of a body as it falls, forwards or back.
const BEHIND: f32 = 72.0;
const ABOVE: f32 = 26.0;
/// From the anchor down to about where the body lies.
const TO_THE_BODY: f32 = 30.0;
/// The ticks that the camera takes to leave the eyes, and later to tilt down.
const MOVE_TICKS: f32 = 3.0;
const TILT_TICKS: f32 = 8.0;
/// How quickly it turns after the killer: the gap shrinks by e this many times a second.
const RESPONSE: f32 = 12.0;
/// A killer who is not drawn is taken to be this far off.
const FAR: f32 = 2000.0;

pub struct Dying {
    anchor: Vec3,
    /// The entity's number, or 255 if that is higher.
    killer: Option<u8>,
    /// Where the killer is, or was last seen.
    subject: Vec3,
    /// Level, from the anchor towards the killer.
    way: Vec3,
    first_angles: Angles,
    boom: Boom,
}

impl Dying {
    pub fn new(client: &Client, Pose { origin: anchor, angles }: Pose, killer: u8) -> Self {
        let (killer, way) =
            (Some(killer).filter(|&number| number != 0), Angles::new(0.0, angles.yaw).forward());
        let far_off = anchor + angles.forward() * FAR;
        let subject = killer.and_then(|it| client.player_origin(it)).unwrap_or(far_off);
        Self { anchor, killer, subject, way, first_angles: client.camera().angles, boom: Boom::default() }
    }
}

impl CameraScene for Dying {
    fn shot(&mut self, client: &Client, sight: &Sight, clock: Clock) -> Option<Shot> {
        let now = client.time();
        if clock.ticks_at(now) < DEATH_TICKS {
            let seen = self.killer.and_then(|killer| client.player_origin(killer));
            // Following them behind a wall would tell the dead where they had gone.
            let seen =
                seen.filter(|&at| client.clear_share(self.anchor, at + Vec3::Z * TO_THE_BODY / 2.0) == 1.0);
            self.subject =
                self.subject.lerp(seen.unwrap_or(self.subject), (RESPONSE * sight.seconds).min(1.0));
        } else if client.watched().is_some() {
            return None;
        }
        let moved = ease(clock.share(now, 0.0, MOVE_TICKS));
        let wanted =
            Pose { origin: self.anchor + (Vec3::Z * ABOVE - self.way * BEHIND) * moved, ..Pose::default() };
        let origin = self.boom.hold(client, self.anchor, wanted, sight.seconds).origin;
        // A little ahead, so that a camera that a wall has pushed to the anchor still has a way to face.
        let body = self.anchor - Vec3::Z * TO_THE_BODY + self.way * 8.0;
        let facing = Pose::looking_at(origin, if self.killer.is_some() { self.subject } else { body });
        let turning = Pose { origin, angles: self.first_angles }.lerp(facing, moved);
        let tilted = ease(clock.share(now, 2.0 * DEATH_TICKS - TILT_TICKS, 2.0 * DEATH_TICKS));
        Some(turning.lerp(Pose::looking_at(origin, body), tilted).into())
    }
}
