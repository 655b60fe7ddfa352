//! The last frame, for tests to look at.

use glam::Vec2;

use crate::{Color, Rect, TextStyle, Ui};

/// A text that was drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawnText {
    /// All of it, even if it was cut short.
    pub text: String,
    /// What it covers.
    pub rect: Rect,
    /// Its font and colour.
    pub style: TextStyle,
}

/// A frame's pixels.
#[derive(Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// In rows from the top.
    pub pixels: Vec<Color>,
}

impl Picture {
    /// The pixel that a point is in. It panics outside the picture.
    #[track_caller]
    pub fn at(&self, point: impl Into<Vec2>) -> Color {
        let (point, whole) = (point.into(), Rect::new(0.0, 0.0, self.width as f32, self.height as f32));
        assert!(whole.contains(point), "{point} is outside the picture");
        self.pixels[point.y as usize * self.width + point.x as usize]
    }

    /// How many of the pixels in `rect` pass a test.
    pub fn count(&self, rect: Rect, test: impl Fn(Color) -> bool) -> usize {
        let span = |from: f32, to: f32, limit: usize| (from as usize).min(limit)..(to as usize).min(limit);
        let rows = self.pixels.chunks(self.width).take(rect.bottom() as usize).skip(rect.y as usize);
        let inside = rows.flat_map(|row| row.get(span(rect.x, rect.right(), self.width)).unwrap_or_default());
        inside.filter(|&&pixel| test(pixel)).count()
    }

    /// Red, green, blue and opacity bytes, as image libraries take them.
    pub fn rgba(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&Color(red, green, blue, opacity)| [red, green, blue, opacity]).collect()
    }
}

impl Ui {
    /// The last frame, drawn over an opaque `backdrop`.
    pub fn picture(&self, backdrop: Color) -> Picture {
        let mut pixels = Vec::new();
        self.calls.picture(backdrop, (&mut pixels).into());
        Picture { width: self.screen().width as usize, height: self.screen().height as usize, pixels }
    }

    /// The texts of the last frame that were at least partly in view, in order. Only
    /// [`Output::IMAGE`](crate::Output::IMAGE) keeps them.
    pub fn drawn_texts(&self) -> Vec<DrawnText> {
        let read = |index| {
            let mut it = DrawnText::default();
            self.calls.drawn_text(index, (&mut it.text).into(), &mut it.rect, &mut it.style).then_some(it)
        };
        (0..).map_while(read).collect()
    }
}
