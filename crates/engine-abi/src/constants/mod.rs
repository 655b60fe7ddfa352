//! The engine's numbers, under the engine's names.
#![allow(non_upper_case_globals)]

mod console;
mod entity;
mod files;
mod limits;
mod network;
mod render;
mod sound;
mod world;

pub use console::*;
pub use entity::*;
pub use files::*;
pub use limits::*;
pub use network::*;
pub use render::*;
pub use sound::*;
pub use world::*;
