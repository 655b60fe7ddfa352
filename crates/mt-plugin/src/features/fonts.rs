//! VGUI2's fonts, as `vgui_dll` has them: with any character that a font on this computer has.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use vgui_api::{Font, GlyphBox, Host, Ui};

use crate::engine::game_folder;
use crate::plugin::{Plugin, with};

/// Old engines cannot delete a texture, so past this many glyphs the numbers are used again.
const MOST_GLYPHS: usize = 4096;
const BOLD_FROM: i32 = 600;
const SHADOW: i32 = 0x80;
const OUTLINE: i32 = 0x200;
/// Italic, underlined, struck out, symbols, blurred, rotary and additive: the toolkit draws none of them.
const ENGINES_OWN: i32 = 0x1 | 0x2 | 0x4 | 0x8 | 0x20 | 0x40 | 0x100;

pub type Handle = u32;

/// What `AddGlyphSetToFont` is given.
pub struct GlyphSet {
    pub family: String,
    pub tall: i32,
    pub weight: i32,
    pub has_effects: bool,
    pub flags: i32,
    pub first_character: i32,
}

pub struct Glyph {
    pub place: GlyphBox,
    pub opacities: Vec<u8>,
    /// The surface's number for it, once it has been drawn.
    pub texture: OnceCell<i32>,
}

#[derive(Default)]
pub struct Fonts {
    toolkit: OnceCell<Option<Ui>>,
    fonts: RefCell<BTreeMap<Handle, Font>>,
    glyphs: RefCell<HashMap<(u16, u16, char), Rc<Glyph>>>,
    pub spare_textures: RefCell<Vec<i32>>,
}

struct RunningPlugin;

impl Host for RunningPlugin {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        with(|mt| mt.engine.read(path))?
    }

    fn warn(&self, message: &str) {
        with(|mt| mt.engine.warn(message.into()));
    }

    fn fault(&self, message: &str) {
        self.warn(message);
    }
}

impl Plugin {
    fn toolkit(&self) -> Option<&Ui> {
        let load = || {
            let path = game_folder().join("cl_dlls").join(Ui::library_path().file_name()?);
            let report = |error| {
                self.engine.warn(format!("{} {error}, so the engine draws its own text", path.display()))
            };
            Ui::load(&path, RunningPlugin).map_err(report).ok()
        };
        self.features.fonts.toolkit.get_or_init(load).as_ref()
    }

    /// The font, if MT draws it. The others are left to the engine.
    pub(super) fn font(&self, handle: Handle) -> Option<Font> {
        self.features.fonts.fonts.borrow().get(&handle).copied()
    }

    pub(super) fn forget_font(&self, handle: Handle) {
        self.features.fonts.fonts.borrow_mut().remove(&handle);
    }

    /// Says whether MT draws the font.
    pub(super) fn add_glyph_set(&self, handle: Handle, set: &GlyphSet) -> bool {
        // Later sets only name stand-ins for other scripts, which the toolkit finds by itself.
        if set.first_character <= i32::from(b'A') {
            self.forget_font(handle);
            let tall = u16::try_from(set.tall)
                .ok()
                .filter(|&tall| tall > 0 && !set.has_effects && set.flags & ENGINES_OWN == 0);
            let font = tall
                .and_then(|tall| Some(self.toolkit()?.font_of(&set.family, set.weight >= BOLD_FROM, tall)));
            let font = font.map(|font| Font {
                shadow: set.flags & SHADOW != 0,
                outline: set.flags & OUTLINE != 0,
                ..font
            });
            self.features.fonts.fonts.borrow_mut().extend(font.map(|font| (handle, font)));
        }
        self.font(handle).is_some()
    }

    pub(super) fn add_font_file(&self, path: &str) -> bool {
        self.engine.read(path).is_some() && self.toolkit().is_some_and(|toolkit| toolkit.add_font_file(path))
    }

    pub(super) fn glyph(&self, font: Font, character: char) -> Rc<Glyph> {
        let (fonts, key) = (&self.features.fonts, (font.face, font.tall, character));
        if let Some(known) = fonts.glyphs.borrow().get(&key) {
            return known.clone();
        }
        if fonts.glyphs.borrow().len() >= MOST_GLYPHS {
            let forgotten = fonts.glyphs.take().into_values();
            fonts
                .spare_textures
                .borrow_mut()
                .extend(forgotten.filter_map(|glyph| glyph.texture.get().copied()));
        }
        let toolkit = self.toolkit().filter(|_| !character.is_control());
        let (place, opacities) = toolkit.map(|toolkit| toolkit.glyph(font, character)).unwrap_or_default();
        let glyph = Rc::new(Glyph { place, opacities, texture: OnceCell::new() });
        fonts.glyphs.borrow_mut().insert(key, glyph.clone());
        glyph
    }
}
