//! Stock map entities, for any mod. Link them with `use entities as _;`.

mod brushes;
mod debris;
mod effects;
mod game;
pub mod glide;
mod items;
mod lights;
mod logic;
mod markers;
pub mod movers;
pub mod shape;
pub mod trains;
mod triggers;
mod world;
pub mod zones;

pub use debris::is_safe_to_break;
pub use game::PlayerEvent;
pub use triggers::harm_of;

sdk::link_entity!(weaponbox => sdk::Pickup);

/// The player who started the chain that has reached `me`, if one did and is still here.
fn activating_player(me: sdk::Edict<'_>, usage: sdk::Use) -> Option<sdk::Player<'_>> {
    me.world().get(usage.activator?)?.as_player()
}
