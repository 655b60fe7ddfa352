//! Players' names in a demo. Xash3D records only those of the players who were there as the client connected.

use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};

use arrayvec::ArrayVec;

use super::Client;

/// Begins a list, and ends in its format's version. Each slot's name follows, ending in a NUL.
const MAGIC: &[u8] = b"MTNAM\x01";
/// Engines drop the first frames' writing, so the list is repeated as the HUD's state is.
const LAST_REPEATING_FRAME: u32 = 1024;

type Name = ArrayVec<u8, 128>;

#[derive(Default)]
pub(super) struct DemoNames {
    frames_recorded: Cell<u32>,
    written_hash: Cell<u64>,
    /// By slot; empty until a demo has given a list.
    played: RefCell<Vec<Name>>,
}

impl DemoNames {
    pub fn start_over(&self) {
        self.frames_recorded.take();
    }

    /// Takes something that was written into a demo, if it is a list.
    pub fn read(&self, written: &[u8]) {
        let name = |bytes: &[u8]| bytes.try_into().unwrap_or_default();
        if let Some(list) = written.strip_prefix(MAGIC) {
            self.played.replace(list.split(|&byte| byte == 0).map(name).collect());
        }
    }
}

impl Client {
    /// Runs each frame.
    pub(super) fn record_names(&self) {
        let demo = &self.demo_names;
        // Not at a video restart, since the demo may never give the list again.
        if !self.is_playing_demo() {
            demo.played.take();
        }
        if self.engine.is_recording_demo() == 0 {
            return demo.frames_recorded.set(0);
        }
        let frame = demo.frames_recorded.get().saturating_add(1);
        demo.frames_recorded.set(frame);
        let names = || (1..=self.engine.max_players()).map(|index| self.engine.player_name(index));
        let mut hasher = DefaultHasher::new();
        names().for_each(|name| name.hash(&mut hasher));
        let has_changed = demo.written_hash.replace(hasher.finish()) != hasher.finish();
        if has_changed || frame.is_power_of_two() && frame <= LAST_REPEATING_FRAME {
            let list = names().flat_map(|name| name.into_iter().chain([0]));
            self.engine.write_to_demo(&Vec::from_iter(MAGIC.iter().copied().chain(list)));
        }
    }

    /// `index` is from 1.
    pub(super) fn name_in_slot(&self, index: i32) -> Name {
        let played = self.demo_names.played.borrow().get(index as usize - 1).cloned();
        played.filter(|_| self.is_playing_demo()).unwrap_or_else(|| self.engine.player_name(index))
    }
}
