//! Gives each face a patch of its material's texture, and paints it.

use glam::{IVec2, Vec2, Vec3};

use super::material::{Material, Paint};
use super::occlusion::Occlusion;
use super::read::{Design, Face};
use crate::palette::{Indexed, quantise};
use crate::script::Colour;

/// GoldSrc's limit. Sizes are powers of two, or it would resample them.
const MAX_SIZE: i32 = 512;
/// Texels round each patch, so that filtering does not pick up its neighbour.
const MARGIN: i32 = 1;
/// The direction that `shine` is brightest in: above, and towards the eye of a view model.
const HIGHLIGHT: Vec3 = Vec3::new(-0.25, 0.5, 0.83);
/// Engines never light a model as brightly as the wall behind it, so dark colours are lifted.
const GAMMA: f32 = 0.82;

/// One material's texture. Mipmaps blur patches together, which does no harm when they are of one material.
pub struct Sheet<'a> {
    pub name: &'a str,
    pub size: IVec2,
    pub picture: Indexed,
    /// Each face, and its corners' texels.
    pub faces: Vec<(&'a Face, Vec<IVec2>)>,
}

pub fn sheets(design: &Design) -> Result<Vec<Sheet<'_>>, String> {
    let occlusion = Occlusion::new(&design.faces);
    let mut sheets = Vec::new();
    for (number, material) in design.materials.iter().enumerate() {
        let faces = design.faces.iter().filter(|face| face.material == number);
        let mut faces: Vec<_> = faces.map(|face| (face, patch(face, material.density))).collect();
        if faces.is_empty() {
            continue;
        }
        let size = pack(&mut faces).ok_or_else(|| {
            format!(
                "material `{}` needs a texture above {MAX_SIZE} texels; lower its `detail`",
                material.name
            )
        })?;
        let mut pixels =
            vec![Colour((material.colour * 0.85).powf(GAMMA)).to_bytes(); size.element_product() as usize];
        for (face, texels) in &faces {
            let painter = Painter::new(design, material, &occlusion, face, texels);
            let (first, last) = bounds(texels);
            for y in first.y - MARGIN..last.y + MARGIN {
                for x in first.x - MARGIN..last.x + MARGIN {
                    pixels[(y * size.x + x) as usize] =
                        painter.colour(IVec2::new(x, y).as_vec2() + 0.5).to_bytes();
                }
            }
        }
        sheets.push(Sheet { name: &material.name, size, picture: quantise(&pixels, 256), faces });
    }
    Ok(sheets)
}

fn bounds(texels: &[IVec2]) -> (IVec2, IVec2) {
    texels.iter().fold((IVec2::MAX, IVec2::MIN), |(first, last), &texel| (first.min(texel), last.max(texel)))
}

/// A face's outline in texels, from the origin; at least one texel each way.
fn patch(face: &Face, density: f32) -> Vec<IVec2> {
    let least = face.outline.iter().copied().fold(Vec2::MAX, Vec2::min);
    let extent = (face.outline.iter().copied().fold(Vec2::MIN, Vec2::max) - least).max(Vec2::splat(1e-6));
    let scale =
        (extent * density).ceil().clamp(Vec2::ONE, Vec2::splat((MAX_SIZE - 2 * MARGIN) as f32)) / extent;
    face.outline.iter().map(|&point| ((point - least) * scale).round().as_ivec2()).collect()
}

/// Moves the patches onto shelves in the smallest texture that holds them, and returns its size.
fn pack(faces: &mut [(&Face, Vec<IVec2>)]) -> Option<IVec2> {
    faces.sort_by_key(|(_, texels)| -bounds(texels).1.y);
    let shelve = |size: IVec2| {
        let (mut next, mut bottom) = (IVec2::ZERO, 0);
        let place = |(_, texels): &(&Face, Vec<IVec2>)| {
            let patch = bounds(texels).1 + 2 * MARGIN;
            let corner = if next.x + patch.x > size.x { IVec2::new(0, bottom) } else { next };
            (next, bottom) = (corner + IVec2::X * patch.x, bottom.max(corner.y + patch.y));
            (corner + patch).cmple(size).all().then_some(corner + MARGIN)
        };
        Some((size, faces.iter().map(place).collect::<Option<Vec<_>>>()?))
    };
    let widths = (4..=MAX_SIZE.ilog2()).map(|power| 1 << power);
    let mut sizes: Vec<_> =
        widths.flat_map(|width| [4, 2, 1].map(|part| IVec2::new(width, 16.max(width / part)))).collect();
    sizes.sort_by_key(|size| size.element_product());
    let (size, corners) = sizes.into_iter().find_map(shelve)?;
    for ((_, texels), corner) in faces.iter_mut().zip(corners) {
        texels.iter_mut().for_each(|texel| *texel += corner);
    }
    Some(size)
}

