//! The client library: all of Mind-Team's, and this project's weapons.

// A crate that no line names is not linked.
use {client_dll as _, shared as _};
