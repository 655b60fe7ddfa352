//! What both sides of Mind-Team share: weapons, messages, poses and teams.

pub mod messages;
pub mod pose;
mod team;
mod weapons;

pub use team::Team;
