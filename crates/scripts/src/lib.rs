//! Rhai scripts as behaviours of a map's entities. `docs/scripts.md` is the manual.
//!
//! A mod gets them by naming this crate: `use scripts as _;`.

mod behaviour;
mod deeds;
mod entity;
mod globals;
mod sandbox;
mod script;
mod vector;
