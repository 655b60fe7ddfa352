//! The `cl_entity_t` structures that a library holds pointers to.

use std::cell::{Cell, RefCell};

use engine_abi::*;
use glam::Vec3;

use super::{ClientEngine, cells, edit};
use crate::angles::centred;
use crate::collision::Model;
use crate::net::{ENTITY_BITS, Level};

/// An entity that moves further than this between two snapshots is not interpolated.
const TELEPORT_DISTANCE: f32 = 128.0;
const MAX_TEMPORARY: usize = 500;

pub(super) struct Entities {
    networked: Box<[Cell<cl_entity_t>]>,
    pub view_model: Cell<cl_entity_t>,
    /// Sequences asked of the view model since it was last drawn.
    pub started_sequences: RefCell<Vec<i32>>,
    /// The heads of the two lists of temporary entities, which the library moves them between.
    pub free_temporary: Cell<*mut TEMPENTITY>,
    pub active_temporary: Cell<*mut TEMPENTITY>,
    temporary_count: Cell<usize>,
}

impl Default for Entities {
    fn default() -> Self {
        Self {
            networked: cells(1 << ENTITY_BITS),
            view_model: Cell::default(),
            started_sequences: RefCell::default(),
            free_temporary: Cell::default(),
            active_temporary: Cell::default(),
            temporary_count: Cell::new(0),
        }
    }
}

impl Entities {
    pub fn get(&self, number: i32) -> Option<&Cell<cl_entity_t>> {
        self.networked.get(usize::try_from(number).ok()?)
    }

    pub fn clear(&self) {
        self.networked.iter().chain([&self.view_model]).for_each(|entity| entity.set(cl_entity_t::default()));
        self.free_temporary.take();
        self.active_temporary.take();
        self.temporary_count.take();
    }

    pub fn update(&self, level: &Level, state: &entity_state_t) {
        let Some(entity) = self.get(state.number) else { return };
        edit(entity, |entity| {
            (entity.index, entity.player) = (state.number, level.is_player(state.number).into());
            entity.model = level.model(state.modelindex).map(Model::as_ptr).unwrap_or_default();
            entity.prevstate = std::mem::replace(&mut entity.curstate, *state);
            if state.entityType == ENTITY_NORMAL {
                entity.curstate.angles = centred(state.angles.into()).into();
            }
            (entity.origin, entity.angles) = (state.origin, entity.curstate.angles);
        });
    }

    pub fn animate_view_model(&self, sequence: i32, body: i32) {
        edit(&self.view_model, |entity| (entity.curstate.sequence, entity.curstate.body) = (sequence, body));
        self.started_sequences.borrow_mut().push(sequence);
    }
}

impl ClientEngine {
    /// Where an entity of the newest snapshot is shown: between the two snapshots round a moment ago.
    pub(super) fn shown_place(&self, newest: &entity_state_t) -> (Vec3, Vec3) {
        let place = |state: &entity_state_t| (Vec3::from(state.origin), centred(state.angles.into()));
        if newest.number == self.player.get() {
            return (self.prediction.state().playerstate.origin.into(), place(newest).1);
        }
        let moment = self.time.get() - f64::from(self.interpolation_seconds());
        let frames = self.frames.borrow();
        let (mut later, mut later_time) = (newest, f64::INFINITY);
        for frame in frames.newest_first() {
            let Some(earlier) = frame.entity(newest.number) else { break };
            let ((from, from_angles), (to, to_angles)) = (place(earlier), place(later));
            if later.effects & EF_NOINTERP != 0 || from.distance(to) > TELEPORT_DISTANCE {
                break;
            }
            if frame.time <= moment {
                let share = ((moment - frame.time) / (later_time - frame.time)) as f32;
                return (from.lerp(to, share), from_angles + centred(to_angles - from_angles) * share);
            }
            (later, later_time) = (earlier, frame.time);
        }
        place(later)
    }

    /// Takes a temporary entity and makes it active. Null when there are too many.
    pub(super) fn allocate_temporary(&self, origin: Vec3, model: *mut model_t, life: f32) -> *mut TEMPENTITY {
        let entities = &self.entities;
        let mut slot = entities.free_temporary.get();
        if !slot.is_null() {
            // SAFETY: the list holds only blocks from below, which last as long as the engine.
            entities.free_temporary.set(unsafe { (*slot).next });
        } else if entities.temporary_count.get() < MAX_TEMPORARY {
            entities.temporary_count.update(|count| count + 1);
            slot = self.services.heap.allocate(size_of::<TEMPENTITY>()).cast();
        } else {
            return slot;
        }
        let temporary = TEMPENTITY {
            die: self.time.get() as f32 + life,
            bounceFactor: 1.0,
            clientIndex: -1,
            next: entities.active_temporary.replace(slot),
            entity: cl_entity_t { origin: origin.into(), model, ..Default::default() },
            ..Default::default()
        };
        // SAFETY: the block is ours, aligned and large enough.
        unsafe { slot.write(temporary) };
        slot
    }
}
