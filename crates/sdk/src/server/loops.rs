//! Sounds that go on until they are stopped, and what each client has been told of them.

use std::collections::BTreeMap;

use engine_abi::{CHAN_STATIC, MSG_ONE, SND_CHANGE_PITCH, SND_CHANGE_VOL, SND_STOP, SVC_NOP};
use glam::Vec3;

use super::engine::{Pooled, RawEdict};
use super::sounds::{SOUND_BYTES, Tone};
use super::{Edict, Player, Sound, World};

#[derive(Clone, Copy)]
struct Loop {
    source: RawEdict,
    file: Pooled,
    tone: Tone,
    /// The revisions at which it started, and last changed.
    started: u64,
    changed: u64,
    reaches_latecomers: bool,
}

/// By edict number.
#[derive(Default)]
pub(super) struct Loops {
    playing: BTreeMap<usize, Loop>,
    /// Counts every start, change and stop.
    revision: u64,
    files_that_loop: BTreeMap<Box<str>, bool>,
}

#[derive(Default)]
pub(super) struct LoopsTold {
    playing: BTreeMap<usize, Loop>,
    /// The revision at the client's first command, and the last that it has heard all of.
    joined_at: Option<u64>,
    caught_up_to: u64,
}

impl Edict<'_> {
    /// Plays a looping file from it, in place of its last, until it is stopped or the entity goes.
    ///
    /// If that file is already playing, only its volume and pitch change. Those who join later hear it too.
    pub fn start_loop<'a>(self, sound: impl Into<Sound<'a>>) {
        self.sustain(sound.into(), true);
    }

    /// As [`start_loop`](Self::start_loop), but from the file's beginning, and only for the players who are
    /// here now. Unlike [`play`](Self::play), it reaches them at any distance and can be changed or stopped.
    pub fn start_cue<'a>(self, sound: impl Into<Sound<'a>>) {
        self.stop_loop();
        self.sustain(sound.into(), false);
    }

    /// Stops what [`start_loop`](Self::start_loop) or [`start_cue`](Self::start_cue) began.
    pub fn stop_loop(self) {
        if self.exists() {
            let loops = &mut self.world.level.borrow_mut().loops;
            loops.revision += u64::from(loops.playing.remove(&self.handle.index()).is_some());
        }
    }

    fn sustain(self, sound: Sound, reaches_latecomers: bool) {
        let Some(file) = self.file_of(sound) else { return self.stop_loop() };
        let Loops { playing, revision, .. } = &mut self.world.level.borrow_mut().loops;
        let same_file =
            playing.get(&self.handle.index()).filter(|old| old.file.offset == file.offset).copied();
        if same_file.is_some_and(|old| old.tone == sound.tone) {
            return;
        }
        *revision += 1;
        let (tone, changed) = (sound.tone, *revision);
        let new = Loop { source: self.raw, file, tone, started: changed, changed, reaches_latecomers };
        playing.insert(self.handle.index(), Loop { tone, changed, ..same_file.unwrap_or(new) });
    }

    /// For an edict that is about to be freed, after which Xash would put the world's number on the stop.
    pub(super) fn silence_at_once(self) {
        self.stop_loop();
        if self.exists() && self.world.is_active() {
            for player in self.world.players() {
                if let Some(told) = player.feed(|feed| feed.loops.playing.remove(&self.handle.index())) {
                    player.tell_of(told, SND_STOP);
                }
            }
        }
    }
}

impl World {
    /// Whether a file under `sound/` starts over when it ends. That is up to the file, however it is played.
    pub fn is_looping_sound(&self, path: &str) -> bool {
        let known = self.level.borrow().loops.files_that_loop.get(path).copied();
        known.unwrap_or_else(|| {
            let loops = self.engine.with_file(&format!("sound/{path}"), has_cue_point) == Some(true);
            self.level.borrow_mut().loops.files_that_loop.insert(path.into(), loops);
            loops
        })
    }
}

fn has_cue_point(wave: &[u8]) -> bool {
    const HEADER: usize = 12;
    let after = |chunk: &&'_ [u8]| -> Option<usize> {
        let length = u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize;
        length.checked_add(8 + length % 2)
    };
    let mut chunks = std::iter::successors(wave.get(HEADER..), |chunk| chunk.get(after(chunk)?..));
    chunks.any(|chunk| chunk.starts_with(b"cue "))
}

impl Player<'_> {
    /// Stops come first and changes last, the stalest leading, so that busy loops cannot starve the rest.
    pub(super) fn feed_loops(self) {
        let revision = self.world.level.borrow().loops.revision;
        let joined_at = self.feed(|feed| *feed.loops.joined_at.get_or_insert(revision));
        if self.feed(|feed| feed.loops.caught_up_to) == revision || !self.afford(0) {
            return;
        }
        let mut wanted = self.world.level.borrow().loops.playing.clone();
        wanted.retain(|_, sound| sound.reaches_latecomers || sound.started > joined_at);
        let told = self.feed(|feed| feed.loops.playing.clone());
        let same = |among: &BTreeMap<usize, Loop>, index, sound: &Loop| {
            among.get(index).filter(|other| other.started == sound.started).copied()
        };
        let stops = told.iter().filter(|(index, sound)| same(&wanted, index, sound).is_none());
        let mut news: Vec<_> =
            wanted.iter().map(|(index, new)| (index, new, same(&told, index, new))).collect();
        news.retain(|(_, new, old)| old.is_none_or(|old| old.changed != new.changed));
        news.sort_by_key(|(_, _, old)| old.map(|old| old.changed));
        let flags = |old: Option<Loop>| old.map_or(0, |_| SND_CHANGE_VOL | SND_CHANGE_PITCH);
        let news = news.into_iter().map(|(index, new, old)| (index, new, flags(old)));
        for (&index, &sound, flags) in stops.map(|(index, sound)| (index, sound, SND_STOP)).chain(news) {
            if !self.afford(SOUND_BYTES) {
                return;
            }
            self.feed(|feed| match flags {
                SND_STOP => feed.loops.playing.remove(&index),
                _ => feed.loops.playing.insert(index, sound),
            });
            self.tell_of(sound, flags);
        }
        self.feed(|feed| feed.loops.caught_up_to = revision);
    }

    fn tell_of(self, Loop { source, file, tone, .. }: Loop, flags: i32) {
        let engine = &self.world.engine;
        // This one call takes its volume in 255ths on GoldSrc, and as a share on Xash.
        let volume = if engine.find_cvar("host_ver").is_null() { tone.volume * 255.0 } else { tone.volume };
        let at =
            source.vars(|vars| Vec3::from(vars.origin) + Vec3::from(vars.mins).midpoint(vars.maxs.into()));
        let Tone { attenuation, pitch, .. } = tone;
        // The engine writes the sound after a message of the caller's, so that one is empty.
        self.world.as_only_message(|| {
            engine.send_sound(
                source,
                CHAN_STATIC,
                file,
                volume,
                attenuation,
                flags,
                pitch,
                MSG_ONE,
                SVC_NOP,
                at,
                self.raw,
            );
        });
    }
}
