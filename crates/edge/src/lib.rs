//! What any library that lives in an engine's process needs: a sound stack, and its neighbours' files.
#![warn(missing_docs)]

pub mod gl;
mod libraries;
mod stack;

#[cfg(windows)]
pub use libraries::module_at;
pub use libraries::{LIBRARY_ENDING, already_loaded, file_at, opengl, own_file, sdl};
pub use stack::aligned;

/// Whether the engine was started with an option. Unlike a cvar, no server can set one.
pub fn has_option(option: &str) -> bool {
    std::env::args_os().any(|argument| argument.eq_ignore_ascii_case(option))
}
