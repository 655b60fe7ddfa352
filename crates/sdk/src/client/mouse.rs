//! The mouse, which an engine leaves to the client library. It is read raw: no acceleration, no filter.
//!
//! Xash reports its motion. GoldSrc since 2013 runs on SDL, which is asked directly. Before that there is
//! only the cursor, which is put back in the middle of the window after each reading.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell};

use glam::Vec2;

use super::Client;
use super::state::Flavour;
use crate::Angles;

const FIRST_BUTTON_KEY: i32 = 241;
const BUTTONS: i32 = 5;

crate::cvars! {
    /// Degrees of pitch for each count of the mouse, before sensitivity. Negative inverts it.
    client static PITCH: f32 = ("m_pitch", "0.022");
    /// Degrees of yaw for each count of the mouse, before sensitivity.
    client static YAW: f32 = ("m_yaw", "0.022");
}

/// The engine's own copy of SDL.
struct Sdl {
    motion: unsafe extern "C" fn(*mut i32, *mut i32) -> u32,
    set_relative: unsafe extern "C" fn(i32) -> i32,
    _library: libloading::Library,
}

impl Sdl {
    fn already_loaded() -> Option<Self> {
        let library = edge::sdl()?;
        // SAFETY: these are the functions' signatures in SDL 2, and the library is kept beside them.
        unsafe {
            let motion = *library.get(b"SDL_GetRelativeMouseState\0").ok()?;
            let set_relative = *library.get(b"SDL_SetRelativeMouseMode\0").ok()?;
            Some(Self { motion, set_relative, _library: library })
        }
    }
}

#[derive(Default)]
pub(super) struct Mouse {
    captured: Cell<bool>,
    buttons: Cell<i32>,
    turn: Cell<Angles>,
    sdl: OnceCell<Option<Sdl>>,
}

impl Mouse {
    /// GoldSrc takes it back for the menu and the console.
    pub fn is_captured(&self) -> bool {
        self.captured.get()
    }
}

impl Client {
    /// Xash has already turned the counts into degrees.
    pub(super) fn mouse_turned(&self, turn: Angles) {
        let counts = Vec2::new(-turn.yaw / YAW.get(self), turn.pitch / PITCH.get(self));
        self.mouse_moved(Vec2::select(counts.is_finite_mask(), counts, Vec2::ZERO), turn);
    }

    /// While a panel has the mouse, the view stays still.
    fn mouse_moved(&self, counts: Vec2, turn: Angles) {
        if !self.move_cursor(counts) {
            self.mouse.turn.set(self.mouse.turn.get() + turn);
        }
    }

    pub(super) fn capture_mouse(&self, captured: bool) {
        if self.flavour.get() == Flavour::Xash || self.mouse.captured.replace(captured) == captured {
            return;
        }
        if let Some(sdl) = self.mouse.sdl.get_or_init(Sdl::already_loaded) {
            // SAFETY: it takes a plain number.
            unsafe { (sdl.set_relative)(captured.into()) };
        }
        if captured {
            // Whatever the cursor did over a menu is not a turn.
            self.mouse_counts();
        }
    }

    /// Mouse buttons become keys only if the library passes them back.
    pub(super) fn mouse_buttons(&self, buttons: i32) {
        let changed = self.mouse.buttons.replace(buttons) ^ buttons;
        for button in (0..BUTTONS).filter(|button| changed >> button & 1 != 0) {
            self.engine.key_event(FIRST_BUTTON_KEY + button, buttons >> button & 1);
        }
    }

    pub(super) fn take_mouse_turn(&self) -> Angles {
        if self.mouse.captured.get() {
            let [x, y] = self.mouse_counts().map(|counts| counts as f32);
            self.mouse_moved(Vec2::new(x, y), Angles::new(y * PITCH.get(self), -x * YAW.get(self)));
        }
        self.mouse.turn.take()
    }

    fn mouse_counts(&self) -> [i32; 2] {
        let [mut x, mut y] = [0; 2];
        if let Some(Some(sdl)) = self.mouse.sdl.get() {
            // SAFETY: it writes two numbers.
            unsafe { (sdl.motion)(&mut x, &mut y) };
            return [x, y];
        }
        let centre = [self.engine.window_centre_x(), self.engine.window_centre_y()];
        [x, y] = centre;
        self.engine.cursor(&mut x, &mut y);
        self.engine.move_cursor(centre[0], centre[1]);
        [x - centre[0], y - centre[1]]
    }
}
