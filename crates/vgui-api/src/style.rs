use glam::Vec2;

use crate::Align;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Color(pub u8, pub u8, pub u8, pub u8);

impl Color {
    /// As a tint, it leaves an image as it is.
    pub const WHITE: Self = Self(255, 255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self(0, 0, 0, 255);

    /// With its opacity multiplied by `share`.
    pub fn faded(self, share: f32) -> Self {
        Self(self.0, self.1, self.2, (f32::from(self.3) * share).round() as u8)
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let part = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        Self(part(self.0, other.0), part(self.1, other.1), part(self.2, other.2), part(self.3, other.3))
    }
}

/// A typeface at a size. Ask for it each frame: its size follows the screen's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Font {
    /// The toolkit's number for the typeface.
    pub face: u16,
    /// The height of a line, in pixels.
    pub tall: u16,
    /// Whether letters cast a shadow.
    pub shadow: bool,
    /// Whether they have a dark edge all round.
    pub outline: bool,
}

impl Font {
    /// The height of a line, in pixels.
    pub fn height(self) -> f32 {
        self.tall.into()
    }

    /// The same at another size. Each size has its own glyphs, so do not animate it smoothly.
    pub fn scaled(self, factor: f32) -> Self {
        Self { tall: (self.height() * factor).round() as u16, ..self }
    }

    /// A style in this font, aligned to the top left.
    pub fn colored(self, color: Color) -> TextStyle {
        TextStyle { font: self, color, ..TextStyle::default() }
    }
}

/// How text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct TextStyle {
    pub font: Font,
    pub color: Color,
    pub align: Align,
    /// Whether a line that is too long for its rectangle goes on below. Otherwise it ends in an ellipsis.
    pub wraps: bool,
}

#[allow(missing_docs)]
impl TextStyle {
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn wrapped(self) -> Self {
        Self { wraps: true, ..self }
    }

    pub fn shadowed(self) -> Self {
        Self { font: Font { shadow: true, ..self.font }, ..self }
    }
}

/// A picture that the toolkit holds. It lasts through map changes and video restarts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Image {
    /// The toolkit's number for it; 0 is plain white.
    pub id: u32,
    /// In pixels.
    pub size: Vec2,
}
