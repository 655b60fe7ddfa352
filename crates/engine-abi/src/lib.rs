//! The C layouts, tables and constants that GoldSrc shares with a game.
#![allow(unsafe_code)]

mod library;

pub use library::GameLibrary;
