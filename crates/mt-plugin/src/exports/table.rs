//! The table of `mt-api`.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_void};

use mt_api::abi::{Callbacks, Settings, Statistics, Table, VERSION};

use crate::engine::{c_string, text};
use crate::hooks::Stage;
use crate::plugin::{self, Plugin, asks, with};
use crate::xash::Renderer;

macro_rules! table {
    ($(fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? $body:block)*) => {
        $(unsafe extern "C" fn $name($($arg: $ty),*) $(-> $ret)? {
            // SAFETY: the caller passes what `Table` asks for.
            #[allow(unused_unsafe)]
            edge::aligned(move || unsafe { $body })
        })*

        static TABLE: Table = Table { version: VERSION, size: size_of::<Table>() as u32, $($name),* };
    };
}

#[unsafe(no_mangle)]
extern "C" fn MT_GetTable() -> *const Table {
    &TABLE
}

/// Keeps a text for the caller, until the next.
fn answer(kept: &RefCell<CString>, text: &str) -> *const c_char {
    kept.replace(c_string(text));
    kept.borrow().as_ptr()
}

table! {
    fn attach(engine: *const c_void, render_api: *const c_void, callbacks: *const Callbacks) -> bool {
        if engine.is_null() {
            return false;
        }
        plugin::start();
        let is_running = asks(|mt| {
            mt.engine.table.set(engine.cast());
            mt.engine.renderer.set(Renderer::at(render_api));
            mt.client.set(Some(callbacks.as_ref().copied().unwrap_or_default()));
            mt.reach(Stage::ClientStarted);
            true
        });
        // The caller will unload the library.
        if !is_running && !plugin::is_metahooks() {
            plugin::stop();
        }
        is_running
    }

    fn detach() {
        with(|mt| {
            mt.clear_skins();
            mt.client.set(None);
        });
        if !plugin::is_metahooks() {
            plugin::stop();
        }
    }

    fn connect_studio(studio: *const c_void) {
        with(|mt| {
            mt.engine.studio.set(studio.cast());
            mt.reach(Stage::StudioConnected);
        });
    }

    fn map_loaded() {
        with(Plugin::restyle_loaded_map);
    }

    fn tick(settings: *const Settings) {
        with(|mt| mt.tick(settings.as_ref().copied().unwrap_or_default()));
    }

    fn hud_drawn() {
        with(Plugin::hud_drawn);
    }

    fn key(key: i32, is_down: bool, binding: *const c_char) -> bool {
        asks(|mt| mt.key_from_client(key, is_down, &text(binding)))
    }

    fn set_skin(entity: i32, texture: *const c_char, picture: *const c_char) -> *const c_char {
        let outcome = with(|mt| {
            let picture = (!picture.is_null()).then(|| text(picture));
            let error = mt.set_skin(entity, &text(texture), picture.as_deref()).err();
            error.map_or(std::ptr::null(), |error| answer(&mt.features.answer, &error))
        });
        outcome.unwrap_or(c"MT is not running".as_ptr())
    }

    fn dress(entity: i32, header: *mut c_void) {
        with(|mt| mt.dress(entity, header.cast()));
    }

    fn undress() {
        with(Plugin::undress);
    }

    fn statistics(statistics: *mut Statistics) {
        statistics.write(with(Plugin::statistics).unwrap_or_default());
    }

    fn report() -> *const c_char {
        with(|mt| answer(&mt.features.answer, &mt.report())).unwrap_or_default()
    }
}
