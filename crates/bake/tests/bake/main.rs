//! The bake, from small sources and from the game's own assets.

mod maps;
mod outlines;
