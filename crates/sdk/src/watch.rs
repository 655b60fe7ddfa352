//! Noticing that files have changed. Engines do not say where a file lies, so its contents are compared.

use std::cell::Cell;

use crate::Message;

const POLL_SECONDS: f32 = 0.25;

crate::cvars! {
    /// Whether the server reloads a table or a script as soon as its file changes.
    server pub(crate) static ON_SERVER: bool = ("mt_autoreload", "0");
    /// Whether your game reloads a layout, translation or shader as soon as its file changes.
    client pub(crate) static ON_CLIENT: bool = ("mt_autoreload", "0");
}

/// The receiver is to read its own files again.
#[derive(Message)]
pub(crate) struct ReadAgain;

/// Stands for a file's contents, or for its absence.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark(Option<u32>);

impl Mark {
    pub fn of(file: Option<&[u8]>) -> Self {
        Self(file.map(crc32fast::hash))
    }
}

/// The seconds since the last look.
#[derive(Default)]
pub(crate) struct Poll(Cell<f32>);

impl Poll {
    pub fn is_due(&self, frame_seconds: f32) -> bool {
        let waited = self.0.get() + frame_seconds;
        self.0.set(if waited < POLL_SECONDS { waited } else { 0.0 });
        waited >= POLL_SECONDS
    }
}
