//! Components that can be added to any entity, and that the SDK runs.

use std::any::{Any, TypeId, type_name};

use super::{Damage, Edict, Use, World};
use crate::boundary;

/// Frames are not exactly as long as they say, and a period of two would often become three.
const EARLY_SECONDS: f32 = 0.001;

/// A part of what an entity does, whatever its class. [Attach](Edict::attach) it, and the SDK calls it.
///
/// An entity's behaviours run in the order in which they were attached, after its own method, and it is busy
/// meanwhile. One that panics is named and detached; the entity and its other behaviours go on.
///
/// ```
/// struct Mending;
///
/// impl sdk::Behaviour for Mending {
///     fn update(&mut self, me: sdk::Edict, seconds: f32) {
///         me.set_health((me.health() + 5.0 * seconds).min(me.max_health()));
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Behaviour: Any {
    /// The least seconds between updates. It is asked once.
    fn period(&self) -> f32 {
        0.02
    }

    /// The entity has [started](super::Entity::start). One that is attached later is not told.
    fn start(&mut self, me: Edict) {}

    /// Runs at the start of a frame, `seconds` after it last did.
    fn update(&mut self, me: Edict, seconds: f32) {}

    /// The entity was hurt while it [takes damage](Edict::takes_damage).
    fn hurt(&mut self, me: Edict, damage: Damage) {}

    /// The entity and `other` met.
    fn touched(&mut self, me: Edict, other: Edict) {}

    /// The entity was used.
    fn used(&mut self, me: Edict, usage: Use) {}
}

pub(super) struct Attached {
    /// Counts up over a map, so that one that is lent out never takes the place of its successor.
    serial: u64,
    kind: TypeId,
    name: &'static str,
    period: f32,
    updated_at: f32,
    /// None while it is lent out.
    state: Option<Box<dyn Behaviour>>,
}

impl World {
    /// Every entity that has a `T`.
    pub fn having<T: Behaviour>(&self) -> impl Iterator<Item = Edict<'_>> {
        self.behaving().filter(|edict| edict.has::<T>())
    }

    pub(super) fn update_behaviours(&self) {
        let now = self.time();
        // One that was attached by a think or in a player's command has a time of theirs, which can be ahead.
        let is_due = |it: &Attached| {
            !(0.0..(it.period - EARLY_SECONDS).max(f32::MIN_POSITIVE)).contains(&(now - it.updated_at))
        };
        for edict in self.behaving() {
            if edict.slot(|slot| slot.behaviours.iter().any(is_due)) == Some(true) {
                edict.run("update", |_, me| {
                    let start = |it: &mut Attached| {
                        is_due(it).then(|| now - std::mem::replace(&mut it.updated_at, now))
                    };
                    me.call_behaviours("update", start, |behaviour, seconds| {
                        behaviour.update(me, seconds.max(0.0))
                    });
                });
                self.deliver_deferred();
            }
        }
    }

    fn behaving(&self) -> impl Iterator<Item = Edict<'_>> {
        self.listed(|level| &level.behaving)
    }
}

impl Edict<'_> {
    /// Gives it a behaviour, in place of any of the same type. That lasts as long as the entity.
    pub fn attach<T: Behaviour>(self, behaviour: T) {
        self.detach::<T>();
        if !self.exists() {
            return;
        }
        let serial = {
            let level = &mut *self.world.level.borrow_mut();
            level.behaving.insert(self.handle);
            level.behaviours_attached += 1;
            level.behaviours_attached
        };
        let (kind, name, period) = (TypeId::of::<T>(), type_name::<T>(), behaviour.period());
        let attached = Attached {
            serial,
            kind,
            name,
            period,
            updated_at: self.world.time(),
            state: Some(Box::new(behaviour)),
        };
        self.slot(|slot| slot.behaviours.push(attached));
    }

    /// Takes its `T` away, if it has one.
    pub fn detach<T: Behaviour>(self) {
        self.serial_of::<T>().inspect(|&serial| self.discard_behaviour(serial));
    }

    /// Whether it has a `T`.
    pub fn has<T: Behaviour>(self) -> bool {
        self.serial_of::<T>().is_some()
    }

    /// The names of its behaviours' types, in the order in which they run.
    pub fn behaviour_names(self) -> Vec<&'static str> {
        let short = |it: &Attached| it.name.split('<').next().and_then(|path| path.rsplit("::").next());
        self.slot(|slot| slot.behaviours.iter().filter_map(short).collect()).unwrap_or_default()
    }

    /// Runs `action` on its `T`. There is no answer if it has none, or from inside that behaviour itself.
    pub fn behaviour<T: Behaviour, R>(self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
        let typed = |behaviour: &mut dyn Behaviour| (behaviour as &mut dyn Any).downcast_mut().map(action);
        self.lend(self.serial_of::<T>()?, "a call from the game", typed)?
    }

    pub(super) fn tell_behaviours(self, callback: &str, call: impl Fn(&mut dyn Behaviour)) {
        self.call_behaviours(callback, |_| Some(()), |behaviour, ()| call(behaviour));
    }

    /// Calls each for which `prepare` has an answer. One that is attached meanwhile waits for the next time.
    fn call_behaviours<A>(
        self,
        callback: &str,
        prepare: impl Fn(&mut Attached) -> Option<A>,
        call: impl Fn(&mut dyn Behaviour, A),
    ) {
        let (mut done, last) = (0, self.world.level.borrow().behaviours_attached);
        let next = |done: u64| {
            self.slot(|slot| {
                let mut left = slot.behaviours.iter_mut().filter(|it| it.serial > done && it.serial <= last);
                left.find_map(|it| Some((it.serial, prepare(it)?))).filter(|_| !slot.removing)
            })?
        };
        while let Some((serial, argument)) = next(done) {
            done = serial;
            self.lend(serial, callback, |behaviour| call(behaviour, argument));
        }
    }

    fn serial_of<T: Behaviour>(self) -> Option<u64> {
        self.slot(|slot| slot.behaviours.iter().find(|it| it.kind == TypeId::of::<T>()).map(|it| it.serial))?
    }

    fn attached<R>(self, serial: u64, access: impl FnOnce(&mut Attached) -> R) -> Option<R> {
        self.slot(|slot| slot.behaviours.iter_mut().find(|it| it.serial == serial).map(access))?
    }

    fn lend<R>(self, serial: u64, callback: &str, call: impl FnOnce(&mut dyn Behaviour) -> R) -> Option<R> {
        let (name, mut state) = self.attached(serial, |it| (it.name, it.state.take()))?;
        let behaviour = state.as_deref_mut()?;
        let culprit = || format!("{name} of {self} during {callback}; it is detached");
        let result = boundary::guard(self.world, culprit, || call(behaviour));
        match result {
            Some(_) => _ = self.attached(serial, |it| it.state = state.take()),
            None => self.discard_behaviour(serial),
        }
        if state.is_some() {
            self.drop_guarded(state);
        }
        result
    }

    fn discard_behaviour(self, serial: u64) {
        let gone = self.slot(|slot| slot.behaviours.extract_if(.., |it| it.serial == serial).next());
        self.drop_guarded(gone);
    }
}
