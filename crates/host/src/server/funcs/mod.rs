//! The `enginefuncs_t` that the game is given.

mod clients;
mod console;
mod entities;
mod network;
mod utilities;
mod world;

use std::marker::PhantomData;

use engine_abi::{edict_t, enginefuncs_t};

use super::{Edict, Engine, Slot};
use crate::callback::Arg;

pub(super) fn table() -> enginefuncs_t {
    let mut table = enginefuncs_t::default();
    for fill in [
        clients::fill,
        console::fill,
        entities::fill,
        network::fill,
        utilities::fill,
        world::fill,
        crate::net::fill,
    ] {
        fill(&mut table);
    }
    table
}

/// `*mut edict_t` or `*const edict_t`.
pub(super) trait EdictPointer: Copy {
    fn get(self) -> *const edict_t;
}

impl EdictPointer for *mut edict_t {
    fn get(self) -> *const edict_t {
        self
    }
}

impl EdictPointer for *const edict_t {
    fn get(self) -> *const edict_t {
        self
    }
}

/// An edict, or null. Anything else stops the server, as it would crash a real one.
pub(super) struct MaybeEnt<P = *mut edict_t>(PhantomData<P>);
/// An edict. Anything else stops the server.
pub(super) struct Ent<P = *mut edict_t>(PhantomData<P>);
/// An edict, as its player slot if it has one.
pub(super) struct Player<P = *const edict_t>(PhantomData<P>);
type ConstEnt = Ent<*const edict_t>;

impl<P: EdictPointer> Arg<Engine> for Ent<P> {
    type Raw = P;
    type Value<'a> = &'a Edict;

    unsafe fn read<'a>(engine: &'a Engine, call: &'static str, raw: P) -> Option<&'a Edict> {
        let ent = engine.edicts.at(raw.get());
        if ent.is_none() {
            let what = if raw.get().is_null() { "null" } else { "a stray pointer" };
            engine.fatal(call.trim_start_matches("pfn"), format!("it was given {what} for an edict"));
        }
        ent
    }
}

impl<P: EdictPointer> Arg<Engine> for MaybeEnt<P> {
    type Raw = P;
    type Value<'a> = Option<&'a Edict>;

    unsafe fn read<'a>(engine: &'a Engine, call: &'static str, raw: P) -> Option<Option<&'a Edict>> {
        // SAFETY: any address will do, as it is checked.
        if raw.get().is_null() { Some(None) } else { unsafe { Ent::read(engine, call, raw) }.map(Some) }
    }
}

impl<P: EdictPointer> Arg<Engine> for Player<P> {
    type Raw = P;
    type Value<'a> = Option<&'a Slot>;

    unsafe fn read<'a>(engine: &'a Engine, call: &'static str, raw: P) -> Option<Option<&'a Slot>> {
        // SAFETY: any address will do, as it is checked.
        unsafe { MaybeEnt::read(engine, call, raw) }.map(|ent| engine.slot_of(ent?))
    }
}

fn pointer(ent: Option<&Edict>) -> *mut edict_t {
    ent.map(Edict::as_ptr).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_function_is_there() {
        let table = format!("{:#?}", super::table());
        assert_eq!(table.lines().filter(|line| line.ends_with("None,")).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(table.matches("Some(").count(), size_of_val(&super::table()) / size_of::<usize>());
    }
}
