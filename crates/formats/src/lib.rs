//! Readers for GoldSrc's file formats. They know nothing of any game, and never panic on bad input.
//!
//! Errors give the cause in one line. The caller knows the file's name, and puts it in front.

pub mod bsp;
pub mod entities;
pub mod keyvalues;
pub mod loading;
pub mod map_look;
pub mod mdl;
pub mod picture;
mod record;
pub mod spr;
pub mod text;
pub mod texture;
pub mod tga;
pub mod translation;
pub mod wad;
