//! Sounds that come from entities.

use engine_abi::{ATTN_NORM, PITCH_NORM, VOL_NORM};
use glam::Vec3;

use super::allowance::Rate;
use super::engine::Pooled;
use super::{Edict, Player};
use crate::{Channel, Message};

/// The most that the network carries.
const SHORTEST_REACH: f32 = 255.0 / 64.0;
/// The most that a sound takes on the network.
pub(super) const SOUND_BYTES: usize = 17;
/// Beyond this, GoldSrc would throw away whole packets' messages, and Xash would queue them for ever.
const RATE: Rate = Rate { burst: 1200.0, each_second: 6000.0 };

/// A sound, and how to play it. A path alone plays it as recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound<'a> {
    path: &'a str,
    pub(super) tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tone {
    pub volume: f32,
    pub attenuation: f32,
    pub pitch: i32,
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

    /// Has it fade to nothing over this many units, which engines take to be 250 at least.
    pub fn range(self, units: f32) -> Self {
        self.attenuation(1000.0 / units)
    }
}

/// A sound for one client. The engine's own go to everyone near.
#[derive(Message)]
pub(crate) struct SoundAt {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub volume: f32,
    pub attenuation: f32,
    pub pitch: u8,
    pub path: String,
}

impl Player<'_> {
    /// Plays a sound at a place for them alone, unless too much else is on its way to them.
    pub fn hear<'a>(self, at: Vec3, sound: impl Into<Sound<'a>>) {
        let sound = sound.into();
        if !self.is_bot()
            && self.file_of(sound).is_some()
            && self.afford(SoundAt::LAYOUT.least_size + sound.path.len())
        {
            let (Vec3 { x, y, z }, Tone { volume, attenuation, pitch }) = (at, sound.tone);
            self.send(&SoundAt {
                x,
                y,
                z,
                volume,
                attenuation,
                pitch: pitch as u8,
                path: sound.path.to_owned(),
            });
        }
    }
}

impl<'a, Path: AsRef<str> + ?Sized> From<&'a Path> for Sound<'a> {
    fn from(path: &'a Path) -> Self {
        Self::new(path.as_ref())
    }
}

impl Edict<'_> {
    /// Plays a sound from it, once. The file must have been precached.
    ///
    /// Past 70 at once or 350 a second, from all entities together, sounds are dropped.
    pub fn play<'a>(self, channel: Channel, sound: impl Into<Sound<'a>>) {
        let (sound, now) = (sound.into(), self.world.real_time());
        let Some(file) = self.file_of(sound).filter(|_| self.world.is_active()) else { return };
        if self.world.level.borrow_mut().sound_allowance.spend(SOUND_BYTES, RATE, now) {
            let Tone { volume, attenuation, pitch } = sound.tone;
            self.world.engine.emit_sound(self.raw, channel.into(), file, volume, attenuation, 0, pitch);
        }
    }

    pub(super) fn file_of(self, sound: Sound) -> Option<Pooled> {
        if sound.path.is_empty() || !self.exists() { None } else { self.world.sound(sound.path) }
    }
}
