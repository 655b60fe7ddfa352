//! Which entity is on which edict.

use std::ops::Range;

use super::behaviours::Attached;
use super::engine::RawEdict;
use super::{Entity, Gate, Lifespan, Usable};
use crate::class::Class;
use crate::keys::MapKeys;

/// A name for an entity that is safe to keep. Once the entity has gone it finds nothing, even if its
/// edict or player slot has been used again, in this round or a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    index: u16,
    generation: u32,
}

impl Handle {
    /// The number of its edict: 0 for the world, then the players.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

pub(super) enum State {
    /// Its keys are still arriving.
    Unspawned,
    Idle(Box<dyn Entity>),
    /// One of its methods is running, and has the box.
    Busy,
    Disabled,
}

pub(super) struct Slot {
    pub raw: RawEdict,
    pub class: &'static Class,
    pub state: State,
    pub keys: MapKeys,
    /// Calls to it that are in the queue.
    pub waiting: u32,
    /// Its removal has been asked for, and must happen even if it is disabled first.
    pub removing: bool,
    pub awaits_start: bool,
    pub lifespan: Lifespan,
    pub gate: Option<Gate>,
    pub usable: Usable,
    pub behaviours: Vec<Attached>,
    pub suspended: super::pause::Suspended,
    pub parent: Option<Handle>,
    /// Few have, and the others need no search when they go.
    pub has_had_children: bool,
}

#[derive(Default)]
pub(super) struct Slots {
    slots: Vec<Option<(Handle, Slot)>>,
    /// The class that each slot last had. A search reads only this, which is a few cache lines.
    classes: Vec<Option<&'static Class>>,
    /// The engine's own serial numbers will not do: it reuses a player's edict without changing them.
    last_generation: u32,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&Slot> {
        self.slots.get(handle.index())?.as_ref().filter(|(held, _)| *held == handle).map(|(_, slot)| slot)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Slot> {
        self.slots.get_mut(handle.index())?.as_mut().filter(|(held, _)| *held == handle).map(|(_, slot)| slot)
    }

    #[inline]
    pub fn at(&self, index: usize) -> Option<(Handle, RawEdict)> {
        self.slots.get(index)?.as_ref().map(|(handle, slot)| (*handle, slot.raw))
    }

    /// The first index in `range` that has, or last had, an entity of `class`.
    pub fn next_of(&self, class: &Class, range: Range<usize>) -> Option<usize> {
        let is_it = |held: &Option<&Class>| held.is_some_and(|held| std::ptr::eq(held, class));
        Some(range.start + self.classes.get(range)?.iter().position(is_it)?)
    }

    pub fn occupy(&mut self, index: u16, raw: RawEdict, class: &'static Class) -> Handle {
        self.last_generation = self.last_generation.wrapping_add(1);
        let handle = Handle { index, generation: self.last_generation };
        if self.slots.len() <= handle.index() {
            self.slots.resize_with(handle.index() + 1, || None);
            self.classes.resize(handle.index() + 1, None);
        }
        self.classes[handle.index()] = Some(class);
        let keys = MapKeys::default();
        let slot = Slot {
            raw,
            class,
            state: State::Unspawned,
            keys,
            waiting: 0,
            removing: false,
            awaits_start: false,
            lifespan: Lifespan::Map,
            gate: None,
            usable: Usable::No,
            behaviours: Vec::new(),
            suspended: Default::default(),
            parent: None,
            has_had_children: false,
        };
        self.slots[handle.index()] = Some((handle, slot));
        handle
    }

    /// The caller drops the result, which runs a modder's destructor, once it has let go of the slots.
    #[must_use]
    pub fn vacate(&mut self, handle: Handle) -> Option<Slot> {
        self.slots.get_mut(handle.index())?.take_if(|(held, _)| *held == handle).map(|(_, slot)| slot)
    }
}
