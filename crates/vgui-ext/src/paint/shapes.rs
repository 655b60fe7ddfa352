//! Polygons, and the lines and rings that are made of them. A smooth edge is a strip that fades out.

use glam::Vec2;
use vgui_api::abi::{Arc, Pen};
use vgui_api::{Color, Rect, Vertex};

use super::Painter;
use super::textures::WHITE;

/// How far a ring's straight pieces may stray from the circle, in pixels.
const FLATNESS: f32 = 0.1;
const MOST_PIECES: f32 = 256.0;

impl Painter {
    pub fn polygon(&mut self, pen: &Pen, image: u32, corners: &[Vertex]) {
        if (image as usize) < self.textures.count() {
            let texture = self.textures.fitting(image, corners);
            self.list.add(pen, texture, corners);
        }
    }

    pub fn quad(&mut self, pen: &Pen, image: u32, rect: Rect, color: Color) {
        if !rect.is_empty() {
            self.polygon(pen, image, &textured(rect, Rect::UNIT, color));
        }
    }

    pub fn fill(&mut self, pen: &Pen, rect: Rect, color: Color) {
        self.quad(pen, WHITE, rect, color);
    }

    pub fn line(&mut self, pen: &Pen, from: Vec2, to: Vec2, width: f32, color: Color) {
        let across = (to - from).normalize_or_zero().perp();
        self.strips(pen, [-width / 2.0, width / 2.0], color, |offset| {
            [from, to].map(|end| end + across * offset)
        });
    }

    pub fn arc(&mut self, pen: &Pen, &Arc { centre, radii: [inner, outer], degrees, color }: &Arc) {
        let sweep = (degrees[1] - degrees[0]).clamp(-360.0, 360.0).to_radians();
        let pieces = (sweep.abs() / (8.0 * FLATNESS / outer).sqrt().min(0.5)).ceil().clamp(1.0, MOST_PIECES);
        let direction =
            |piece: u32| -Vec2::from_angle(degrees[0].to_radians() + sweep * piece as f32 / pieces).perp();
        // A disc has no inner edge to fade.
        let inner = if inner > 0.0 { inner } else { -0.5 };
        for piece in 0..pieces as u32 {
            let ends = [direction(piece), direction(piece + 1)];
            self.strips(pen, [inner, outer], color, |radius| ends.map(|end| centre + end * radius.max(0.0)));
        }
    }

    pub fn disc(&mut self, pen: &Pen, centre: Vec2, radii: [f32; 2], color: Color) {
        self.arc(pen, &Arc { centre, radii, degrees: [0.0, 360.0], color });
    }

    /// Fills between the edges that `edge` gives for two offsets, fading over a pixel at each.
    fn strips(&mut self, pen: &Pen, [low, high]: [f32; 2], color: Color, edge: impl Fn(f32) -> [Vec2; 2]) {
        let (middle, half) = ((low + high) / 2.0, (high - low).max(1.0) / 2.0);
        let (solid, clear) = (color.faded((high - low).clamp(0.0, 1.0)), color.faded(0.0));
        let stops = [(-half - 0.5, clear), (0.5 - half, solid), (half - 0.5, solid), (half + 0.5, clear)];
        for pair in
            stops.map(|(offset, color)| edge(middle + offset).map(|at| Vertex::plain(at, color))).windows(2)
        {
            if pair[0].map(|it| it.at) != pair[1].map(|it| it.at) {
                self.list.add(pen, WHITE, &[pair[0][0], pair[0][1], pair[1][1], pair[1][0]]);
            }
        }
    }
}

pub fn textured(rect: Rect, part: Rect, color: Color) -> [Vertex; 4] {
    let (at, uv) = (rect.corners(), part.corners());
    std::array::from_fn(|corner| Vertex { at: at[corner], uv: uv[corner], color })
}
