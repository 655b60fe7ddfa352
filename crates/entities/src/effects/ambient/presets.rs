//! Ready-made voices, under the numbers that maps know them by.

use sdk::Choice;

use super::voice::Voice;
use super::voice::Wave::{self, Random, Square, Triangle};

#[derive(Clone, Copy, Default, Choice)]
pub enum Preset {
    /// No preset
    #[default]
    Unset,
    /// Huge machine
    HugeMachine,
    /// Big machine
    BigMachine,
    /// Machine
    Machine,
    /// Slow fade in
    SlowFadeIn,
    /// Fade in
    FadeIn,
    /// Quick fade in
    QuickFadeIn,
    /// Slow pulse
    SlowPulse,
    /// Pulse
    Pulse,
    /// Quick pulse
    QuickPulse,
    /// Slow wobble
    SlowWobble,
    /// Wobble
    Wobble,
    /// Quick wobble
    QuickWobble,
    /// Lowest pitch
    LowestPitch,
    /// Lower pitch
    LowerPitch,
    /// Low pitch
    LowPitch,
    /// High pitch
    HighPitch,
    /// Higher pitch
    HigherPitch,
    /// Highest pitch
    HighestPitch,
    /// Wobbling machine
    WobblingMachine,
    /// Pulsing machine
    PulsingMachine,
    /// Random pitch
    RandomPitch,
    /// Quick random pitch
    QuickRandomPitch,
    /// Spins up in steps
    SpinsUpInSteps,
    /// Alien
    Alien,
    /// Bizarre
    Bizarre,
    /// Other planet
    OtherPlanet,
    /// Haunted
    Haunted,
}

impl Preset {
    pub fn voice(self) -> Option<Voice> {
        Some(match self {
            Self::Unset => return None,
            Self::HugeMachine => base(255, 10, [50, 95]).spinning(75, [95, 95]),
            Self::BigMachine => base(255, 10, [20, 88]).spinning(85, [70, 88]),
            Self::Machine => base(255, 10, [10, 75]).spinning(100, [50, 75]),
            Self::SlowFadeIn => base(100, 10, [90, 90]),
            Self::FadeIn => base(100, 10, [80, 80]),
            Self::QuickFadeIn => base(100, 10, [50, 70]),
            Self::SlowPulse => base(100, 5, [40, 50]).waving(Square, 50, [0, 10]),
            Self::Pulse => base(100, 5, [40, 50]).waving(Square, 150, [0, 10]),
            Self::QuickPulse => base(100, 5, [40, 50]).waving(Square, 750, [0, 10]),
            Self::SlowWobble => base(128, 10, [30, 40]).spinning(100, [50, 75]).waving(Triangle, 8, [20, 0]),
            Self::Wobble => base(128, 10, [30, 40]).spinning(100, [50, 75]).waving(Triangle, 25, [20, 0]),
            Self::QuickWobble => {
                base(128, 10, [30, 40]).spinning(100, [50, 75]).waving(Triangle, 70, [20, 0])
            }
            Self::LowestPitch => base(50, 10, [20, 50]),
            Self::LowerPitch => base(70, 10, [20, 50]),
            Self::LowPitch => base(90, 10, [20, 50]),
            Self::HighPitch => base(120, 10, [20, 50]),
            Self::HigherPitch => base(180, 10, [20, 50]),
            Self::HighestPitch => base(255, 10, [20, 50]),
            Self::WobblingMachine => {
                base(200, 10, [50, 90]).spinning(75, [90, 90]).waving(Triangle, 100, [20, 0])
            }
            Self::PulsingMachine => {
                base(255, 10, [50, 90]).spinning(75, [97, 90]).waving(Square, 40, [50, 0])
            }
            Self::RandomPitch => base(100, 10, [30, 50]).waving(Random, 15, [20, 0]),
            Self::QuickRandomPitch => base(160, 10, [50, 50]).waving(Random, 500, [25, 0]),
            Self::SpinsUpInSteps => Voice { steps: 5, ..base(255, 10, [40, 0]).spinning(75, [88, 0]) },
            Self::Alien => base(200, 10, [70, 70]).spinning(20, [95, 70]).waving(Random, 20, [50, 0]),
            Self::Bizarre => base(180, 10, [40, 60]).spinning(100, [50, 60]).waving(Triangle, 90, [100, 100]),
            Self::OtherPlanet => base(60, 10, [40, 70]).waving(Random, 80, [20, 50]),
            Self::Haunted => base(128, 10, [20, 40]).spinning(90, [10, 10]).waving(Square, 5, [10, 20]),
        })
    }
}

fn base(pitch: u8, volume: u8, fades: [u8; 2]) -> Voice {
    let [pitch, volume, fade_in, fade_out] = [pitch, volume, fades[0], fades[1]].map(f32::from);
    Voice { pitch, start_pitch: pitch, volume, start_volume: 1.0, fade_in, fade_out, ..Voice::default() }
}

impl Voice {
    fn spinning(self, from: u8, [up, down]: [u8; 2]) -> Self {
        Self { start_pitch: from.into(), spin_up: up.into(), spin_down: down.into(), ..self }
    }

    fn waving(self, wave: Wave, rate: u16, [pitch, volume]: [u8; 2]) -> Self {
        Self { wave, wave_rate: rate.into(), pitch_depth: pitch.into(), volume_depth: volume.into(), ..self }
    }
}
