use arrayvec::ArrayVec;
use glam::Vec3;

use super::carried::Rounds;
use super::grip::{Grip, Task};
use super::{Action, ActionKind, Gun, Spec, WeaponId};
use crate::{Angles, Buttons};

const DRY_FIRE_MS: u16 = 200;

pub(crate) type Actions = ArrayVec<Action, 12>;

/// A weapon's holder during one command, after moving. Both sides fill it alike.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Holder {
    /// Where shots start.
    pub eyes: Vec3,
    /// Where the player looks, without recoil.
    pub view: Angles,
    /// How far a fall or a blow has jolted the view.
    pub punch: Angles,
    /// In units a second.
    pub velocity: Vec3,
    /// Standing on something.
    pub on_ground: bool,
    /// Fully crouched.
    pub crouching: bool,
    /// The command's length in milliseconds.
    pub msec: u8,
    pub(crate) buttons: Buttons,
    pub(crate) impulse: u8,
    pub(crate) seed: u32,
}

/// What a [`Weapon`](super::Weapon) acts through. Whatever it does here happens once, on both sides.
///
/// ```
/// /// Hits harder from a crouch.
/// fn ready(hand: &mut sdk::Hand) {
///     if hand.is_firing() {
///         let power = if hand.holder().crouching { hand.tuning("crouch_power") } else { 1.0 };
///         hand.fire_bullet_with(power);
///     }
/// }
/// ```
pub struct Hand<'a> {
    pub(super) weapon: WeaponId,
    pub(super) spec: &'a Spec,
    pub(super) holder: &'a Holder,
    pub(super) grip: &'a mut Grip,
    pub(super) rounds: &'a mut Rounds,
    pub(super) actions: &'a mut Actions,
    pub(super) at_site: bool,
    /// How far into this command the weapon came ready. Crediting it keeps rates free of the frame rate.
    pub(super) overdue_ms: u16,
}

