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
