//! Where entities are in the world, and what they touch by being there.

use std::cell::Cell;

use engine_abi::*;
use glam::{Vec3, Vec3A};

use super::{Edict, Engine};
use crate::collision::{Bounds, Shape};

#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// Obstacles, and volumes such as water.
    Solid,
    Trigger,
}

/// Each entity's box as it was when last linked, packed closely because every trace scans them.
pub(super) struct Links {
    boxes: Vec<Cell<[Vec3A; 2]>>,
    /// For each layer, a bit for each edict.
    members: [Vec<Cell<u64>>; 2],
    /// A trigger's touch does not set off more triggers.
    touching: Cell<bool>,
    /// From `SetGroupMask`.
    pub group_mask: Cell<i32>,
    pub group_operation: Cell<i32>,
}

impl Links {
    pub fn new(edicts: usize) -> Self {
        Self {
            boxes: vec![Cell::default(); edicts],
            members: std::array::from_fn(|_| vec![Cell::new(0); edicts.div_ceil(64)]),
            touching: Cell::new(false),
            group_mask: Cell::new(0),
            group_operation: Cell::new(GROUP_OP_AND),
        }
    }
}

impl Engine {
    /// The entities of `layer` whose boxes meet `bounds`, by index. The game may relink them meanwhile.
    pub(super) fn linked_near(&self, layer: Layer, bounds: Bounds) -> impl Iterator<Item = &Edict> {
        let (mins, maxs) = (Vec3A::from(bounds.mins), Vec3A::from(bounds.maxs));
        let words = &self.links.members[layer as usize][..self.edicts.used().len().div_ceil(64)];
        let (mut word, mut unvisited) = (0, u64::MAX);
        std::iter::from_fn(move || {
            loop {
                let mut bits = words.get(word)?.get() & unvisited;
                while bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    let [low, high] = self.links.boxes[word * 64 + bit].get();
                    if (low.cmple(maxs) & high.cmpge(mins)).all() {
                        unvisited = (u64::MAX - 1) << bit;
                        return Some(&self.edicts.all()[word * 64 + bit]);
                    }
                    bits &= bits - 1;
                }
                (word, unvisited) = (word + 1, u64::MAX);
            }
        })
    }

    pub(super) fn unlink(&self, ent: &Edict) {
        let index = self.edicts.index(ent);
        for layer in &self.links.members {
            layer[index / 64].update(|bits| bits & !(1 << (index % 64)));
        }
    }

    /// Takes note of an entity's new place, size or solidity.
    pub fn link(&self, ent: &Edict) {
        self.link_to_layer(ent);
    }

    /// As [`Self::link`], and touches the triggers that it is now in.
    pub fn link_and_touch(&self, ent: &Edict) {
        if self.link_to_layer(ent) && !self.links.touching.replace(true) {
            self.touch_triggers(ent);
            self.links.touching.set(false);
        }
    }

    fn link_to_layer(&self, ent: &Edict) -> bool {
        self.unlink(ent);
        let index = self.edicts.index(ent);
        if index == 0 || ent.is_free() {
            return false;
        }
        self.game.set_abs_box(ent);
        self.find_leaves(ent);
        let layer = match ent.solid().get() {
            SOLID_NOT if ent.skin().get() >= CONTENTS_EMPTY => return false,
            SOLID_BSP if ent.modelindex().get() == 0 => return false,
            SOLID_TRIGGER => Layer::Trigger,
            _ => Layer::Solid,
        };
        self.links.boxes[index].set([ent.absmin().get().into(), ent.absmax().get().into()]);
        self.links.members[layer as usize][index / 64].update(|bits| bits | 1 << (index % 64));
        true
    }

    fn touch_triggers(&self, ent: &Edict) {
        for trigger in self.linked_near(Layer::Trigger, ent.world_bounds()) {
            let can_touch = !trigger.is(ent.as_ptr())
                && trigger.solid().get() == SOLID_TRIGGER
                && !(ent.is_free() || ent.has(FL_KILLME) || trigger.has(FL_KILLME))
                && self.share_group(ent, trigger)
                // An earlier trigger may have teleported it.
                && ent.world_bounds().meets(&trigger.world_bounds());
            if can_touch
                && self
                    .brush_contents(trigger, ent.origin().get(), ent.bounds())
                    .is_none_or(|it| it == CONTENTS_SOLID)
            {
                self.sync_time();
                self.game.touch(trigger, ent);
            }
        }
    }

    /// Contents inside an entity's brush model, if it has one. Engines ignore its angles here.
    fn brush_contents(&self, ent: &Edict, point: Vec3, mover: Bounds) -> Option<i32> {
        let model = self.model_of(ent)?;
        Some(Shape::brush(model.brush()?, ent.origin().get(), Vec3::ZERO, mover).contents(point))
    }

    /// The contents at `point`, with volumes such as `func_water`, and currents as plain water.
    pub fn contents(&self, point: Vec3) -> i32 {
        let world = match self.brush_contents(self.edicts.world(), point, Bounds::POINT) {
            None | Some(CONTENTS_SOLID) => return CONTENTS_SOLID,
            Some(CONTENTS_CURRENT_DOWN..=CONTENTS_CURRENT_0) => CONTENTS_WATER,
            Some(other) => other,
        };
        let volume = self.linked_near(Layer::Solid, Bounds::new(point, point)).find(|ent| {
            ent.solid().get() == SOLID_NOT
                && self.groups_meet(ent.groupinfo().get(), self.links.group_mask.get())
                && self.brush_contents(ent, point, Bounds::POINT).is_some_and(|it| it != CONTENTS_EMPTY)
        });
        volume.map(|ent| ent.skin().get()).filter(|&skin| skin != CONTENTS_EMPTY).unwrap_or(world)
    }

    pub fn set_size(&self, ent: &Edict, bounds: Bounds) {
        if bounds.mins.cmpgt(bounds.maxs).any() {
            return self.fatal("SetSize", format!("{} has mins above its maxs", self.describe(ent)));
        }
        ent.mins().set(bounds.mins);
        ent.maxs().set(bounds.maxs);
        ent.size().set(bounds.size());
        self.link(ent);
    }

    pub fn set_origin(&self, ent: &Edict, origin: Vec3) {
        ent.origin().set(origin);
        self.link(ent);
    }

    /// Whether `groupinfo` lets two entities collide, touch and hear each other.
    pub fn share_group(&self, one: &Edict, other: &Edict) -> bool {
        self.groups_meet(one.groupinfo().get(), other.groupinfo().get())
    }

    fn groups_meet(&self, one: i32, other: i32) -> bool {
        one == 0 || other == 0 || (one & other != 0) == (self.links.group_operation.get() == GROUP_OP_AND)
    }
}
