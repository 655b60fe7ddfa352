//! VGUI2 numbers keys in its own way, and bindings go by the engine's.

use std::ffi::c_int;

use vgui_api::Key;

/// From VGUI2's 37: the keypad's digits, then its `/ * - +`, Enter and point.
const KEYPAD: [u8; 16] = [170, 166, 167, 168, 163, 164, 165, 160, 161, 162, 172, b'*', 173, 174, 169, 171];
/// From 53.
const SIGNS: &[u8; 11] = b"[];'`,./\\-=";
/// From 64, with 0 for a key that cannot be bound.
#[rustfmt::skip]
const CONTROLS: [u8; 28] = [
    // Enter, Space, Backspace, Tab, Caps Lock, Num Lock, Escape, Scroll Lock
    13, 32, 127, 9, 175, 0, 27, 0,
    // Insert, Delete, Home, End, Page Up, Page Down, Pause
    147, 148, 151, 152, 150, 149, 255,
    // Two each of Shift, Alt, Ctrl and Windows; the menu key
    134, 134, 132, 132, 133, 133, 0, 0, 0,
    // Up, left, down, right
    128, 130, 129, 131,
];

pub fn of_keyboard(code: c_int) -> Option<Key> {
    let code = u8::try_from(code).ok()?;
    let number = match code {
        1..=10 => b'0' + code - 1,
        11..=36 => b'a' + code - 11,
        37..=52 => KEYPAD[usize::from(code - 37)],
        53..=63 => SIGNS[usize::from(code - 53)],
        64..=91 => CONTROLS[usize::from(code - 64)],
        92..=103 => Key::F1.0 as u8 + (code - 92),
        _ => 0,
    };
    (number != 0).then_some(Key(number.into()))
}

pub fn of_mouse(button: c_int) -> Key {
    Key(Key::MOUSE1.0 + button.clamp(0, Key::MOUSE5.0 - Key::MOUSE1.0))
}
