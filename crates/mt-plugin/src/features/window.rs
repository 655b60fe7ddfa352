//! A window with no frame.

use std::ffi::c_void;

use edge::has_option;

use crate::plugin::{Plugin, with};

const XASH_BORDERLESS: f32 = 2.0;

handlers! {
    /// It gives the window its frame again, for each new video mode.
    method ADJUST_FOR_MODE(this: *mut c_void) = |original| {
        original(this);
        with(|mt| {
            if mt.features.settings.get().is_borderless || has_option("-noborder") {
                mt.set_borderless(true);
            }
        });
    };
}

impl Plugin {
    pub(super) fn set_borderless(&self, is_borderless: bool) {
        if self.engine.is_xash() {
            let (mode, earlier) = (self.engine.cvar(c"fullscreen"), &self.features.bordered_mode);
            if is_borderless && mode != XASH_BORDERLESS {
                earlier.set(mode);
                self.engine.set_cvar(c"fullscreen", XASH_BORDERLESS);
            } else if !is_borderless && mode == XASH_BORDERLESS {
                self.engine.set_cvar(c"fullscreen", earlier.get());
            }
        } else if set_sdl_frame(!is_borderless).or_else(|| system::set_frame(!is_borderless)).is_none() {
            self.engine.warn("cannot find the game's window, to change its border".into());
        }
    }
}

fn set_sdl_frame(has_frame: bool) -> Option<()> {
    let sdl = edge::sdl()?;
    // SAFETY: these are the functions' signatures in SDL 2.
    unsafe {
        let window = sdl.get::<unsafe extern "C" fn() -> *mut c_void>(b"SDL_GL_GetCurrentWindow").ok()?();
        let set = sdl.get::<unsafe extern "C" fn(*mut c_void, i32)>(b"SDL_SetWindowBordered").ok()?;
        (!window.is_null()).then(|| set(window, has_frame.into()))
    }
}

#[cfg(not(windows))]
mod system {
    /// Every Linux engine runs on SDL.
    pub fn set_frame(_has_frame: bool) -> Option<()> {
        None
    }
}

/// For engines from before SDL.
#[cfg(windows)]
mod system {
    const STYLE: i32 = -16;
    const CAPTION: i32 = 0x00C0_0000;
    const FRAME_CHANGED_IN_PLACE: u32 = 0x20 | 0x10 | 4 | 2;

    #[link(name = "user32")]
    unsafe extern "system" {
        fn WindowFromDC(context: usize) -> usize;
        fn GetWindowLongW(window: usize, index: i32) -> i32;
        fn SetWindowLongW(window: usize, index: i32, value: i32) -> i32;
        fn GetClientRect(window: usize, rect: *mut [i32; 4]) -> i32;
        fn AdjustWindowRect(rect: *mut [i32; 4], style: i32, has_menu: i32) -> i32;
        fn SetWindowPos(
            window: usize,
            after: usize,
            x: i32,
            y: i32,
            width: i32,
            height: i32,
            flags: u32,
        ) -> i32;
    }

    pub fn set_frame(has_frame: bool) -> Option<()> {
        let opengl = edge::opengl()?;
        // SAFETY: these are the functions' signatures, and the window is this thread's.
        unsafe {
            let context = opengl.get::<unsafe extern "system" fn() -> usize>(b"wglGetCurrentDC").ok()?();
            let window = Some(WindowFromDC(context)).filter(|&window| window != 0)?;
            let (style, mut rect) =
                (GetWindowLongW(window, STYLE) & !CAPTION | if has_frame { CAPTION } else { 0 }, [0; 4]);
            // The picture must keep its size.
            GetClientRect(window, &mut rect);
            AdjustWindowRect(&mut rect, style, 0);
            SetWindowLongW(window, STYLE, style);
            SetWindowPos(window, 0, 0, 0, rect[2] - rect[0], rect[3] - rect[1], FRAME_CHANGED_IN_PLACE);
        }
        Some(())
    }
}
