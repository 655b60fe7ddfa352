//! The C interface of the MT plugin, and the safe type that its users call it through.
//!
//! It holds none of the plugin. `docs/mt.md` is the manual.
#![warn(missing_docs)]

pub mod abi;
mod plugin;

pub use abi::{Callbacks, ENGINE_COMMANDS, Settings, Statistics};
pub use plugin::{LoadError, Mt};
