//! The text methods of VGUI2's surface.
//!
//! The engine hears of every font and setting, so its handles stay good and it can take over again at any time.
//! Glyphs are drawn as the surface's own textured rectangles, which it clips and moves like any others.

use std::ffi::{c_char, c_void};

use vgui_api::{Color, Font};

use super::fonts::{Glyph, GlyphSet, Handle};
use crate::engine::text;
use crate::handler::Handler;
use crate::plugin::{Plugin, asks, with};

#[cfg(windows)]
type Wide = u16;
#[cfg(not(windows))]
type Wide = u32;

pub static HOOKS: &[(&str, &Handler)] = &[
    ("CSurface::DrawSetTextFont", &SET_FONT),
    ("CSurface::DrawSetTextColor", &SET_COLOR),
    ("CSurface::DrawSetTextColor2", &SET_PACKED_COLOR),
    ("CSurface::DrawSetTextPos", &SET_POSITION),
    ("CSurface::DrawGetTextPos", &GET_POSITION),
    ("CSurface::DrawPrintText", &PRINT),
    ("CSurface::DrawUnicodeChar", &DRAW_CHARACTER),
    ("CSurface::DrawUnicodeCharAdd", &ADD_CHARACTER),
    ("CSurface::CreateFont", &CREATE_FONT),
    ("CSurface::AddGlyphSetToFont", &ADD_GLYPH_SET),
    ("CSurface::AddCustomFontFile", &ADD_FONT_FILE),
    ("CSurface::GetFontTall", &FONT_TALL),
    ("CSurface::GetCharABCwide", &CHARACTER_PARTS),
    ("CSurface::GetCharacterWidth", &CHARACTER_WIDTH),
    ("CSurface::GetTextSize", &TEXT_SIZE),
    ("CSurface::GetFontAscent", &FONT_ASCENT),
];

#[derive(Clone, Copy, Default)]
pub struct Pen {
    font: Handle,
    color: Color,
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Surface(*mut c_void);

/// Methods of the surface, by their slots on Windows and on Linux.
macro_rules! surface_methods {
    ($abi:literal $($slots:expr => $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)?;)*) => {
        impl Surface {$(
            fn $name(self, $($arg: $ty),*) $(-> $ret)? {
                // SAFETY: the engine has passed this object as its surface, which has that method.
                unsafe {
                    let table = *self.0.cast::<*const unsafe extern $abi fn(Self, $($ty),*) $(-> $ret)?>();
                    (*table.add($slots[usize::from(cfg!(unix))]))(self, $($arg),*)
                }
            }
        )*}
    };
}

with_method_abi! { surface_methods! {
    [8, 8] => set_color(red: i32, green: i32, blue: i32, opacity: i32);
    [16, 17] => set_position(x: i32, y: i32);
    [17, 18] => position(x: &mut i32, y: &mut i32);
    [26, 27] => fill_texture(texture: i32, pixels: *const [u8; 4], width: i32, height: i32, is_filtered: i32, replaces: bool);
    [27, 28] => set_texture(texture: i32);
    [29, 30] => draw_rect(left: i32, top: i32, right: i32, bottom: i32);
    [31, 32] => new_texture(is_procedural: bool) -> i32;
} }

handlers! {
    method SET_FONT(this: Surface, font: Handle) = |original| {
        with(|mt| mt.features.pen.update(|pen| Pen { font, ..pen }));
        original(this, font);
    };
    method SET_COLOR(this: Surface, red: i32, green: i32, blue: i32, opacity: i32) = |original| {
        set_color([red, green, blue, opacity].map(|part| part as u8));
        original(this, red, green, blue, opacity);
    };
    method SET_PACKED_COLOR(this: Surface, color: u32) = |original| {
        set_color(color.to_le_bytes());
        original(this, color);
    };
    // The engine keeps the pen's place, so that its fonts and MT's can share a line.
    method SET_POSITION(this: Surface, x: i32, y: i32) = |original| original(this, x, y);
    method GET_POSITION(this: Surface, x: *mut i32, y: *mut i32) = |original| original(this, x, y);

    method PRINT(this: Surface, units: *const Wide, length: i32) = |original| {
        if !asks(|mt| mt.print(this, &decode(units, length.max(0) as usize))) {
            original(this, units, length);
        }
    };
    method DRAW_CHARACTER(this: Surface, unit: Wide) = |original| {
        if !asks(|mt| mt.print(this, &decode(&unit, 1))) {
            original(this, unit);
        }
    };
    /// Only the newest surfaces can add a texture to the picture, so MT's glyphs cover it.
    method ADD_CHARACTER(this: Surface, unit: Wide) = |original| {
        if !asks(|mt| mt.print(this, &decode(&unit, 1))) {
            original(this, unit);
        }
    };

    method CREATE_FONT(this: Surface) -> Handle = |original| {
        let handle = original(this);
        with(|mt| mt.forget_font(handle));
        handle
    };
    method ADD_GLYPH_SET(this: Surface, handle: Handle, family: *const c_char, tall: i32, weight: i32, blur: i32, scanlines: i32, flags: i32, first_character: i32, last_character: i32) -> bool = |original| {
        let has_effects = blur > 0 || scanlines > 0;
        original(this, handle, family, tall, weight, blur, scanlines, flags, first_character, last_character)
            | asks(|mt| mt.add_glyph_set(handle, &GlyphSet { family: text(family), tall, weight, has_effects, flags, first_character }))
    };
    method ADD_FONT_FILE(this: Surface, path: *const c_char) -> bool = |original| {
        original(this, path) | asks(|mt| mt.add_font_file(&text(path)))
    };

    method FONT_TALL(this: Surface, handle: Handle) -> i32 = |original| {
        in_font(handle, |_, font| font.tall.into()).unwrap_or_else(|| original(this, handle))
    };
    method FONT_ASCENT(this: Surface, handle: Handle, unit: Wide) -> i32 = |original| {
        in_font(handle, |mt, font| mt.glyph(font, 'x').place.ascent as i32).unwrap_or_else(|| original(this, handle, unit))
    };
    method CHARACTER_WIDTH(this: Surface, handle: Handle, code: i32) -> i32 = |original| {
        in_font(handle, |mt, font| mt.glyph(font, character(code as u32)).place.advance as i32).unwrap_or_else(|| original(this, handle, code))
    };
    method CHARACTER_PARTS(this: Surface, handle: Handle, code: i32, before: *mut i32, ink: *mut i32, after: *mut i32) = |original| {
        match in_font(handle, |mt, font| mt.glyph(font, character(code as u32)).place) {
            Some(it) => [*before, *ink, *after] = [it.ink.x, it.ink.width, it.advance - it.ink.right()].map(|it| it as i32),
            None => original(this, handle, code, before, ink, after),
        }
    };
    method TEXT_SIZE(this: Surface, handle: Handle, units: *const Wide, width: *mut i32, height: *mut i32) = |original| {
        match in_font(handle, |mt, font| mt.measure(font, &decode(units, usize::MAX))) {
            Some(size) => [*width, *height] = size,
            None => original(this, handle, units, width, height),
        }
    };
}

