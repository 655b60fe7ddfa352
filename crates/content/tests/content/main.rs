//! The game's baked files, against what the game and the engines expect of them.

mod art;
mod weapon_art;
