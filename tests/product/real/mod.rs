//! The packed game on real engines, on loopback. Ignored by default: docs/commands.md says how to run them.

mod cameras;
mod challenge;
mod client;
mod crowd;
mod duel;
mod editor;
mod maps;
mod menu;
mod modes;
mod mt;
#[path = "../../../src/bench/plan.rs"]
mod plan;
mod process;
mod public;
mod server;
mod soak;
mod speed;
mod workshop;

/// The environment variables that name each engine's folder.
const XASH_32: &str = "MINDTEAM_XASH32";
const XASH_64: &str = "MINDTEAM_XASH64";
const REHLDS: &str = "MINDTEAM_REHLDS";
