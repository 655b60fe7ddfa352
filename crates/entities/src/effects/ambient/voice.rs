//! How a sound's pitch and volume move, a tick at a time.

use sdk::{Choice, Keys, World};

pub const TICK: f32 = 0.2;
const NORMAL_PITCH: f32 = 100.0;
const HIGHEST_PITCH: f32 = 255.0;
/// A wave runs from 0 to this and back.
const WAVE_TOP: f32 = 255.0;

#[derive(Clone, Copy, Default, Keys)]
pub struct Voice {
    /// From 0 to 10.
    #[key(name = "health", default = 10)]
    pub volume: f32,
    /// The volume that it fades in from and out to.
    #[key(name = "volstart")]
    pub start_volume: f32,
    /// How slowly it fades in, from 1 to 100; 0 for at once.
    #[key(name = "fadein")]
    pub fade_in: f32,
    /// How slowly it fades out, from 1 to 100; 0 for at once.
    #[key(name = "fadeout")]
    pub fade_out: f32,
    /// In percent, up to 255.
    #[key(default = 100)]
    pub pitch: f32,
    /// The pitch that it spins up from and down to.
    #[key(name = "pitchstart")]
    pub start_pitch: f32,
    /// How slowly it spins up, from 1 to 100; 0 for at once.
    #[key(name = "spinup")]
    pub spin_up: f32,
    /// How slowly it spins down, from 1 to 100; 0 for at once.
    #[key(name = "spindown")]
    pub spin_down: f32,
    /// The shape of a slow wave in its pitch and volume.
    #[key(name = "lfotype")]
    pub wave: Wave,
    /// How fast the wave is, up to 1000. At 100 it takes about a second.
    #[key(name = "lforate")]
    pub wave_rate: f32,
    /// How much the wave moves the pitch, up to 100.
    #[key(name = "lfomodpitch")]
    pub pitch_depth: f32,
    /// How much the wave moves the volume, up to 100.
    #[key(name = "lfomodvol")]
    pub volume_depth: f32,
    /// If not 0, it is never switched off: each use raises the pitch, which is at its highest after this many.
    #[key(name = "cspinup")]
    pub steps: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Choice)]
pub enum Wave {
    /// None
    #[default]
    Flat,
    /// Square
    Square,
    /// Triangle
    Triangle,
    /// Random
    Random,
}

/// A voice that is sounding.
pub struct Note {
    voice: Voice,
    /// Both in percent, before the wave.
    volume: f32,
    pitch: f32,
    steps_taken: u8,
    is_dying: bool,
    wave_position: f32,
    wave_falls: bool,
    /// From -1 to 1.
    wave_level: f32,
}

/// The change in one tick, in percent, for a slowness as mappers give it.
fn pace(slowness: f32) -> Option<f32> {
    (slowness >= 1.0).then(|| (101.0 - slowness.min(100.0)) / 4.0)
}

impl Note {
    pub fn start(mut voice: Voice) -> Self {
        let percent = |tenths: f32| tenths.clamp(0.0, 10.0) * 10.0;
        let pitch = |pitch: f32| pitch.clamp(0.0, HIGHEST_PITCH);
        (voice.volume, voice.start_volume) = (percent(voice.volume), percent(voice.start_volume));
        voice.pitch = if voice.pitch >= 1.0 { pitch(voice.pitch) } else { NORMAL_PITCH };
        voice.start_pitch = pitch(voice.start_pitch);
        let mut note = Self {
            voice,
            volume: pace(voice.fade_in).map_or(voice.volume, |_| voice.start_volume),
            pitch: 0.0,
            steps_taken: 0,
            is_dying: false,
            wave_position: 0.0,
            wave_falls: false,
            wave_level: 0.0,
        };
        note.step_up();
        let from = if voice.start_pitch >= 1.0 { voice.start_pitch } else { NORMAL_PITCH };
        note.pitch = pace(voice.spin_up).map_or(note.voice.pitch, |_| from);
        note
    }

    /// Aims for the next of its pitches, and says whether it is of the kind that has them.
    pub fn step_up(&mut self) -> bool {
        let Voice { steps, start_pitch, .. } = self.voice;
        if steps > 0 {
            self.steps_taken = self.steps_taken.saturating_add(1).min(steps);
            let share = f32::from(self.steps_taken) / f32::from(steps);
            self.voice.pitch = start_pitch + (HIGHEST_PITCH - start_pitch) * share;
        }
        steps > 0
    }

    /// Holds it at a share of the highest pitch.
    pub fn bend(&mut self, share: f32) {
        self.pitch = share.clamp(0.01, 1.0) * HIGHEST_PITCH;
        self.voice.pitch = self.pitch;
    }

    /// Has it die away, and says whether that takes any time.
    pub fn release(&mut self) -> bool {
        self.is_dying = true;
        pace(self.voice.spin_down).or(pace(self.voice.fade_out)).is_some()
    }

    /// Moves it on by a tick, and says whether it still sounds.
    pub fn tick(&mut self, world: &World) -> bool {
        let voice = self.voice;
        self.move_wave(world);
        let rise = |value: &mut f32, slowness, goal: f32| {
            *value = pace(slowness).map_or(goal, |by| goal.min(*value + by))
        };
        let fall = |value: &mut f32, slowness, floor: f32| {
            pace(slowness).is_none_or(|by| {
                *value -= by;
                *value >= floor
            })
        };
        if self.is_dying {
            return fall(&mut self.pitch, voice.spin_down, voice.start_pitch)
                && fall(&mut self.volume, voice.fade_out, voice.start_volume);
        }
        rise(&mut self.pitch, voice.spin_up, voice.pitch);
        rise(&mut self.volume, voice.fade_in, voice.volume);
        true
    }

    fn move_wave(&mut self, world: &World) {
        let rate = self.voice.wave_rate.max(0.0);
        let reached = self.wave_position + if self.wave_falls { -rate } else { rate };
        self.wave_position = reached.clamp(0.0, WAVE_TOP);
        self.wave_falls ^= reached != self.wave_position;
        let height = self.wave_position / WAVE_TOP * 2.0 - 1.0;
        self.wave_level = match self.voice.wave {
            Wave::Flat => 0.0,
            Wave::Square => -height.signum(),
            Wave::Triangle => height,
            Wave::Random if reached > WAVE_TOP => world.random(-1.0..1.0),
            Wave::Random => self.wave_level,
        };
    }

    pub fn is_steady(&self) -> bool {
        let Voice { pitch, volume, wave, .. } = self.voice;
        !self.is_dying && wave == Wave::Flat && (self.pitch, self.volume) == (pitch, volume)
    }

    /// From 0 to 1.
    pub fn volume(&self) -> f32 {
        (self.volume + self.swing(self.voice.volume_depth)) / 100.0
    }

    /// In percent.
    pub fn pitch(&self) -> f32 {
        let Voice { spin_up, spin_down, pitch_depth, .. } = self.voice;
        // Xash takes 1 for normal, and GoldSrc cannot bend a sound that began at exactly normal.
        let pitch = (self.pitch + self.swing(pitch_depth)).trunc().max(2.0);
        if pitch == NORMAL_PITCH && spin_up.max(spin_down).max(pitch_depth) > 0.0 {
            pitch + 1.0
        } else {
            pitch
        }
    }

    fn swing(&self, depth: f32) -> f32 {
        self.wave_level * WAVE_TOP / 2.0 * depth.clamp(0.0, 100.0) / 100.0
    }
}
