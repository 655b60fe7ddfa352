use std::f32::consts::TAU;
use std::fmt::Display;
use std::ops::Deref;

use glam::Vec2;

use crate::abi::{Arc, Pen};
use crate::{Color, Image, Rect, TextStyle, Ui, Vertex};

const DISC_CORNERS: usize = 96;

/// The screen during a frame. Positions are pixels from the top left, and later things cover earlier ones.
///
/// It has all of [`Ui`]'s methods too.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) pen: Pen,
}

impl Deref for Canvas<'_> {
    type Target = Ui;

    fn deref(&self) -> &Ui {
        self.ui
    }
}

impl Canvas<'_> {
    /// A canvas that draws only inside `rect`.
    pub fn clipped(self, rect: Rect) -> Self {
        Self { pen: self.pen.clipped(rect), ..self }
    }

    /// A canvas on which everything's opacity is multiplied by `share`.
    pub fn faded(self, share: f32) -> Self {
        Self { pen: Pen { opacity: self.pen.opacity * share.clamp(0.0, 1.0), ..self.pen }, ..self }
    }

    /// A canvas that adds light to the picture instead of covering it.
    pub fn additive(self) -> Self {
        Self { pen: Pen { adds: true, ..self.pen }, ..self }
    }

    /// Writes `text` as it is, with the point of it that the style's alignment names at `at`.
    /// Returns what it covers.
    pub fn text(self, at: Vec2, style: TextStyle, text: impl Display) -> Rect {
        self.lay_out(Some(&self.pen), Rect::at(at, Vec2::ZERO), style, &text)
    }

    /// Writes `text` as it is, aligned in `rect`, and wrapped or cut short to its width. Returns what it covers.
    pub fn text_in(self, rect: Rect, style: TextStyle, text: impl Display) -> Rect {
        if rect.width > 0.0 { self.lay_out(Some(&self.pen), rect, style, &text) } else { rect }
    }

    /// Fills a rectangle.
    pub fn fill(self, rect: Rect, color: Color) {
        self.shade(rect, [color; 4]);
    }

    /// Fills a rectangle with a colour that changes from left to right.
    pub fn gradient_across(self, rect: Rect, left: Color, right: Color) {
        self.shade(rect, [left, right, right, left]);
    }

    /// Fills a rectangle with a colour that changes from top to bottom.
    pub fn gradient_down(self, rect: Rect, top: Color, bottom: Color) {
        self.shade(rect, [top, top, bottom, bottom]);
    }

    /// Draws an edge just inside a rectangle.
    pub fn outline(self, rect: Rect, width: f32, color: Color) {
        let (top, rest) = rect.split_top(width);
        let (rest, bottom) = rest.split_top(rest.height - width);
        let (left, rest) = rest.split_left(width);
        for side in [top, bottom, left, rest.split_left(rest.width - width).1] {
            self.fill(side, color);
        }
    }

    /// Draws a line with smooth edges.
    pub fn line(self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.calls.line(&self.pen, from, to, width, color);
    }

    /// Fills a circle, with a smooth edge.
    pub fn disc(self, centre: Vec2, radius: f32, color: Color) {
        self.ring(centre, [0.0, radius], color);
    }

    /// Fills what lies between two radii, with smooth edges. A huge outer one masks all round a scope.
    pub fn ring(self, centre: Vec2, radii: [f32; 2], color: Color) {
        self.arc(centre, radii, [0.0, 360.0], color);
    }

    /// Fills the part of a ring between two angles, clockwise from the top.
    pub fn arc(self, centre: Vec2, radii: [f32; 2], degrees: [f32; 2], color: Color) {
        self.calls.arc(&self.pen, &Arc { centre, radii, degrees, color });
    }

    /// Fills a convex polygon, such as a triangle.
    pub fn shape<const N: usize>(self, corners: [Vec2; N], color: Color) {
        self.polygon(None, &corners.map(|at| Vertex::plain(at, color)));
    }

    /// Fills a convex polygon with an image, or with its corners' colours alone.
    pub fn polygon(self, image: Option<Image>, corners: &[Vertex]) {
        self.calls.polygon(&self.pen, image.map_or(0, |image| image.id), corners.into());
    }

    /// Stretches an image over a rectangle, multiplied by `tint`.
    pub fn draw_image(self, image: Image, rect: Rect, tint: Color) {
        self.draw_part(image, Rect::UNIT, rect, tint);
    }

    /// The same for a part of the image, given in shares of its width and height.
    pub fn draw_part(self, image: Image, part: Rect, rect: Rect, tint: Color) {
        self.quad(image, part, rect.corners(), tint);
    }

    /// Draws an image turned clockwise about the middle of `rect`.
    pub fn draw_turned(self, image: Image, rect: Rect, degrees: f32, tint: Color) {
        let (turn, centre) = (Vec2::from_angle(degrees.to_radians()), rect.centre());
        self.quad(image, Rect::UNIT, rect.corners().map(|at| centre + turn.rotate(at - centre)), tint);
    }

    /// Fills a circle with an image, as for a radar. `uv` turns an offset from the centre, in pixels, into a
    /// point of the image, by any moving, turning and scaling.
    pub fn draw_round(self, image: Image, centre: Vec2, radius: f32, tint: Color, uv: impl Fn(Vec2) -> Vec2) {
        let corners: [_; DISC_CORNERS] = std::array::from_fn(|index| {
            let offset = Vec2::from_angle(index as f32 / DISC_CORNERS as f32 * TAU) * radius;
            Vertex { at: centre + offset, uv: uv(offset), color: tint }
        });
        self.polygon(Some(image), &corners);
    }

    /// Draws the mouse's arrow, with its tip at `at`.
    pub fn cursor(self, at: Vec2) {
        let size = self.px(11.0).max(15.0);
        let [tip, left, notch, right] =
            [[0.0, 0.0], [0.0, 1.0], [0.28, 0.72], [0.7, 0.7]].map(|it| at + Vec2::from(it) * size);
        self.shape([tip, left, notch], Color::WHITE);
        self.shape([tip, notch, right], Color::WHITE);
        for (from, to) in [(tip, left), (left, notch), (notch, right), (right, tip)] {
            self.line(from, to, size / 12.0, Color::BLACK);
        }
    }

    fn shade(self, rect: Rect, colors: [Color; 4]) {
        if !rect.is_empty() {
            let corners = rect.corners();
            self.polygon(None, &[0, 1, 2, 3].map(|index| Vertex::plain(corners[index], colors[index])));
        }
    }

    fn quad(self, image: Image, part: Rect, corners: [Vec2; 4], color: Color) {
        let uv = part.corners();
        self.polygon(
            Some(image),
            &[0, 1, 2, 3].map(|index| Vertex { at: corners[index], uv: uv[index], color }),
        );
    }
}
