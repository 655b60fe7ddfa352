//! Single letters, for a library that draws text by other means.

use crate::{Font, Rect, Ui};

/// Where a glyph goes, in pixels from the pen at the top of the line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct GlyphBox {
    /// Empty for a glyph with no ink.
    pub ink: Rect,
    /// How far the pen then moves.
    pub advance: f32,
    /// How far down the baseline is.
    pub ascent: f32,
}

impl Ui {
    /// Adds a TrueType or OpenType file of the game, and says whether it could.
    pub fn add_font_file(&self, path: &str) -> bool {
        self.calls.add_font_file(path.into())
    }

    /// A font by its family's name. One that has not been added is Roboto.
    pub fn font_of(&self, family: &str, is_bold: bool, tall: u16) -> Font {
        Font { face: self.calls.typeface(family.into(), is_bold), tall, ..Font::default() }
    }

    /// A glyph's place, and the opacity of each pixel of its ink, in rows from the top. Not for use in a frame.
    pub fn glyph(&self, font: Font, character: char) -> (GlyphBox, Vec<u8>) {
        let mut opacities = Vec::new();
        (self.calls.glyph(font, character.into(), (&mut opacities).into()), opacities)
    }
}
