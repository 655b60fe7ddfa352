//! Sounds that come from entities.

use engine_abi::{ATTN_NORM, CHAN_STATIC, PITCH_NORM, SND_CHANGE_PITCH, SND_CHANGE_VOL, SND_STOP, VOL_NORM};

use super::Edict;
use super::engine::Pooled;
use crate::Channel;

/// The most that the network carries.
const SHORTEST_REACH: f32 = 255.0 / 64.0;

/// A sound, and how to play it. A path alone plays it as recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound<'a> {
    path: &'a str,
    tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Tone {
    volume: f32,
    attenuation: f32,
    pitch: i32,
}

/// The sound that an entity keeps playing.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    file: Pooled,
    tone: Tone,
}

/// GoldSrc stops on a value out of range. A NaN becomes the lowest.
fn within(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

impl<'a> Sound<'a> {
    /// The file at this path under `sound/`. An empty path is silence.
    pub fn new(path: &'a str) -> Self {
        Self { path, tone: Tone { volume: VOL_NORM, attenuation: ATTN_NORM, pitch: PITCH_NORM } }
    }

    /// From 0 to 1.
    pub fn volume(mut self, volume: f32) -> Self {
        self.tone.volume = within(volume, VOL_NORM);
        self
    }

    /// In percent, up to 255; 100 is as recorded.
    pub fn pitch(mut self, percent: f32) -> Self {
        self.tone.pitch = (within(percent, 255.0) as i32).max(1);
        self
    }

    /// It fades to nothing over 1,000 units divided by this; with 0 it is heard everywhere. The default is 0.8.
    pub fn attenuation(mut self, attenuation: f32) -> Self {
        self.tone.attenuation = within(attenuation, SHORTEST_REACH);
        self
    }
}

impl<'a, Path: AsRef<str> + ?Sized> From<&'a Path> for Sound<'a> {
    fn from(path: &'a Path) -> Self {
        Self::new(path.as_ref())
    }
}

impl Edict<'_> {
    /// Plays a sound from it, once. The file must have been precached.
    pub fn play<'a>(self, channel: Channel, sound: impl Into<Sound<'a>>) {
        let sound = sound.into();
        if let Some(file) = self.file_of(sound) {
            self.emit(channel.into(), file, sound.tone, 0);
        }
    }

    /// Plays a looping file from it, in place of its last, until it is stopped or the entity goes.
    ///
    /// If that file is already playing, only its volume and pitch change.
    pub fn start_loop<'a>(self, sound: impl Into<Sound<'a>>) {
        let sound = sound.into();
        let Some(file) = self.file_of(sound) else { return self.stop_loop() };
        let playing = self.slot(|slot| slot.looping).flatten().filter(|old| old.file.offset == file.offset);
        match playing {
            Some(old) if old.tone == sound.tone => {}
            Some(_) => self.emit(CHAN_STATIC, file, sound.tone, SND_CHANGE_VOL | SND_CHANGE_PITCH),
            None => {
                self.stop_loop();
                self.emit(CHAN_STATIC, file, sound.tone, 0);
            }
        }
        self.slot(|slot| slot.looping = Some(Loop { file, tone: sound.tone }));
    }

    /// Stops what [`start_loop`](Self::start_loop) began.
    pub fn stop_loop(self) {
        if let Some(Loop { file, tone }) = self.slot(|slot| slot.looping.take()).flatten() {
            self.emit(CHAN_STATIC, file, tone, SND_STOP);
        }
    }

    fn file_of(self, sound: Sound) -> Option<Pooled> {
        if sound.path.is_empty() || !self.exists() { None } else { self.world.sound(sound.path) }
    }

    fn emit(self, channel: i32, file: Pooled, Tone { volume, attenuation, pitch }: Tone, flags: i32) {
        if self.world.is_active() {
            self.world.engine.emit_sound(self.raw, channel, file, volume, attenuation, flags, pitch);
        }
    }
}
