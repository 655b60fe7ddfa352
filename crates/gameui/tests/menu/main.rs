//! The menu, worked by clicks and keys, on an engine that only keeps notes.

mod bags;
mod engine;
mod fit;
mod join;
mod life;
mod player;
mod room;
mod settings;
mod tables;
