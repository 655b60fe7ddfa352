//! The MT plugin, if it is installed. Nothing else in the client depends on it.
#![allow(unsafe_code)]

mod overlay;

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};
use std::rc::Rc;

use mt_api::{Callbacks, LoadError, Mt, Settings};

use super::state::Flavour;
use super::ui::Key;
use super::{Client, enter};
use crate::ffi::entry_points;
use crate::{Args, CommandResult, text};

const REPORT_COMMAND: &str = "mt_hooks";

crate::cvars! {
    /// Whether to show the frame rate, the ping and the loss. It needs MT.
    client static OVERLAY: bool = ("mt_overlay", "0");
    /// Whether the window has no border. On Xash3D it then fills the screen. It needs MT.
    client static BORDERLESS: bool = ("mt_borderless", "0");
}

crate::commands! {
    /// Lists MT's hooks: how each was found or why not, and its calls.
    client "mt_hooks" => |client, _| {
        let report = client.running_mt().and_then(|mt| mt.report().ok_or("MT has stopped, after a panic".into()));
        report.unwrap_or_else(|cause| cause).lines().for_each(|line| client.print(line));
        Ok(())
    };
    /// Shows a picture in place of a texture (`*` for all) on an entity's models, or with none undoes that. It needs MT.
    client "mt_skin ENTITY TEXTURE [PICTURE]" => |client, args| {
        client.set_skin(args.get(0)?, &args.get::<String>(1)?, args.optional::<String>(2)?.as_deref())
    };
}

#[derive(Default)]
pub(crate) struct Plugin {
    /// A client that is linked into a program has no mod folder to load it from.
    pub is_unwanted: Cell<bool>,
    running: RefCell<Option<Rc<Mt>>>,
    absence: RefCell<String>,
}

entry_points! { enter:
    fn HasKeys() -> bool = |client| client.flavour.get() == Flavour::Xash || client.mouse.is_captured();
    fn OfferKey(key: i32, is_down: bool) -> bool = |client| client.key_to_parts(Key(key), is_down);
    fn OfferCommand(name: *const c_char) -> bool = |client| client.run_declared(&Args::new([text::owned(name)]));
    fn DrawLate() = |client| client.draw_overlay();
    fn NewMap() = |client| client.mt().map_or((), |mt| mt.map_loaded());
}

/// Whether the engine has a command of this name already: its own, or one that MT added under MetaHook.
pub(super) fn is_registered_elsewhere(name: &str) -> bool {
    mt_api::ENGINE_COMMANDS.contains(&name) || name == REPORT_COMMAND && Mt::running().is_some()
}

/// Has Xash3D tell of each new map.
///
/// # Safety
///
/// `callbacks` is its `render_interface_t` of version 37.
pub(super) unsafe fn ask_for_maps(callbacks: *mut i32) {
    const NEW_MAP_SLOT: usize = 10;
    // SAFETY: the caller's promise. The version takes the room of one slot.
    unsafe { callbacks.cast::<unsafe extern "C" fn()>().add(NEW_MAP_SLOT).write(NewMap) };
}

impl Client {
    /// Shows a picture of the mod folder in place of one texture of an entity's models, or of all for `*`, until
    /// the map changes. No picture undoes that. A player's number covers their weapon and view model too.
    ///
    /// It needs MT, and the error says so.
    pub fn set_skin(&self, entity: u16, texture: &str, picture: Option<&str>) -> CommandResult {
        self.running_mt()?.set_skin(entity.into(), texture, picture)
    }

    pub(crate) fn mt(&self) -> Option<Rc<Mt>> {
        self.plugin.running.borrow().clone()
    }

    fn running_mt(&self) -> Result<Rc<Mt>, String> {
        self.mt().ok_or_else(|| format!("{} {}", Mt::path().display(), self.plugin.absence.borrow()))
    }

    pub(super) fn start_mt(&self) {
        let callbacks = Callbacks {
            has_keys: Some(HasKeys),
            key: Some(OfferKey),
            command: Some(OfferCommand),
            draw_late: Some(DrawLate),
        };
        let (engine, render_api) = (self.engine.table().cast(), self.interface.toolkit.render_api.get());
        if self.plugin.is_unwanted.get() || edge::has_option("-nomt") {
            return drop(self.plugin.absence.replace("is not loaded in a scene, or under -nomt".into()));
        }
        // SAFETY: the tables are the engine's, and `stop_mt` comes before the library is unloaded.
        match unsafe { Mt::attach(engine, render_api, callbacks) } {
            Ok(mt) => drop(self.plugin.running.replace(Some(Rc::new(mt)))),
            Err(error) => {
                self.plugin.absence.replace(error.to_string());
                if !matches!(error, LoadError::Missing) {
                    log::warn!("{} {error}; the game goes on without it", Mt::path().display());
                }
            }
        }
        self.connect_mt_to_studio();
    }

    /// Engines differ in whether the studio table comes before `HUD_Init` or after.
    pub(super) fn connect_mt_to_studio(&self) {
        let studio = self.renderer.api();
        if let Some(mt) = self.mt().filter(|_| !studio.is_null()) {
            // SAFETY: it is the engine's table.
            unsafe { mt.connect_studio(studio.cast()) };
        }
    }

    pub(super) fn stop_mt(&self) {
        drop(self.plugin.running.take());
    }

    pub(super) fn tick_mt(&self) {
        self.mt().inspect(|mt| {
            mt.tick(Settings { shows_overlay: OVERLAY.get(self), is_borderless: BORDERLESS.get(self) })
        });
    }

    pub(super) fn key_to_mt(&self, key: Key, is_down: bool, binding: Option<&CStr>) -> bool {
        self.mt().is_some_and(|mt| mt.key(key.0, is_down, binding))
    }
}
