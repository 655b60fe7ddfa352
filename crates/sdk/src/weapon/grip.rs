//! What a player's hands are doing, whichever weapon is in them. Drawing a weapon starts it afresh.

use super::{Gun, Spec};
use crate::{Angles, Predicted};

/// The shots of a burst that still make the next one worse.
const MOST_UNSETTLED_SHOTS: u16 = 6;
/// How far recoil can wander sideways, as a share of how far it has risen.
const WIDEST_SWAY: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Predicted)]
pub(super) enum Task {
    #[default]
    Holding,
    Drawing,
    ChangingMagazine,
    /// Getting ready to load single rounds.
    Opening,
    LoadingRound,
    /// The weapon goes once it is no longer busy.
    Discarding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Predicted)]
pub(super) struct Grip {
    pub task: Task,
    pub busy_ms: u16,
    /// How long the gun still needs to recover. Whole numbers keep recoil the same on every machine.
    pub unsettled_ms: u16,
    pub sway: i8,
    /// Counts from 1 through the gun's fields of view.
    pub zoom: u8,
    pub slowed_percent: u8,
    pub trigger_down: bool,
    pub second_down: bool,
    /// This pull of the trigger has fired, or has clicked.
    pub fired: bool,
    pub clicked: bool,
}

impl Grip {
    pub fn is_reloading(&self) -> bool {
        matches!(self.task, Task::ChangingMagazine | Task::Opening | Task::LoadingRound)
    }

    pub fn unsettled_shots(&self, gun: &Gun) -> f32 {
        f32::from(self.unsettled_ms) / f32::from(gun.recovery_ms.max(1))
    }

    pub fn kick(&mut self, gun: &Gun, seed: u8) {
        let sway = if self.unsettled_ms == 0 { 0 } else { self.sway };
        self.sway = sway.saturating_add(seed.cast_signed() / 3);
        let most = gun.recovery_ms.saturating_mul(MOST_UNSETTLED_SHOTS);
        self.unsettled_ms = self.unsettled_ms.saturating_add(gun.recovery_ms).min(most);
    }

    pub fn recoil(&self, spec: &Spec) -> Angles {
        let rise = spec.gun.as_ref().map_or(0.0, |gun| gun.kick * self.unsettled_shots(gun));
        Angles::new(-rise, rise * WIDEST_SWAY * f32::from(self.sway) / f32::from(i8::MAX))
    }

    pub fn field_of_view(&self, spec: &Spec) -> Option<f32> {
        spec.gun.as_ref()?.zoom.get(usize::from(self.zoom).checked_sub(1)?).map(|&degrees| degrees.into())
    }

    /// Never 0, which engines take for no limit.
    pub fn speed(&self, spec: &Spec) -> f32 {
        (u32::from(spec.speed) * u32::from(100_u8.saturating_sub(self.slowed_percent)) / 100).max(1) as f32
    }
}
