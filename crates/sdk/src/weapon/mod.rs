//! Weapons: one piece of code that the server runs and the client predicts.
//!
//! A weapon never touches the engine. For each of its holder's commands it is unpacked from its network
//! record, run against a [`Hand`], and packed again; what it did comes out as [`Action`]s. The server
//! turns those into damage, and the client into sights and sounds, once however often it replays.

mod action;
mod arsenal;
mod hand;
mod inventory;
mod predicted;
mod spec;

pub use action::{Action, ActionKind};
pub use arsenal::{Arsenal, Table, WeaponId};
pub use hand::{Hand, Holder};
pub use inventory::{Carried, Inventory, Selection};
pub use predicted::{Bits, Predicted};
pub use spec::{Blade, Effect, Gun, Models, Spec, Spread, Strike};

pub(crate) use action::{EVENT_FILE, EventArgs};
pub(crate) use inventory::{RECORDS, stamp_records};

use crate::Buttons;

/// A weapon's behaviour. Its figures and art are its entry in a [`weapon_table!`](crate::weapon_table).
///
/// Drawing, reloading and running dry are handled for it. With no methods at all it is an automatic gun.
///
/// ```
/// use sdk::{Hand, Predicted, Weapon, link_entity};
///
/// /// Three rounds a pull.
/// #[derive(Default, Predicted)]
/// pub struct BurstRifle {
///     queued: u8,
/// }
///
/// link_entity!(weapon_burst => BurstRifle);
///
/// impl Weapon for BurstRifle {
///     fn drawn(&mut self, _hand: &mut Hand) {
///         self.queued = 0;
///     }
///
///     fn trigger_pulled(&mut self, _hand: &mut Hand) {
///         self.queued = 3;
///     }
///
///     fn ready(&mut self, hand: &mut Hand) {
///         if self.queued > 0 {
///             self.queued -= 1;
///             hand.fire_bullet();
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Weapon: Predicted + Default + 'static {
    /// It has just been taken out.
    fn drawn(&mut self, hand: &mut Hand) {}

    /// The attack button went down, whether or not the weapon is ready.
    fn trigger_pulled(&mut self, hand: &mut Hand) {}

    /// The attack button came up.
    fn trigger_released(&mut self, hand: &mut Hand) {}

    /// Runs on every command in which it is not being drawn, reloaded or cycled.
    fn ready(&mut self, hand: &mut Hand) {
        if hand.holding(Buttons::ATTACK) {
            hand.fire_bullet();
        }
    }
}

/// Why a weapon's code is being run.
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Created,
    Drawn,
    Pulled,
    Released,
    Ready,
}

/// A weapon's code, with its type erased.
pub(crate) type Code = fn(Signal, &mut Bits, &mut Hand);

pub(crate) fn code<W: Weapon>(signal: Signal, bits: &mut Bits, hand: &mut Hand) {
    let mut weapon: W = bits.to_value();
    match signal {
        Signal::Created => weapon = W::default(),
        Signal::Drawn => weapon.drawn(hand),
        Signal::Pulled => weapon.trigger_pulled(hand),
        Signal::Released => weapon.trigger_released(hand),
        Signal::Ready => weapon.ready(hand),
    }
    *bits = Bits::of(&weapon);
}

#[cfg(test)]
mod tests;
