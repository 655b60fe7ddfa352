//! Small signs, drawn with shapes so that they are sharp at any size.

use sdk::Vec2;
use sdk::client::ui::{Align, Canvas, Color, Rect};

/// Draws in a square that reaches from -1 to 1 each way, with y downwards.
#[derive(Clone, Copy)]
pub struct Stencil<'a> {
    canvas: Canvas<'a>,
    centre: Vec2,
    /// Where x = 1 is from the centre.
    across: Vec2,
    color: Color,
}

impl<'a> Stencil<'a> {
    /// In the largest square in the middle of `rect`.
    pub fn new(canvas: Canvas<'a>, rect: Rect, color: Color) -> Self {
        let across = Vec2::X * rect.size().min_element() / 2.0;
        Self { canvas, centre: rect.point(Align::Centre), across, color }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// With its top towards `direction`, which is of length 1.
    pub fn pointing(self, direction: Vec2) -> Self {
        Self { across: direction.perp() * self.across.length(), ..self }
    }

    fn at(self, point: [f32; 2]) -> Vec2 {
        self.centre + self.across.rotate(point.into())
    }

    pub fn disc(self, centre: [f32; 2], radius: f32) {
        self.canvas.disc(self.at(centre), radius * self.across.length(), self.color);
    }

    pub fn line(self, from: [f32; 2], to: [f32; 2], width: f32) {
        self.canvas.line(self.at(from), self.at(to), width * self.across.length(), self.color);
    }

    /// Lines from point to point, with round joints.
    pub fn path(self, points: &[[f32; 2]], width: f32) {
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1], width));
        points.iter().for_each(|&point| self.disc(point, width / 2.0));
    }

    /// A convex polygon. A line round it smooths its edge.
    pub fn shape<const N: usize>(self, corners: [[f32; 2]; N]) {
        let corners = corners.map(|corner| self.at(corner));
        self.canvas.shape(corners, self.color);
        (0..N).for_each(|side| self.canvas.line(corners[side], corners[(side + 1) % N], 1.0, self.color));
    }

    fn ring(self, radii: [f32; 2]) {
        self.canvas.ring(self.centre, radii.map(|radius| radius * self.across.length()), self.color);
    }

    fn dark(self) -> Self {
        self.colored(Color(14, 18, 24, 255))
    }

    pub fn cross(self) {
        self.line([-0.9, 0.0], [0.9, 0.0], 0.64);
        self.line([0.0, -0.9], [0.0, 0.9], 0.64);
    }

    pub fn shield(self) {
        self.shape([[0.0, -0.9], [0.72, -0.62], [0.62, 0.35], [0.0, 0.92], [-0.62, 0.35], [-0.72, -0.62]]);
    }

    pub fn star(self) {
        let point = |tenth: u8, radius: f32| {
            (Vec2::from_angle((f32::from(tenth) * 36.0 - 90.0).to_radians()) * radius + Vec2::Y * 0.08).into()
        };
        for tip in [0, 2, 4, 6, 8] {
            self.shape([[0.0, 0.08], point(tip + 9, 0.38), point(tip, 0.95), point(tip + 1, 0.38)]);
        }
    }

    pub fn skull(self) {
        self.disc([0.0, -0.2], 0.72);
        self.line([0.0, 0.2], [0.0, 0.88], 0.84);
        for side in [-1.0, 1.0] {
            self.dark().disc([0.3 * side, -0.08], 0.2);
            self.dark().line([0.15 * side, 0.58], [0.15 * side, 0.88], 0.08);
        }
        self.dark().line([0.0, 0.2], [0.0, 0.38], 0.14);
    }

    /// A head under cross hairs.
    pub fn headshot(self) {
        self.ring([0.62, 0.8]);
        self.disc([0.0, 0.0], 0.3);
        for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            self.line([0.48 * x, 0.48 * y], [x, y], 0.18);
        }
    }

    pub fn knife(self) {
        let tilted = self.pointing(Vec2::new(1.0, -1.0).normalize());
        tilted.shape([[-0.16, -1.2], [0.2, -0.65], [0.2, 0.28], [-0.16, 0.28]]);
        tilted.line([-0.4, 0.38], [0.42, 0.38], 0.14);
        tilted.path(&[[0.0, 0.55], [0.0, 1.02]], 0.28);
    }

    pub fn grenade(self) {
        self.disc([-0.08, 0.28], 0.64);
        self.line([-0.08, -0.3], [-0.08, -0.85], 0.42);
        self.path(&[[0.0, -0.78], [0.5, -0.55], [0.78, 0.15]], 0.14);
        self.dark().line([-0.72, 0.28], [0.56, 0.28], 0.09);
    }

    /// A round one, with its fuse lit.
    pub fn bomb(self) {
        self.disc([-0.2, 0.25], 0.72);
        self.line([0.1, -0.1], [0.42, -0.45], 0.46);
        self.path(&[[0.4, -0.42], [0.58, -0.66]], 0.14);
        self.disc([0.76, -0.78], 0.2);
        self.dark().path(&[[-0.62, 0.22], [-0.54, -0.02], [-0.34, -0.16]], 0.13);
    }

    /// An arrow into a doorway.
    pub fn exit(self) {
        self.path(&[[0.1, -0.8], [0.8, -0.8], [0.8, 0.8], [0.1, 0.8]], 0.22);
        self.line([-0.9, 0.0], [-0.1, 0.0], 0.3);
        self.shape([[-0.2, -0.45], [0.38, 0.0], [-0.2, 0.45]]);
    }

    pub fn bag(self) {
        self.shape([[-0.7, -0.3], [0.7, -0.3], [0.85, 0.8], [-0.85, 0.8]]);
        self.path(&[[-0.38, -0.3], [-0.28, -0.78], [0.28, -0.78], [0.38, -0.3]], 0.18);
    }

    /// It points up. With a notch, a small one would read as the letter A, which marks a site.
    pub fn arrowhead(self) {
        self.shape([[0.0, -1.1], [0.8, 0.7], [-0.8, 0.7]]);
    }
}