impl Hand<'_> {
    /// The weapon's table entry.
    pub fn spec(&self) -> &Spec {
        self.spec
    }

    /// A figure from the `tuning` section of the weapon's table entry.
    ///
    /// # Panics
    ///
    /// If the entry lacks it. The weapon is then named and taken from its holder.
    pub fn tuning(&self, key: &str) -> f32 {
        let missing = || panic!("add `{key}` under [weapons.{}.tuning]", self.spec.classname);
        self.spec.tuning.get(key).copied().unwrap_or_else(missing)
    }

    /// The player, as of this command.
    pub fn holder(&self) -> &Holder {
        self.holder
    }

    /// Whether all of `buttons` are down.
    pub fn holding(&self, buttons: Buttons) -> bool {
        self.holder.buttons.contains(buttons)
    }

    /// Whether the trigger asks for a shot: it is held, and the gun is automatic or this pull has yet to fire.
    pub fn is_firing(&self) -> bool {
        self.grip.trigger_down && (!self.grip.fired || self.spec.gun.as_ref().is_none_or(|gun| gun.automatic))
    }

    /// Whether the game lets things be placed where the holder is. See [`Inventory::set_at_site`](super::Inventory::set_at_site).
    pub fn is_at_site(&self) -> bool {
        self.at_site
    }

    /// Rounds in the magazine.
    pub fn loaded(&self) -> u16 {
        self.rounds.loaded
    }

    /// Sets [`loaded`](Self::loaded), up to a full magazine: for a shot that costs several rounds, or a gun that recharges.
    pub fn set_loaded(&mut self, rounds: u16) {
        self.rounds.loaded = rounds.min(self.spec.gun.as_ref().map_or(0, |gun| gun.magazine));
    }

    /// Whether it can fire or strike: it is not being drawn, reloaded or cycled.
    pub fn is_ready(&self) -> bool {
        self.grip.busy_ms == 0 && self.grip.task == Task::Holding
    }

    /// Keeps the weapon from being ready for at least `ms` milliseconds.
    pub fn wait(&mut self, ms: u16) {
        self.grip.busy_ms = self.grip.busy_ms.max(ms.saturating_sub(self.overdue_ms));
        self.overdue_ms = self.overdue_ms.saturating_sub(ms);
    }

    /// Fires one round with the table's damage, spread, kick and rate, or clicks if there is none.
    ///
    /// Returns whether a bullet left. None does until the weapon [is ready](Self::is_ready).
    pub fn fire_bullet(&mut self) -> bool {
        self.fire_bullet_with(1.0)
    }

    /// As [`fire_bullet`](Self::fire_bullet), with its damage multiplied by `power`, from 0 to nearly 8.
    pub fn fire_bullet_with(&mut self, power: f32) -> bool {
        self.spend_round(ActionKind::Fire, power)
    }

    /// Launches the table's projectile, with its speed multiplied by `power`, and says whether it left.
    ///
    /// A gun spends a round on it, as on a bullet. What is itself thrown should then [`discard`](Self::discard) itself.
    pub fn launch(&mut self, power: f32) -> bool {
        if self.spec.projectile.is_none() || !self.is_ready() {
            return false;
        }
        if self.spec.gun.is_some() {
            return self.spend_round(ActionKind::Launch, power);
        }
        self.act(ActionKind::Launch, 0.0, power);
        true
    }

    /// Strikes the table's quick blow, if the weapon is ready.
    pub fn strike_light(&mut self) {
        if let Some(blade) = self.spec.blade.as_ref().filter(|_| self.is_ready()) {
            self.perform(ActionKind::LightStrike);
            self.wait(blade.light.cycle_ms);
        }
    }

    /// Strikes the table's slow blow, if the weapon is ready.
    pub fn strike_heavy(&mut self) {
        if let Some(blade) = self.spec.blade.as_ref().filter(|_| self.is_ready()) {
            self.perform(ActionKind::HeavyStrike);
            self.wait(blade.heavy.cycle_ms);
        }
    }

    /// Does something that takes no time and no ammunition. It is seen and heard as the table's `effects` say,
    /// and the server tells [`Weapon::acted`](super::Weapon::acted).
    pub fn perform(&mut self, kind: ActionKind) {
        self.act(kind, 0.0, 1.0);
    }

    /// Steps to the gun's next field of view, or out of the last.
    pub fn zoom(&mut self) {
        let levels = self.spec.gun.as_ref().map_or(0, |gun| gun.zoom.len());
        if levels > 0 && self.grip.task == Task::Holding {
            self.grip.zoom =
                if usize::from(self.grip.zoom) < levels { self.grip.zoom.wrapping_add(1) } else { 0 };
            self.perform(ActionKind::Zoom);
        }
    }

    /// Holds the player to a share of the weapon's running speed, until this is called again or it is put away.
    pub fn set_pace(&mut self, share: f32) {
        self.grip.slowed_percent = ((1.0 - share) * 100.0).round() as u8;
    }

    /// Uses the weapon up. It stays in view for `ms` milliseconds, and its code is not run again.
    pub fn discard(&mut self, ms: u16) {
        self.grip.task = Task::Discarding;
        self.wait(ms);
    }

    fn spend_round(&mut self, kind: ActionKind, power: f32) -> bool {
        let Some(gun) = self.spec.gun.as_ref().filter(|_| self.is_ready()) else { return false };
        if self.rounds.loaded == 0 {
            if !std::mem::replace(&mut self.grip.clicked, true) {
                self.perform(ActionKind::DryFire);
                self.wait(DRY_FIRE_MS);
            }
            return false;
        }
        self.rounds.loaded -= 1;
        self.grip.fired = true;
        let seed = self.act(kind, self.spread(gun), power);
        self.grip.kick(gun, seed);
        self.wait(gun.cycle_ms);
        true
    }

    fn spread(&self, gun: &Gun) -> f32 {
        let (spread, holder) = (&gun.spread, &self.holder);
        let pace = (holder.velocity.truncate().length() / f32::from(self.spec.speed)).min(1.0);
        let sum = spread.base
            + spread.running * pace * pace
            + spread.per_shot * self.grip.unsettled_shots(gun)
            + if holder.on_ground { 0.0 } else { spread.airborne }
            + if self.grip.zoom > 0 { 0.0 } else { spread.unzoomed };
        if holder.crouching && holder.on_ground { sum * spread.crouch_factor } else { sum }
    }

    /// Records an action and returns its seed.
    fn act(&mut self, kind: ActionKind, spread: f32, power: f32) -> u8 {
        // The command's seed is only its sequence number, so it is hashed.
        let mut hash = self.holder.seed.wrapping_add((self.actions.len() as u32) << 24);
        for _ in 0..2 {
            hash = (hash ^ hash >> 15).wrapping_mul(0x9E37_79B1);
        }
        let seed = (hash >> 24) as u8;
        let aim = self.holder.view + self.holder.punch + self.grip.recoil(self.spec);
        let action = Action {
            weapon: self.weapon,
            kind,
            origin: self.holder.eyes,
            aim: Angles::new(aim.pitch, aim.yaw),
            seed,
            spread: Action::spread_steps(spread),
            power: Action::power_steps(power),
        };
        let fits = self.actions.try_push(action).is_ok();
        assert!(fits, "a weapon can act {} times in one command", self.actions.capacity());
        seed
    }
}
