//! Doors, buttons, lifts and other brushes that move about one place.

/// Makes a class of a type whose `build` method shapes it, and whose field `$inner` does all the rest.
macro_rules! variant {
    ($classname:ident => $ty:ty, $($inner:ident).+) => {
        sdk::link_entity!($classname => $ty);

        impl sdk::Entity for $ty {
            fn spawn(&mut self, me: sdk::Edict) {
                self.build(me);
                self.$($inner).+.spawn(me);
            }

            fn think(&mut self, me: sdk::Edict) {
                self.$($inner).+.think(me);
            }

            fn touched(&mut self, me: sdk::Edict, other: sdk::Edict) {
                self.$($inner).+.touched(me, other);
            }

            fn used(&mut self, me: sdk::Edict, usage: sdk::Use) {
                self.$($inner).+.used(me, usage);
            }

            fn blocked(&mut self, me: sdk::Edict, other: sdk::Edict) {
                self.$($inner).+.blocked(me, other);
            }

            fn hurt(&mut self, me: sdk::Edict, damage: sdk::Damage) {
                self.$($inner).+.hurt(me, damage);
            }
        }
    };
}

mod button;
mod button_target;
mod conveyor;
pub(crate) mod cooldown;
mod door;
mod door_kinds;
pub(crate) mod geometry;
pub(crate) mod harm;
mod lock;
mod momentary_door;
mod pendulum;
mod plat;
mod rotating;
mod shuttle;
pub(crate) mod sounds;
mod wheel;

pub use door::Opening;
