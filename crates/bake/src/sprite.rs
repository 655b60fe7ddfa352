//! Draws the sprites in `assets/sprites/*.sprite`: flashes, glows, beams, fire and smoke.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use fastrand::Rng;
use formats::spr::{Blending, Frame, Orientation, Sprite};
use glam::{IVec2, Vec2, Vec3};

use crate::script::{self, Colour, Statement};
use crate::texture::noise::{clouds, ease};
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
    statement.expect_block(usize::MAX, "size frames blend")?;
    statement.argument::<Colour>(1)?;
    let colours = statement.arguments_from::<Colour>(1)?;
    let ramp: Vec<Vec3> = [Vec3::ZERO].into_iter().chain(colours.iter().map(|colour| colour.0)).collect();
    let shade = |index: u8| {
        let along = f32::from(index) / 256.0 * colours.len() as f32;
        Colour(ramp[along as usize].lerp(ramp[along as usize + 1], along.fract())).to_bytes()
    };
    let size = statement.bounded("size", 64, 8..=256)?;
    let count = statement.bounded("frames", 1, 1..=32)?;
    let age = |number: usize| number as f32 / (count - 1).max(1) as f32;
    let frames = (0..count).map(|number| frame(statement, size, number as u64, age(number)));
    Ok(Sprite {
        orientation: Orientation::ParallelOriented,
        blending: statement
            .choice("blend", &[("add", Blending::Additive), ("alpha", Blending::IndexAlpha)])?,
        palette: (0..=255).map(shade).collect(),
        frames: frames.collect::<Result<_>>()?,
    })
}

/// `age` runs from 0 in the first frame to 1 in the last.
fn frame(sprite: &Statement, size: usize, seed: u64, age: f32) -> Result<Frame> {
    let mut random = Rng::with_seed(seed);
    let layers =
        sprite.children.iter().map(|line| Layer::read(line, age, &mut random)).collect::<Result<Vec<_>>>()?;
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

enum Shape {
    Glow,
    /// The direction and length of each.
    Rays(Vec<(Vec2, f32)>),
    Ring,
    /// Runs from top to bottom, the way that engines lay a picture along a beam.
    Band,
    Cloud {
        age: f32,
        seed: u32,
    },
}

struct Layer {
    shape: Shape,
    centre: Vec2,
    radius: f32,
    width: f32,
    ragged: f32,
    gain: f32,
}

impl Layer {
    fn read(line: &Statement, age: f32, random: &mut Rng) -> Result<Self> {
        let (grow, fade) = (line.bounded("grow", 0.0, 0.0..=0.95)?, line.bounded("fade", 0.0, 0.0..=1.0)?);
        let radius = line.bounded("radius", 1.0, 0.01..=1.0)? * (1.0 - grow * (1.0 - age).powi(3));
        let ragged = line.bounded("ragged", 0.0, 0.0..=0.9)?;
        let (shape, options) = match line.keyword.as_str() {
            "glow" => (Shape::Glow, ""),
            "ring" => (Shape::Ring, " width"),
            "band" => (Shape::Band, " ragged"),
            "cloud" => (Shape::Cloud { age, seed: line.bounded("seed", 0, 0..=999)? as u32 }, " ragged seed"),
            "rays" => {
                let count = line.bounded("count", 4, 1..=64)?;
                let ray = |ray: usize| {
                    let turns = (ray as f32 + 0.5 + (random.f32() - 0.5) * ragged) / count as f32;
                    (Vec2::from_angle(turns * TAU), radius * (1.0 - random.f32() * ragged))
                };
                (Shape::Rays((0..count).map(ray).collect()), " count width ragged")
            }
            _ => return Err(line.unknown("glow rays ring band cloud")),
        };
        line.expect(0, &format!("at radius gain grow fade{options}"))?;
        let centre = Vec2::from(line.option_or("at", [0.0; 2])?);
        let gain = line.bounded("gain", 1.0, 0.0..=8.0)? * (1.0 - fade * ease(0.0, 1.0, age));
        Ok(Self { shape, centre, radius, width: line.bounded("width", 0.1, 0.005..=1.0)?, ragged, gain })
    }

    fn brightness(&self, point: Vec2) -> f32 {
        let point = point - self.centre;
        let tongue = |&(direction, length): &(Vec2, f32)| {
            let along = point.dot(direction) / length;
            let width = self.width * (along.clamp(0.0, 1.0).sqrt() * PI).sin().max(0.05);
            if along > 0.0 {
                (1.0 - along * along).max(0.0) * (-(point.perp_dot(direction) / width).powi(2)).exp()
            } else {
                0.0
            }
        };
        let falling = |distance: f32| (1.0 - distance).max(0.0).powi(2);
        let reach = point.length() / self.radius;
        self.gain
            * match &self.shape {
                Shape::Glow => falling(reach),
                Shape::Rays(rays) => rays.iter().map(tongue).fold(0.0, f32::max),
                Shape::Ring => falling((point.length() - self.radius).abs() / self.width),
                Shape::Band => {
                    let streaks = clouds((point + 1.0) * Vec2::new(4.0, 2.0), IVec2::new(8, 4), 2, 0);
                    falling(point.x.abs() / self.radius) * (1.0 - self.ragged * streaks)
                }
                &Shape::Cloud { age, seed } => {
                    // The billows swell with the cloud, and drift upwards through it.
                    let at = point / self.radius * 3.0 + Vec2::Y * age * 1.2;
                    let billows = clouds(at, IVec2::splat(16), 4, seed);
                    let edge = 1.0 - self.ragged * (1.0 - billows);
                    ease(edge, edge * 0.45, reach) * (billows * 2.0).powi(2).min(2.0) / 2.0
                }
            }
    }
}
