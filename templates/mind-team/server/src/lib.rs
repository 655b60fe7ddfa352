//! The server library: all of Mind-Team's, and this project's weapons and entities.

// A crate that no line names is not linked.
use {server_dll as _, shared as _};

mod healing;
