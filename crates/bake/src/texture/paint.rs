//! Paints a picture from layers. A layer is a mask, and what to do under it.

use glam::{IVec2, Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::colour::Colour;
use super::{lettering, noise};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerSource {
    rect: Option<[f32; 4]>,
    disc: Option<[f32; 3]>,
    line: Option<Vec<[f32; 2]>>,
    text: Option<String>,
    width: Option<f32>,
    soft: Option<f32>,
    every: Option<[f32; 2]>,
    #[serde(default)]
    stagger: f32,
    #[serde(default)]
    vary: f32,
    noise: Option<[u16; 2]>,
    range: Option<[f32; 2]>,
    #[serde(default)]
    ragged: f32,

    colour: Option<Colour>,
    opacity: Option<f32>,
    #[serde(default)]
    shade: f32,
    #[serde(default)]
    raise: f32,
}

#[derive(Clone)]
enum Shape {
    Everywhere,
    Rectangle { centre: Vec2, half_size: Vec2 },
    Strokes { segments: Vec<[Vec2; 2]>, radius: f32 },
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "LayerSource")]
pub struct Layer {
    shape: Shape,
    source: LayerSource,
}

impl TryFrom<LayerSource> for Layer {
    type Error = String;

    fn try_from(source: LayerSource) -> Result<Self, String> {
        let radius = source.width.unwrap_or(1.0) / 2.0;
        let rect = source.rect.map(|[x, y, width, height]| (Vec2::new(x, y), Vec2::new(width, height)));
        let shape = match (rect, &source.text, source.disc, &source.line) {
            (None, None, None, None) => Shape::Everywhere,
            (Some((corner, size)), None, None, None) => {
                Shape::Rectangle { centre: corner + size / 2.0, half_size: size / 2.0 }
            }
            (Some((corner, size)), Some(text), None, None) => {
                let unknown =
                    |letter| format!("there is no lettering for {letter:?}; use A to Z, 0 to 9, -, < and >");
                Shape::Strokes { segments: lettering::segments(text, corner, size).map_err(unknown)?, radius }
            }
            (None, None, Some([x, y, radius]), None) => {
                Shape::Strokes { segments: vec![[Vec2::new(x, y); 2]], radius }
            }
            (None, None, None, Some(points)) => Shape::Strokes {
                segments: points.windows(2).map(|pair| [pair[0].into(), pair[1].into()]).collect(),
                radius,
            },
            _ => {
                return Err(
                    "a layer has one shape: a `rect`, a `disc`, a `line`, or `text` with a `rect`".into()
                );
            }
        };
        let sizes =
            source.every.into_iter().flatten().chain(source.noise.into_iter().flatten().map(f32::from));
        if !sizes.chain(source.soft).all(|size| size >= 1.0) {
            return Err("`every`, `noise` and `soft` are at least 1".into());
        }
        Ok(Self { shape, source })
    }
}

impl Shape {
    /// Negative inside.
    fn distance(&self, at: Vec2) -> f32 {
        match self {
            Self::Everywhere => f32::NEG_INFINITY,
            Self::Rectangle { centre, half_size } => ((at - *centre).abs() - *half_size).max_element(),
            Self::Strokes { segments, radius } => {
                let squared = segments.iter().map(|&[from, to]| {
                    let along = (at - from).dot(to - from) / from.distance_squared(to).max(1e-6);
                    at.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
                });
                squared.fold(f32::INFINITY, f32::min).sqrt() - radius
            }
        }
    }

    fn centre(&self) -> Vec2 {
        match self {
            Self::Everywhere => Vec2::ZERO,
            Self::Rectangle { centre, .. } => *centre,
            Self::Strokes { segments, .. } => {
                let points = || segments.iter().flatten().copied();
                points().fold(Vec2::MAX, Vec2::min).midpoint(points().fold(Vec2::MIN, Vec2::max))
            }
        }
    }
}