fn set_color([red, green, blue, opacity]: [u8; 4]) {
    with(|mt| mt.features.pen.update(|pen| Pen { color: Color(red, green, blue, opacity), ..pen }));
}

fn in_font<R>(handle: Handle, action: impl FnOnce(&Plugin, Font) -> R) -> Option<R> {
    with(|mt| Some(action(mt, mt.font(handle)?)))?
}

fn character(code: u32) -> char {
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// # Safety
///
/// The text is null, or has that many units, or ends in a zero before then.
unsafe fn decode(text: *const Wide, most: usize) -> String {
    let indices = 0..if text.is_null() { 0 } else { most };
    // SAFETY: the caller's promise.
    let units = indices.map(|index| unsafe { *text.add(index) }).take_while(|&unit| unit != 0);
    #[cfg(windows)]
    let units = char::decode_utf16(units).map(|it| it.map_or(u32::MAX, u32::from));
    units.map(character).collect()
}

impl Plugin {
    fn measure(&self, font: Font, text: &str) -> [i32; 2] {
        let width = |line: &str| line.chars().map(|it| self.glyph(font, it).place.advance as i32).sum();
        [
            text.split('\n').map(width).max().unwrap_or(0),
            text.split('\n').count() as i32 * i32::from(font.tall),
        ]
    }

    /// Says whether the pen's font is MT's.
    fn print(&self, surface: Surface, text: &str) -> bool {
        let Pen { font, color } = self.features.pen.get();
        let Some(font) = self.font(font) else { return false };
        let dark: &[_] = match font {
            Font { outline: true, .. } => &[[-1, 0], [1, 0], [0, -1], [0, 1]],
            Font { shadow: true, .. } => &[[1, 1]],
            _ => &[],
        };
        let (mut x, mut y) = (0, 0);
        surface.position(&mut x, &mut y);
        for glyph in text.chars().map(|character| self.glyph(font, character)) {
            let ink = glyph.place.ink;
            if !glyph.opacities.is_empty() {
                surface.set_texture(self.texture_of(&glyph, surface));
                let layers =
                    dark.iter().map(|&offset| (offset, Color(0, 0, 0, color.3))).chain([([0, 0], color)]);
                for ([across, down], Color(red, green, blue, opacity)) in layers {
                    let (left, top) = (x + ink.x as i32 + across, y + ink.y as i32 + down);
                    surface.set_color(red.into(), green.into(), blue.into(), opacity.into());
                    surface.draw_rect(left, top, left + ink.width as i32, top + ink.height as i32);
                }
            }
            x += glyph.place.advance as i32;
        }
        surface.set_position(x, y);
        true
    }

    fn texture_of(&self, glyph: &Glyph, surface: Surface) -> i32 {
        *glyph.texture.get_or_init(|| {
            let spare = self.features.fonts.spare_textures.borrow_mut().pop();
            let texture = spare.unwrap_or_else(|| surface.new_texture(true));
            let pixels: Vec<_> =
                glyph.opacities.iter().map(|&opacity| [u8::MAX, u8::MAX, u8::MAX, opacity]).collect();
            surface.fill_texture(
                texture,
                pixels.as_ptr(),
                glyph.place.ink.width as i32,
                glyph.place.ink.height as i32,
                0,
                true,
            );
            texture
        })
    }
}
