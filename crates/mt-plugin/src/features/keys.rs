//! F12 is the console's key, and Escape and tilde are the game's.

use std::cell::{Cell, RefCell};
use std::ffi::c_char;

use vgui_api::Key;

use crate::engine::text;
use crate::plugin::{Plugin, asks, with};

const TILDES: [i32; 2] = [b'`' as i32, b'~' as i32];
const TOGGLE_CONSOLE: &str = "toggleconsole";

#[derive(Default)]
pub struct Keys {
    is_f12_down: Cell<bool>,
    /// Keys whose press the engine was not told of.
    withheld: RefCell<Vec<i32>>,
    tilde_bindings: RefCell<[String; 2]>,
    /// What undoes the command that tilde is holding.
    tilde_release: RefCell<Option<String>>,
}

handlers! {
    function KEY_EVENT(key: i32, down: i32) = |original| {
        if !asks(|mt| mt.console_key(key, down != 0) || mt.offer_first(key, down != 0)) {
            original(key, down);
        }
    };

    /// Xash3D offers the client Escape and tilde by itself.
    function XASH_KEY_EVENT(key: i32, down: i32) = |original| {
        // It drops a release that comes in the menu or the console.
        if down == 0 && TILDES.contains(&key) {
            with(Plugin::release_tilde);
        }
        if !asks(|mt| mt.console_key(key, down != 0)) {
            original(key, down);
        }
    };

    function SET_BINDING(key: i32, binding: *const c_char) = |original| {
        match with(|mt| mt.judge_binding(key, &text(binding))).unwrap_or(Verdict::Allow) {
            Verdict::Allow => original(key, binding),
            Verdict::Clear => original(key, c"".as_ptr()),
            Verdict::Refuse => {}
        }
    };
}

/// What the keyboard itself says, on an engine that runs on SDL.
fn is_f12_held() -> bool {
    const F12_SCANCODE: usize = 69;
    let Some(sdl) = edge::sdl() else { return false };
    // SAFETY: that is the function's signature in SDL 2, and its array has 512 keys.
    unsafe {
        let state = sdl.get::<unsafe extern "C" fn(*mut i32) -> *const u8>(b"SDL_GetKeyboardState");
        state.is_ok_and(|state| state(std::ptr::null_mut()).add(F12_SCANCODE).read() != 0)
    }
}

enum Verdict {
    Allow,
    Clear,
    Refuse,
}

impl Plugin {
    /// From `HUD_Key_Event`, which needs no detour, and hears keys only in the game.
    pub fn key_from_client(&self, key: i32, is_down: bool, binding: &str) -> bool {
        if key == Key::F12.0 {
            if is_down {
                self.engine.run(TOGGLE_CONSOLE);
            }
            true
        } else if TILDES.contains(&key) {
            self.tilde(key, is_down, binding);
            true
        } else {
            is_down && self.client_takes_binding(binding)
        }
    }

    fn console_key(&self, key: i32, is_down: bool) -> bool {
        if key != Key::F12.0 {
            return false;
        }
        // Opening the console makes the engine release every key, and a held one would then repeat.
        let was_down = self.features.keys.is_f12_down.replace(is_down || is_f12_held());
        if is_down && !was_down {
            self.engine.run(TOGGLE_CONSOLE);
        }
        true
    }

    fn offer_first(&self, key: i32, is_down: bool) -> bool {
        let keys = &self.features.keys;
        let tilde = TILDES.iter().position(|&it| it == key);
        let was_withheld = keys.withheld.borrow().contains(&key);
        let is_offered =
            was_withheld || is_down && (tilde.is_some() || key == Key::ESCAPE.0) && self.client.has_keys();
        if !is_offered {
            return false;
        }
        let is_used = self.client.uses_key(key, is_down);
        if let Some(index) = tilde.filter(|_| !is_used || !is_down) {
            let binding = keys.tilde_bindings.borrow()[index].clone();
            self.tilde(key, is_down, &binding);
        }
        let is_withheld = was_withheld || is_used || tilde.is_some();
        keys.withheld.borrow_mut().retain(|&it| it != key);
        keys.withheld.borrow_mut().extend((is_withheld && is_down).then_some(key));
        is_withheld
    }

    /// Engines never run this key's binding, because it is the console's.
    fn tilde(&self, key: i32, is_down: bool, binding: &str) {
        let release = &self.features.keys.tilde_release;
        if !is_down {
            self.release_tilde();
        } else if let Some(button) = binding.strip_prefix('+').filter(|_| release.borrow().is_none()) {
            release.replace(Some(format!("-{button} {key}")));
            self.engine.run(&format!("+{button} {key}"));
        }
    }

    fn release_tilde(&self) {
        self.features.keys.tilde_release.take().inspect(|command| self.engine.run(command));
    }

    fn judge_binding(&self, key: i32, binding: &str) -> Verdict {
        let Some(index) = TILDES.iter().position(|&it| it == key) else { return Verdict::Allow };
        let is_default = binding.eq_ignore_ascii_case(TOGGLE_CONSOLE);
        if !is_default && !binding.is_empty() && !binding.starts_with('+') {
            self.engine.warn(format!("tilde takes only a + command, so it is not bound to {binding:?}"));
            return Verdict::Refuse;
        }
        self.features.keys.tilde_bindings.borrow_mut()[index] = if is_default { "" } else { binding }.into();
        if is_default { Verdict::Clear } else { Verdict::Allow }
    }
}
