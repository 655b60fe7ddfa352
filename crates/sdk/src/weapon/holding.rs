//! What a view model needs to know of a player's hands, their own or those of someone they watch.

use engine_abi::clientdata_t;

use super::grip::Task;
use super::{ActionKind, Arsenal, Inventory, WeaponId};

/// The actions that keep the hands busy, in the order of their numbers on the network, from 1.
const CHORES: [ActionKind; 3] = [ActionKind::Draw, ActionKind::Reload, ActionKind::LoadRound];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Holding {
    pub weapon: WeaponId,
    /// The action that is still going on.
    pub chore: Option<ActionKind>,
    /// How long it has been.
    pub chore_ms: u16,
}

impl Inventory {
    pub(crate) fn holding(&self, arsenal: &Arsenal) -> Option<Holding> {
        let (weapon, grip) = (self.active()?.id, self.hands.grip);
        let spec = &arsenal[weapon];
        let (chore, whole_ms) = match (grip.task, &spec.gun) {
            (Task::Drawing, _) => (Some(ActionKind::Draw), spec.draw_ms),
            (Task::ChangingMagazine | Task::Opening, Some(gun)) => (Some(ActionKind::Reload), gun.reload_ms),
            (Task::LoadingRound, Some(gun)) => (Some(ActionKind::LoadRound), gun.round_ms),
            _ => (None, 0),
        };
        Some(Holding { weapon, chore, chore_ms: whole_ms.saturating_sub(grip.busy_ms) })
    }
}

impl Holding {
    pub fn write(self, data: &mut clientdata_t) {
        let chore = CHORES.iter().position(|&kind| Some(kind) == self.chore).map_or(0, |index| index + 1);
        data.vuser2 = [self.weapon.number().into(), chore as f32, self.chore_ms.into()];
    }

    pub fn read(data: &clientdata_t, arsenal: &Arsenal) -> Option<Self> {
        let [weapon, chore, ms] = data.vuser2;
        let chore = CHORES.get((chore as usize).wrapping_sub(1)).copied();
        Some(Self { weapon: arsenal.numbered(weapon as i32)?, chore, chore_ms: ms as u16 })
    }
}
