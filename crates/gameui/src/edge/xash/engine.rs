//! Xash3D as an [`Engine`].

use std::cell::Cell;
use std::ffi::c_int;

use engine_abi::net_status_t;
use vgui_api::Key;

use super::tables::{Destination, Globals, LaterServices, Services};
use crate::edge::{SERVER_PORTS, Text, c_string, copied};
use crate::{Engine, Family, Link, Video};

/// Builds are numbered by the day. By this one, of mid-2025, a menu is given the network's table.
const BUILD_WITH_NETWORK: i32 = 3700;
/// A recent build that was made without its history, and so without a date.
const UNDATED_BUILD: i32 = -1;
/// A window can have any size, and the engine lists only the display's own modes.
const WINDOW_SIZES: [[u32; 2]; 6] =
    [[640, 480], [800, 600], [1024, 768], [1280, 720], [1600, 900], [1920, 1080]];
const MOST_VIDEO_MODES: c_int = 512;

pub struct Xash {
    services: &'static Services,
    globals: *const Globals,
    later: Cell<*const LaterServices>,
    /// The engine has asked for the screen with no game yet. For a build that cannot say whether it is connecting.
    pub is_expecting_game: Cell<bool>,
}

impl Xash {
    /// # Safety
    ///
    /// These are the engine's, which keeps them until the library is unloaded.
    pub unsafe fn new(services: &'static Services, globals: *const Globals) -> Self {
        Self { services, globals, later: Cell::default(), is_expecting_game: Cell::new(false) }
    }

    /// # Safety
    ///
    /// As for `new`.
    pub unsafe fn extend(&self, later: *const LaterServices) {
        self.later.set(later);
    }

    pub fn globals(&self) -> Globals {
        // SAFETY: the promise of `new`.
        unsafe { self.globals.read() }
    }

    /// `None` if the engine is too old to say.
    fn is_connected(&self) -> Option<bool> {
        let later = Some(self.later.get()).filter(|later| !later.is_null())?;
        self.cvar("buildnum")
            .parse::<i32>()
            .ok()
            .filter(|&build| build >= BUILD_WITH_NETWORK || build == UNDATED_BUILD)?;
        // SAFETY: this build's table is that long, and the status is plain numbers for the engine to fill.
        unsafe {
            let mut status: net_status_t = std::mem::zeroed();
            (*later).network.as_ref()?.Status?(&mut status);
            Some(status.connected != 0)
        }
    }
}

impl Engine for Xash {
    fn family(&self) -> Family {
        Family::Xash
    }

    fn game_folder(&self) -> String {
        let mut name = [0; 256];
        (self.services.game_folder)(&mut name);
        formats::text::decode_c_string(&name).into_owned()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let mut length = 0;
        let start = (self.services.load_file)(Text::of(&c_string(path)), &mut length);
        // SAFETY: the engine has loaded that many bytes, and is given them back once.
        unsafe { copied(start, length).inspect(|_| (self.services.free_file)(start)) }
    }

    fn map_files(&self) -> Vec<String> {
        let mut count = 0;
        let names = (self.services.find_files)(Text::of(c"maps/*.bsp"), &mut count, 0);
        let count = if names.is_null() { 0 } else { count.max(0) as usize };
        // SAFETY: there are that many names, until the next search.
        (0..count).map(|index| unsafe { *names.add(index) }.read()).collect()
    }

    fn cvar(&self, name: &str) -> String {
        (self.services.cvar)(Text::of(&c_string(name))).read()
    }

    fn set_cvar(&self, name: &str, value: &str) {
        (self.services.set_cvar)(Text::of(&c_string(name)), Text::of(&c_string(value)));
    }

    /// Never at once: `disconnect` ends in a `longjmp`.
    fn run(&self, command: &str) {
        (self.services.run)(0, Text::of(&c_string(command)));
    }

    fn print(&self, line: &str) {
        // SAFETY: the format takes one C string.
        unsafe { (self.services.print)(Text::of(c"%s\n"), c_string(line).as_ptr()) }
    }

    fn save_settings(&self) {
        self.run("host_writeconfig");
    }

    fn link(&self) -> Link {
        if (self.services.is_in_game)() != 0 {
            self.is_expecting_game.set(false);
            Link::Playing
        } else if self.is_connected().unwrap_or(self.is_expecting_game.get()) {
            Link::Connecting
        } else {
            Link::Offline
        }
    }

    fn is_in_demo(&self) -> bool {
        self.globals().is_in_demo != 0
    }

    fn connect(&self, address: &str, family: Family) {
        self.run(&format!("connect \"{address}\"{}", if family == Family::GoldSrc { " gs" } else { "" }));
        // Connecting opens the console, over which no menu is drawn.
        self.run("escape");
    }

    fn find_servers(&self) {
        self.run("localservers");
        // That is a broadcast in Xash3D's protocol. It misses GoldSrc, and a server that keeps to this computer.
        for port in SERVER_PORTS {
            for (host, protocol) in [("255.255.255.255", "gs"), ("127.0.0.1", "current"), ("127.0.0.1", "gs")]
            {
                self.run(&format!("ui_queryserver \"{host}:{port}\" {protocol}"));
            }
        }
    }

    fn give_input(&self, to_menu: bool) {
        // First, while a key that is held can still be let go of by whoever saw it pressed.
        (self.services.release_keys)();
        (self.services.send_keys_to)(if to_menu { Destination::Menu } else { Destination::Game });
    }

    fn expect_text(&self, is_expected: bool) {
        let later = self.later.get();
        if !later.is_null() {
            // SAFETY: the promise of `extend`. Every build's table has its first slot.
            unsafe { ((*later).expect_text)(is_expected.into()) }
        }
    }

    fn clipboard(&self) -> String {
        (self.services.clipboard)().read()
    }

    fn key_name(&self, key: Key) -> String {
        (self.services.key_name)(key.0).read()
    }

    fn binding(&self, key: Key) -> String {
        (self.services.binding)(key.0).read()
    }

    fn bind(&self, key: Key, command: &str) {
        (self.services.bind)(key.0, Text::of(&c_string(command)));
    }

    fn video_sizes(&self) -> Vec<[u32; 2]> {
        let size = |index| {
            let name = (self.services.video_mode)(index).read();
            let (width, height) = name.split_whitespace().next()?.split_once('x')?;
            Some([width.parse().ok()?, height.parse().ok()?])
        };
        let mut sizes: Vec<[u32; 2]> = (0..MOST_VIDEO_MODES).map_while(size).collect();
        let [widest, tallest] = sizes.iter().copied().max().unwrap_or_default();
        sizes
            .extend(WINDOW_SIZES.into_iter().filter(|&[width, height]| width <= widest && height <= tallest));
        sizes
    }

    fn video(&self) -> Video {
        let size = self.globals().size.map(|side| side.max(0) as u32);
        Video { size, is_full_screen: self.cvar("fullscreen").parse().is_ok_and(|mode: f32| mode != 0.0) }
    }

    fn set_video(&self, Video { size: [width, height], is_full_screen }: Video) {
        // Full screen may be the borderless kind, which is 2.
        if is_full_screen != self.video().is_full_screen {
            self.run(&format!("fullscreen {}", u8::from(is_full_screen)));
        }
        self.run(&format!("vid_setmode {width} {height}"));
    }
}
