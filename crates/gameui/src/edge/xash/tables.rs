//! Xash3D's tables for a menu, as far as this one uses them.

use std::ffi::{c_int, c_void};

use engine_abi::net_api_t;

use crate::edge::Text;

type Unused<const N: usize> = [usize; N];

#[repr(C)]
pub struct Services {
    _drawing_and_numbers: Unused<14>,
    pub cvar: extern "C" fn(Text) -> Text<'static>,
    pub set_cvar: extern "C" fn(Text, Text),
    _new_commands: Unused<2>,
    pub run: extern "C" fn(at_once: c_int, Text),
    _arguments: Unused<4>,
    pub print: unsafe extern "C" fn(format: Text, ...),
    _sounds_fonts_and_models: Unused<20>,
    pub game_folder: extern "C" fn(&mut [u8; 256]),
    _map_list: Unused<1>,
    pub is_in_game: extern "C" fn() -> c_int,
    _join: Unused<1>,
    pub load_file: extern "C" fn(Text, length: &mut c_int) -> *mut u8,
    _parse: Unused<1>,
    pub free_file: unsafe extern "C" fn(*mut u8),
    pub release_keys: extern "C" fn(),
    pub send_keys_to: extern "C" fn(Destination),
    pub key_name: extern "C" fn(c_int) -> Text<'static>,
    pub binding: extern "C" fn(c_int) -> Text<'static>,
    pub bind: extern "C" fn(c_int, Text),
    _keys_memory_and_games: Unused<8>,
    pub find_files: extern "C" fn(Text, count: &mut c_int, in_mod_only: c_int) -> *const Text<'static>,
    _saves_and_demos: Unused<3>,
    pub clipboard: extern "C" fn() -> Text<'static>,
    _launcher: Unused<11>,
    pub video_mode: extern "C" fn(c_int) -> Text<'static>,
}

#[repr(C)]
pub enum Destination {
    Game = 1,
    Menu = 2,
}

/// It has grown without a new version, so `network` is there only in recent builds.
#[repr(C)]
pub struct LaterServices {
    pub expect_text: extern "C" fn(c_int),
    _text_and_addresses: Unused<9>,
    pub network: *const net_api_t,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Globals {
    pub seconds: f32,
    _frame_seconds: f32,
    pub size: [c_int; 2],
    _slots_and_console: [c_int; 2],
    pub is_in_demo: c_int,
}

/// `netadr_t`: a kind, an IPv4 address from byte 4, and a big-endian port at the end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Address([u8; 20]);

impl Address {
    /// A server on IPv6 answers on IPv4 too, and would be listed twice.
    pub fn ipv4(self) -> Option<std::net::SocketAddrV4> {
        let [3, 0, 0, 0, a, b, c, d, .., high, low] = self.0 else { return None };
        Some(std::net::SocketAddrV4::new([a, b, c, d].into(), u16::from_be_bytes([high, low])))
    }
}

#[repr(C)]
pub struct Callbacks {
    pub video_started: extern "C" fn() -> c_int,
    pub start: extern "C" fn(),
    pub stop: extern "C" fn(),
    pub draw: extern "C" fn(f32),
    pub key: extern "C" fn(c_int, is_down: c_int),
    pub point: extern "C" fn(c_int, c_int),
    pub set_open: extern "C" fn(c_int),
    pub add_server: extern "C" fn(Address, info: Text),
    pub cursor: extern "C" fn(Option<&mut c_int>, Option<&mut c_int>),
    pub set_cursor: extern "C" fn(c_int, c_int),
    pub show_cursor: extern "C" fn(c_int),
    pub character: extern "C" fn(c_int),
    pub has_cursor: extern "C" fn() -> c_int,
    pub is_visible: extern "C" fn() -> c_int,
    pub shows_credits: extern "C" fn() -> c_int,
    pub show_credits: extern "C" fn(),
}

/// The engine clears it first, and skips what is null.
#[repr(C)]
pub struct LaterCallbacks {
    _touch_and_ping: Unused<2>,
    pub lost_packets: Option<extern "C" fn()>,
    _update: Unused<1>,
    pub message: Option<extern "C" fn(Text)>,
}

pub type GetMenuApi = unsafe extern "C" fn(*mut Callbacks, *const Services, *const Globals) -> c_int;
pub type GetExtApi = unsafe extern "C" fn(c_int, *mut LaterCallbacks, *const c_void) -> c_int;
