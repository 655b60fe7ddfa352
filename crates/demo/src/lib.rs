//! GoldSrc's demos.
//!
//! A [`Demo`] is the file: the [`Packet`]s that a client received, each with what it was showing at the time.
//! A [`Session`] reads those packets as the client did, and keeps the state that their deltas build up.
//! Nothing here panics on bad input.

mod entities;
mod error;
mod file;
mod messages;
mod session;
mod tables;
mod wire;

pub use error::{Error, Fault};
pub use file::{Demo, Packet, Shown};
pub use session::{Session, Snapshot};
pub use tables::Record;

/// The version of the network protocol that Half-Life has spoken since 2008.
const PROTOCOL: u32 = 48;
const LARGEST_FILE: usize = 1 << 30;
/// A few bits can stand for a whole record, so this bounds the memory that one packet takes.
const LARGEST_PACKET: usize = 256 << 10;
