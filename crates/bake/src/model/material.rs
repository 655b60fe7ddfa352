//! Colour as a function of place. Patterns are solid, so they run unbroken from face to face.

use glam::{Affine3A, IVec3, Vec3};

use crate::Result;
use crate::script::{Colour, Statement};

pub struct Material {
    pub name: String,
    pub colour: Vec3,
    /// Texels in a unit.
    pub density: f32,
    /// How much lighter the sharp edges are.
    pub wear: f32,
    /// How much lighter the faces that catch the sky are.
    pub shine: f32,
    /// Whether it is as bright in the dark.
    pub glows: bool,
    layers: Vec<Layer>,
}

struct Layer {
    pattern: Pattern,
    colour: Vec3,
    /// Of the pattern's features, on each axis.
    size: Vec3,
    amount: f32,
}

#[derive(Clone, Copy)]
enum Pattern {
    Clouds,
    Blotches,
    Stripes,
}

impl Material {
    pub fn read(statement: &Statement, density: f32) -> Result<Self> {
        statement.expect_block(2, "detail wear shine glow")?;
        Ok(Self {
            name: super::read::name(statement, statement.argument(0)?)?,
            colour: statement.argument::<Colour>(1)?.0,
            density: density * statement.bounded("detail", 1.0, 0.1..=8.0)?,
            wear: statement.bounded("wear", 0.0, -1.0..=1.0)?,
            shine: statement.bounded("shine", 0.0, 0.0..=1.0)?,
            glows: statement.flag("glow")?,
            layers: statement.children.iter().map(Layer::read).collect::<Result<_>>()?,
        })
    }

    pub fn colour_at(&self, point: Vec3) -> Vec3 {
        self.layers.iter().zip(1..).fold(self.colour, |colour, (layer, seed)| {
            colour.lerp(layer.colour, layer.cover(point / layer.size, seed))
        })
    }
}

impl Layer {
    fn read(line: &Statement) -> Result<Self> {
        let patterns =
            [("clouds", Pattern::Clouds), ("blotches", Pattern::Blotches), ("stripes", Pattern::Stripes)];
        let pattern = line.choose(&line.keyword, &patterns)?;
        line.expect(1, "size amount")?;
        Ok(Self {
            pattern,
            colour: line.argument::<Colour>(0)?.0,
            // A size of 0 means that the pattern does not vary along that axis.
            size: line
                .option_or("size", Vec3::ONE)?
                .map(|size| if size < 1e-3 { f32::INFINITY } else { size }),
            amount: line.bounded("amount", 0.5, 0.0..=1.0)?,
        })
    }

    fn cover(&self, point: Vec3, seed: u32) -> f32 {
        let rough = || 0.7 * noise(point, seed) + 0.3 * noise(point * 2.3 + 0.4, seed + 100);
        match self.pattern {
            Pattern::Clouds => (rough() * 2.0 - 0.5).clamp(0.0, 1.0) * self.amount,
            Pattern::Blotches => ((rough() - 0.75 + self.amount * 0.5) * 25.0).clamp(0.0, 1.0),
            Pattern::Stripes => (point.element_sum() * std::f32::consts::PI).sin().powi(4) * self.amount,
        }
    }
}

/// Smooth noise from 0 to 1, with features a unit apart.
fn noise(point: Vec3, seed: u32) -> f32 {
    let cell = point.floor();
    let fraction = (point - cell).map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |corner: i32| {
        let step = IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        let key = cell.as_ivec3().wrapping_add(step).to_array().into_iter();
        let key = key.fold(u64::from(seed), |key, part| key.rotate_left(20) ^ u64::from(part as u32));
        let weight = Vec3::select(step.cmpeq(IVec3::ONE), fraction, 1.0 - fraction).element_product();
        fastrand::Rng::with_seed(key).f32() * weight
    };
    (0..8).map(corner).sum()
}

/// A region in which surfaces take another material's colour: a strap, an eye, a seam.
pub struct Paint {
    pub material: usize,
    /// Limits it to the shapes of one material.
    pub over: Option<usize>,
    pub round: bool,
    /// From model space to the region's centre and axes.
    pub to_local: Affine3A,
    pub half_size: Vec3,
    pub opacity: f32,
    /// The width of its edge, in units.
    pub blur: f32,
}

impl Paint {
    /// How far outside the region a point is, or less; negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        let local = self.to_local.transform_point3(point);
        if self.round {
            ((local / self.half_size).length() - 1.0) * self.half_size.min_element()
        } else {
            (local.abs() - self.half_size).max_element()
        }
    }

    pub fn cover(&self, point: Vec3, texel: f32) -> f32 {
        (0.5 - self.distance(point) / self.blur.max(texel)).clamp(0.0, 1.0) * self.opacity
    }
}
