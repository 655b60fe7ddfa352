//! How a host is set up.

use std::path::PathBuf;

use engine_abi::MAX_EDICTS;

use crate::Files;

/// What a [`Host`](crate::Host) starts with.
#[derive(Clone)]
pub struct Config {
    /// The mod folder.
    pub files: Files,
    /// Player slots, from 1 to 32.
    pub max_clients: usize,
    /// The most entities at once.
    pub max_edicts: usize,
    /// The length of a frame, at least 1.
    pub frame_msec: u8,
    /// Decides everything that `RandomLong` and `RandomFloat` return.
    pub seed: u64,
    /// Entity text that is spawned after each map's own.
    pub extra_entities: String,
    /// The folder on disk that the game may save in. Without one it is told a name that no folder has.
    pub game_folder: Option<PathBuf>,
}

impl Config {
    /// GoldSrc's limits, 16 slots and 100 frames a second.
    pub fn new(files: Files) -> Self {
        Self {
            files,
            max_clients: 16,
            max_edicts: MAX_EDICTS,
            frame_msec: 10,
            seed: 1,
            extra_entities: String::new(),
            game_folder: None,
        }
    }
}
