//! Things that break, slide, blow up and fly apart.

mod breakable;
mod breakage;
mod detonation;
mod explosion;
mod gib;
mod loot;
mod material;
mod pushable;
mod shooters;

pub use breakable::is_safe_to_break;
