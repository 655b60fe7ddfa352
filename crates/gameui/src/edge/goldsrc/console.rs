//! `GameConsole003`: Valve's own console where there is one, and otherwise the menu's.

use std::arch::naked_asm;
use std::ffi::{CStr, c_char, c_int, c_void};

use super::GoldSrc;
use super::classes::{Console, Object, Panel, methods, object};
use crate::Signal;
use crate::edge::{Text, guarded, with};

/// As much as the engine prints at once.
const LONGEST_TEXT: usize = 4096;
const MOST_KEPT_EARLY: usize = 64 << 10;

pub static CONSOLE: Object = object![
    destructor,
    activate,
    initialize,
    hide,
    clear,
    is_visible,
    print,
    print_for_developers,
    set_parent
];

impl GoldSrc {
    fn tell_console(&self, valves: fn(Console), ours: Signal) {
        match self.valves_console() {
            Some(console) => valves(console),
            None => self.send(ours),
        }
        self.show_sheet();
    }
}

methods! {
    fn activate() = |edge| edge.tell_console(Console::activate, Signal::Console(true));
    fn initialize() = |edge| edge.valves_console().into_iter().for_each(Console::initialize);
    fn hide() = |edge| edge.tell_console(Console::hide, Signal::Console(false));
    fn clear() = |edge| edge.tell_console(Console::clear, Signal::ClearConsole);
    fn is_visible() -> bool = |edge| match edge.valves_console() {
        Some(console) => console.is_visible(),
        None => edge.menu().is_some_and(|menu| menu.shows_console()),
    };
    fn set_parent(parent: Panel) = |edge| edge.valves_console().into_iter().for_each(|it| it.set_parent(parent));
}

/// Stable Rust cannot define a variadic function. On i386 a `va_list` is only the address of the arguments.
macro_rules! variadic {
    ($name:ident, $is_for_developers:literal) => {
        // SAFETY: it is cdecl, with `this` and the format before the rest, and leaves the stack as it was.
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "lea eax, [esp + 12]",
                "push {flag}",
                "push eax",
                "push dword ptr [esp + 16]",
                "call {print}",
                "add esp, 12",
                "ret",
                flag = const $is_for_developers,
                print = sym print_list,
            )
        }
    };
}
variadic!(print, 0);
variadic!(print_for_developers, 1);

// Microsoft's C library has it only as an inline function, and in this library.
#[cfg_attr(target_env = "msvc", link(name = "legacy_stdio_definitions"))]
unsafe extern "C" {
    fn vsnprintf(into: *mut c_char, room: usize, format: *const c_char, arguments: *mut c_void) -> c_int;
}

unsafe extern "C" fn print_list(format: *const c_char, arguments: *mut c_void, is_for_developers: c_int) {
    let print = |edge: &GoldSrc| {
        let mut bytes = vec![0_u8; LONGEST_TEXT + 1];
        if !format.is_null() {
            // SAFETY: the engine passes the arguments that its format names. The last byte stays 0.
            unsafe { vsnprintf(bytes.as_mut_ptr().cast(), LONGEST_TEXT, format, arguments) };
        }
        let text = CStr::from_bytes_until_nul(&bytes).unwrap_or_default();
        match (edge.valves_console(), edge.menu()) {
            (Some(console), _) => console.print(text, is_for_developers != 0),
            (None, Some(menu)) => menu.send(Signal::Print(Text::of(text).read())),
            (None, None) if edge.printed_early.borrow().len() < MOST_KEPT_EARLY => {
                edge.printed_early.borrow_mut().push_str(&Text::of(text).read())
            }
            (None, None) => {}
        }
    };
    guarded("print", || with(print))
}
