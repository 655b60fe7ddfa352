//! `GetMenuAPI` and `GetExtAPI`, by which Xash3D loads a menu.

mod engine;
mod tables;

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::rc::Rc;

use engine::Xash;
use glam::Vec2;
use libloading::Library;
use tables::{Address, Callbacks, GetExtApi, GetMenuApi, Globals, LaterCallbacks, Services};
use vgui_api::Key;

use super::{Edge, NO_OPENGL, Text, guarded, other_library, set_instance, start_menu, with};
use crate::{Engine, Family, Link, Menu, Server, Signal};

const EXTENSION_VERSION: c_int = 1;
/// The engine's own menu, in the folder that it runs in.
const STOCK_MENU: &str = if cfg!(windows) { "menu.dll" } else { "libmenu.so" };
/// With this on, the game is drawn behind a menu.
const SHOWS_GAME: &str = "ui_renderworld";

struct Running {
    engine: Rc<Xash>,
    menu: Menu,
    cursor: Cell<[c_int; 2]>,
    /// A character comes one byte of UTF-8 at a time.
    typed: RefCell<Vec<u8>>,
}

impl Edge for Running {
    fn print(&self, line: &str) {
        self.engine.print(line);
    }
}

/// The engine's own menu has been given this one's place.
struct Replaced {
    library: Library,
    stop: extern "C" fn(),
}

impl Edge for Replaced {
    fn print(&self, line: &str) {
        eprintln!("{line}");
    }
}

macro_rules! callbacks {
    ($(fn $name:ident($($argument:tt: $ty:ty),*) $(-> $ret:ty)? = |$edge:pat_param| $body:expr;)*) => {$(
        extern "C" fn $name($($argument: $ty),*) $(-> $ret)? {
            guarded(stringify!($name), move || with(move |$edge: &Running| $body))
        }
    )*};
}

callbacks! {
    fn video_started() -> c_int = |edge| {
        edge.menu.send(Signal::VideoRestarted);
        1
    };
    // With a menu, the engine otherwise opens its console only under -console or -dev.
    fn start() = |edge| edge.engine.run("ui_allowconsole");
    fn draw(_: f32) = |edge| edge.draw();
    fn key(key: c_int, is_down: c_int) = |edge| {
        edge.menu.send(if is_down != 0 { Signal::Press(Key(key)) } else { Signal::Release(Key(key)) })
    };
    fn point(x: c_int, y: c_int) = |edge| {
        edge.cursor.set([x, y]);
        edge.menu.send(Signal::Point(Vec2::new(x as f32, y as f32)))
    };
    fn set_open(is_open: c_int) = |edge| {
        edge.engine.is_expecting_game.set(is_open == 0 || edge.engine.is_expecting_game.get() && edge.menu.is_open());
        edge.menu.send(if is_open != 0 { Signal::Open } else { Signal::Close })
    };
    fn add_server(address: Address, info: Text) = |edge| {
        let server = address.ipv4().map(|it| Server::from_info(it.to_string(), Family::Xash, &info.read()));
        server.into_iter().for_each(|server| edge.menu.send(Signal::Server(server)))
    };
    fn cursor(x: Option<&mut c_int>, y: Option<&mut c_int>) = |edge| {
        [x, y].into_iter().zip(edge.cursor.get()).for_each(|(to, value)| to.into_iter().for_each(|to| *to = value))
    };
    // The cursor is the system's own, which the engine shows.
    fn show_cursor(_: c_int) = |_| ();
    fn character(byte: c_int) = |edge| edge.type_byte(byte as u8);
    fn has_cursor() -> c_int = |_| 1;
    fn is_visible() -> c_int = |edge| {
        // The engine gives the reason for a kick only to a menu that says it is visible. While the game is
        // drawn behind menus anyway, saying so changes nothing else.
        let listens = edge.engine.link() == Link::Playing && edge.engine.cvar(SHOWS_GAME) == "1";
        (edge.menu.is_open() || listens).into()
    };
    fn shows_credits() -> c_int = |_| 0;
    fn show_credits() = |edge| edge.engine.run("disconnect");
    fn lost_packets() = |edge| edge.menu.send(Signal::Message(edge.menu.ui().tr("#Lost_Packets").to_string()));
    fn message(text: Text) = |edge| {
        edge.engine.print(&text.read());
        edge.menu.send(Signal::Message(text.read()))
    };
}

extern "C" fn stop() {
    guarded("stop", || {
        with(|replaced: &Replaced| (replaced.stop)());
        set_instance(None);
    })
}

