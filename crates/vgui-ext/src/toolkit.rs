//! An instance: each function of the table, handed on to the part that does it.

use std::collections::BTreeSet;
use std::rc::Rc;

use formats::keyvalues::Entry;
use glam::Vec2;
use vgui_api::abi::*;
use vgui_api::{Color, Font, GlyphBox, Image, Rect, TextStyle, Vertex};

use crate::backend::{self, Backend, Presenter, Raster};
use crate::form::{Form, Stage};
use crate::layout::{self, Layout};
use crate::paint::Painter;
use crate::phrases::Phrases;
use crate::scheme::Scheme;
use crate::screen::Screen;

pub struct Instance {
    /// First, so that it gives back its textures while the host is there.
    presenter: Option<Presenter<dyn Backend>>,
    host: Rc<dyn Host>,
    stage: Stage,
    /// Their numbers start at 1, as do forms'.
    layouts: Vec<Layout>,
    /// Each with the number of its layout, if that is a file.
    forms: Vec<Option<(Form, Option<u32>)>>,
}

fn index(number: u32) -> usize {
    (number as usize).wrapping_sub(1)
}

impl Instance {
    fn block(&self, setting: Setting) -> Option<&Entry> {
        self.layouts.get(index(setting.layout))?.block(&setting.block)
    }

    fn with_form<R: Default>(&mut self, form: u32, action: impl FnOnce(&mut Form, &mut Stage) -> R) -> R {
        let Some(Some((form, _))) = self.forms.get_mut(index(form)) else { return R::default() };
        form.arrange(self.stage.screen);
        action(form, &mut self.stage)
    }

    fn load_font_files(&mut self, mut tried: BTreeSet<String>) {
        for path in self.stage.scheme.font_files() {
            if tried.insert(path.into()) {
                self.stage.painter.faces.add_file(path);
            }
        }
    }
}

impl Toolkit for Instance {
    fn create(host: Rc<Services>) -> Self {
        let (scheme, phrases, screen) = (Scheme::default(), Phrases::default(), Screen::default());
        let stage = Stage { scheme, phrases, screen, painter: Painter::new(host.clone()) };
        Self { presenter: None, host, stage, layouts: Vec::new(), forms: Vec::new() }
    }

    fn set_output(&mut self, output: Output) -> bool {
        let backend = backend::connect(output);
        let can_draw = backend.is_some() || output == Output::IMAGE;
        if can_draw {
            self.presenter = backend.map(Presenter::new);
        }
        can_draw
    }

    fn video_restarted(&mut self) {
        self.presenter.iter_mut().for_each(Presenter::forget);
    }

    fn add_scheme(&mut self, file: File) {
        let known = self.stage.scheme.font_files().map(String::from).collect();
        self.stage.scheme.add(&*self.host, &file.path, &file.built_in);
        self.load_font_files(known);
    }

    fn add_translation(&mut self, file: File, language: Str) {
        self.stage.phrases.add(&*self.host, &file.path, &language, &file.built_in);
    }

    fn set_language(&mut self, language: Str) {
        self.stage.phrases.set_language(&*self.host, &language);
    }

    fn reload(&mut self) {
        let host = &*self.host;
        self.stage.scheme.reload(host);
        self.stage.phrases.reload(host);
        self.stage.painter.images.reload(&mut self.stage.painter.textures);
        self.layouts.iter_mut().for_each(|layout| layout.reload(host));
        for (form, layout) in self.forms.iter_mut().flatten() {
            if let Some(layout) = *layout {
                form.replace_specs(self.layouts[index(layout)].specs(host));
            }
        }
        self.load_font_files(BTreeSet::new());
    }

    fn phrase(&mut self, token: Str, mut text: Sink<u8>) -> bool {
        self.stage.phrases.get(&token).map(|phrase| text.write(phrase.as_bytes())).is_some()
    }

    fn set_screen(&mut self, size: Vec2, seconds: f64) -> Vec2 {
        let true_size = self.presenter.as_ref().and_then(|presenter| presenter.backend.screen_size());
        self.stage.screen = Screen::new(true_size.unwrap_or(size), seconds);
        self.stage.screen.size
    }

    fn begin_frame(&mut self) {
        self.stage.painter.begin_frame(self.presenter.is_none());
    }

    fn end_frame(&mut self) {
        if let Some(presenter) = &mut self.presenter {
            presenter.present(&self.stage.painter, self.stage.screen.size);
        }
    }

    fn scale(&mut self) -> f32 {
        self.stage.screen.scale()
    }

    fn polygon(&mut self, pen: &Pen, image: u32, corners: Span<Vertex>) {
        self.stage.painter.polygon(pen, image, &corners);
    }

    fn line(&mut self, pen: &Pen, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.stage.painter.line(pen, from, to, width, color);
    }

    fn arc(&mut self, pen: &Pen, arc: &Arc) {
        self.stage.painter.arc(pen, arc);
    }

    fn text(&mut self, pen: Option<&Pen>, within: Rect, style: &TextStyle, text: Str) -> Rect {
        self.stage.painter.text(pen, within, *style, &text)
    }

    fn image(&mut self, path: Str) -> Image {
        self.stage.painter.image(&path).unwrap_or_default()
    }

