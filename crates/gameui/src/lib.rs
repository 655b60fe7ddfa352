//! The main menu, for Xash3D and GoldSrc.
//!
//! [`Menu`] is all of it, and knows an engine only as an [`Engine`]. The library's exports join it to the real
//! ones. `docs/menu.md` is the manual.
#![warn(missing_docs)]

mod backdrop;
mod configured;
mod edge;
mod engine;
mod game;
mod loading;
mod maps;
mod menu;
mod pages;
mod pictures;
mod screen;
mod text;
mod weapons;

pub use engine::{Engine, Link, Server, Video};
pub use formats::loading::Family;
pub use menu::{Files, Menu, Signal};
