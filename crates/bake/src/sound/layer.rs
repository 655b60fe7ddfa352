//! The sources that a sound is mixed from.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::filter::{FLAT, Filter};
use super::{RATE, normalise};
use crate::Result;
use crate::script::Statement;

const ENVELOPE: &str = "at gain attack hold decay";
/// After this many of its `decay` times a layer is inaudible.
const DECAYS_HEARD: f32 = 7.0;

/// A frequency that glides from a first value to a second over `glide` seconds, and levels off.
#[derive(Clone, Copy)]
struct Sweep {
    hertz: [f32; 2],
    glide: f32,
}

impl Sweep {
    fn at(self, time: f32) -> f32 {
        self.hertz[1] * (self.hertz[0] / self.hertz[1]).powf((-2.0 * time / self.glide).exp())
    }
}

/// Gives the sample at a time; it is called for each in turn.
type Generator<'a> = Box<dyn FnMut(f32) -> f32 + 'a>;

/// Mixes one line into `mix`, with its frequencies multiplied by `pitch`.
pub fn add(line: &Statement, pitch: f32, random: &mut Rng, mix: &mut [f32]) -> Result<()> {
    let seconds = |name, default| line.bounded(name, default, 0.0..=20.0);
    let (attack, hold) = (seconds("attack", 0.0005)?.max(1e-5), seconds("hold", 0.0)?);
    let decay = seconds("decay", 0.05)?.max(1e-4);
    let glide = seconds("glide", attack + hold + 2.0 * decay)?.max(1e-4);
    let sweep = |hertz: [f32; 2]| Sweep { hertz: hertz.map(|hertz| (hertz * pitch).max(1.0)), glide };
    let mut generator = generator(line, sweep, decay, random)?;

    let mix = mix.get_mut((seconds("at", 0.0)? * RATE) as usize..).unwrap_or_default();
    let len = mix.len().min(((attack + hold + decay * DECAYS_HEARD) * RATE) as usize);
    let envelope =
        |time: f32| (time / attack).min(1.0).powi(2) * (-(time - attack - hold).max(0.0) / decay).exp();
    let mut layer: Vec<f32> =
        (0..len).map(|index| index as f32 / RATE).map(|t| generator(t) * envelope(t)).collect();
    normalise(&mut layer, line.bounded("gain", 1.0, 0.0..=10.0)?);
    mix.iter_mut().zip(layer).for_each(|(mixed, sample)| *mixed += sample);
    Ok(())
}

fn generator<'a>(
    line: &Statement,
    sweep: impl Fn([f32; 2]) -> Sweep,
    decay: f32,
    random: &'a mut Rng,
) -> Result<Generator<'a>> {
    let expect = |arguments, options| line.expect(arguments, &format!("{ENVELOPE} {options}"));
    match line.keyword.as_str() {
        "noise" => {
            expect(0, "glide above below sharp grains")?;
            let (above, below) =
                (sweep(line.option_or("above", [20.0; 2])?), sweep(line.option_or("below", [1e4; 2])?));
            let (sharpness, grains) =
                (line.bounded("sharp", FLAT, 0.3..=40.0)?, line.option::<f32>("grains")?);
            let (mut filters, mut grain) = ([Filter::default(); 2], 1.0);
            Ok(Box::new(move |time| {
                if let Some(grains) = grains {
                    grain = if random.f32() < grains / RATE { random.f32() } else { grain * 0.96 };
                }
                let high = filters[0].step(white(random) * grain, above.at(time), FLAT).high;
                filters[1].step(high, below.at(time), sharpness).low
            }))
        }
        "tone" => {
            expect(1, "glide waver")?;
            let (hertz, waver, mut phase) =
                (sweep(line.argument(0)?), line.bounded("waver", 0.0, 0.0..=0.5)?, 0.0);
            Ok(Box::new(move |time| {
                phase = (phase + hertz.at(time) * (1.0 + waver * (time * 70.0 * TAU).sin()) / RATE).fract();
                (phase * TAU).sin()
            }))
        }
        "ring" => {
            line.expect(usize::MAX, ENVELOPE)?;
            let lowest: f32 = line.argument(0)?;
            let partial = |hertz: f32| (sweep([hertz; 2]).hertz[0], 0.5 + random.f32());
            let partials: Vec<_> = line.arguments_from(0)?.into_iter().map(partial).collect();
            // The higher a partial of struck metal, the sooner it dies.
            let damping = move |hertz: f32| (hertz / lowest.max(1.0) - 1.0).max(0.0) * 0.3 / decay;
            Ok(Box::new(move |time| {
                partials
                    .iter()
                    .map(|&(hertz, gain)| gain * (hertz * time * TAU).sin() * (-time * damping(hertz)).exp())
                    .sum()
            }))
        }
        "voice" => {
            expect(4, "glide breath rasp")?;
            let formants = [1, 2, 3].map(|index| line.argument(index).map(&sweep));
            let formants = formants.into_iter().collect::<Result<Vec<_>>>()?;
            let (breath, rasp) =
                (line.bounded("breath", 0.2, 0.0..=4.0)?, line.bounded("rasp", 0.05, 0.0..=0.5)?);
            Ok(voice(sweep(line.argument(0)?), formants, breath, rasp, random))
        }
        _ => Err(line.unknown("noise tone ring voice")),
    }
}

fn white(random: &mut Rng) -> f32 {
    random.f32() * 2.0 - 1.0
}

/// A buzz whose every period differs a little, through the resonances of a mouth.
fn voice(pitch: Sweep, formants: Vec<Sweep>, breath: f32, rasp: f32, random: &mut Rng) -> Generator<'_> {
    let (mut phase, mut stretch, mut strength, mut filters) = (0.0, 1.0, 1.0, [Filter::default(); 3]);
    Box::new(move |time| {
        phase += pitch.at(time) * stretch / RATE;
        if phase >= 1.0 {
            (phase, stretch, strength) =
                (phase % 1.0, 1.0 + white(random) * rasp, 1.0 + white(random) * rasp * 4.0);
        }
        let throat = (phase * 2.0 - 1.0) * strength + white(random) * breath * (0.4 + phase);
        let resonances = filters.iter_mut().zip(&formants).zip([1.0, -0.9, 0.6]);
        resonances
            .map(|((filter, formant), gain)| filter.step(throat, formant.at(time), 7.0).band * gain)
            .sum()
    })
}
