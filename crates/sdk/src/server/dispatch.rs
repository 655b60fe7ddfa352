//! Calling an entity's code: one borrow each, a queue for calls that find it busy, and the limits that
//! keep a map or a modder from hanging the server.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::slots::State;
use super::{Edict, Entity, Handle, Lifespan, World};
use crate::boundary;

/// Calls nested deeper than this wait in the queue, so a long chain cannot overflow the stack.
const MAX_DEPTH: u32 = 32;
const MAX_QUEUE: usize = 16_384;
/// How many queued calls may each set off the next, in one export. More is taken for a loop.
const MAX_ROUNDS: u32 = 512;
/// Uses and hurts between entities in one export. A map that fans out can make billions without any loop.
const MAX_SIGNALS: u32 = 10_000;
/// What exports use is paid back at this rate, so that a map cannot spend all of them in every frame.
const SIGNALS_A_SECOND: f32 = 20_000.0;
/// What an export may use however much is owed.
const LEAST_SIGNALS: u32 = 64;

type Call = Box<dyn FnOnce(&mut dyn Entity, Edict)>;

struct Deferred {
    target: Handle,
    round: u32,
    callback: &'static str,
    call: Call,
}

#[derive(Default)]
pub(super) struct Dispatcher {
    queue: RefCell<VecDeque<Deferred>>,
    running: Cell<Option<Handle>>,
    depth: Cell<u32>,
    /// How many queued calls led to the one that is being delivered.
    round: Cell<u32>,
    signals: Cell<u32>,
    signals_owed: Cell<u32>,
    /// The engine is asking whether two entities collide, in the middle of walking its lists.
    in_query: Cell<bool>,
}

impl Dispatcher {
    pub fn running(&self) -> Option<Handle> {
        self.running.get()
    }

    pub fn in_query(&self) -> bool {
        self.in_query.get()
    }

    /// Whether entities have used up this export's signals, so that no more of theirs are delivered.
    pub fn is_flooded(&self) -> bool {
        self.signals.get() > self.allowance()
    }

    pub fn recover(&self, seconds: f32) {
        self.signals_owed.update(|owed| owed.saturating_sub((seconds * SIGNALS_A_SECOND).ceil() as u32));
    }

    /// Runs `action` as if from a callback of `owner`, which is then answerable for it.
    pub fn on_behalf_of<R>(&self, owner: Option<Handle>, action: impl FnOnce() -> R) -> R {
        let before = self.running.replace(owner);
        let result = action();
        self.running.set(before);
        result
    }

    fn allowance(&self) -> u32 {
        (2 * MAX_SIGNALS).saturating_sub(self.signals_owed.get()).clamp(LEAST_SIGNALS, MAX_SIGNALS)
    }
}

impl World {
    /// Empties the queue. Runs as the outermost export ends, when no entity is busy.
    #[inline]
    pub(super) fn deliver_deferred(&self) {
        if !self.dispatcher.queue.borrow().is_empty() {
            self.drain();
        }
        let used = self.dispatcher.signals.take();
        self.dispatcher.signals_owed.update(|owed| (owed + used).min(2 * MAX_SIGNALS));
    }

    fn drain(&self) {
        let next = || self.dispatcher.queue.borrow_mut().pop_front();
        while let Some(Deferred { target, round, callback, call }) = next() {
            let Some(edict) = self.get(target) else { continue };
            edict.slot(|slot| slot.waiting -= 1);
            self.dispatcher.round.set(round);
            edict.run(callback, call);
        }
        self.dispatcher.round.set(0);
    }
}

