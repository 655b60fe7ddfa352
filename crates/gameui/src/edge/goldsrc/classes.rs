//! C++ objects under either compiler's rules, and the engine's own that the menu uses.
//!
//! Slots are numbered as on Windows, where a destructor takes one. On Linux it takes two.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::NonNull;

use crate::edge::Text;

/// A method, as an item or as a type. `this` is its first argument, which Windows passes in a register.
#[cfg(windows)]
macro_rules! method {
    (pub fn $($rest:tt)*) => { pub extern "thiscall" fn $($rest)* };
    (fn $($rest:tt)*) => { extern "thiscall" fn $($rest)* };
}
#[cfg(not(windows))]
macro_rules! method {
    (pub fn $($rest:tt)*) => { pub extern "C" fn $($rest)* };
    (fn $($rest:tt)*) => { extern "C" fn $($rest)* };
}
pub(super) use method;

/// Methods for the engine to call. Each passes the boundary, and is handed the instance under the name in bars.
macro_rules! methods {
    ($(fn $name:ident($($argument:tt: $ty:ty),*) $(-> $ret:ty)? = |$edge:pat_param| $body:expr;)*) => {$(
        $crate::edge::goldsrc::classes::method! {
            fn $name(_: *const $crate::edge::goldsrc::classes::Object, $($argument: $ty),*) $(-> $ret)? {
                $crate::edge::guarded(stringify!($name), move || {
                    $crate::edge::with(move |$edge: &$crate::edge::goldsrc::GoldSrc| $body)
                })
            }
        }
    )*};
}
pub(super) use methods;

/// An object of ours. All of its state is in the instance.
#[repr(C)]
pub struct Object(pub *const *const ());

// SAFETY: it points to a constant table of functions.
unsafe impl Sync for Object {}

macro_rules! object {
    (destructor, $($method:ident),* $(,)?) => {{
        use $crate::edge::goldsrc::classes::destructor;
        #[cfg(windows)]
        let object = object!(@ destructor, $($method),*);
        #[cfg(not(windows))]
        let object = object!(@ destructor, destructor, $($method),*);
        object
    }};
    (@ $($method:ident),* $(,)?) => {{
        const TABLE: &[*const ()] = &[$($method as *const ()),*];
        $crate::edge::goldsrc::classes::Object(TABLE.as_ptr())
    }};
}
pub(super) use object;

// The objects are static, so there is nothing to destroy. Linux passes no flags, and its caller clears the stack.
method! {
    pub fn destructor(this: *const Object, _flags: c_int) -> *const Object {
        this
    }
}

pub type Factory = extern "C" fn(name: Text, status: Option<&mut c_int>) -> Option<NonNull<c_void>>;
/// VGUI2's handle for a panel.
pub type Panel = usize;

const AFTER_DESTRUCTOR: usize = if cfg!(windows) { 0 } else { 1 };

