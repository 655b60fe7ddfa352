//! Demos. An engine records only what arrives after `record`, so the client writes in what it had been told before.

use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Client, Incoming};
use crate::Message;
use crate::weapon::transfer::{WeaponPart, WeaponTable};

/// Begins a saved state. A version byte follows, and then each message: name, NUL, 16-bit length and bytes.
const MAGIC: &[u8] = b"MTHUD";
const VERSION: u8 = 1;
/// Begins every kind of record that the SDK writes, now or in a later release.
const FAMILY: &[u8] = b"MT";
/// GoldSrc reads no more than 32,768 bytes of a client's at once.
const LARGEST_STATE: usize = 30_000;
/// Engines drop what is written before the next whole snapshot, and do not say when that has come. So the state is
/// written in the first frame, the second, the fourth and so on, up to this one.
const LAST_WRITING_FRAME: u32 = 1024;
/// Messages wait for the state for no longer than this, since a demo may have none.
const PATIENCE_SECONDS: f32 = 2.0;
const MOST_WAITING: usize = 4096;

/// Names the messages that are state and not news, so that a demo that starts later has them too.
///
/// The newest of each kind is kept; after `by`, the newest for each value of that field. Playback begins by handing
/// them to the game, in the order in which they came.
///
/// ```
/// #[derive(sdk::Message)]
/// struct Clock(f32);
///
/// #[derive(sdk::Message)]
/// struct Score {
///     player: u8,
///     frags: i16,
/// }
///
/// sdk::lasting!(Clock, Score by player);
/// ```
#[macro_export]
macro_rules! lasting {
    ($($message:ident $(by $field:ident)?),+ $(,)?) => {$(
        $crate::__private::submit!($crate::__private::Lasting::of::<$message>(|_incoming| {
            Some($crate::__private::Lasting::key(($(_incoming.read::<$message>()?.$field,)?)))
        }));
    )+};
}

#[doc(hidden)]
pub struct Lasting {
    name: &'static str,
    key: fn(&Incoming) -> Option<u64>,
}

inventory::collect!(Lasting);

impl Lasting {
    pub const fn of<M: Message>(key: fn(&Incoming) -> Option<u64>) -> Self {
        Self { name: M::LAYOUT.name, key }
    }

    pub fn key(field: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        field.hash(&mut hasher);
        hasher.finish()
    }

    fn named(name: &str) -> Option<&'static Self> {
        inventory::iter::<Self>().find(|lasting| lasting.name == name)
    }
}

lasting!(WeaponTable);
// Each part follows the last, so none replaces another.
inventory::submit!(Lasting::of::<WeaponPart>(|_| None));

struct Kept {
    name: &'static str,
    key: Option<u64>,
    bytes: Vec<u8>,
}

impl Kept {
    fn saved_size(&self) -> usize {
        self.name.len() + 1 + size_of::<u16>() + self.bytes.len()
    }
}

#[derive(Default)]
pub(super) struct Demo {
    /// In the order of arrival. A map's first messages outdate the last map's, as they do for the game.
    kept: RefCell<Vec<Kept>>,
    frames_recorded: Cell<u32>,
    is_restored: Cell<bool>,
    waiting: RefCell<Vec<(String, Vec<u8>)>>,
    waiting_since: Cell<Option<f32>>,
}

impl Demo {
    /// A map, or a demo, may be about to start.
    pub fn start_over(&self) {
        self.frames_recorded.take();
        self.is_restored.take();
        self.waiting_since.take();
    }

    fn keep(&self, incoming: &Incoming) {
        let Some(&Lasting { name, key }) = Lasting::named(incoming.name) else { return };
        let new = Kept { name, key: key(incoming), bytes: incoming.bytes.to_vec() };
        let is_outdated = |old: &Kept| {
            old.name == name && old.key == new.key && new.key.is_some()
                || name == WeaponTable::LAYOUT.name && old.name == WeaponPart::LAYOUT.name
        };
        let mut kept = self.kept.borrow_mut();
        kept.retain(|old| !is_outdated(old));
        kept.push(new);
        while kept.iter().map(Kept::saved_size).sum::<usize>() > LARGEST_STATE {
            kept.remove(0);
        }
    }

