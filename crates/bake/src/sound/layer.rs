//! The sources that a sound is mixed from.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::filter::{FLAT, Filter};
use super::mix::{PLACING, Placing};
use super::{RATE, normalise};
use crate::Result;
use crate::script::Statement;

const ENVELOPE: &str = "attack hold decay throb";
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

/// The samples that a layer has to fill.
#[derive(Clone, Copy)]
pub enum Span {
    /// It is cut off after this many.
    Once(usize),
    /// The sound repeats after this many.
    Loop(usize),
}

/// The samples of one line.
pub fn render(line: &Statement, placing: Placing, span: Span, random: &mut Rng) -> Result<Vec<f32>> {
    let seconds = |name, default| line.bounded(name, default, 0.0..=20.0);
    let (attack, hold) = (seconds("attack", 0.0005)?.max(1e-5), seconds("hold", 0.0)?);
    let decay = seconds("decay", 0.05)?.max(1e-4);
    let glide = seconds("glide", attack + hold + 2.0 * decay)?.max(1e-4);
    let heard = ((attack + hold + decay * DECAYS_HEARD) * RATE) as usize;
    let (len, drone) = match span {
        Span::Once(room) => (heard.min(room), false),
        Span::Loop(len) if line.option::<f32>("decay")?.is_none() => (len, true),
        Span::Loop(_) => (heard, false),
    };
    // A drone has to fit its loop a whole number of times.
    let rounds = RATE / len as f32;
    let tune = |hertz: f32| if drone { (hertz / rounds).round().max(1.0) * rounds } else { hertz };
    let sweep =
        |hertz: [f32; 2]| Sweep { hertz: hertz.map(|hertz| tune(hertz * placing.pitch).max(1.0)), glide };
    let mut generator = generator(line, sweep, if drone { f32::INFINITY } else { decay }, random)?;
    let [throbs, depth] = line.option_or("throb", [0.0; 2])?;
    let mut sample_at = |index: usize| {
        let time = index as f32 / RATE;
        let envelope = (time / attack).min(1.0).powi(2) * (-(time - attack - hold).max(0.0) / decay).exp();
        let throb = 1.0 - depth.clamp(0.0, 1.0) * (time * tune(throbs) * PI).sin().powi(2);
        generator(time) * throb * if drone { 1.0 } else { envelope }
    };
    let mut layer: Vec<f32> = (0..len).map(&mut sample_at).collect();
    if drone {
        // What would come after the end fades into the start. Unrelated noises add up by their power.
        let power = if matches!(line.keyword.as_str(), "noise" | "voice") { 0.5 } else { 1.0 };
        let overlap = len / 4;
        for (index, sample) in layer[..overlap].iter_mut().enumerate() {
            let share = index as f32 / overlap as f32;
            *sample = *sample * share.powf(power) + sample_at(len + index) * (1.0 - share).powf(power);
        }
    }
    normalise(&mut layer, placing.gain);
    Ok(layer)
}

fn generator<'a>(
    line: &Statement,
    sweep: impl Fn([f32; 2]) -> Sweep,
    decay: f32,
    random: &'a mut Rng,
) -> Result<Generator<'a>> {
    let expect =
        |arguments, options| line.expect(arguments, format!("{PLACING} {ENVELOPE} {options}").trim_end());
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
        "buzz" => {
            expect(1, "glide below sharp")?;
            let (hertz, below) = (sweep(line.argument(0)?), sweep(line.option_or("below", [2000.0; 2])?));
            let sharpness = line.bounded("sharp", FLAT, 0.3..=40.0)?;
            let (mut phase, mut filter) = (0.0, Filter::default());
            Ok(Box::new(move |time| {
                phase = (phase + hertz.at(time) / RATE).fract();
                filter.step(phase * 2.0 - 1.0, below.at(time), sharpness).low
            }))
        }
        "ring" => {
            expect(usize::MAX, "")?;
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
        _ => Err(line.unknown("noise tone buzz ring voice use")),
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
