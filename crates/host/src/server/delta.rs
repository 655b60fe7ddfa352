//! What the game registers for the encoding of snapshots, and the calls that its encoders make.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_int;

use engine_abi::{delta_encoder_t, delta_t, enginefuncs_t, entity_state_t};

use super::Engine;
use crate::callback::{Raw, Text, callbacks};

#[derive(Default)]
pub(crate) struct Delta {
    /// Conditional encoders, by the name that `delta.lst` calls them.
    pub encoders: RefCell<BTreeMap<String, delta_encoder_t>>,
}

type Fields = Raw<*mut delta_t>;

pub(super) fn fill(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnDeltaAddEncoder(e, name: Text, encoder: Raw<delta_encoder_t>) {
            e.delta.encoders.borrow_mut().insert(name.into_owned(), encoder);
        }
        fn pfnDeltaSetField(e, _fields: Fields, _name: Text) { e.unsupported("DeltaSetField") }
        fn pfnDeltaUnsetField(e, _fields: Fields, _name: Text) { e.unsupported("DeltaUnsetField") }
        fn pfnDeltaSetFieldByIndex(e, _fields: Fields, _index: c_int) { e.unsupported("DeltaSetFieldByIndex") }
        fn pfnDeltaUnsetFieldByIndex(e, _fields: Fields, _index: c_int) { e.unsupported("DeltaUnsetFieldByIndex") }
        fn pfnDeltaFindField(e, _fields: Fields, _name: Text) -> c_int {
            e.unsupported("DeltaFindField");
            -1
        }
        fn pfnCreateInstancedBaseline(e, _class: c_int, _state: Raw<*mut entity_state_t>) -> c_int {
            e.unsupported("CreateInstancedBaseline");
            0
        }
    }
}
