//! Cvars, commands and printing.

use std::ffi::{c_char, c_int};
use std::ptr::NonNull;

use engine_abi::*;

use crate::callback::{Raw, Text, callbacks};
use crate::cvars::{self, Cvar};
use crate::server::Engine;
use crate::side::Side;
use crate::variadic;

pub(super) fn fill(table: &mut enginefuncs_t) {
    table.pfnAlertMessage = Some(variadic::mindteam_host_alertf);
    table.pfnEngineFprintf = Some(variadic::mindteam_host_fprintf);
    table.pfnClientCommand = Some(variadic::mindteam_host_stuff_textf);
    callbacks! { table, Engine;
        fn pfnServerPrint(e, text: Text) { e.print(&text) }
        fn pfnServerCommand(e, text: Text) { e.server_command(&text) }
        fn pfnServerExecute(e) { e.server_execute() }
        fn pfnAddServerCommand(e, name: Text, handler: Raw<command_handler_t>) {
            match handler {
                Some(handler) => e.add_command(&name, handler),
                None => e.fault("AddServerCommand", format!("{name} has no function")),
            }
        }
        fn pfnCmd_Argc(e) -> c_int { e.commands.args.borrow().len() as c_int }
        fn pfnCmd_Argv(e, index: c_int) -> *const c_char { e.commands.args.borrow().argv(index) }
        fn pfnCmd_Args(e) -> *const c_char { e.commands.args.borrow().tail() }

        fn pfnCVarRegister(e, cvar: Raw<*mut cvar_t>) {
            // SAFETY: a game keeps a cvar that it registers for as long as it is loaded.
            unsafe { e.register_cvar(cvar, FCVAR_EXTDLL) }
        }
        fn pfnCvar_RegisterVariable(e, cvar: Raw<*mut cvar_t>) {
            // SAFETY: as above.
            unsafe { e.register_cvar(cvar, 0) }
        }
        fn pfnCVarGetPointer(e, name: Text) -> *mut cvar_t {
            e.cvars.find(&name).map(Cvar::as_ptr).unwrap_or_default()
        }
        fn pfnCVarGetFloat(e, name: Text) -> f32 { e.cvars.value(&name) }
        fn pfnCVarGetString(e, name: Text) -> *const c_char {
            e.cvars.find(&name).map_or(c"".as_ptr(), Cvar::text_ptr)
        }
        fn pfnCVarSetFloat(e, name: Text, value: f32) { e.set_named_cvar(&name, &cvars::format_value(value)) }
        fn pfnCVarSetString(e, name: Text, text: Text) { e.set_named_cvar(&name, &text) }
        fn pfnCvar_DirectSet(e, cvar: Raw<*mut cvar_t>, text: Text) {
            match e.cvars.at(cvar) {
                Some(cvar) => e.set_cvar(cvar, &text),
                None => e.fault("Cvar_DirectSet", "the cvar is not registered"),
            }
        }
    }
}

impl Engine {
    /// # Safety
    ///
    /// `cvar` is null, or filled in and kept for as long as the library is loaded.
    unsafe fn register_cvar(&self, cvar: *mut cvar_t, flags: c_int) {
        // SAFETY: the caller's promise.
        if let Some(Err(name)) = NonNull::new(cvar).map(|cvar| unsafe { self.cvars.adopt(cvar, flags) }) {
            self.warn(format!(
                "the cvar \"{name}\" is already defined, so the game's own copy never changes"
            ));
        }
    }

    fn set_named_cvar(&self, name: &str, text: &str) {
        match self.cvars.find(name) {
            Some(cvar) => self.set_cvar(cvar, text),
            None => self.print_for_developer(&format!("Cvar_Set: variable {name} not found\n")),
        }
    }
}