    fn save(&self) -> Vec<u8> {
        let mut state = [MAGIC, &[VERSION]].concat();
        for Kept { name, bytes, .. } in self.kept.borrow().iter() {
            state.extend([name.as_bytes(), &[0], &(bytes.len() as u16).to_le_bytes(), bytes].concat());
        }
        state
    }
}

fn read_state(state: &[u8]) -> Result<Vec<Incoming<'_>>, String> {
    fn split_first(state: &[u8]) -> Option<(Incoming<'_>, &[u8])> {
        let (name, rest) = state.split_at(state.iter().position(|&byte| byte == 0)?);
        let (length, rest) = rest[1..].split_first_chunk()?;
        let (bytes, rest) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        Some((Incoming { name: str::from_utf8(name).ok()?, bytes }, rest))
    }
    let mut rest = match state.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
        Some((&VERSION, rest)) => rest,
        Some((version, _)) => return Err(format!("is of format {version}; update the game to read it")),
        None => return Err("is another game's".to_owned()),
    };
    let mut messages = Vec::new();
    while !rest.is_empty() {
        let message;
        (message, rest) = split_first(rest).ok_or("is damaged")?;
        messages.push(message);
    }
    Ok(messages)
}

impl Client {
    /// Whether a demo is being played. Nothing should then open that asks the player for an answer.
    pub fn is_playing_demo(&self) -> bool {
        self.engine.is_playing_demo() != 0
    }

    /// Takes a message from the engine.
    pub(super) fn admit(&self, incoming: &Incoming) {
        let demo = &self.demo;
        if self.is_playing_demo() && !demo.is_restored.get() && demo.waiting.borrow().len() < MOST_WAITING {
            return demo.waiting.borrow_mut().push((incoming.name.to_owned(), incoming.bytes.to_vec()));
        }
        demo.keep(incoming);
        self.receive(incoming);
    }

    /// Runs each frame.
    pub(super) fn attend_demo(&self) {
        let demo = &self.demo;
        let frame = if self.engine.is_recording_demo() != 0 {
            demo.frames_recorded.get().saturating_add(1)
        } else {
            0
        };
        demo.frames_recorded.set(frame);
        if frame.is_power_of_two() && frame <= LAST_WRITING_FRAME {
            self.engine.write_to_demo(&demo.save());
        }
        if !self.is_playing_demo() {
            demo.waiting.take();
        } else if !demo.is_restored.get() {
            let since = demo.waiting_since.get().unwrap_or(self.real_time());
            demo.waiting_since.set(Some(since));
            if (self.real_time() - since).abs() > PATIENCE_SECONDS {
                self.release_waiting(|_| true);
            }
        }
    }

    /// Takes what [`attend_demo`](Self::attend_demo) wrote. Only the first to arrive is needed.
    pub(super) fn restore_from_demo(&self, state: &[u8]) {
        let is_another_record = state.starts_with(FAMILY) && !state.starts_with(MAGIC);
        if self.demo.is_restored.get() || is_another_record {
            return;
        }
        match read_state(state) {
            Ok(messages) => {
                messages.iter().for_each(|message| self.receive(message));
                // The state was saved after these came, and so has the newest of those that last.
                self.release_waiting(|name| Lasting::named(name).is_none());
            }
            Err(cause) => {
                log::warn!("the HUD that is saved in this demo {cause}");
                self.release_waiting(|_| true);
            }
        }
    }

    fn release_waiting(&self, is_wanted: fn(&str) -> bool) {
        self.demo.is_restored.set(true);
        for (name, bytes) in self.demo.waiting.take().iter().filter(|(name, _)| is_wanted(name)) {
            self.receive(&Incoming { name, bytes });
        }
    }
}
