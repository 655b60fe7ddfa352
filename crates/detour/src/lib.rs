//! Finds functions in loaded x86 modules, and hooks them. It knows nothing of any engine.
//!
//! `docs/detours.md` gives the design and its limits.
#![warn(missing_docs)]

mod code;
mod find;
mod hook;
mod memory;
mod module;
mod relay;
mod relocate;

pub use code::Code;
pub use find::{Miss, Pattern};
pub use hook::{Hook, Refusal, Removal, install_together};
pub use memory::{is_code, read_pointer};
pub use module::Module;
pub use relocate::{Trampoline, Unmovable};
