use sdk::{Edict, Entity, Flags, Keys, MoveType, Solid, Use, Vec3, link_entity};

use super::{is_on, on_network_grid, switch};
use crate::shape;

const USUAL_SPEED: f32 = 100.0;
/// Upwards a field is an acceleration, and a thin jump pad needs a great one.
const STRONGEST_FIELD: Vec3 = Vec3::new(4000.0, 4000.0, 65_536.0);
const FASTEST_THROW: Vec3 = Vec3::splat(4000.0);

/// An invisible volume that carries things along its angles. Firing it switches it over.
///
/// Sideways it works like a conveyor. Upwards it works against gravity, which is 800, on whatever is in the air.
#[derive(Keys)]
#[editor(brush, angles)]
struct Push {
    /// Its strength, in units a second.
    #[key(default = 100)]
    speed: f32,
    /// Throws the first thing that enters, and is gone until the next round.
    #[flag(1)]
    once: bool,
    /// Starts switched off.
    #[flag(2)]
    starts_off: bool,
    push: Vec3,
}

link_entity!(trigger_push => Push);

fn can_be_carried(thing: Edict) -> bool {
    !matches!(thing.move_type(), MoveType::None | MoveType::Push | MoveType::Noclip | MoveType::Follow)
        && !matches!(thing.solid(), Solid::Not | Solid::Brush)
}

impl Entity for Push {
    fn spawn(&mut self, me: Edict) {
        let push = shape::direction(me) * if self.speed == 0.0 { USUAL_SPEED } else { self.speed };
        self.push = push.clamp(-STRONGEST_FIELD, STRONGEST_FIELD).map(|part| on_network_grid(part, 256.0));
        shape::trigger_volume(me);
        switch(me, !self.starts_off);
    }

    /// Maps rely on its changing over whatever is asked, since a relay's default is "off".
    fn used(&mut self, me: Edict, _: Use) {
        switch(me, !is_on(me));
        // The engine reports only what moves. Players always do.
        let is_at_rest = |other: &Edict| other.as_player().is_none() && other.velocity() == Vec3::ZERO;
        for other in me.world().edicts().filter(is_at_rest) {
            if is_on(me) && can_be_carried(other) && me.contains(other) {
                self.touched(me, other);
            }
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if !can_be_carried(other) {
            return;
        }
        if self.once {
            other.set_velocity((other.velocity() + self.push).clamp(-FASTEST_THROW, FASTEST_THROW));
            if other.velocity().z > 0.0 {
                other.set_flag(Flags::ON_GROUND, false);
            }
            return me.remove();
        }
        // The flag says that another field has already pushed it during this move.
        let others =
            if other.flags().contains(Flags::BASE_VELOCITY) { other.base_velocity() } else { Vec3::ZERO };
        other.set_base_velocity((others + self.push).clamp(-STRONGEST_FIELD, STRONGEST_FIELD));
        other.set_flag(Flags::BASE_VELOCITY, true);
    }
}