impl Edict<'_> {
    /// Runs `action` on the entity's state, if it is a `T`: now, or when the entity is no longer busy.
    pub fn with<T: Entity>(self, action: impl FnOnce(&mut T, Edict) + 'static) {
        self.send("a call from the game", |entity, me| {
            if let Some(entity) = (entity as &mut dyn Any).downcast_mut() {
                action(entity, me);
            }
        });
    }

    /// Runs `action` on the entity's state now. There is no answer if it is busy, disabled or not a `T`.
    pub fn try_with<T: Entity, R>(self, action: impl FnOnce(&mut T, Edict) -> R) -> Option<R> {
        let typed = |entity: &mut dyn Entity, me: Edict| {
            (entity as &mut dyn Any).downcast_mut().map(|entity| action(entity, me))
        };
        self.run("a call from the game", typed).flatten()
    }

    /// Whether it has been stopped for panicking or looping.
    pub fn is_disabled(self) -> bool {
        self.slot(|slot| matches!(slot.state, State::Disabled)).unwrap_or_default()
    }

    /// Answers the engine's question, during which nothing can be changed and no second one is asked.
    pub(super) fn collides_with(self, other: Edict) -> bool {
        let class =
            self.slot(|slot| (!matches!(slot.state, State::Disabled)).then_some(slot.class)).flatten();
        let in_query = &self.world.dispatcher.in_query;
        let Some(class) = class.filter(|_| !in_query.replace(true)) else { return true };
        let culprit = || format!("{self} during collides; it is disabled");
        let answer = boundary::guard(self.world, culprit, || (class.blueprint.collides)(self, other));
        if answer.is_none() {
            self.disable();
        }
        in_query.set(false);
        answer.unwrap_or(true)
    }

    /// Sends a call of the kind that a map can multiply, if this export has any left.
    pub(super) fn signal(self, callback: &'static str, call: impl FnOnce(&mut dyn Entity, Edict) + 'static) {
        if self.spend_signal(callback) {
            self.send(callback, call);
        }
    }

    /// Counts a call to it against this export's allowance, and says whether there was any left.
    pub(super) fn spend_signal(self, callback: &str) -> bool {
        let dispatcher = &self.world.dispatcher;
        let Some(sender) = dispatcher.running.get() else { return true };
        if !dispatcher.is_flooded()
            && dispatcher.signals.replace(dispatcher.signals.get() + 1) == dispatcher.allowance()
        {
            // The last straw can be anyone's. No round would mend a player, or the game's rules.
            let sender = self.world.get(sender).unwrap_or(self);
            if sender.slot(|slot| slot.lifespan) == Some(Lifespan::Map) {
                log::error!(
                    "{sender} has set off too much at once: its call to {self} and the rest are dropped"
                );
            } else {
                self.stop_flood(callback);
            }
        }
        !dispatcher.is_flooded()
    }

    pub(super) fn send(self, callback: &'static str, call: impl FnOnce(&mut dyn Entity, Edict) + 'static) {
        let dispatcher = &self.world.dispatcher;
        let too_deep = dispatcher.depth.get() >= MAX_DEPTH || dispatcher.in_query();
        let must_wait = self.slot(|slot| match slot.state {
            // Nothing overtakes a call that is already waiting.
            State::Idle(_) => Some(too_deep || slot.waiting > 0),
            State::Busy => Some(true),
            State::Unspawned | State::Disabled => None,
        });
        match must_wait.flatten() {
            Some(true) => self.defer(callback, Box::new(call)),
            Some(false) => {
                self.run(callback, call);
            }
            None => {}
        }
    }

    fn defer(self, callback: &'static str, call: Call) {
        let dispatcher = &self.world.dispatcher;
        let round = dispatcher.round.get() + 1;
        if round > MAX_ROUNDS || dispatcher.queue.borrow().len() >= MAX_QUEUE {
            return self.stop_flood(callback);
        }
        self.slot(|slot| slot.waiting += 1);
        dispatcher.queue.borrow_mut().push_back(Deferred { target: self.handle, round, callback, call });
    }

    /// Disables whoever is making the calls: the entity called may be a bystander, such as a player.
    fn stop_flood(self, callback: &str) {
        let offender =
            self.world.dispatcher.running().and_then(|sender| self.world.get(sender)).unwrap_or(self);
        if offender.as_player().is_some() && self.world.dispatcher.running() != Some(offender.handle) {
            log::error!("a removed entity calls {self} without end ({callback})");
        } else if !offender.is_disabled() {
            log::error!("{offender} is disabled: it calls {self} without end ({callback})");
            offender.disable();
        }
    }

    /// Lends the entity's state to `call`, if it is idle.
    pub(super) fn run<R>(self, callback: &str, call: impl FnOnce(&mut dyn Entity, Edict) -> R) -> Option<R> {
        let dispatcher = &self.world.dispatcher;
        let sender = dispatcher.running.get();
        let mut entity = self.slot(|slot| match std::mem::replace(&mut slot.state, State::Busy) {
            State::Idle(entity) => Some(entity),
            other => {
                slot.state = other;
                None
            }
        })??;

        dispatcher.running.set(Some(self.handle));
        dispatcher.depth.set(dispatcher.depth.get() + 1);
        let culprit = || format!("{self} during {callback}; it is disabled");
        let result = boundary::guard(self.world, culprit, || call(&mut *entity, self));
        dispatcher.depth.set(dispatcher.depth.get() - 1);
        dispatcher.running.set(sender);

        let mut state = State::Idle(entity);
        if result.is_none() {
            self.disable();
        }
        self.slot(|slot| {
            if matches!(slot.state, State::Busy) {
                std::mem::swap(&mut slot.state, &mut state);
            }
        });
        // It went or was disabled meanwhile, if this is still its state.
        self.drop_guarded(state);
        result
    }

    pub(super) fn disable(self) {
        let state = self.slot(|slot| std::mem::replace(&mut slot.state, State::Disabled));
        self.drop_guarded(state);
        self.stop_loop();
        if self.slot(|slot| slot.removing) == Some(true) {
            self.discard();
        } else if let Some(player) = self.as_player() {
            player.kick("The game's code failed for your player. Please reconnect.");
        }
    }

    /// Drops something that may hold a modder's value, whose destructor may panic.
    pub(super) fn drop_guarded<T>(self, value: T) {
        boundary::guard(self.world, || format!("the destructor of {self}"), || drop(value));
    }
}
