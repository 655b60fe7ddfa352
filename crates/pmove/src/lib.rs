//! Player movement for GoldSrc games, the same on the server and the client.
//!
//! [`advance`] runs one [`Command`] for one [`Player`] in any [`World`]. It keeps no state of its own,
//! never allocates, and never asks the world for the same trace twice.

mod air;
mod command;
mod corpse;
mod duck;
mod flight;
mod footsteps;
mod ground;
mod ladder;
mod materials;
mod player;
mod profile;
mod slide;
mod sound;
mod step;
mod stuck;
mod tracer;
mod view;
mod water;
mod world;

pub use command::{Buttons, Command};
pub use materials::{BadLine, Material, Materials};
pub use player::{Hull, Motion, Player, Role};
pub use profile::{Physics, Profile};
pub use sound::{Channel, SOUNDS, Sound};
pub use step::advance;
pub use world::{Contents, EntityIndex, Trace, World};
