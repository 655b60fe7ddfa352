//! Stock map entities, for any mod. Link them with `use entities as _;`.

mod brushes;
pub mod glide;
mod lights;
mod markers;
pub mod shape;
pub mod trains;
mod world;

sdk::link_entity!(weaponbox => sdk::Pickup);
