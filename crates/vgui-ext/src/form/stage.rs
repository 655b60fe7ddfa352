use formats::keyvalues::Entry;
use vgui_api::abi::Pen;
use vgui_api::{Color, Font, Rect, TextStyle};

use crate::paint::Painter;
use crate::phrases::Phrases;
use crate::scheme::Scheme;
use crate::screen::Screen;

/// What every form is drawn with.
pub struct Stage {
    pub scheme: Scheme,
    pub phrases: Phrases,
    pub screen: Screen,
    pub painter: Painter,
}

impl Stage {
    pub fn font(&self, name: &str) -> Font {
        self.scheme.font(name, self.screen, &self.painter.faces)
    }

    pub fn style(&self, block: &Entry) -> TextStyle {
        self.scheme.style(block, self.screen, &self.painter.faces)
    }

    /// One of the colours that the toolkit's own scheme has.
    pub fn color(&self, setting: &str) -> Color {
        self.scheme.color(setting).unwrap_or_default()
    }

    /// The room between a control's edge and its text.
    pub fn padding(&self) -> f32 {
        self.screen.px(6.0)
    }

    pub fn fill(&mut self, pen: &Pen, rect: Rect, setting: &str) {
        let color = self.color(setting);
        self.painter.fill(pen, rect, color);
    }

    /// Each side of a border is lines from the outside in.
    pub fn border(&mut self, pen: &Pen, mut rect: Rect, name: &str) {
        let Some(border) = self.scheme.border(name) else { return };
        let width = self.screen.px(0.6);
        for side in ["Top", "Bottom", "Left", "Right"] {
            for line in border.get(side).into_iter().flat_map(Entry::blocks) {
                let strip;
                match side {
                    "Top" => (strip, rect) = rect.split_top(width),
                    "Bottom" => (rect, strip) = rect.split_top(rect.height - width),
                    "Left" => (strip, rect) = rect.split_left(width),
                    _ => (rect, strip) = rect.split_left(rect.width - width),
                }
                self.painter.fill(pen, strip, self.scheme.own_color(line, "color").unwrap_or_default());
            }
        }
    }
}
