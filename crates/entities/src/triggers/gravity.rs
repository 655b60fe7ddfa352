use sdk::{Edict, Entity, Keys, link_entity};

use super::network_share;
use crate::shape;

/// An invisible volume that changes a player's gravity, until they enter another or respawn.
#[derive(Keys)]
#[editor(brush)]
struct Gravity {
    /// The share of ordinary gravity: 0.5 is half. Both 1 and 0 are all of it.
    #[key(default = 1)]
    gravity: f32,
}

link_entity!(trigger_gravity => Gravity);

impl Entity for Gravity {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }

    fn touched(&mut self, _: Edict, other: Edict) {
        if other.as_player().is_some() {
            // Mappers write a tiny number for weightlessness, which must not round to 0.
            const LEAST: f32 = 1.0 / 4096.0;
            let weightless = self.gravity != 0.0 && self.gravity.abs() < LEAST;
            other.set_gravity(if weightless { LEAST } else { network_share(self.gravity) });
        }
    }
}
