//! Readers for GoldSrc's file formats. They know nothing of any game, and never panic on bad input.
//!
//! Errors give the cause in one line. The caller knows the file's name, and puts it in front; only a table, whose
//! faults have lines, is told its own.

pub mod bsp;
pub mod config;
pub mod contract;
pub mod downloads;
pub mod entities;
pub mod keyvalues;
pub mod loading;
pub mod main_menu;
pub mod map_cameras;
pub mod map_look;
pub mod mdl;
pub mod overlay;
pub mod picture;
mod record;
pub mod room;
pub mod shader;
pub mod sheet;
pub mod spr;
pub mod table;
pub mod text;
pub mod texture;
pub mod tga;
pub mod translation;
pub mod wad;
