//! Draws the additive sprites in `assets/sprites/*.sprite`: flashes, sparks and glows.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use fastrand::Rng;
use formats::spr::{Blending, Frame, Orientation, Sprite};
use glam::{Vec2, Vec3};

use crate::script::{self, Colour, Statement};
use crate::{Files, Result};

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    for source in script::sources(&assets.join("sprites"), "sprite")? {
        for statement in script::parse(&source)? {
            if statement.keyword != "sprite" {
                return Err(statement.unknown("sprite"));
            }
            let path = format!("sprites/{}.spr", statement.path(0)?);
            if files.insert(path.clone(), sprite(&statement)?.to_bytes()).is_some() {
                return Err(statement.error(format!("{path} is defined twice; rename one")));
            }
        }
    }
    Ok(())
}

/// A pixel is a brightness, and the palette runs from black through the sprite's colours.
fn sprite(statement: &Statement) -> Result<Sprite> {
    statement.expect_block(usize::MAX, "size frames")?;
    statement.argument::<Colour>(1)?;
    let colours = statement.arguments_from::<Colour>(1)?;
    let ramp: Vec<Vec3> = [Vec3::ZERO].into_iter().chain(colours.iter().map(|colour| colour.0)).collect();
    let shade = |index: u8| {
        let along = f32::from(index) / 256.0 * colours.len() as f32;
        Colour(ramp[along as usize].lerp(ramp[along as usize + 1], along.fract())).to_bytes()
    };
    let size = statement.bounded("size", 64, 8..=256)?;
    let frames =
        (0..statement.bounded("frames", 1, 1..=32)?).map(|number| frame(statement, size, number as u64));
    Ok(Sprite {
        orientation: Orientation::ParallelOriented,
        blending: Blending::Additive,
        palette: (0..=255).map(shade).collect(),
        frames: frames.collect::<Result<_>>()?,
    })
}

fn frame(sprite: &Statement, size: usize, seed: u64) -> Result<Frame> {
    let mut random = Rng::with_seed(seed);
    let layers =
        sprite.children.iter().map(|line| Layer::read(line, &mut random)).collect::<Result<Vec<_>>>()?;
    let pixel = |index: usize| {
        let point = (Vec2::new((index % size) as f32, (index / size) as f32) + 0.5) / size as f32 * 2.0 - 1.0;
        (layers.iter().map(|layer| layer.brightness(point)).sum::<f32>() * 255.0) as u8
    };
    let half = size as i32 / 2;
    Ok(Frame {
        origin: [-half, half],
        width: size,
        height: size,
        pixels: (0..size * size).map(pixel).collect(),
    })
}

struct Layer {
    /// The direction and length of each ray; none for a round glow.
    rays: Vec<(Vec2, f32)>,
    radius: f32,
    width: f32,
    gain: f32,
}

impl Layer {
    fn read(line: &Statement, random: &mut Rng) -> Result<Self> {
        let count = match line.keyword.as_str() {
            "glow" => line.expect(0, "radius gain").map(|()| 0),
            "rays" => line.expect(0, "radius gain count width ragged").and(line.bounded("count", 4, 1..=64)),
            _ => Err(line.unknown("glow rays")),
        }?;
        let (radius, ragged) =
            (line.bounded("radius", 1.0, 0.01..=1.0)?, line.bounded("ragged", 0.0, 0.0..=0.9)?);
        let ray = |ray: usize| {
            let turns = (ray as f32 + 0.5 + (random.f32() - 0.5) * ragged) / count as f32;
            (Vec2::from_angle(turns * TAU), radius * (1.0 - random.f32() * ragged))
        };
        let (width, gain) = (line.bounded("width", 0.1, 0.005..=1.0)?, line.bounded("gain", 1.0, 0.0..=8.0)?);
        Ok(Self { rays: (0..count).map(ray).collect(), radius, width, gain })
    }

    fn brightness(&self, point: Vec2) -> f32 {
        let tongue = |&(direction, length): &(Vec2, f32)| {
            let along = point.dot(direction) / length;
            let width = self.width * (along.clamp(0.0, 1.0).sqrt() * PI).sin().max(0.05);
            if along > 0.0 {
                (1.0 - along * along).max(0.0) * (-(point.perp_dot(direction) / width).powi(2)).exp()
            } else {
                0.0
            }
        };
        let glow = || (1.0 - point.length() / self.radius).max(0.0).powi(2);
        self.gain * self.rays.iter().map(tongue).reduce(f32::max).unwrap_or_else(glow)
    }
}
