//! Stock map entities, for any mod. Link them with `use entities as _;`.

mod brushes;
mod lights;
mod markers;
mod world;

sdk::link_entity!(weaponbox => sdk::Pickup);
