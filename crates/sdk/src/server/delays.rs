//! Things to do later, which take no edict.

use std::collections::BTreeMap;

use super::{Edict, Handle, World};
use crate::boundary;

const MAX_PENDING: usize = 4096;

struct Delayed {
    owner: Option<Handle>,
    action: Box<dyn FnOnce(&World)>,
}

#[derive(Default)]
pub(super) struct Delays {
    /// By the bits of the time that each is due, which sort as positive times do, and then by age.
    pending: BTreeMap<(u32, u64), Delayed>,
    made: u64,
}

impl Delays {
    /// The first that is due, of those made before the one numbered `newest`.
    fn take_due(&mut self, now: f32, newest: u64) -> Option<Delayed> {
        let due = self.pending.range(..=(now.to_bits(), u64::MAX)).find(|((_, number), _)| *number <= newest);
        let key = *due?.0;
        self.pending.remove(&key)
    }

    /// The entity with the most pending.
    fn greediest(&self) -> Option<Handle> {
        let mut counts: BTreeMap<Handle, usize> = BTreeMap::new();
        for owner in self.pending.values().filter_map(|delayed| delayed.owner) {
            *counts.entry(owner).or_default() += 1;
        }
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(owner, _)| owner)
    }
}

impl World {
    /// Runs `action` as the first frame after `seconds` begins, unless the round or the map has ended.
    ///
    /// It outlives the entity that asked. With 4,096 pending, the entity that has the most is disabled.
    pub fn after(&self, seconds: f32, action: impl FnOnce(&World) + 'static) {
        let (owner, due) = (self.dispatcher.running(), self.time().max(0.0) + seconds.max(0.0));
        if self.level.borrow().delays.pending.len() >= MAX_PENDING {
            self.drop_greediest_delays();
        }
        let delays = &mut self.level.borrow_mut().delays;
        delays.made += 1;
        delays.pending.insert((due.to_bits(), delays.made), Delayed { owner, action: Box::new(action) });
    }

    /// What these set off for no time at all waits for the next frame, so a loop cannot hang this one.
    pub(super) fn run_delays(&self) {
        let (now, newest) = (self.time(), self.level.borrow().delays.made);
        let next = || self.level.borrow_mut().delays.take_due(now, newest);
        // After a flood, the rest wait for a frame in which they will be heard.
        while !self.dispatcher.is_flooded()
            && let Some(Delayed { owner, action }) = next()
        {
            let edict = owner.and_then(|owner| self.get(owner));
            if edict.is_some_and(Edict::is_disabled) {
                continue;
            }
            let culprit = || edict.map_or("a delay".to_owned(), |edict| format!("a delay of {edict}"));
            self.dispatcher.on_behalf_of(owner, || boundary::guard(self, culprit, || action(self)));
        }
    }

    pub(super) fn drop_delays(&self) {
        let pending = std::mem::take(&mut self.level.borrow_mut().delays.pending);
        boundary::guard(self, || "the destructor of a delay", || drop(pending));
    }

    fn drop_greediest_delays(&self) {
        let owner = self.level.borrow().delays.greediest();
        let dropped: Vec<_> = self
            .level
            .borrow_mut()
            .delays
            .pending
            .extract_if(.., |_, delayed| delayed.owner == owner)
            .collect();
        match owner.and_then(|owner| self.get(owner)) {
            Some(edict) if edict.is_disabled() => {}
            Some(edict) => {
                log::error!("{edict} is disabled: it has {} of {MAX_PENDING} pending delays", dropped.len());
                edict.disable();
            }
            None => log::error!("{} delays are dropped: no more than {MAX_PENDING} can wait", dropped.len()),
        }
    }
}
