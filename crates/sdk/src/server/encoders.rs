//! Hands the conditional encoders' decisions to the engine.
#![allow(unsafe_code)]

use std::cell::Cell;

use delta::{Decision, Encoder};
use engine_abi::{delta_encoder_t, delta_t, entity_state_t};

use super::{World, enter};
use crate::boundary::aligned;

const MOST_FIELDS: usize = 16;

/// For each encoder, the engine's index of each of its fields; negative where `delta.lst` lacks it.
#[derive(Default)]
pub(super) struct Encoders([Cell<Option<[i32; MOST_FIELDS]>>; Encoder::ALL.len()]);

/// It runs for every entity in every packet and seldom has anything to say, so it looks for the server only then.
///
/// # Safety
///
/// The arguments are those that an engine passes to an entity's encoder.
unsafe extern "C" fn encode<const ENCODER: usize>(fields: *mut delta_t, from: *const u8, to: *const u8) {
    aligned(move || {
        let encoder = Encoder::ALL[ENCODER];
        // SAFETY: the caller's promise.
        let (from, to) = unsafe { (&*from.cast::<entity_state_t>(), &*to.cast::<entity_state_t>()) };
        let receiver = || enter("an encoder", |world| world.engine.current_player() + 1);
        let decision = encoder.decide(from, to, encoder == Encoder::Player && to.number == receiver());
        if decision != Decision::default() {
            // SAFETY: the caller's promise.
            enter("an encoder", |world| unsafe { world.apply(encoder, fields, decision) });
        }
    });
}

impl World {
    pub(super) fn register_encoders(&self) {
        for encoder in Encoder::ALL {
            self.encoders.0[encoder as usize].set(None);
            let callback: delta_encoder_t = Some(match encoder {
                Encoder::Entity => encode::<{ Encoder::Entity as usize }>,
                Encoder::Player => encode::<{ Encoder::Player as usize }>,
                Encoder::Custom => encode::<{ Encoder::Custom as usize }>,
            });
            // SAFETY: the name and the function are static.
            unsafe {
                self.engine.with_table(|table| {
                    (*table).pfnDeltaAddEncoder.map(|add| add(encoder.name().as_ptr(), callback))
                });
            }
        }
    }

    /// # Safety
    ///
    /// `fields` is what the engine passed to that encoder.
    unsafe fn apply(&self, encoder: Encoder, fields: *mut delta_t, decision: Decision) {
        let known = &self.encoders.0[encoder as usize];
        // SAFETY: `fields` is the engine's own, and the indices are the ones that it gave for it.
        unsafe {
            self.engine.with_table(|table| {
                let find = (*table).pfnDeltaFindField?;
                let look_up =
                    |at: usize| encoder.fields().get(at).map_or(-1, |name| find(fields, name.as_ptr()));
                let indices = known.get().unwrap_or_else(|| std::array::from_fn(look_up));
                known.set(Some(indices));
                for (bit, index) in indices.into_iter().enumerate().filter(|(_, index)| *index >= 0) {
                    if decision.force & 1 << bit != 0 {
                        (*table).pfnDeltaSetFieldByIndex?(fields, index);
                    } else if decision.drop & 1 << bit != 0 {
                        (*table).pfnDeltaUnsetFieldByIndex?(fields, index);
                    }
                }
                Some(())
            });
        }
    }
}
