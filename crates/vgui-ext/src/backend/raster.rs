//! Draws into memory, by OpenGL's rules.

use std::collections::BTreeMap;

use glam::{I64Vec2, Vec2, Vec4};
use vgui_api::{Color, Vertex};

use super::Backend;
use crate::paint::Texture;

/// Corners are snapped to this many steps a pixel, so that triangles that share an edge agree on it exactly.
const STEPS: i64 = 256;

pub struct Raster {
    size: I64Vec2,
    pub pixels: Vec<Color>,
    textures: BTreeMap<u32, Texture>,
}

impl Raster {
    pub fn new(size: Vec2, backdrop: Color) -> Self {
        let pixels = vec![backdrop; size.x as usize * size.y as usize];
        Self { size: size.as_i64vec2(), pixels, textures: BTreeMap::new() }
    }
}

impl Backend for Raster {
    fn upload(&mut self, id: u32, texture: &Texture) {
        self.textures.insert(id, texture.clone());
    }

    fn draw(&mut self, id: u32, adds: bool, triangles: &[Vertex]) {
        let texture = &self.textures[&id];
        for triangle in triangles.as_chunks().0 {
            cover(*triangle, self.size, |index, uv, color| {
                let (ours, theirs) = (color * sample(texture, uv) / 255.0, floats(self.pixels[index]));
                let opacity = ours.w / 255.0;
                let blend = ours * opacity + theirs * if adds { 1.0 } else { 1.0 - opacity };
                let [red, green, blue, _] = blend.to_array().map(|part| (part + 0.5) as u8);
                self.pixels[index] = Color(red, green, blue, u8::MAX);
            });
        }
    }
}

/// Calls `shade` for each pixel whose centre is in the triangle, or on its top or left edge.
fn cover(mut corners: [Vertex; 3], size: I64Vec2, mut shade: impl FnMut(usize, Vec2, Vec4)) {
    let mut at = corners.map(|corner| (corner.at * STEPS as f32).round().as_i64vec2());
    let area = (at[1] - at[0]).perp_dot(at[2] - at[0]);
    if area < 0 {
        corners.swap(1, 2);
        at.swap(1, 2);
    }
    let first = (at[0].min(at[1]).min(at[2]) / STEPS).max(I64Vec2::ZERO);
    let end = (at[0].max(at[1]).max(at[2]) / STEPS + 1).min(size);
    let edges = [(1, 2), (2, 0), (0, 1)].map(|(from, to)| (at[from], at[to] - at[from]));
    let least = edges.map(|(_, along)| i64::from(!(along.y < 0 || along.y == 0 && along.x > 0)));
    let colors = corners.map(|corner| floats(corner.color));
    for y in (first.y..end.y).filter(|_| area != 0) {
        for x in first.x..end.x {
            let centre = I64Vec2::new(x, y) * STEPS + STEPS / 2;
            let side = |edge: usize| edges[edge].1.perp_dot(centre - edges[edge].0);
            let (a, b, c) = (side(0), side(1), side(2));
            if a >= least[0] && b >= least[1] && c >= least[2] {
                let (b, c) = (b as f32 / area.abs() as f32, c as f32 / area.abs() as f32);
                let uv =
                    corners[0].uv + (corners[1].uv - corners[0].uv) * b + (corners[2].uv - corners[0].uv) * c;
                let color = colors[0] + (colors[1] - colors[0]) * b + (colors[2] - colors[0]) * c;
                shade((y * size.x + x) as usize, uv, color);
            }
        }
    }
}

fn sample(texture: &Texture, uv: Vec2) -> Vec4 {
    let texel = |x: usize, y: usize| {
        let [red, green, blue, opacity] = texture.pixels[y * texture.width + x];
        floats(Color(red, green, blue, opacity))
    };
    if texture.pixels.len() == 1 {
        return texel(0, 0);
    }
    let at = (uv * texture.size() - 0.5).max(Vec2::ZERO).min(texture.size() - 1.0);
    let (x, y) = (at.x as usize, at.y as usize);
    let row = |y| texel(x, y).lerp(texel((x + 1).min(texture.width - 1), y), at.x - x as f32);
    row(y).lerp(row((y + 1).min(texture.height - 1)), at.y - y as f32)
}

fn floats(Color(red, green, blue, opacity): Color) -> Vec4 {
    Vec4::new(red.into(), green.into(), blue.into(), opacity.into())
}
