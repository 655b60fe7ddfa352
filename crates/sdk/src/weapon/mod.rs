//! Weapons: one piece of code that the server runs and the client predicts.
//!
//! A weapon never touches the engine. For each of its holder's commands it is unpacked from its network
//! record, run against a [`Hand`], and packed again; what it did comes out as [`Action`]s. The server
//! turns those into damage, and the client into sights and sounds, once however often it replays.

mod action;
mod arsenal;
pub(crate) mod bullet;
mod carried;
mod command;
pub(crate) mod dressing;
mod grip;
mod hand;
mod holding;
mod inventory;
mod predicted;
pub(crate) mod records;
mod reload;
mod selection;
mod spec;
mod table;
pub(crate) mod transfer;

pub use action::{Action, ActionKind};
pub(crate) use action::{EVENT_FILE, EventArgs};
pub use arsenal::{Arsenal, WeaponId};
pub use carried::Carried;
pub(crate) use hand::Actions;
pub use hand::{Hand, Holder};
pub(crate) use holding::Holding;
pub use inventory::Inventory;
pub use predicted::{Bits, Predicted};
pub use selection::Selection;
pub use spec::{Blade, Casing, Effect, Gun, Models, Projectile, Spec, Spread, Strike};
pub use table::Table;
pub(crate) use table::{CONFIG_FILE, Files};

use crate::Player;
pub use crate::server::Burst;

/// A weapon's behaviour. Its figures and art are its entry in a [`weapon_table!`](crate::weapon_table).
///
/// Drawing, reloading and running dry are handled for it. With no methods at all it is a [`PlainGun`].
///
/// The methods that take `self` run on the server and, many times over, on the holder's client. So they must
/// depend on nothing but `self` and the [`Hand`]. The two that do not take `self` run once, on the server.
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
///     fn interrupted(&mut self, _hand: &mut Hand) {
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

    /// It has been taken out again, or a reload has begun: the time to forget a burst or a charge.
    fn interrupted(&mut self, hand: &mut Hand) {}

    /// It is about to be changed for another, or [let go of](Player::let_go): the time to end what others can see.
    ///
    /// This does not run for a weapon that is used up, or that the game simply takes out of the [`Inventory`].
    fn put_away(&mut self, hand: &mut Hand) {}

    /// Its holder is [dying](Player::lose_grip), and any cycle is cut short. By default it is put away.
    fn holder_died(&mut self, hand: &mut Hand) {
        self.put_away(hand);
    }

    /// The attack button went down, perhaps while the weapon cycles. During a draw or a reload it counts as up.
    fn trigger_pulled(&mut self, hand: &mut Hand) {}

    /// The attack button came up.
    fn trigger_released(&mut self, hand: &mut Hand) {}

    /// The second attack button went down. By default a gun zooms, if it can.
    fn second_pressed(&mut self, hand: &mut Hand) {
        hand.zoom();
    }

    /// Runs on every command in which it is not being drawn, reloaded or cycled; and again at once if a wait that it
    /// began ends within that command.
    ///
    /// By default, while the trigger asks for it, a gun launches its projectile or else fires a bullet.
    fn ready(&mut self, hand: &mut Hand) {
        if hand.is_firing() && hand.spec().gun.is_some() {
            if hand.spec().projectile.is_some() {
                hand.launch(1.0);
            } else {
                hand.fire_bullet();
            }
        }
    }

    /// On the server: it did something, and any bullet or projectile has left. The whole world can be reached here.
    fn acted(holder: Player, action: &Action) {}

    /// On the server: its projectile has burst, and has done the table's damage.
    fn burst(burst: &Burst) {}
}

/// A gun that does only what its table entry says. Link it to a classname to have map editors list that gun.
///
/// ```
/// sdk::link_entity!(weapon_carbine => sdk::weapon::PlainGun);
/// ```
#[derive(Default, crate::Predicted)]
pub struct PlainGun;

impl Weapon for PlainGun {}

impl PlainGun {
    const CODE: Code = Code::of::<Self>();
}

/// Why a weapon's code is being run.
#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Created,
    Drawn,
    Interrupted,
    PutAway,
    HolderDied,
    Pulled,
    Released,
    SecondPressed,
    Ready,
}

/// A weapon's code, with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    run: fn(Signal, &mut Bits, &mut Hand),
    pub acted: fn(Player, &Action),
    pub burst: fn(&Burst),
    /// How much state it keeps. As a constant, it would keep `link_entity!` from explaining a missing `Predicted`.
    pub bits: fn() -> u32,
}

impl Code {
    pub const fn of<W: Weapon>() -> Self {
        Self { run: run::<W>, acted: W::acted, burst: W::burst, bits: || W::BITS }
    }
}

fn run<W: Weapon>(signal: Signal, bits: &mut Bits, hand: &mut Hand) {
    let mut weapon: W = bits.to_value();
    match signal {
        Signal::Created => weapon = W::default(),
        Signal::Drawn => weapon.drawn(hand),
        Signal::Interrupted => weapon.interrupted(hand),
        Signal::PutAway => weapon.put_away(hand),
        Signal::HolderDied => weapon.holder_died(hand),
        Signal::Pulled => weapon.trigger_pulled(hand),
        Signal::Released => weapon.trigger_released(hand),
        Signal::SecondPressed => weapon.second_pressed(hand),
        Signal::Ready => weapon.ready(hand),
    }
    *bits = Bits::of(&weapon);
}

#[cfg(test)]
mod tests;
