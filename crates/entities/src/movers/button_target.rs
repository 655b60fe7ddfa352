use sdk::{Damage, Edict, Entity, Keys, Master, Targets, Usable, Use, UseKind, link_entity};

use super::cooldown::Cooldown;
use super::geometry::shape;

/// The pellets of one shot count as one hit.
const HIT_INTERVAL: f32 = 0.005;

/// A switch that flips when it is shot or used, and turns its target on or off to match. While it is on, it
/// shows its alternate textures.
#[derive(Keys)]
#[editor(brush, render)]
struct ButtonTarget {
    /// Also answers the use key
    #[flag(1)]
    is_usable: bool,
    /// Starts on
    #[flag(2)]
    is_on: bool,
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    hit: Cooldown,
}

link_entity!(button_target => ButtonTarget);

impl Entity for ButtonTarget {
    fn spawn(&mut self, me: Edict) {
        shape(me, true);
        me.set_takes_damage(true);
        me.set_usable(if self.is_usable { Usable::Press } else { Usable::No });
        me.set_frame(self.is_on.into());
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if usage.kind.applied_to(self.is_on) != self.is_on && self.master.allows(me, usage.activator) {
            self.is_on = !self.is_on;
            me.set_frame(self.is_on.into());
            self.targets.fire(me, usage.activator, if self.is_on { UseKind::On } else { UseKind::Off });
        }
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        if self.hit.take(me, HIT_INTERVAL) {
            self.used(me, Use { activator: damage.attacker, ..Use::default() });
        }
    }
}
