use sdk::{Edict, Entity, Keys, Use, link_entity};

use super::detonation::{Detonation, Omissions};

/// Explodes when it is triggered. Walls and the surface of water give shelter.
#[derive(Keys)]
struct Explosion {
    /// The damage at its centre, which falls to nothing at 2.5 times as many units. It also sizes the fireball.
    #[key(name = "iMagnitude", default = 100)]
    magnitude: f32,
    /// Repeatable
    #[flag(2)]
    repeatable: bool,
    #[key(flatten)]
    omissions: Omissions,
}

link_entity!(env_explosion => Explosion);

impl Entity for Explosion {
    fn spawn(&mut self, me: Edict) {
        Detonation::precache(me.world());
    }

    fn used(&mut self, me: Edict, _: Use) {
        Detonation::new(me, me.origin(), self.magnitude).without(self.omissions).set_off(me.world());
        if !self.repeatable {
            me.remove();
        }
    }
}
