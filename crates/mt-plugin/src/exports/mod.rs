//! The two ways in: a client library's, and MetaHook's.

mod metahook;
mod table;

pub use metahook::{MetaHook, STUDIO_INTERFACE};
