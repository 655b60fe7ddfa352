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
        let chosen = self.choose(holder.impulse, holder.msec);
        if let Some(chosen) = &chosen {
            self.in_hand(arsenal, &holder, &mut actions, |hand, signal| signal(Signal::PutAway, hand));
            self.switch_to(chosen);
            self.hands.grip = Grip::default();
        }
        self.in_hand(arsenal, &holder, &mut actions, |hand, signal| {
            if chosen.is_some() {
                hand.draw(signal);
            } else {
                hand.pass_time(elapsed);
            }
            hand.work(signal);
        });
        actions
    }

    /// Tells the weapon in hand why it leaves it, between commands, and empties the hands.
    pub(crate) fn empty_hands(&mut self, arsenal: &Arsenal, holder: Holder, why: Signal) -> Actions {
        let mut actions = Actions::new();
        if matches!(why, Signal::HolderDied) {
            self.hands.grip.busy_ms = 0;
        }
        self.in_hand(arsenal, &holder, &mut actions, |hand, signal| signal(why, hand));
        if self.is_discarding() {
            self.remove(WeaponId(self.hands.active));
        }
        (self.hands.active, self.hands.grip) = (0, Grip::default());
        actions
    }

    /// Gives `work` the weapon in hand, if there is one, and a way to run its code.
    fn in_hand(
        &mut self,
        arsenal: &Arsenal,
        holder: &Holder,
        actions: &mut Actions,
        work: impl FnOnce(&mut Hand, Signaller),
    ) {
        let active = self.pockets.iter_mut().flatten().find(|weapon| weapon.id.0 == self.hands.active);
        let Some(Carried { id, rounds, state, created, .. }) = active else { return };
        let (spec, code) = (&arsenal[*id], arsenal.code(*id));
        let (grip, at_site) = (&mut self.hands.grip, self.hands.at_site);
        let hand = &mut Hand { weapon: *id, spec, holder, grip, rounds, actions, at_site, overdue_ms: 0 };
        let mut signal = |signal: Signal, hand: &mut Hand| {
            if hand.grip.task != Task::Discarding {
                (code.run)(signal, state, hand);
            }
        };
        if !std::mem::replace(created, true) {
            signal(Signal::Created, hand);
        }
        work(hand, &mut signal);
    }
}

type Signaller<'a> = &'a mut dyn FnMut(Signal, &mut Hand);

impl Hand<'_> {
    fn draw(&mut self, signal: Signaller) {
        (self.grip.task, self.grip.busy_ms) = (Task::Drawing, self.spec.draw_ms);
        self.perform(ActionKind::Draw);
        signal(Signal::Interrupted, self);
        signal(Signal::Drawn, self);
    }

    fn pass_time(&mut self, ms: u16) {
        self.overdue_ms = if self.grip.busy_ms > 0 { ms.saturating_sub(self.grip.busy_ms) } else { 0 };
        self.grip.busy_ms = self.grip.busy_ms.saturating_sub(ms);
        self.grip.unsettled_ms = self.grip.unsettled_ms.saturating_sub(ms);
    }

    fn work(&mut self, signal: Signaller) {
        if self.grip.busy_ms == 0 && self.grip.task != Task::Discarding {
            self.finish_task();
        }
        self.work_buttons(signal);
        // A fast gun can cycle more than once in a long command.
        for _ in 0..=LONGEST_COMMAND_MS / SHORTEST_CYCLE_MS {
            let overdue_before = self.overdue_ms;
            if self.is_ready() {
                signal(if self.try_reload() { Signal::Interrupted } else { Signal::Ready }, self);
            }
            if self.overdue_ms == overdue_before {
                break;
            }
        }
    }

    /// While the weapon is drawn or reloaded, the buttons count as up. So a tap then leaves nothing pending.
    fn work_buttons(&mut self, signal: Signaller) {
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
