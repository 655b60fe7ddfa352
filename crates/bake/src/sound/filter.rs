//! Filters and reverberation.

use super::RATE;

/// The sharpness at which a filter has no resonant peak.
pub const FLAT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A state-variable filter, which stays stable while its frequency sweeps.
#[derive(Clone, Copy, Default)]
pub struct Filter([f32; 2]);

/// The parts of a signal below, round and above a filter's frequency.
pub struct Bands {
    pub low: f32,
    pub band: f32,
    pub high: f32,
}

impl Filter {
    pub fn step(&mut self, input: f32, hertz: f32, sharpness: f32) -> Bands {
        let gain = (std::f32::consts::PI * hertz.clamp(1.0, RATE * 0.48) / RATE).tan();
        let (damping, [first, second]) = (1.0 / sharpness, self.0);
        let high = (input - (damping + gain) * first - second) / (1.0 + gain * (gain + damping));
        let band = gain * high + first;
        let low = gain * band + second;
        self.0 = [gain * high + band, gain * band + low];
        Bands { low, band: band * damping, high }
    }
}

/// Adds echoes that darken as they die away.
pub fn reverberate(samples: &mut [f32], amount: f32) {
    /// In samples. They are prime, so that the echoes seldom coincide.
    const DELAYS: [usize; 6] = [509, 727, 1013, 1321, 1747, 2203];
    const SECONDS_TO_FADE: f32 = 0.16;
    let dry = samples.to_vec();
    for delay in DELAYS {
        let feedback = (-(delay as f32) / RATE / SECONDS_TO_FADE).exp();
        let (mut line, mut dull) = (vec![0.0; delay], 0.0);
        for (index, (sample, dry)) in samples.iter_mut().zip(&dry).enumerate() {
            dull += (line[index % delay] - dull) * 0.35;
            line[index % delay] = (dry + dull) * feedback;
            *sample += dull * amount * 0.4;
        }
    }
}
