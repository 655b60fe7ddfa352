//! What a player does to the window, between two frames.

use std::ffi::{c_char, c_int};

use super::ClientEngine;
use super::exports::{Export, call, optional};
use crate::side;

impl ClientEngine {
    /// Says whether the library kept the key from its binding.
    pub fn key(&self, key: c_int, is_down: bool) -> bool {
        let _entered = side::enter(self);
        call!(self.pKeyEvent(is_down.into(), key, std::ptr::null::<c_char>())) == 0
    }

    /// Reports the mouse's counts to the right and down, as Xash3D does.
    pub fn move_mouse(&self, [x, y]: [f32; 2]) {
        let _entered = side::enter(self);
        // SAFETY: this is the export's signature.
        let look =
            unsafe { optional::<unsafe extern "C" fn(f32, f32)>(&*self.library, "IN_ClientLookEvent") };
        look.call((-x * self.cvars.value("m_yaw"), y * self.cvars.value("m_pitch")));
    }

    pub fn resize(&self, size: [c_int; 2]) {
        let _entered = side::enter(self);
        self.screen_size.set(size);
        call!(self.pHudVidInitFunc());
    }

    /// Has the view worked out again, and keeps nothing of it but the entities that the library adds.
    pub fn recalculate_view(&self) {
        let _entered = side::enter(self);
        if let Some(level) = self.level().filter(|_| self.is_active()) {
            self.calculate_view(&level);
        }
    }

    /// Has the HUD drawn again, in place of the last frame's.
    pub fn redraw(&self) {
        let _entered = side::enter(self);
        if self.is_active() {
            {
                let screen = &mut self.record.borrow_mut().screen;
                screen.rectangles.clear();
                screen.text.clear();
                screen.lettering.clear();
            }
            call!(self.pHudRedrawFunc(self.time.get() as f32, self.intermission.get().into()));
        }
    }
}
