//! Starting `vgui_dll`, and keeping it told of the screen and the player's settings.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use glam::Vec2;
use vgui_api::abi::Table;
use vgui_api::{Host, Output};

use super::{Form, Interface, Registration, Ui};
use crate::client::{Client, Screen, with_current};

const RENDER_API_VERSION: i32 = 37;

crate::cvars! {
    /// The language of the HUD and the menus, by Steam's name for it: `english` or `schinese`.
    client static LANGUAGE: Language = ("cl_language", "english");
    /// Whether to draw the HUD with OpenGL directly on Xash3D too, as is always done on GoldSrc.
    client static FORCE_OPENGL: bool = ("vgui_opengl", "0");
}

type Language = crate::text::ShortText<32>;

/// Where the toolkit comes from.
#[derive(Clone, Copy, Default)]
pub(crate) enum Supply {
    #[default]
    Library,
    Linked(&'static Table),
    /// It could not be started, and the player has been told.
    Lacking,
}

#[derive(Default)]
pub(crate) struct Toolkit {
    pub supply: Cell<Supply>,
    ui: RefCell<Option<Rc<Ui>>>,
    /// Xash3D's `render_api_t`.
    pub render_api: Cell<*const c_void>,
    /// Whether a test wants this frame drawn.
    is_probed: Cell<bool>,
    language: Cell<Option<Language>>,
    output: Cell<Option<Output>>,
}

impl Toolkit {
    /// Answers `HUD_GetRenderInterface`.
    ///
    /// # Safety
    ///
    /// `api` is the engine's table of that version, and `callbacks` its table for ours, which begins with one.
    pub unsafe fn connect_renderer(&self, version: i32, api: *const c_void, callbacks: *mut i32) -> bool {
        let is_known = version == RENDER_API_VERSION && !callbacks.is_null();
        if is_known {
            self.render_api.set(api);
            // SAFETY: the caller's promise.
            unsafe { callbacks.write(version) };
        }
        is_known
    }

    pub fn is_watched(&self) -> bool {
        !matches!(self.supply.get(), Supply::Linked(_)) || self.is_probed.get()
    }

    pub fn video_restarted(&self) {
        self.running().inspect(|ui| ui.video_restarted());
    }

    pub fn stop(&self) {
        drop((self.ui.take(), self.language.take(), self.output.take()));
    }

    fn running(&self) -> Option<Rc<Ui>> {
        self.ui.borrow().clone()
    }
}

/// The files and console of whichever client is running.
struct RunningClient;

impl Host for RunningClient {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        with_current(|client| client.read_watched(path))?
    }

    fn warn(&self, message: &str) {
        log::warn!("{message}");
    }

    fn fault(&self, message: &str) {
        log::error!("{message}");
    }
}

impl Client {
    /// Whether elements, panels and `ClientGame::paint` are shown. If not, the player has been told why, and
    /// `ClientGame::draw` should show enough to play by.
    pub fn has_ui(&self) -> bool {
        matches!(self.interface.toolkit.supply.get(), Supply::Linked(_)) || self.ui().is_some()
    }

    /// The toolkit, for translating, measuring and making images outside a frame. It starts when first needed.
    pub fn ui(&self) -> Option<Rc<Ui>> {
        let toolkit = &self.interface.toolkit;
        toolkit.running().or_else(|| {
            let started = match toolkit.supply.get() {
                Supply::Lacking => return None,
                Supply::Linked(table) => Ui::linked(table, RunningClient),
                Supply::Library => Ui::load(&Ui::library_path(), RunningClient),
            };
            match started {
                Ok(ui) => toolkit.ui.replace(Some(Rc::new(furnished(ui)))),
                Err(error) => return self.go_without(&format!("{error}. Install the game again")),
            };
            self.update_toolkit();
            toolkit.running()
        })
    }

    pub(super) fn update_toolkit(&self) {
        let toolkit = &self.interface.toolkit;
        let Some(ui) = toolkit.running() else { return };
        let (language, output, screen) = (LANGUAGE.get(self), self.wanted_output(), Screen::of(self));
        if toolkit.language.replace(Some(language)) != Some(language) {
            ui.set_language(&language.0);
        }
        match toolkit.output.replace(Some(output)) {
            last if last == Some(output) || ui.set_output(output) => {}
            Some(_) => log::warn!("vgui_dll cannot draw that way here, and keeps to the way that it had"),
            None => _ = self.go_without("cannot draw with this renderer. Choose OpenGL"),
        }
        ui.set_screen(Vec2::new(screen.width() as f32, screen.height() as f32), self.real_time().into());
    }

    fn wanted_output(&self) -> Output {
        let toolkit = &self.interface.toolkit;
        if matches!(toolkit.supply.get(), Supply::Linked(_)) {
            Output::IMAGE
        } else if toolkit.render_api.get().is_null() {
            Output::OPENGL
        } else if FORCE_OPENGL.get(self) {
            Output::XASH_OPENGL
        } else {
            // SAFETY: the engine that gave the render table has given its main one, and keeps them all.
            unsafe { Output::xash(toolkit.render_api.get(), (*self.engine.table()).pTriAPI.cast()) }
        }
    }

    fn go_without(&self, cause: &str) -> Option<Rc<Ui>> {
        log::warn!("{} {cause}; until then the HUD is plain, with no panels", Ui::library_path().display());
        self.interface.toolkit.supply.set(Supply::Lacking);
        self.interface.toolkit.stop();
        None
    }
}

fn furnished(ui: Ui) -> Ui {
    for registration in Registration::all() {
        match *registration {
            Registration::Scheme(source) => ui.add_scheme(source),
            Registration::Translation { stem, language, built_in } => {
                ui.add_translation(stem, language, built_in)
            }
            Registration::Part { .. } => {}
        }
    }
    ui
}

/// A test's view of an [embedded](crate::embed::client_with_ui) client's screen.
#[derive(Clone)]
pub struct Probe(pub(crate) Rc<Interface>);

impl Probe {
    /// Has the client draw its HUD during `redraw`, which must call its `HUD_Redraw`. Otherwise it draws none.
    /// Returns the toolkit, which holds that frame.
    pub fn look(&self, redraw: impl FnOnce()) -> Option<Rc<Ui>> {
        self.0.toolkit.is_probed.set(true);
        redraw();
        self.0.toolkit.is_probed.set(false);
        self.0.toolkit.running()
    }

    /// The open panels from the top down, each with its type's name.
    pub fn panels(&self) -> Vec<(&'static str, Rc<Form>)> {
        self.0.stack(true).map(|(slot, form)| (slot.name, form)).collect()
    }

    /// Where the arrow is, while it is out.
    pub fn cursor(&self) -> Option<Vec2> {
        self.0.cursor.get()
    }
}