    fn set_image(&mut self, name: Str, width: u32, height: u32, rgba: Span<u8>) -> Image {
        let Painter { images, textures, .. } = &mut self.stage.painter;
        images.set(textures, &name, [width as usize, height as usize], &rgba).unwrap_or_default()
    }

    fn layout(&mut self, file: File) -> u32 {
        let known = self.layouts.iter().position(|layout| layout.is(&file.path, &file.built_in));
        1 + known.unwrap_or_else(|| {
            self.layouts.push(Layout::read(&*self.host, &file.path, &file.built_in));
            self.layouts.len() - 1
        }) as u32
    }

    fn block_rect(&mut self, block: Setting) -> Rect {
        let screen = self.stage.screen;
        self.block(block).map_or(screen.rect(), |block| layout::rect(block, screen.rect(), screen.scale()))
    }

    fn setting(&mut self, setting: Setting, mut text: Sink<u8>) -> bool {
        let found = match setting.layout {
            0 => self.stage.scheme.setting(&setting.key),
            _ => self.block(setting).and_then(|block| block.text(&setting.key)),
        };
        found.map(|found| text.write(found.as_bytes())).is_some()
    }

    fn color(&mut self, setting: Setting, color: &mut Color) -> bool {
        let found = match setting.layout {
            0 => self.stage.scheme.color(&setting.key),
            _ => self.block(setting).and_then(|block| self.stage.scheme.own_color(block, &setting.key)),
        };
        found.map(|found| *color = found).is_some()
    }

    fn font(&mut self, setting: Setting) -> Font {
        self.stage.font(match setting.layout {
            0 => &setting.key,
            _ => self.block(setting).and_then(|block| block.text(&setting.key)).unwrap_or_default(),
        })
    }

    fn block_style(&mut self, block: Setting) -> TextStyle {
        self.stage.style(self.block(block).unwrap_or(&Entry::default()))
    }

    fn open(&mut self, file: File) -> u32 {
        let layout = (!file.path.is_empty()).then(|| self.layout(file));
        let specs = match layout {
            Some(layout) => self.layouts[index(layout)].specs(&*self.host),
            None => Layout::read(&*self.host, "", &file.built_in).specs(&*self.host),
        };
        let slot = self.forms.iter().position(Option::is_none).unwrap_or(self.forms.len());
        self.forms.resize_with(self.forms.len().max(slot + 1), || None);
        self.forms[slot] = Some((Form::new(specs), layout));
        slot as u32 + 1
    }

    fn close(&mut self, form: u32) {
        self.forms.get_mut(index(form)).map(Option::take);
    }

    fn draw_form(&mut self, form: u32) {
        self.with_form(form, |form, stage| form.draw(stage));
    }

    fn input(&mut self, form: u32, input: Input) -> bool {
        self.with_form(form, |form, stage| form.input(stage, input))
    }

    fn next_event(&mut self, form: u32, mut subject: Sink<u8>) -> EventKind {
        let (kind, text) = self.with_form(form, |form, _| form.next_event()).unwrap_or_default();
        subject.write(text.as_bytes());
        kind
    }

    fn control_rect(&mut self, address: Address, rect: &mut Rect) -> bool {
        self.with_form(address.form, |form, stage| form.rect(stage, address)).map(|it| *rect = it).is_some()
    }

    fn control_number(&mut self, address: Address) -> f64 {
        self.with_form(address.form, |form, _| form.number(address)).unwrap_or_default()
    }

    fn control_text(&mut self, address: Address, mut text: Sink<u8>) {
        self.with_form(address.form, |form, stage| {
            form.text(stage, address).map(|it| text.write(it.as_bytes()))
        });
    }

    fn set_control_number(&mut self, address: Address, number: f64) {
        self.with_form(address.form, |form, stage| form.set_number(stage, address, number));
    }

    fn set_control_text(&mut self, address: Address, text: Str) {
        self.with_form(address.form, |form, _| form.set_text(address, &text));
    }

    fn picture(&mut self, backdrop: Color, mut pixels: Sink<Color>) {
        let size = self.stage.screen.size;
        let mut presenter = Presenter::new(Box::new(Raster::new(size, backdrop)));
        presenter.present(&self.stage.painter, size);
        pixels.write(&presenter.backend.pixels);
    }

    fn drawn_text(&mut self, index: u32, mut text: Sink<u8>, rect: &mut Rect, style: &mut TextStyle) -> bool {
        let Some((drawn, covered, used)) = self.stage.painter.transcript.get(index as usize) else {
            return false;
        };
        text.write(drawn.as_bytes());
        (*rect, *style) = (covered, used);
        true
    }

    fn add_font_file(&mut self, path: Str) -> bool {
        self.stage.painter.faces.add_file(&path)
    }

    fn typeface(&mut self, family: Str, is_bold: bool) -> u16 {
        self.stage.painter.faces.find(&family, is_bold)
    }

    fn glyph(&mut self, font: Font, character: u32, mut opacities: Sink<u8>) -> GlyphBox {
        let character = char::from_u32(character).unwrap_or(char::REPLACEMENT_CHARACTER);
        let (place, ink) = self.stage.painter.glyph(font, character);
        opacities.write(&ink);
        place
    }
}