macro_rules! classes {
    ($($(#[$doc:meta])* $class:ident $(= $version:literal)?, $shift:tt {
        $($slot:literal fn $name:ident($($argument:ident: $ty:ty),*) $(-> $ret:ty)?;)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $class(NonNull<c_void>);

        impl $class {
            $(
                pub const VERSION: &CStr = $version;

                pub fn find(factories: &[Factory]) -> Option<Self> {
                    factories.iter().find_map(|factory| factory(Text::of(Self::VERSION), None)).map(Self)
                }
            )?
            $(pub fn $name(self, $($argument: $ty),*) $(-> $ret)? {
                type Method = method!(fn($class, $($ty),*) $(-> $ret)?);
                // SAFETY: only the engine makes one of these, and its class has this method in this slot.
                let method = unsafe { self.0.cast::<*const Method>().read().add($slot + $shift).read() };
                method(self, $($argument),*)
            })*
        }
    )*};
}

classes! {
    BaseUi = c"BaseUI001", AFTER_DESTRUCTOR {
        7 fn hide_game_ui();
        8 fn activate_game_ui();
    }
    EnginePanels = c"VEngineVGui001", AFTER_DESTRUCTOR {
        1 fn panel(kind: c_int) -> Panel;
    }
    MenuServices = c"VENGINE_GAMEUIFUNCS_VERSION001", AFTER_DESTRUCTOR {
        2 fn key_name(key: c_int) -> Text<'static>;
        3 fn binding(key: c_int) -> Text<'static>;
        5 fn video_modes(first: &mut *const [c_int; 3], count: &mut c_int);
        6 fn video_mode(width: &mut c_int, height: &mut c_int, bits: &mut c_int);
        7 fn renderer(name: &mut [u8; 64], room: c_int, is_windowed: &mut c_int);
    }
    FileSystem = c"VFileSystem009", AFTER_DESTRUCTOR {
        27 fn find_first(pattern: Text, search: &mut c_int, path_id: Text) -> Text<'static>;
        28 fn find_next(search: c_int) -> Text<'static>;
        30 fn end_search(search: c_int);
    }
    Vgui = c"VGUI_ivgui006", AFTER_DESTRUCTOR {
        8 fn new_panel() -> Panel;
        9 fn free_panel(panel: Panel);
    }
    Panels = c"VGUI_Panel007", AFTER_DESTRUCTOR {
        1 fn set_client(panel: Panel, client: &'static Object);
        4 fn set_size(panel: Panel, width: c_int, height: c_int);
        14 fn set_visible(panel: Panel, is_visible: bool);
        16 fn set_parent(panel: Panel, parent: Panel);
        20 fn move_to_front(panel: Panel);
    }
    Surface = c"VGUI_Surface026", AFTER_DESTRUCTOR {
        21 fn flush_text();
        32 fn screen_size(width: &mut c_int, height: &mut c_int);
        42 fn make_popup(panel: Panel, is_minimised: bool, has_icon: bool, is_disabled: bool, takes_mouse: bool, takes_keys: bool);
        45 fn set_cursor(cursor: usize);
    }
    /// `KeyValues`, which has no virtual destructor.
    Message, 0 {
        0 fn name() -> Text<'static>;
        10 fn number(key: Text, default: c_int) -> c_int;
    }
    /// Valve's own menu.
    GameUi = c"GameUI007", AFTER_DESTRUCTOR {
        1 fn initialize(factories: *const Option<Factory>, count: c_int);
        2 fn start(engine: *const c_void, version: c_int, system: *const c_void);
        3 fn shutdown();
        4 fn activate() -> c_int;
        5 fn activate_demo_player() -> c_int;
        6 fn has_exclusive_input() -> c_int;
        7 fn run_frame();
        8 fn connected(game: Text, address: c_int, port: c_int);
        9 fn disconnected();
        10 fn hide();
        // Some builds declare an int, whose low byte is the same.
        11 fn is_active() -> u8;
        12 fn loading_started(kind: Text, name: Text);
        13 fn loading_finished(kind: Text, name: Text);
        14 fn start_progress(kind: Text, steps: c_int);
        15 fn continue_progress(step: c_int, share: f32) -> c_int;
        16 fn stop_progress(has_failed: bool, reason: Text, detail: Text);
        17 fn set_stage(stage: Text) -> c_int;
        18 fn set_second_progress(share: f32);
        19 fn set_second_stage(stage: Text);
    }
    /// Valve's own console.
    Console = c"GameConsole003", AFTER_DESTRUCTOR {
        1 fn activate();
        2 fn initialize();
        3 fn hide();
        4 fn clear();
        5 fn is_visible() -> bool;
        8 fn set_parent(parent: Panel);
    }
}

impl Console {
    pub fn print(self, text: &CStr, is_for_developers: bool) {
        let slot = 6 + usize::from(is_for_developers) + AFTER_DESTRUCTOR;
        // SAFETY: these two methods are variadic, and so cdecl everywhere. The format takes one C string.
        unsafe {
            let print = self.0.cast::<*const unsafe extern "C" fn(Self, Text, ...)>().read().add(slot).read();
            print(self, Text::of(c"%s"), text.as_ptr());
        }
    }
}
