//! `CreateInterface`, by which Valve's engine loads its menu and its console.

mod classes;
mod console;
mod engine;
mod game_ui;
mod keys;
mod panel;

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::rc::Rc;
use std::time::Instant;

use classes::{Console, Factory, GameUi, Object};
use engine::Services;
use engine_abi::cl_enginefunc_t;
use glam::Vec2;
use libloading::Library;
use panel::Sheet;
use vgui_api::Key;

use super::{Edge, Text, guarded, instance, other_library, set_instance, start_menu};
use crate::{Engine, Link, Menu, Signal, game};

/// Valve's library: renamed, if this one has been put in its place.
const VALVES: [&str; 2] = ["valve/cl_dlls/gameui_valve", "valve/cl_dlls/gameui"];
const LINE_HEIGHT: c_int = 24;

struct Valve {
    game_ui: GameUi,
    console: Option<Console>,
    _library: Library,
}

impl Valve {
    fn load(stem: &str) -> Option<Self> {
        let library = other_library(&format!("{stem}{}", std::env::consts::DLL_SUFFIX))?;
        // SAFETY: that is the export's signature, and the library is kept beside its objects.
        let factory = [*unsafe { library.get::<Factory>(b"CreateInterface") }.ok()?];
        Some(Self { game_ui: GameUi::find(&factory)?, console: Console::find(&factory), _library: library })
    }
}

struct Started {
    /// Or why there is none, when Valve's is missing too.
    menu: Result<Menu, String>,
    engine: Rc<Services>,
    sheet: Sheet,
    at: Instant,
}

#[derive(Default)]
struct GoldSrc {
    /// Empty for good if Valve's menu has taken over.
    started: OnceCell<Started>,
    factories: RefCell<Vec<Factory>>,
    printed_early: RefCell<String>,
    /// How many the present load has.
    steps: Cell<c_int>,
    valve: Option<Valve>,
}

impl Edge for GoldSrc {
    fn print(&self, line: &str) {
        self.engine().map_or_else(|| eprintln!("{line}"), |engine| engine.print(line));
    }
}

impl GoldSrc {
    fn engine(&self) -> Option<&Services> {
        self.started.get().map(|started| &*started.engine)
    }

    fn menu(&self) -> Option<&Menu> {
        self.started.get()?.menu.as_ref().ok()
    }

    fn valves_console(&self) -> Option<Console> {
        self.valve.as_ref()?.console
    }

    fn send(&self, signal: Signal) {
        self.menu().inspect(|menu| menu.send(signal));
    }

    /// # Safety
    ///
    /// As for [`Services::new`].
    unsafe fn start(&self, table: *const cl_enginefunc_t) -> Option<()> {
        let factories = self.factories.take();
        // SAFETY: the caller's promise.
        let engine = Rc::new(unsafe { Services::new(table, &factories) }?);
        let (sheet, parent) = Sheet::find(&factories)?;
        let menu = start_menu(engine.clone())
            .inspect_err(|cause| engine.print(&format!("warning: no main menu: {cause}")));
        if menu.is_ok() || self.valve.is_none() {
            self.started.set(Started { menu, engine, sheet, at: Instant::now() }).ok()?;
            self.started.get()?.sheet.create(parent);
            self.send(Signal::Print(self.printed_early.take()));
        }
        Some(())
    }

    fn stop(&self) {
        if let Some(Started { engine, sheet, .. }) = self.started.get() {
            engine.end_search();
            sheet.free();
        }
    }

    fn think(&self) {
        let Some(Started { sheet, at, .. }) = self.started.get() else { return };
        let size = Vec2::from(sheet.size().map(|side| side as f32));
        self.send(Signal::Frame(size, at.elapsed().as_secs_f64()));
        self.show_sheet();
    }

    /// Valve's console is a window like the sheet, which a click would bring in front of it.
    fn show_sheet(&self) {
        let Some(Started { engine, sheet, .. }) = self.started.get() else { return };
        sheet.show(engine.is_active.get() && !self.valves_console().is_some_and(Console::is_visible));
    }

    fn draw(&self) {
        match self.started.get() {
            Some(Started { menu: Err(cause), engine, .. }) => {
                let lines =
                    [&format!("There is no main menu: {cause}."), "Press Enter to play, or Q to quit."];
                lines
                    .into_iter()
                    .zip(1..)
                    .for_each(|(line, row)| engine.draw_line(LINE_HEIGHT, row * LINE_HEIGHT, line));
            }
            _ => self.send(Signal::Draw),
        }
    }

    fn press_without_menu(&self, key: Key) {
        let Some(engine) = self.engine() else { return };
        if key == Key::of('q') {
            engine.run("quit");
        } else if key == Key::ENTER && engine.link() == Link::Playing {
            engine.give_input(false);
        } else if let Some(map) = game::described(engine, "startmap")
            .filter(|it| key == Key::ENTER && formats::room::is_map_name(it))
        {
            ["sv_lan 1", "maxplayers 16", &format!("map {map}")].into_iter().for_each(|it| engine.run(it));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn CreateInterface(name: Text, status: Option<&mut c_int>) -> Option<&'static Object> {
    guarded("CreateInterface", || {
        let name = name.read();
        let offered = [(GameUi::VERSION, &game_ui::GAME_UI), (Console::VERSION, &console::CONSOLE)];
        let found = offered.into_iter().find(|(version, _)| version.to_bytes() == name.as_bytes());
        if found.is_some() && instance().is_none() {
            let valve = VALVES.into_iter().find_map(Valve::load);
            set_instance(Some(Rc::new(GoldSrc { valve, ..GoldSrc::default() })));
        }
        status.into_iter().for_each(|status| *status = found.is_none().into());
        found.map(|(_, object)| object)
    })
}
