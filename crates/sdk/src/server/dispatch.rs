//! Calling an entity's code: one borrow each, a queue for calls that find it busy, and the limits that
//! keep a map or a modder from hanging the server.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::slots::State;
use super::{Edict, Entity, Handle, World};
use crate::boundary;

/// Calls nested deeper than this wait in the queue, so a long chain cannot overflow the stack.
const MAX_DEPTH: u32 = 32;
const MAX_QUEUE: usize = 4096;
/// How often one entity may be reached while busy during one export. More is taken for a loop.
const MAX_DEFERRALS: u32 = 512;
/// Calls in one export. Entities that fan out can make billions without any loop.
const MAX_CALLS: u32 = 50_000;

type Call = Box<dyn FnOnce(&mut dyn Entity, Edict)>;

struct Deferred {
    target: Handle,
    sender: Option<Handle>,
    callback: &'static str,
    call: Call,
}

#[derive(Default)]
pub(super) struct Dispatcher {
    queue: RefCell<VecDeque<Deferred>>,
    /// The entities whose `deferrals` are not zero.
    deferred_to: RefCell<Vec<Handle>>,
    running: Cell<Option<Handle>>,
    depth: Cell<u32>,
    calls: Cell<u32>,
}

impl Dispatcher {
    pub fn running(&self) -> Option<Handle> {
        self.running.get()
    }
}

impl World {
    /// Empties the queue. Runs as the outermost export ends, when no entity is busy.
    #[inline]
    pub(super) fn deliver_deferred(&self) {
        if self.dispatcher.calls.get() > 0 {
            self.drain();
        }
    }

    fn drain(&self) {
        let next = || self.dispatcher.queue.borrow_mut().pop_front();
        while let Some(Deferred { target, sender, callback, call }) = next() {
            let Some(edict) = self.get(target) else { continue };
            edict.slot(|slot| slot.waiting -= 1);
            self.dispatcher.running.set(sender);
            edict.run(callback, call);
            self.dispatcher.running.set(None);
        }
        for handle in self.dispatcher.deferred_to.borrow_mut().drain(..) {
            self.get(handle).map(|edict| edict.slot(|slot| slot.deferrals = 0));
        }
        self.dispatcher.calls.set(0);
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

    pub(super) fn send(self, callback: &'static str, call: impl FnOnce(&mut dyn Entity, Edict) + 'static) {
        let too_deep = self.world.dispatcher.depth.get() >= MAX_DEPTH;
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
        let sender = dispatcher.running.get();
        let Some(deferrals) = self.slot(|slot| slot.deferrals) else { return };
        if deferrals >= MAX_DEFERRALS || dispatcher.queue.borrow().len() >= MAX_QUEUE {
            return self.stop_flood(callback, sender.and_then(|sender| self.world.get(sender)));
        }
        if deferrals == 0 {
            dispatcher.deferred_to.borrow_mut().push(self.handle);
        }
        self.slot(|slot| (slot.deferrals, slot.waiting) = (deferrals + 1, slot.waiting + 1));
        dispatcher.queue.borrow_mut().push_back(Deferred { target: self.handle, sender, callback, call });
    }

    /// Disables whoever is making the calls: the entity called may be a bystander, such as a player.
    fn stop_flood(self, callback: &str, sender: Option<Edict>) {
        let offender = sender.unwrap_or(self);
        if !offender.is_disabled() {
            log::error!("{offender} is disabled: it calls {self} without end ({callback})");
            offender.disable();
        }
    }

    /// Lends the entity's state to `call`, if it is idle.
    pub(super) fn run<R>(self, callback: &str, call: impl FnOnce(&mut dyn Entity, Edict) -> R) -> Option<R> {
        let dispatcher = &self.world.dispatcher;
        let sender = dispatcher.running.get();
        let sending = sender.and_then(|sender| self.world.get(sender));
        if dispatcher.calls.replace(dispatcher.calls.get() + 1) >= MAX_CALLS && sending.is_some() {
            dispatcher.calls.set(1);
            self.stop_flood(callback, sending);
        }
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
        if let Some(player) = self.as_player() {
            player.kick("The game's code failed for your player. Please reconnect.");
        }
    }

    /// Drops something that may hold a modder's value, whose destructor may panic.
    pub(super) fn drop_guarded<T>(self, value: T) {
        boundary::guard(self.world, || format!("the destructor of {self}"), || drop(value));
    }
}
