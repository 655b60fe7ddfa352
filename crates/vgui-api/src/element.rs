use crate::abi::Setting;
use crate::{Color, Font, Image, Rect, Source, TextStyle, Ui};

/// A block of a layout, for code that draws by itself. Keys that the file lacks come from the built-in text.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    ui: &'a Ui,
    layout: u32,
    name: &'a str,
}

impl Ui {
    /// The block of `layout` that is called `name`. The file is read once.
    pub fn element<'a>(&'a self, layout: Source, name: &'a str) -> Element<'a> {
        Element { ui: self, layout: self.calls.layout(layout.file()), name }
    }
}

impl<'a> Element<'a> {
    /// Another block of the same layout.
    pub fn sibling(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// Where `xpos`, `ypos`, `wide` and `tall` put it, in whole pixels. Without them it fills the screen.
    pub fn rect(self) -> Rect {
        self.ui.calls.block_rect(self.key(""))
    }

    /// Whether neither `visible` nor `enabled` is 0.
    pub fn is_visible(self) -> bool {
        ["visible", "enabled"].iter().all(|key| self.number(key) != Some(0.0))
    }

    /// Its `font`, `fgcolor`, `textAlignment` and `wrap`.
    pub fn style(self) -> TextStyle {
        self.ui.calls.block_style(self.key(""))
    }

    /// A key's colour, written out or named in the scheme. Without the key, the scheme's colour called `key`;
    /// and failing that, white.
    pub fn color(self, key: &str) -> Color {
        let mut color = Color::WHITE;
        if self.ui.calls.color(self.key(key), &mut color) { color } else { self.ui.color(key) }
    }

    /// The scheme's font that a key names, or `Default`.
    pub fn font(self, key: &str) -> Font {
        self.ui.calls.font(self.key(key))
    }

    /// The image that a key names.
    pub fn image(self, key: &str) -> Option<Image> {
        self.with_text(key, |path| self.ui.image(path))?
    }

    /// A key's number.
    pub fn number(self, key: &str) -> Option<f32> {
        self.with_text(key, |text| text.trim().parse().ok().filter(|number: &f32| number.is_finite()))?
    }

    /// A key's number as a length, in [pixels](Ui::px); 0 without it.
    pub fn length(self, key: &str) -> f32 {
        self.ui.px(self.number(key).unwrap_or(0.0))
    }

    /// Looks at a key's text.
    pub fn with_text<R>(self, key: &str, read: impl FnOnce(&str) -> R) -> Option<R> {
        self.ui
            .with_string(|text| self.ui.calls.setting(self.key(key), (&mut *text).into()).then(|| read(text)))
    }

    fn key<'k>(&'k self, key: &'k str) -> Setting<'k> {
        Setting { layout: self.layout, block: self.name.into(), key: key.into() }
    }
}
