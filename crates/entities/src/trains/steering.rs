//! Which way a train on a railway faces.

use sdk::{Angles, Edict, Keys, Vec3};

use super::track::Place;

const DEFAULT_WHEELBASE: f32 = 100.0;
/// It leans once it turns by more than this many degrees a second.
const LEANING_TURN: f32 = 5.0;
/// It comes upright this many times faster than it leans.
const RIGHTING: f32 = 4.0;

#[derive(Keys)]
pub(super) struct Steering {
    /// How far ahead of its origin the front wheels are. The further, the wider it takes a bend.
    #[key(name = "wheels", default = DEFAULT_WHEELBASE)]
    wheelbase: f32,
    /// Degrees that it leans into a bend.
    #[key]
    bank: f32,
    /// Stays level on slopes
    #[flag(1)]
    stays_level: bool,
}

impl Steering {
    /// How it lies along the railway at `place`, unless that has no direction there.
    pub fn heading(&self, me: Edict, place: Place) -> Option<Angles> {
        let wheelbase = if self.wheelbase > 0.0 { self.wheelbase } else { DEFAULT_WHEELBASE };
        let ahead: Vec3 = place.travel(me.world(), wheelbase, |_| {}).place.at - place.at;
        // Trains are built facing west.
        let Angles { pitch, yaw, .. } = Angles::towards(-ahead);
        (ahead.truncate().length() > 0.1)
            .then_some(Angles::new(if self.stays_level { 0.0 } else { pitch }, yaw))
    }

    /// Has it turn so as to lie along the railway in `seconds`.
    pub fn steer(&self, me: Edict, place: Place, seconds: f32) {
        let now = me.angles();
        let error = self.heading(me, place).unwrap_or(now) - now;
        let (pitch, yaw) = (Angles::wrap(error.pitch) / seconds, Angles::wrap(error.yaw) / seconds);
        let roll = match yaw.abs() > LEANING_TURN {
            true => Angles::wrap(self.bank * yaw.signum() - now.roll),
            false => Angles::wrap(-now.roll) * RIGHTING,
        };
        me.set_spin(Angles { pitch, yaw, roll });
    }
}
