use arrayvec::ArrayVec;
use glam::Vec3;

use super::{Action, ActionKind, Gun, Spec, WeaponId};
use crate::{Angles, Buttons, Predicted};

const DRY_FIRE_MS: u16 = 200;
/// The shots of a burst that still make the next one worse.
const MAX_UNSETTLED_SHOTS: u16 = 8;

pub(super) type Actions = ArrayVec<Action, 8>;

/// A weapon's holder during one command, after moving. Both sides fill it alike.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Holder {
    /// Where shots start.
    pub eyes: Vec3,
    /// Where the player looks, without recoil.
    pub view: Angles,
    /// Recoil, which movement wears off.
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

/// What the holder's hands are doing, whichever weapon is in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Predicted)]
pub(super) struct Grip {
    pub busy_ms: u16,
    pub unsettled_ms: u16,
    pub reloading: bool,
    pub trigger_down: bool,
    pub clicked: bool,
}

/// A weapon's ammunition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rounds {
    pub loaded: u16,
    pub spare: u16,
}

/// What a [`Weapon`](super::Weapon) acts through. Whatever it does here happens once, on both sides.
pub struct Hand<'a> {
    pub(super) weapon: WeaponId,
    pub(super) spec: &'a Spec,
    pub(super) holder: &'a mut Holder,
    pub(super) grip: &'a mut Grip,
    pub(super) rounds: &'a mut Rounds,
    pub(super) actions: &'a mut Actions,
    /// How far into this command the weapon came ready. Crediting it keeps rates free of the frame rate.
    pub(super) overdue_ms: u16,
}

impl Hand<'_> {
    /// The weapon's table entry.
    pub fn spec(&self) -> &Spec {
        self.spec
    }

    /// The player, as of this command.
    pub fn holder(&self) -> &Holder {
        self.holder
    }

    /// Whether all of `buttons` are down.
    pub fn holding(&self, buttons: Buttons) -> bool {
        self.holder.buttons.contains(buttons)
    }

    /// Rounds in the magazine.
    pub fn loaded(&self) -> u16 {
        self.rounds.loaded
    }

    /// Whether it can fire or strike: it is not being drawn, reloaded or cycled.
    pub fn is_ready(&self) -> bool {
        self.grip.busy_ms == 0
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
        let Some(gun) = self.spec.gun.as_ref().filter(|_| self.is_ready()) else { return false };
        if self.rounds.loaded == 0 {
            if !std::mem::replace(&mut self.grip.clicked, true) {
                self.act(ActionKind::DryFire, 0.0);
                self.wait(DRY_FIRE_MS);
            }
            return false;
        }
        self.rounds.loaded -= 1;
        let unsettled = f32::from(self.grip.unsettled_ms) / f32::from(gun.recovery_ms.max(1));
        let seed = self.act(ActionKind::Fire, self.spread(gun, unsettled));
        let sway = f32::from(seed) / 127.5 - 1.0;
        self.holder.punch.pitch -= gun.kick * (1.0 + unsettled / f32::from(MAX_UNSETTLED_SHOTS));
        self.holder.punch.yaw += gun.kick * sway * unsettled / f32::from(MAX_UNSETTLED_SHOTS);
        let most = gun.recovery_ms.saturating_mul(MAX_UNSETTLED_SHOTS);
        self.grip.unsettled_ms = self.grip.unsettled_ms.saturating_add(gun.recovery_ms).min(most);
        self.wait(gun.cycle_ms);
        true
    }

    /// Strikes the table's quick blow, if the weapon is ready.
    pub fn strike_light(&mut self) {
        if let Some(blade) = self.spec.blade.as_ref().filter(|_| self.is_ready()) {
            self.act(ActionKind::LightStrike, 0.0);
            self.wait(blade.light.cycle_ms);
        }
    }

    /// Strikes the table's slow blow, if the weapon is ready.
    pub fn strike_heavy(&mut self) {
        if let Some(blade) = self.spec.blade.as_ref().filter(|_| self.is_ready()) {
            self.act(ActionKind::HeavyStrike, 0.0);
            self.wait(blade.heavy.cycle_ms);
        }
    }

    fn spread(&self, gun: &Gun, unsettled: f32) -> f32 {
        let (spread, holder) = (&gun.spread, &self.holder);
        let pace = (holder.velocity.truncate().length() / f32::from(self.spec.speed.max(1))).min(1.0);
        let airborne = if holder.on_ground { 0.0 } else { spread.airborne };
        let sum = spread.base + spread.running * pace * pace + airborne + spread.per_shot * unsettled;
        if holder.crouching && holder.on_ground { sum * spread.crouch_factor } else { sum }
    }

    pub(super) fn draw(&mut self) {
        *self.grip = Grip { busy_ms: self.spec.draw_ms, ..Grip::default() };
        (self.overdue_ms, self.holder.punch) = (0, Angles::default());
        self.act(ActionKind::Draw, 0.0);
    }

    /// Starts a reload that the player asked for, or that an empty gun needs once the trigger is up.
    pub(super) fn try_reload(&mut self) -> bool {
        let Some(gun) = &self.spec.gun else { return false };
        let wanted = self.holding(Buttons::RELOAD) || self.rounds.loaded == 0 && !self.grip.trigger_down;
        self.grip.reloading = wanted && self.rounds.loaded < gun.magazine && self.rounds.spare > 0;
        if self.grip.reloading {
            // It must outlast this command, at whose start reloads are finished.
            self.grip.busy_ms = 1;
            self.act(ActionKind::Reload, 0.0);
            self.wait(gun.reload_ms);
        }
        self.grip.reloading
    }

    pub(super) fn finish_reload(&mut self) {
        if let (true, Some(gun)) = (std::mem::take(&mut self.grip.reloading), &self.spec.gun) {
            let moved = gun.magazine.saturating_sub(self.rounds.loaded).min(self.rounds.spare);
            self.rounds.loaded += moved;
            self.rounds.spare -= moved;
        }
    }

    /// Records an action and returns its seed.
    fn act(&mut self, kind: ActionKind, spread: f32) -> u8 {
        // The command's seed is only its sequence number, so it is hashed.
        let mut hash = self.holder.seed.wrapping_add((self.actions.len() as u32) << 24);
        for _ in 0..2 {
            hash = (hash ^ hash >> 15).wrapping_mul(0x9E37_79B1);
        }
        let seed = (hash >> 24) as u8;
        let aim = self.holder.view + self.holder.punch;
        let action = Action {
            weapon: self.weapon,
            kind,
            origin: self.holder.eyes,
            aim: Angles::new(aim.pitch, aim.yaw),
            seed,
            spread: Action::spread_steps(spread),
        };
        let fits = self.actions.try_push(action).is_ok();
        assert!(fits, "a weapon can act {} times in one command", self.actions.capacity());
        seed
    }
}
