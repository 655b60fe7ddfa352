//! Places a sound's layers, and the parts that it shares with others, in time.

use std::collections::HashMap;

use fastrand::Rng;

use super::{RATE, layer};
use crate::Result;
use crate::script::Statement;

/// The options that place a layer or a `use`.
pub const PLACING: &str = "at gain times every scatter fade";
/// Of layers in one sound, which `times` multiplies. It is also what stops a part that uses itself.
const MAX_LAYERS: usize = 200;

/// What a line inherits from its sound, and from each `use` on the way to it.
#[derive(Clone, Copy)]
pub struct Placing {
    pub at: f32,
    pub pitch: f32,
    pub gain: f32,
}

pub struct Mix<'a> {
    pub samples: Vec<f32>,
    pub looping: bool,
    pub random: Rng,
    pub parts: &'a HashMap<String, &'a Statement>,
    pub layers: usize,
}

impl Mix<'_> {
    pub fn add(&mut self, lines: &[Statement], outer: Placing) -> Result<()> {
        for line in lines {
            let (at, every) = (line.bounded("at", 0.0, 0.0..=20.0)?, line.bounded("every", 0.1, 0.0..=20.0)?);
            let (gain, fade) =
                (line.bounded("gain", 1.0, 0.0..=10.0)?, line.bounded("fade", 1.0, 0.0..=1.0)?);
            let scatter = line.bounded("scatter", 0.0, 0.0..=0.9)?;
            for time in 0..line.bounded("times", 1, 1..=64)? {
                // Drawing nothing leaves the noise of a sound that scatters nothing as it is.
                let mut stray =
                    || if scatter > 0.0 { scatter * (self.random.f32() * 2.0 - 1.0) } else { 0.0 };
                let placing = Placing {
                    at: outer.at + at + every * (time as f32 + stray()).max(0.0),
                    pitch: outer.pitch * (1.0 + stray() / 2.0),
                    gain: outer.gain * gain * fade.powi(time as i32) * (1.0 + stray()),
                };
                self.add_once(line, placing)?;
            }
        }
        Ok(())
    }

    fn add_once(&mut self, line: &Statement, placing: Placing) -> Result<()> {
        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err(
                line.error(format!("the sound has over {MAX_LAYERS} layers; does a part use itself?"))
            );
        }
        if line.keyword == "use" {
            line.expect(1, &format!("{PLACING} pitch"))?;
            let name: String = line.argument(0)?;
            let missing = || line.error(format!("there is no part `{name}`; define or include it above"));
            let part = self.parts.get(&name).ok_or_else(missing)?;
            let pitch = placing.pitch * line.bounded("pitch", 1.0, 0.1..=10.0)?;
            return self.add(&part.children, Placing { pitch, ..placing });
        }
        let (start, len) = ((placing.at * RATE) as usize, self.samples.len());
        let span =
            if self.looping { layer::Span::Loop(len) } else { layer::Span::Once(len.saturating_sub(start)) };
        for (sample, index) in layer::render(line, placing, span, &mut self.random)?.into_iter().zip(start..)
        {
            self.samples[index % len] += sample;
        }
        Ok(())
    }
}
