//! What both sides of Mind-Team share: weapons, messages, poses and teams.

mod blend;
pub mod cameras;
pub mod editing;
pub mod messages;
pub mod pose;
mod repertoire;
mod team;
mod weapons;

pub use team::Team;

/// How many bags a player has.
pub const BAGS: usize = 7;