struct Painter<'a> {
    design: &'a Design,
    material: &'a Material,
    occlusion: &'a Occlusion,
    face: &'a Face,
    texels: Vec<Vec2>,
    /// Those that may reach the face.
    paints: Vec<&'a Paint>,
}

impl<'a> Painter<'a> {
    fn new(
        design: &'a Design,
        material: &'a Material,
        occlusion: &'a Occlusion,
        face: &'a Face,
        texels: &[IVec2],
    ) -> Self {
        let start = face.corners[0].position;
        let reach = face.corners.iter().map(|corner| corner.position.distance(start)).fold(0.0, f32::max);
        let reaches = |paint: &&Paint| {
            paint.over.is_none_or(|over| over == face.material)
                && paint.distance(start) < reach + paint.blur + 2.0 / material.density
        };
        let paints = design.paints.iter().filter(reaches).collect();
        Self {
            design,
            material,
            occlusion,
            face,
            texels: texels.iter().map(IVec2::as_vec2).collect(),
            paints,
        }
    }

    /// The position and normal under a texel. One outside the face gets those of a point on its edge.
    fn surface(&self, texel: Vec2) -> (Vec3, Vec3) {
        let weigh = |&triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| self.texels[corner] - texel);
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            (areas.element_sum().abs() > 0.5).then(|| (triangle, areas / areas.element_sum()))
        };
        let nearest = self.face.triangles.iter().filter_map(weigh);
        let nearest = nearest.max_by(|a, b| a.1.min_element().total_cmp(&b.1.min_element()));
        let (triangle, weights) = nearest.unwrap_or((self.face.triangles[0], Vec3::ONE));
        let weights = weights.max(Vec3::ZERO);
        let weights = weights / weights.element_sum();
        let [a, b, c] = triangle.map(|corner| &self.face.corners[corner]);
        let position = a.position * weights.x + b.position * weights.y + c.position * weights.z;
        (
            position,
            (a.normal * weights.x + b.normal * weights.y + c.normal * weights.z).normalize_or(a.normal),
        )
    }

    /// 1 on the edge of a flat face, falling to 0 a texel or two inside it.
    fn edge(&self, texel: Vec2) -> f32 {
        let sides = self.texels.iter().zip(self.texels.iter().cycle().skip(1));
        let distance = |(&from, &to): (&Vec2, &Vec2)| {
            let along = (texel - from).dot(to - from) / from.distance_squared(to).max(1e-6);
            texel.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        if self.face.smooth {
            0.0
        } else {
            (1.3 - sides.map(distance).fold(f32::MAX, f32::min) * 0.8).max(0.0)
        }
    }

    fn colour(&self, texel: Vec2) -> Colour {
        let (point, normal) = self.surface(texel);
        let mut colour = self.material.colour_at(point);
        for paint in &self.paints {
            let cover = paint.cover(point, 1.0 / self.material.density);
            if cover > 0.0 {
                colour = colour.lerp(self.design.materials[paint.material].colour_at(point), cover);
            }
        }
        let gleam = normal.with_y(normal.y.abs()).dot(HIGHLIGHT).max(0.0).powi(8) * self.material.shine;
        let lit = colour * (0.92 + 0.14 * normal.z)
            + (gleam + self.edge(texel) * self.material.wear) * (0.15 + colour * 0.6);
        let shaded = lit * (1.0 - 0.6 * self.occlusion.at(point, normal, self.face.owner));
        Colour(shaded.max(Vec3::ZERO).powf(GAMMA))
    }
}
