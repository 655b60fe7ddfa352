//! Hands the conditional encoders' decisions to the engine.
#![allow(unsafe_code)]

use std::cell::Cell;

use delta::Encoder;
use engine_abi::{delta_encoder_t, delta_t, entity_state_t};

use super::{World, exports};

const MOST_FIELDS: usize = 16;

/// For each encoder, the engine's index of each of its fields; negative where `delta.lst` lacks it.
#[derive(Default)]
pub(super) struct Encoders([Cell<Option<[i32; MOST_FIELDS]>>; Encoder::ALL.len()]);

impl World {
    pub(super) fn register_encoders(&self) {
        for encoder in Encoder::ALL {
            self.encoders.0[encoder as usize].set(None);
            let callback: delta_encoder_t = Some(match encoder {
                Encoder::Entity => exports::EncodeEntity,
                Encoder::Player => exports::EncodePlayer,
                Encoder::Custom => exports::EncodeCustom,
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
    /// The arguments are those that the engine passed to that encoder.
    pub(super) unsafe fn encode(
        &self,
        encoder: Encoder,
        fields: *mut delta_t,
        from: *const u8,
        to: *const u8,
    ) {
        let decision = {
            // SAFETY: an entity encoder is given two entity states.
            let (from, to) = unsafe { (&*from.cast::<entity_state_t>(), &*to.cast::<entity_state_t>()) };
            let is_receiver = encoder == Encoder::Player && to.number == self.engine.current_player() + 1;
            encoder.decide(from, to, is_receiver)
        };
        if decision.force | decision.drop == 0 {
            return;
        }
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