impl Running {
    fn draw(&self) {
        let Globals { seconds, size: [width, height], .. } = self.engine.globals();
        if self.engine.cvar(SHOWS_GAME) == "0" {
            self.engine.set_cvar(SHOWS_GAME, "1");
        }
        self.menu.send(Signal::Frame(Vec2::new(width as f32, height as f32), seconds.into()));
        if let Some(percent) = self.engine.cvar("scr_download").parse().ok().filter(|&it: &f32| it > 0.0) {
            self.menu.send(Signal::Stage(self.menu.ui().tr("#Loading_Download").to_string()));
            self.menu.send(Signal::Progress(percent / 100.0));
        }
        self.menu.send(Signal::Draw);
    }

    fn type_byte(&self, byte: u8) {
        let mut bytes = self.typed.take();
        if byte & 0xC0 != 0x80 {
            bytes.clear();
        }
        bytes.push(byte);
        match str::from_utf8(&bytes) {
            Ok(text) => text.chars().for_each(|it| self.menu.send(Signal::Type(it))),
            Err(error) if error.error_len().is_none() => self.typed.borrow_mut().extend(bytes),
            Err(_) => {}
        }
    }
}

#[rustfmt::skip]
const CALLBACKS: Callbacks = Callbacks {
    video_started, start, stop, draw, key, point, set_open, add_server, cursor, set_cursor: point, show_cursor,
    character, has_cursor, is_visible, shows_credits, show_credits,
};

/// # Safety
///
/// The pointers are the engine's, as its interface says.
#[unsafe(no_mangle)]
unsafe extern "C" fn GetMenuAPI(
    table: *mut Callbacks,
    services: *const Services,
    globals: *const Globals,
) -> c_int {
    guarded("GetMenuAPI", || {
        if table.is_null() || services.is_null() || globals.is_null() {
            return 0;
        }
        // SAFETY: the caller's promise.
        let engine = Rc::new(unsafe { Xash::new(&*services, globals) });
        // Another renderer may have an OpenGL context too, which it paints over.
        let has_opengl = ["", "gl"].contains(&&*engine.cvar("r_refdll_loaded"));
        match if has_opengl { start_menu(engine.clone()) } else { Err(NO_OPENGL.into()) } {
            Ok(menu) => {
                set_instance(Some(Rc::new(Running {
                    engine,
                    menu,
                    cursor: Cell::default(),
                    typed: RefCell::default(),
                })));
                // SAFETY: the caller's promise.
                unsafe { table.write(CALLBACKS) };
                1
            }
            Err(cause) => {
                // The console is opened only once the engine finds that it has no menu, and drops lines until then.
                engine.run(&format!(
                    "echo \"warning: no main menu: {}\"",
                    cause.replace(['"', ';', '\n'], " ")
                ));
                engine.run("echo \"To play, type: maxplayers 16, and then map NAME. Or type connect ADDRESS, or quit\"");
                // SAFETY: the caller's promise.
                unsafe { give_way(table, services, globals) }.is_some().into()
            }
        }
    })
}

/// Has the engine's own menu take over, if it has one. With none, the engine shows its console.
///
/// # Safety
///
/// As for [`GetMenuAPI`].
unsafe fn give_way(table: *mut Callbacks, services: *const Services, globals: *const Globals) -> Option<()> {
    let library = other_library(STOCK_MENU)?;
    // SAFETY: that is the export's signature, and it fills the table if it succeeds. The library is kept until
    // its last call.
    unsafe {
        (library.get::<GetMenuApi>(b"GetMenuAPI").ok()?(table, services, globals) != 0).then_some(())?;
        set_instance(Some(Rc::new(Replaced { library, stop: std::mem::replace(&mut (*table).stop, stop) })));
    }
    Some(())
}

/// # Safety
///
/// The pointers are the engine's tables of that version.
#[unsafe(no_mangle)]
unsafe extern "C" fn GetExtAPI(version: c_int, table: *mut LaterCallbacks, services: *const c_void) -> c_int {
    let extend = |edge: &Running| {
        let is_known = version == EXTENSION_VERSION && !table.is_null();
        if is_known {
            // SAFETY: the caller's promise.
            unsafe {
                edge.engine.extend(services.cast());
                (*table).lost_packets = Some(lost_packets);
                (*table).message = Some(message);
            }
        }
        c_int::from(is_known)
    };
    // SAFETY: that is the export's signature, and the arguments are passed on unchanged.
    let pass_on = |stock: &Replaced| unsafe {
        stock.library.get::<GetExtApi>(b"GetExtAPI").map_or(0, |export| export(version, table, services))
    };
    guarded("GetExtAPI", || with(extend) | with(pass_on))
}
