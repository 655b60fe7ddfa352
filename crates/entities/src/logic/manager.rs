use sdk::{Edict, Entity, Handle, Keys, Use, UseKind, link_entity, log};

use super::steps::Steps;

/// Enough for a trigger that starts a long sequence several times a second.
const MOST_RUNS: usize = 256;
/// Twice what a full server starts in one frame. Only managers that multiply each other get past it.
const MOST_STARTS_AT_ONCE: u32 = 64;

/// Fires several targets, each after its own delay.
///
/// Give it a key for each: the target's name, with the delay in seconds as the value. To fire one target
/// again, end the key in #2, #3 and so on. It is deaf until it has fired them all, unless it is threaded.
#[derive(Keys)]
pub(super) struct Manager {
    #[key(flatten)]
    steps: Steps,
    /// Threaded: each firing starts a sequence of its own. This lets it fire itself, to repeat.
    #[flag(1)]
    threaded: bool,
    runs: Vec<Run>,
    starts_since_think: u32,
    has_run_away: bool,
}

link_entity!(multi_manager => Manager);

/// One pass through the steps.
struct Run {
    began: f32,
    next_step: usize,
    activator: Option<Handle>,
}

impl Manager {
    pub(super) fn lists(&self, name: &str) -> bool {
        self.steps.0.iter().any(|(target, _)| &**target == name)
    }

    fn has_room_for(&self, activator: Option<Handle>) -> bool {
        // Players who spawn in the same frame each get their turn at a manager that has nothing to wait for.
        let is_instant = self.steps.0.iter().all(|&(_, delay)| delay <= 0.0);
        let serves_another = is_instant && self.runs.iter().all(|run| run.activator != activator);
        self.runs.len() < MOST_RUNS && (self.threaded || self.runs.is_empty() || serves_another)
    }
}

impl Entity for Manager {
    fn used(&mut self, me: Edict, usage: Use) {
        if self.has_run_away || !self.has_room_for(usage.activator) {
            return;
        }
        self.starts_since_think += 1;
        if self.starts_since_think > MOST_STARTS_AT_ONCE {
            log::warn!("{me} stops for this round: it was fired over {MOST_STARTS_AT_ONCE} times at once");
            self.has_run_away = true;
            return self.runs.clear();
        }
        self.runs.push(Run { began: me.world().time(), next_step: 0, activator: usage.activator });
        me.think_in(0.0);
    }

    fn think(&mut self, me: Edict) {
        let (world, now) = (me.world(), me.world().time());
        self.starts_since_think = 0;
        let mut soonest = f32::INFINITY;
        for run in &mut self.runs {
            for (target, delay) in &self.steps.0[run.next_step..] {
                let due = run.began + delay;
                if *delay > 0.0 && due > now {
                    soonest = soonest.min(due);
                    break;
                }
                run.next_step += 1;
                world.fire(
                    target,
                    Use { activator: run.activator, caller: Some(me.handle()), kind: UseKind::Toggle },
                );
            }
        }
        if soonest.is_finite() {
            me.think_in(soonest - now);
        }
        // This waits behind whatever the steps have sent back here, which must still find the manager busy.
        me.with(|manager: &mut Self, _| manager.runs.retain(|run| run.next_step < manager.steps.0.len()));
    }
}
