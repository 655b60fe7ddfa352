//! The table that MT exports, and all that crosses it. `include/mt.h` says the same in C.
//!
//! Functions are cdecl, and are called on the engine's own thread. Texts are UTF-8 C strings; one that MT
//! returns is good until its next call. Within a [`VERSION`] the table only grows at its end.

use std::ffi::{c_char, c_void};

/// Changes whenever an existing function or type does.
pub const VERSION: u32 = 1;
/// The name of the function that returns the [`Table`].
pub const EXPORT: &str = "MT_GetTable";
/// The engine's commands that a client may take over.
pub const ENGINE_COMMANDS: [&str; 3] = ["hideconsole", "messagemode", "messagemode2"];

/// What MT asks of the client library. Any may be null.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Callbacks {
    /// Whether the player is in the game, and not in the menu or the console.
    pub has_keys: Option<unsafe extern "C" fn() -> bool>,
    /// Offers a key that the engine would keep to itself. True means that it was used.
    pub key: Option<unsafe extern "C" fn(key: i32, is_down: bool) -> bool>,
    /// Offers one of [`ENGINE_COMMANDS`]. True keeps it from the engine.
    pub command: Option<unsafe extern "C" fn(name: *const c_char) -> bool>,
    /// Draws over the HUD, once for each `hud_drawn`.
    pub draw_late: Option<unsafe extern "C" fn()>,
}

/// The player's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Settings {
    /// The client draws an overlay, so the engine's own frame counter stands aside.
    pub shows_overlay: bool,
    /// The window has no frame.
    pub is_borderless: bool,
}

/// The last half second. A figure that is not known is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Statistics {
    pub frames_a_second: f32,
    pub longest_frame_ms: f32,
    /// The processor's time in drawing the world, for each frame.
    pub scene_ms: f32,
    pub ping_ms: f32,
    pub loss_percent: f32,
}

impl Default for Statistics {
    fn default() -> Self {
        let [frames_a_second, longest_frame_ms, scene_ms, ping_ms, loss_percent] = [-1.0; 5];
        Self { frames_a_second, longest_frame_ms, scene_ms, ping_ms, loss_percent }
    }
}

/// MT's functions, behind the version and the size in bytes. Any library may call the last two.
#[repr(C)]
#[allow(missing_docs)]
pub struct Table {
    pub version: u32,
    pub size: u32,
    /// From `HUD_Init`, with the `cl_enginefunc_t` and Xash3D's `render_api_t` or null. Says whether MT runs.
    pub attach:
        unsafe extern "C" fn(engine: *const c_void, render_api: *const c_void, *const Callbacks) -> bool,
    /// From `HUD_Shutdown`. It removes every hook, unless MetaHook has loaded MT.
    pub detach: unsafe extern "C" fn(),
    /// From `HUD_GetStudioModelInterface`, with the `engine_studio_api_t`.
    pub connect_studio: unsafe extern "C" fn(studio: *const c_void),
    /// From Xash3D's `R_NewMap` callback.
    pub map_loaded: unsafe extern "C" fn(),
    /// From `HUD_Frame`.
    pub tick: unsafe extern "C" fn(*const Settings),
    /// At the end of `HUD_Redraw`.
    pub hud_drawn: unsafe extern "C" fn(),
    /// From `HUD_Key_Event`, for a key that the client has not used. True keeps it from the engine.
    pub key: unsafe extern "C" fn(key: i32, is_down: bool, binding: *const c_char) -> bool,
    /// Shows a picture in place of a texture, or of all for `*`, on an entity's models until the map changes.
    /// A null picture undoes that. Returns null, or why it failed.
    pub set_skin:
        unsafe extern "C" fn(entity: i32, texture: *const c_char, picture: *const c_char) -> *const c_char,
    /// Before the engine draws the `studiohdr_t` of one of an entity's models.
    pub dress: unsafe extern "C" fn(entity: i32, header: *mut c_void),
    /// After that.
    pub undress: unsafe extern "C" fn(),
    pub statistics: unsafe extern "C" fn(*mut Statistics),
    /// A line about MT, then one for each hook. Null if MT is not running.
    pub report: unsafe extern "C" fn() -> *const c_char,
}
