//! Reloading, by the magazine or a round at a time.

use super::grip::Task;
use super::{ActionKind, Gun, Hand};
use crate::Buttons;

impl Hand<'_> {
    /// Starts a reload that the player asked for, or that an empty gun needs once the trigger is up.
    pub(super) fn try_reload(&mut self) -> bool {
        let Some(gun) = &self.spec.gun else { return false };
        let wanted = self.holding(Buttons::RELOAD) || self.rounds.loaded == 0 && !self.grip.trigger_down;
        // Or holding both buttons would start a reload that the trigger then stops, for ever.
        let possible = self.has_room_and_rounds(gun) && !(gun.round_ms > 0 && self.would_rather_fire());
        if wanted && possible {
            self.grip.zoom = 0;
            let task = if gun.round_ms > 0 { Task::Opening } else { Task::ChangingMagazine };
            self.begin(task, ActionKind::Reload, gun.reload_ms);
        }
        wanted && possible
    }

    /// Ends the task whose time is up, or goes on to its next step.
    pub(super) fn finish_task(&mut self) {
        let task = std::mem::take(&mut self.grip.task);
        let Some(gun) = &self.spec.gun else { return };
        let room = gun.magazine.saturating_sub(self.rounds.loaded).min(self.rounds.spare);
        let moved = match task {
            Task::ChangingMagazine => room,
            Task::LoadingRound => room.min(1),
            _ => 0,
        };
        self.rounds.loaded += moved;
        self.rounds.spare -= moved;
        if matches!(task, Task::Opening | Task::LoadingRound) {
            if self.has_room_and_rounds(gun) && !self.would_rather_fire() {
                self.begin(Task::LoadingRound, ActionKind::LoadRound, gun.round_ms);
            } else {
                self.perform(ActionKind::EndReload);
            }
        }
    }

    fn begin(&mut self, task: Task, shown_as: ActionKind, ms: u16) {
        self.grip.task = task;
        self.perform(shown_as);
        self.wait(ms);
    }

    fn has_room_and_rounds(&self, gun: &Gun) -> bool {
        self.rounds.loaded < gun.magazine && self.rounds.spare > 0
    }

    fn would_rather_fire(&self) -> bool {
        self.rounds.loaded > 0 && self.holding(Buttons::ATTACK)
    }
}
