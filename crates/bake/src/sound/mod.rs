//! Synthesises the sounds in `assets/sounds/*.sound` as 16-bit mono WAV files.

mod filter;
mod layer;

use std::path::Path;

use crate::script::{self, Statement};
use crate::{Files, Result};

/// Samples a second: the rate of GoldSrc's mixer.
const RATE: f32 = 22050.0;
/// The part of a sound over which it fades to nothing, so that it ends without a click.
const FADE: f32 = 0.2;

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    for source in script::sources(&assets.join("sounds"), "sound")? {
        for sound in script::parse(&source)? {
            if sound.keyword != "sound" {
                return Err(sound.unknown("sound"));
            }
            sound.expect_block(1, "seconds variants vary peak drive room")?;
            let (name, variants) = (sound.path(0)?, sound.bounded("variants", 0, 0..=16)?);
            for variant in variants.min(1)..=variants {
                let number = if variant == 0 { String::new() } else { variant.to_string() };
                let path = format!("sound/{name}{number}.wav");
                if files.insert(path.clone(), wav(&synthesise(&sound, &path, variant)?)).is_some() {
                    return Err(sound.error(format!("{path} is defined twice; rename one")));
                }
            }
        }
    }
    Ok(())
}

fn synthesise(sound: &Statement, path: &str, variant: usize) -> Result<Vec<f32>> {
    let mut random =
        fastrand::Rng::with_seed(path.bytes().fold(0, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)));
    let mut samples = vec![0.0; (sound.bounded("seconds", 0.5, 0.01..=20.0)? * RATE) as usize];
    // Steps of the golden ratio keep any number of variants well apart.
    let pitch =
        1.0 + sound.bounded("vary", 0.08, 0.0..=0.5)? * ((variant as f32 * 0.618 + 0.5).fract() * 2.0 - 1.0);
    for line in &sound.children {
        layer::add(line, pitch, &mut random, &mut samples)?;
    }
    if !normalise(&mut samples, 1.0) {
        return Err(
            sound.error("this sound is silent; put `noise`, `tone`, `ring` or `voice` lines beneath it")
        );
    }
    let drive = sound.bounded("drive", 0.1, 0.1..=20.0)?;
    samples.iter_mut().for_each(|sample| *sample = (*sample * drive).tanh());
    filter::reverberate(&mut samples, sound.bounded("room", 0.0, 0.0..=1.0)?);

    let (mut offset, len) = (filter::Filter::default(), samples.len() as f32);
    for (sample, index) in samples.iter_mut().zip(1..) {
        *sample =
            offset.step(*sample, 25.0, filter::FLAT).high * ((1.0 - index as f32 / len) / FADE).min(1.0);
    }
    normalise(&mut samples, sound.bounded("peak", 0.8, 0.01..=1.0)?);
    Ok(samples)
}

/// Scales the loudest sample to `peak`. False if there is only silence.
fn normalise(samples: &mut [f32], peak: f32) -> bool {
    let loudest = samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    if loudest > 0.0 {
        samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
    }
    loudest > 0.0
}

fn wav(samples: &[f32]) -> Vec<u8> {
    const PCM_MONO: [u8; 4] = [1, 0, 1, 0];
    const TWO_BYTES_OF_16_BITS: [u8; 4] = [2, 0, 16, 0];
    let data = samples.len() as u32 * 2;
    let [whole, format, rate, bytes_a_second, data] =
        [data + 36, 16, RATE as u32, RATE as u32 * 2, data].map(u32::to_le_bytes);
    let header = [
        *b"RIFF",
        whole,
        *b"WAVE",
        *b"fmt ",
        format,
        PCM_MONO,
        rate,
        bytes_a_second,
        TWO_BYTES_OF_16_BITS,
        *b"data",
        data,
    ];
    let samples = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes());
    header.into_iter().flatten().chain(samples).collect()
}
