//! Synthesises the sounds in `assets/sounds/*.sound` as 16-bit mono WAV files.

mod filter;
mod layer;
mod mix;
mod wav;

use std::collections::HashMap;
use std::path::Path;

use crate::script::{self, Statement};
use crate::{Files, Result};
use filter::{FLAT, Filter};
use mix::{Mix, Placing};

/// Samples a second: the rate of GoldSrc's mixer.
const RATE: f32 = 22050.0;
/// The part of a sound over which it fades to nothing, so that it ends without a click.
const FADE: f32 = 0.2;

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    for source in script::sources(&assets.join("sounds"), "sound")? {
        let (statements, mut parts) = (script::parse(&source)?, HashMap::new());
        for statement in &statements {
            match statement.keyword.as_str() {
                "sound" => bake_variants(statement, &parts, files)?,
                "part" => {
                    statement.expect_block(1, "")?;
                    if parts.insert(statement.argument(0)?, statement).is_some() {
                        return Err(statement.error("there is already a part of this name; rename one"));
                    }
                }
                _ => return Err(statement.unknown("sound part")),
            }
        }
    }
    Ok(())
}

fn bake_variants(sound: &Statement, parts: &HashMap<String, &Statement>, files: &mut Files) -> Result<()> {
    sound.expect_block(1, "seconds variants first vary peak drive room loop rate")?;
    let (name, variants) = (sound.path(0)?, sound.bounded("variants", 0, 0..=16)?);
    let first = sound.bounded("first", 1, 1..=99)?;
    for variant in variants.min(1)..=variants {
        let number = if variant == 0 { String::new() } else { (first + variant - 1).to_string() };
        let path = format!("sound/{name}{number}.wav");
        if files.insert(path.clone(), synthesise(sound, parts, &path, variant)?).is_some() {
            return Err(sound.error(format!("{path} is defined twice; rename one")));
        }
    }
    Ok(())
}

fn synthesise(
    sound: &Statement,
    parts: &HashMap<String, &Statement>,
    path: &str,
    variant: usize,
) -> Result<Vec<u8>> {
    let random =
        fastrand::Rng::with_seed(path.bytes().fold(0, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)));
    let (looping, stride) = (sound.flag("loop")?, sound.choice("rate", &[("22050", 1), ("11025", 2)])?);
    let len = ((sound.bounded("seconds", 0.5, 0.01..=20.0)? * RATE) as usize).next_multiple_of(stride);
    // Steps of the golden ratio keep any number of variants well apart.
    let pitch =
        1.0 + sound.bounded("vary", 0.08, 0.0..=0.5)? * ((variant as f32 * 0.618 + 0.5).fract() * 2.0 - 1.0);
    let mut mix = Mix { samples: vec![0.0; len], looping, random, parts, layers: 0 };
    mix.add(&sound.children, Placing { at: 0.0, pitch, gain: 1.0 })?;
    let peak = sound.bounded("peak", 0.8, 0.0..=1.0)?;
    if !normalise(&mut mix.samples, 1.0) && peak > 0.0 {
        return Err(sound.error("this sound is silent; put layers such as `noise` or `tone` beneath it"));
    }

    // A loop is played until the echoes and filters have settled, and its last round is kept.
    let mut samples = mix.samples.repeat(if looping { 1 + (RATE as usize).div_ceil(len) } else { 1 });
    let drive = sound.bounded("drive", 0.1, 0.1..=20.0)?;
    samples.iter_mut().for_each(|sample| *sample = (*sample * drive).tanh());
    filter::reverberate(&mut samples, sound.bounded("room", 0.0, 0.0..=1.0)?);
    let (mut offset, mut aliases) = (Filter::default(), [Filter::default(); 2]);
    for (sample, index) in samples.iter_mut().zip(1..) {
        *sample = offset.step(*sample, 25.0, FLAT).high;
        if stride > 1 {
            *sample =
                aliases.iter_mut().fold(*sample, |input, filter| filter.step(input, RATE / 5.0, FLAT).low);
        }
        if !looping {
            *sample *= ((1.0 - index as f32 / len as f32) / FADE).min(1.0);
        }
    }
    let mut samples: Vec<f32> = samples[samples.len() - len..].iter().copied().step_by(stride).collect();
    normalise(&mut samples, peak);
    Ok(wav::write(&samples, RATE as u32 / stride as u32, looping))
}

/// Scales the loudest sample to `peak`. False if there is only silence.
fn normalise(samples: &mut [f32], peak: f32) -> bool {
    let loudest = samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    if loudest > 0.0 {
        samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
    }
    loudest > 0.0
}
