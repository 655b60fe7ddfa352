use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};

use glam::Vec2;

use crate::abi::{Connection, File, Pen, Setting, Table};
use crate::{Canvas, Color, Font, Host, Image, LoadError, Output, Rect, TextStyle};

/// A file of the game, and the text that stands in for it when it is missing or broken.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    path: &'a str,
    built_in: &'a str,
}

impl<'a> Source<'a> {
    /// `path` is in the mod folder, such as `resource/ui/teams.res`.
    pub const fn new(path: &'a str, built_in: &'a str) -> Self {
        Self { path, built_in }
    }

    /// A form's layout that is no file, such as one that was just generated.
    pub const fn text(text: &'a str) -> Self {
        Self::new("", text)
    }

    /// Its place in the mod folder.
    pub fn path(self) -> &'a str {
        self.path
    }

    pub(crate) fn file(self) -> File<'a> {
        File { path: self.path.into(), built_in: self.built_in.into() }
    }
}

/// An instance of the toolkit: its scheme, translations, fonts and images.
///
/// Look-ups by name are quick and allocate nothing, so make them each frame. What they give then follows
/// the screen's size, the language and a reload.
pub struct Ui {
    pub(crate) calls: Connection,
    screen: Cell<Vec2>,
    spare_strings: RefCell<Vec<String>>,
    /// Last, so that it is unloaded after the instance is destroyed.
    _library: Option<libloading::Library>,
}

impl Ui {
    /// Starts an instance of a toolkit that is linked into this program.
    pub fn linked(table: &'static Table, host: impl Host) -> Result<Self, LoadError> {
        Self::start(table, host, None)
    }

    pub(crate) fn start(
        table: &'static Table,
        host: impl Host,
        library: Option<libloading::Library>,
    ) -> Result<Self, LoadError> {
        let calls = Connection::new(table, host)?;
        let screen = calls.set_screen(Vec2::new(640.0, 480.0), 0.0).into();
        Ok(Self { calls, screen, spare_strings: RefCell::default(), _library: library })
    }

    /// Chooses where frames go, and says whether they can.
    pub fn set_output(&self, output: Output) -> bool {
        self.calls.set_output(output)
    }

    /// Tells it that the engine may have lost its textures.
    pub fn video_restarted(&self) {
        self.calls.video_restarted();
    }

    /// Lays a scheme over those that it has.
    pub fn add_scheme(&self, scheme: Source) {
        self.calls.add_scheme(scheme.file());
    }

    /// Adds the translations `<stem>_<language>.txt`, for any language, and the built-in text for one.
    pub fn add_translation(&self, stem: &str, language: &str, built_in: &str) {
        self.calls.add_translation(Source::new(stem, built_in).file(), language.into());
    }

    /// Chooses a language by Steam's name for it, such as `schinese`. What it lacks is shown in English.
    pub fn set_language(&self, language: &str) {
        self.calls.set_language(language.into());
    }

    /// Reads every file again. One that is now broken is reported, and stays as it was.
    pub fn reload(&self) {
        self.calls.reload();
    }

    /// Tells it the screen's size in pixels, and the time by any clock.
    pub fn set_screen(&self, size: Vec2, seconds: f64) {
        self.screen.set(self.calls.set_screen(size, seconds));
    }

    /// Draws a frame.
    pub fn frame(&self, draw: impl FnOnce(Canvas)) {
        self.calls.begin_frame();
        draw(Canvas { ui: self, pen: Pen::within(self.screen()) });
        self.calls.end_frame();
    }

    /// The whole screen.
    pub fn screen(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.screen.get())
    }

    /// The whole pixels for a length on a screen of 640 by 480, which is the unit of layouts. Only 0 gives 0.
    pub fn px(&self, units: f32) -> f32 {
        let pixels = (units * self.scale()).round();
        if pixels == 0.0 && units != 0.0 { units.signum() } else { pixels }
    }

    /// Pixels for each unit, unrounded.
    pub fn scale(&self) -> f32 {
        self.calls.scale()
    }

    /// A colour of the scheme, from `Colors` or `BaseSettings`. White if there is none.
    pub fn color(&self, name: &str) -> Color {
        let mut color = Color::WHITE;
        self.calls.color(in_scheme(name), &mut color);
        color
    }

    /// A font of the scheme. `Default` if there is none.
    pub fn font(&self, name: &str) -> Font {
        self.calls.font(in_scheme(name))
    }

    /// A `.tga`, `.png` or `.spr` file, whose ending may be left out. `name.spr#2` is a sprite's third frame.
    ///
    /// Case and the kind of slash do not matter. One that is missing or damaged gives one warning.
    pub fn image(&self, path: &str) -> Option<Image> {
        Some(self.calls.image(path.into())).filter(|image| image.id != 0)
    }

    /// Makes an image of red, green, blue and opacity bytes in rows from the top, or replaces the one of that
    /// name. [`image`](Self::image) and layouts then find it. `None` if the sizes disagree or exceed 4,096.
    pub fn set_image(&self, name: &str, width: u32, height: u32, rgba: &[u8]) -> Option<Image> {
        Some(self.calls.set_image(name.into(), width, height, rgba.into())).filter(|image| image.id != 0)
    }

    /// The size of a text.
    pub fn measure(&self, font: Font, text: impl Display) -> Vec2 {
        self.lay_out(None, Rect::default(), font.colored(Color::WHITE), &text).size()
    }

    /// The size of a text that is wrapped to `width`.
    pub fn measure_wrapped(&self, font: Font, width: f32, text: impl Display) -> Vec2 {
        self.lay_out(None, Rect { width, ..Rect::default() }, font.colored(Color::WHITE).wrapped(), &text)
            .size()
    }

    pub(crate) fn lay_out(
        &self,
        pen: Option<&Pen>,
        within: Rect,
        style: TextStyle,
        text: &dyn Display,
    ) -> Rect {
        self.with_text(text, |text| self.calls.text(pen, within, &style, text.into()))
    }

    pub(crate) fn with_text<R>(&self, text: &dyn Display, action: impl FnOnce(&str) -> R) -> R {
        self.with_string(|string| {
            // Only a faulty `Display` fails, and what it wrote until then is shown.
            let _ = write!(string, "{text}");
            action(string)
        })
    }

    /// Lends an empty string that keeps its memory from frame to frame.
    pub(crate) fn with_string<R>(&self, action: impl FnOnce(&mut String) -> R) -> R {
        let mut string = self.spare_strings.borrow_mut().pop().unwrap_or_else(|| String::with_capacity(256));
        let result = action(&mut string);
        string.clear();
        self.spare_strings.borrow_mut().push(string);
        result
    }
}

fn in_scheme(name: &str) -> Setting<'_> {
    Setting { layout: 0, block: "".into(), key: name.into() }
}
