use glam::Vec2;

use crate::Color;

/// A rectangle, in pixels from the screen's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[allow(missing_docs)]
impl Rect {
    /// The whole of an image, as a part of it.
    pub const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::at(centre - size / 2.0, size)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Its top left.
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub fn centre(self) -> Vec2 {
        self.point(Align::Centre)
    }

    /// A corner, the middle of a side, or the centre.
    pub fn point(self, which: Align) -> Vec2 {
        self.corner() + self.size() * which.shares()
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [Align::TopLeft, Align::TopRight, Align::BottomRight, Align::BottomLeft].map(|it| self.point(it))
    }

    /// A rectangle of `size`, aligned inside this one.
    pub fn place(self, size: Vec2, align: Align) -> Self {
        Self::at(self.corner() + (self.size() - size) * align.shares(), size)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    /// Smaller by `x` on the left and the right, and by `y` above and below.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, (self.width - 2.0 * x).max(0.0), (self.height - 2.0 * y).max(0.0))
    }

    /// Its left `width` pixels, and the rest.
    pub fn split_left(self, width: f32) -> (Self, Self) {
        let width = width.min(self.width).max(0.0);
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    /// Its top `height` pixels, and the rest.
    pub fn split_top(self, height: f32) -> (Self, Self) {
        let height = height.min(self.height).max(0.0);
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    /// What the two share, which may be empty.
    pub fn intersection(self, other: Self) -> Self {
        let corner = self.corner().max(other.corner());
        let end = self.point(Align::BottomRight).min(other.point(Align::BottomRight));
        Self::at(corner, (end - corner).max(Vec2::ZERO))
    }

    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// With its edges on whole pixels.
    pub fn rounded(self) -> Self {
        let corner = self.corner().round();
        Self::at(corner, self.point(Align::BottomRight).round() - corner)
    }
}

/// Where something sits in a rectangle, or which point of it a position means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Align {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Align {
    /// How far across and how far down it is: 0, ½ or 1.
    pub fn shares(self) -> Vec2 {
        Vec2::new((self as u32 % 3) as f32, (self as u32 / 3) as f32) / 2.0
    }
}

/// A corner of a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// In pixels.
    pub at: Vec2,
    /// The point of the image there, from (0, 0) at its top left to (1, 1). Beyond that its edge goes on.
    pub uv: Vec2,
    /// Multiplies the image.
    pub color: Color,
}

impl Vertex {
    /// A corner of a polygon that has no image.
    pub fn plain(at: Vec2, color: Color) -> Self {
        Self { at, uv: Vec2::ZERO, color }
    }
}