impl Layer {
    /// How strongly the layer applies at each pixel, from 0 to 1.
    fn mask(&self, size: Vec2, seed: u32) -> impl Fn(Vec2) -> f32 {
        let (layer, centre) = (&self.source, self.shape.centre());
        let clouds = move |at: Vec2, cells: IVec2| {
            // Detail finer than a pixel would only cost time.
            let octaves = ((size / cells.as_vec2()).min_element() as u32).max(1).ilog2().clamp(1, 4);
            noise::clouds(at / size * cells.as_vec2(), cells, octaves, seed)
        };
        move |at| {
            let (mut local, mut strength) = (at, layer.opacity.unwrap_or(1.0));
            if let Some(period) = layer.every.map(Vec2::from) {
                let row = ((at.y - centre.y) / period.y + 0.5).floor();
                let shift = Vec2::X * row * layer.stagger;
                let cell = Vec2::new(((at.x - shift.x - centre.x) / period.x + 0.5).floor(), row);
                local = at - shift - cell * period;
                let copies = (size / period).round().as_ivec2().max(IVec2::ONE);
                strength *= 1.0 - layer.vary * noise::random(cell.as_ivec2().rem_euclid(copies), seed);
            }
            let mut distance = self.shape.distance(local);
            if layer.ragged != 0.0 {
                distance += (clouds(at, IVec2::splat(8)) - 0.5) * 2.0 * layer.ragged;
            }
            strength *= (0.5 - distance / layer.soft.unwrap_or(1.0)).clamp(0.0, 1.0);
            if let Some(cells) = layer.noise.filter(|_| strength != 0.0) {
                let [low, high] = layer.range.unwrap_or([0.0, 1.0]);
                strength *= noise::ease(low, high, clouds(at, cells.map(i32::from).into()));
            }
            strength
        }
    }
}

/// Colour and coverage, in rows from the top. Without a `ground` colour the picture starts clear.
pub fn paint([width, height]: [u32; 2], ground: Option<Colour>, layers: &[Layer], name: &str) -> Vec<Vec4> {
    let (width, height) = (width as usize, height as usize);
    let name_seed = name.bytes().fold(0_u32, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    // Colour is multiplied by coverage until the end.
    let mut pixels = vec![ground.map_or(Vec4::ZERO, |colour| colour.0.extend(1.0)); width * height];
    let mut relief = vec![0.0; width * height];
    for (number, layer) in (0..).zip(layers) {
        let mask = layer.mask(Vec2::new(width as f32, height as f32), name_seed.wrapping_add(number * 7919));
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let strength = mask(Vec2::new((index % width) as f32, (index / width) as f32) + 0.5);
            if let Some(colour) = layer.source.colour {
                *pixel = pixel.lerp(colour.0.extend(1.0), strength);
            }
            *pixel *= Vec3::splat(1.0 + layer.source.shade * strength).extend(1.0);
            relief[index] += layer.source.raise * strength;
        }
    }
    for (index, pixel) in pixels.iter_mut().enumerate() {
        let (x, y) = (index % width + width, index / width + height);
        let level = |x: usize, y: usize| relief[y % height * width + x % width];
        // Relief is lit from above and a little from the left.
        let slope = (level(x + 1, y) - level(x - 1, y)) * 0.12 + (level(x, y + 1) - level(x, y - 1)) * 0.18;
        *pixel = (pixel.truncate() / pixel.w.max(1e-6) * (1.0 + slope.clamp(-0.6, 0.6))).extend(pixel.w);
    }
    pixels
}

/// The picture and its three smaller copies.
pub fn mip_levels(pixels: Vec<Vec4>, width: usize) -> [Vec<Vec4>; 4] {
    std::array::from_fn(|level| {
        let (block, columns) = (1 << level, width >> level);
        let average = |index: usize| {
            let corner = (index / columns * width + index % columns) * block;
            let samples =
                (0..block * block).map(|sample| pixels[corner + sample / block * width + sample % block]);
            let sum: Vec4 = samples.map(|pixel| pixel.truncate().extend(1.0) * pixel.w).sum();
            (sum.truncate() / sum.w.max(1e-6)).extend(sum.w / (block * block) as f32)
        };
        (0..pixels.len() >> (2 * level)).map(average).collect()
    })
}
