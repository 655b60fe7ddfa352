//! MT as a plugin of MetaHook, which loads it before the engine starts. MT installs its own hooks there too.

use std::ffi::{CStr, c_char, c_void};

use detour::Module;
use engine_abi::{cl_enginefunc_t, engine_studio_api_t};

use crate::engine::call;
use crate::hooks::Stage;
use crate::hooks::resolve::Factory;
use crate::plugin::{self, with};

/// The start of `metahook_api_t`.
#[repr(C)]
struct Api {
    _hooks_and_modules: [usize; 8],
    engine_base: unsafe extern "C" fn() -> usize,
    engine_size: unsafe extern "C" fn() -> u32,
    _memory_and_video: [usize; 7],
    engine_factory: unsafe extern "C" fn() -> Option<Factory>,
}

/// `mh_enginesave_t`. Its tables are filled by the time that the client is loaded.
#[repr(C)]
struct Saved {
    _client: *const c_void,
    engine: *const cl_enginefunc_t,
}

#[derive(Clone, Copy)]
pub struct MetaHook {
    api: &'static Api,
    saved: *const Saved,
}

impl MetaHook {
    /// # Safety
    ///
    /// The engine is loaded for as long as the answer lives.
    pub unsafe fn engine(self) -> Module {
        // SAFETY: these take nothing; and the caller's promise.
        unsafe {
            let base = (self.api.engine_base)();
            // An old engine is an encrypted file, which the launcher has unpacked by itself.
            Module::containing(base).filter(|module| module.base() == base).unwrap_or_else(|| {
                let file = std::env::current_exe().unwrap_or_default().with_file_name("hw.dll");
                Module::spanning(base..base + (self.api.engine_size)() as usize, file)
            })
        }
    }

    pub fn factory(self) -> Option<Factory> {
        // SAFETY: it takes nothing.
        unsafe { (self.api.engine_factory)() }
    }
}

fn begin(metahook: Option<MetaHook>) {
    plugin::stop();
    plugin::start();
    with(|mt| mt.hooks.metahook.set(metahook));
}

macro_rules! methods {
    ($abi:literal $(fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? $body:block)*) => {$(
        unsafe extern $abi fn $name(_this: *const Object, $($arg: $ty),*) $(-> $ret)? {
            // SAFETY: MetaHook passes what its interface says, and keeps its tables.
            #[allow(unused_unsafe)]
            edge::aligned(move || unsafe { $body })
        }
    )*};
}

with_method_abi! { methods! {
    // The objects are static. MSVC's destructor takes a word of flags.
    fn destroy(_flags: u32) {}

    fn init(api: *const Api, _interfaces: *const c_void, saved: *const Saved) {
        begin(api.as_ref().map(|api| MetaHook { api, saved }));
    }

    fn shut_down() {
        plugin::stop();
    }

    fn load_engine() {
        with(|mt| mt.reach(Stage::EngineLoaded));
    }

    // The engine's table is of no use until the engine has started.
    fn load_engine_with_table(_table: *const cl_enginefunc_t) {
        with(|mt| mt.reach(Stage::EngineLoaded));
    }

    fn load_client(table: *mut c_void) {
        with(|mt| {
            let saved = mt.hooks.metahook.get().and_then(|metahook| metahook.saved.as_ref());
            mt.engine.table.set(saved.map(|saved| saved.engine).unwrap_or_default());
            mt.hooks.client_table.set(table as usize);
            mt.reach(Stage::ClientLoaded);
            // A client that does not know of MT gets the command and the hooks all the same.
            call!(mt.engine.table.get(), pfnAddCommand(c"mt_hooks".as_ptr(), Some(print_report)));
            mt.reach(Stage::ClientStarted);
        });
    }

    // After a change of video mode the launcher runs the engine again.
    fn exit_game(_result: i32) {
        begin(with(|mt| mt.hooks.metahook.get()).flatten());
    }

    fn version() -> *const c_char {
        concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
    }
} }

extern "C" fn print_report() {
    edge::aligned(|| with(|mt| mt.report().lines().for_each(|line| mt.engine.print(line))));
}

handlers! {
    function STUDIO_INTERFACE(version: i32, renderer: *mut c_void, studio: *const engine_studio_api_t) -> i32 = |original| {
        with(|mt| {
            mt.engine.studio.set(studio);
            mt.reach(Stage::StudioConnected);
        });
        original(version, renderer, studio)
    };
}

/// GCC gives a destructor two slots.
#[repr(C)]
struct Vtable([*const (); if cfg!(windows) { 1 } else { 2 }], [*const (); 6]);

#[repr(C)]
struct Object(&'static Vtable);

// SAFETY: the pointers are functions'.
unsafe impl Sync for Vtable {}

/// Version 002 has no last slot, and never looks there.
const fn vtable(load_engine: *const ()) -> Vtable {
    Vtable(
        [destroy as _; _],
        [init as _, shut_down as _, load_engine, load_client as _, exit_game as _, version as _],
    )
}

static VERSIONS: [(&CStr, Object); 2] = [
    (c"METAHOOK_PLUGIN_API_VERSION002", Object(&vtable(load_engine as _))),
    (c"METAHOOK_PLUGIN_API_VERSION004", Object(&vtable(load_engine_with_table as _))),
];

#[unsafe(no_mangle)]
unsafe extern "C" fn CreateInterface(name: *const c_char, status: *mut i32) -> *const Object {
    // SAFETY: the name is a C string or null, and the status writable or null.
    edge::aligned(move || unsafe {
        let found = VERSIONS.iter().find(|(known, _)| !name.is_null() && *known == CStr::from_ptr(name));
        if let Some(status) = status.as_mut() {
            *status = found.is_none().into();
        }
        found.map_or(std::ptr::null(), |(_, object)| object)
    })
}
