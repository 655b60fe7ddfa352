//! The two ends of `variadic.c`.

use std::ffi::{c_char, c_int, c_void};

use engine_abi::{con_nprint_t, edict_t};

use crate::server::Engine;
use crate::{cstr, side};

unsafe extern "C" {
    pub(crate) fn mindteam_host_printf(format: *const c_char, ...);
    pub(crate) fn mindteam_host_dprintf(format: *const c_char, ...);
    pub(crate) fn mindteam_host_nprintf(row: c_int, format: *const c_char, ...);
    pub(crate) fn mindteam_host_nxprintf(style: *mut con_nprint_t, format: *const c_char, ...);
    pub(crate) fn mindteam_host_fprintf(file: *mut c_void, format: *const c_char, ...);
    pub(crate) fn mindteam_host_alertf(level: c_int, format: *const c_char, ...);
    pub(crate) fn mindteam_host_stuff_textf(player: *mut edict_t, format: *const c_char, ...);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mindteam_host_print(developer_only: c_int, text: *const c_char) {
    // SAFETY: the shim passes its terminated buffer.
    let text = unsafe { cstr::text(text) };
    side::with_any(
        |side| if developer_only != 0 { side.print_for_developer(&text) } else { side.print(&text) },
    );
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mindteam_host_alert(level: c_int, text: *const c_char) {
    // SAFETY: the shim passes its terminated buffer.
    let text = unsafe { cstr::text(text) };
    side::with(|engine: &Engine| engine.alert(level, &text));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn mindteam_host_stuff_text(player: *mut edict_t, text: *const c_char) {
    // SAFETY: the shim passes its terminated buffer.
    let text = unsafe { cstr::text(text) };
    side::with(|engine: &Engine| engine.stuff_text(player, &text));
}
