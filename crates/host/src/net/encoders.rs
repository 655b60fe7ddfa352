//! The game's conditional encoders, and the calls that they make.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::c_int;

use delta::{FieldMask, Structure};
use engine_abi::{delta_encoder_t, delta_t, enginefuncs_t, entity_state_t};

use super::record::Record;
use super::tables::Tables;
use crate::callback::{Raw, Text, callbacks};
use crate::server::Engine;
use crate::stopwatch::Work;

#[derive(Default)]
pub(super) struct Encoders {
    /// By lower-case name.
    registered: RefCell<HashMap<String, delta_encoder_t>>,
    /// The fields of each table that are about to be sent. Its address is that table's `delta_t *`.
    marked: [Cell<FieldMask>; Structure::ALL.len()],
}

type Handle = Raw<*mut delta_t>;

pub(crate) fn fill(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnDeltaAddEncoder(e, name: Text, encoder: Raw<delta_encoder_t>) {
            e.net.encoders.registered.borrow_mut().insert(name.to_ascii_lowercase(), encoder);
        }
        fn pfnDeltaFindField(e, table: Handle, name: Text) -> c_int { e.find_field(table, &name).map_or(-1, |index| index as c_int) }
        fn pfnDeltaSetField(e, table: Handle, name: Text) { e.mark_named_field(table, &name, true) }
        fn pfnDeltaUnsetField(e, table: Handle, name: Text) { e.mark_named_field(table, &name, false) }
        fn pfnDeltaSetFieldByIndex(e, table: Handle, index: c_int) { e.mark_field(table, index, true) }
        fn pfnDeltaUnsetFieldByIndex(e, table: Handle, index: c_int) { e.mark_field(table, index, false) }
        fn pfnCreateInstancedBaseline(e, class: c_int, state: Raw<*mut entity_state_t>) -> c_int {
            // SAFETY: the library passes a state of its own.
            unsafe { state.as_ref() }.map_or(0, |&state| e.add_instanced_baseline(class, state) as c_int)
        }
    }
}

impl Engine {
    /// The fields to send: those that differ, as amended by the table's encoder.
    pub(super) fn fields_to_send<R: Record>(
        &self,
        tables: &Tables,
        structure: Structure,
        from: R,
        to: R,
    ) -> FieldMask {
        let marked = &self.net.encoders.marked[structure as usize];
        marked.set(tables.changed(structure, from, to));
        let encoder =
            tables.encoder(structure).and_then(|name| *self.net.encoders.registered.borrow().get(name)?);
        if let Some(encoder) = encoder {
            // SAFETY: the game registered this for the table, and both records outlive the call.
            let encode = || unsafe {
                encoder(marked.as_ptr().cast(), (&raw const from).cast(), (&raw const to).cast())
            };
            self.game.stopwatch.time(Work::Packing, encode);
        }
        marked.get()
    }

    fn table_at(&self, handle: *mut delta_t) -> Option<(Structure, &delta::Codec)> {
        let found = self.net.encoders.marked.iter().position(|marked| marked.as_ptr().cast() == handle);
        if found.is_none() {
            self.fatal("Delta", "an encoder passed a table that the engine did not give it");
        }
        let structure = Structure::ALL[found?];
        Some((structure, self.net.tables.get()?.codec(structure)))
    }

    fn find_field(&self, handle: *mut delta_t, name: &str) -> Option<usize> {
        let (structure, codec) = self.table_at(handle)?;
        let index = codec.find(name);
        if index.is_none() {
            self.warn(format!(
                "an encoder asks for {name}, which {} in delta.lst does not have",
                structure.name()
            ));
        }
        index
    }

    fn mark_named_field(&self, handle: *mut delta_t, name: &str, sent: bool) {
        if let Some(index) = self.find_field(handle, name) {
            self.mark_field(handle, index as c_int, sent);
        }
    }

    fn mark_field(&self, handle: *mut delta_t, index: c_int, sent: bool) {
        let Some((structure, codec)) = self.table_at(handle) else { return };
        if index as usize >= codec.fields().len() {
            return self.fault(
                "Delta",
                format!("{} has no field {index}, and GoldSrc writes there anyway", structure.name()),
            );
        }
        let marked = &self.net.encoders.marked[structure as usize];
        let mut mask = marked.get();
        mask.set(index as usize, sent);
        marked.set(mask);
    }
}
