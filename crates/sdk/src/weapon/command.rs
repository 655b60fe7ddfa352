//! Running a player's weapon for one command. This is the code that both sides share.

use super::grip::{Grip, Task};
use super::hand::Actions;
use super::table::SHORTEST_CYCLE_MS;
use super::{ActionKind, Arsenal, Carried, Hand, Holder, Inventory, Signal, WeaponId};
use crate::Buttons;

/// Engines halve a longer one.
const LONGEST_COMMAND_MS: u16 = 50;

impl Inventory {
    /// Runs one command. `self` may be left half-changed if a weapon's code panics.
    pub(crate) fn run(&mut self, arsenal: &Arsenal, mut holder: Holder) -> Actions {
        let (mut actions, elapsed) = (Actions::new(), u16::from(holder.msec));
        if self.hands.locked_ms > 0 {
            self.hands.locked_ms = self.hands.locked_ms.saturating_sub(elapsed);
            holder.buttons -= Buttons::ATTACK | Buttons::ATTACK2;
        }
        if self.is_discarding() && self.hands.grip.busy_ms <= elapsed {
            self.remove(WeaponId(self.hands.active));
        }
        let switched = self.switch(holder.impulse, holder.msec);
        let active = self.pockets.iter_mut().flatten().find(|weapon| weapon.id.0 == self.hands.active);
        let Some(Carried { id, rounds, state, created, .. }) = active else { return actions };

        let (spec, code, grip) = (&arsenal[*id], arsenal.code(*id), &mut self.hands.grip);
        let mut overdue_ms = if grip.busy_ms > 0 { elapsed.saturating_sub(grip.busy_ms) } else { 0 };
        grip.busy_ms = grip.busy_ms.saturating_sub(elapsed);
        grip.unsettled_ms = grip.unsettled_ms.saturating_sub(elapsed);
        if switched {
            (*grip, overdue_ms) = (Grip { task: Task::Drawing, busy_ms: spec.draw_ms, ..Grip::default() }, 0);
        }
        let (at_site, holder) = (self.hands.at_site, &holder);
        let hand =
            &mut Hand { weapon: *id, spec, holder, grip, rounds, actions: &mut actions, at_site, overdue_ms };
        let mut signal = |signal: Signal, hand: &mut Hand| {
            if hand.grip.task != Task::Discarding {
                (code.run)(signal, state, hand);
            }
        };

        if !std::mem::replace(created, true) {
            signal(Signal::Created, hand);
        }
        if switched {
            hand.perform(ActionKind::Draw);
            signal(Signal::Interrupted, hand);
            signal(Signal::Drawn, hand);
        }
        if hand.grip.busy_ms == 0 && hand.grip.task != Task::Discarding {
            hand.finish_task();
        }
        hand.work_buttons(&mut signal);
        // A fast gun can cycle more than once in a long command.
        for _ in 0..=LONGEST_COMMAND_MS / SHORTEST_CYCLE_MS {
            let overdue_before = hand.overdue_ms;
            if hand.is_ready() {
                signal(if hand.try_reload() { Signal::Interrupted } else { Signal::Ready }, hand);
            }
            if hand.overdue_ms == overdue_before {
                break;
            }
        }
        actions
    }
}

impl Hand<'_> {
    /// While the weapon is drawn or reloaded, the buttons count as up. So a tap then leaves nothing pending.
    fn work_buttons(&mut self, signal: &mut impl FnMut(Signal, &mut Hand)) {
        let [trigger, second] = [Buttons::ATTACK, Buttons::ATTACK2]
            .map(|button| self.grip.task == Task::Holding && self.holding(button));
        if std::mem::replace(&mut self.grip.trigger_down, trigger) != trigger {
            (self.grip.fired, self.grip.clicked) = (false, false);
            signal(if trigger { Signal::Pulled } else { Signal::Released }, self);
        }
        if !std::mem::replace(&mut self.grip.second_down, second) && second {
            signal(Signal::SecondPressed, self);
        }
    }
}
