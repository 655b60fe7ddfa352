//! On GoldSrc the engine makes each texture as usual, and MT then fills it again, unresampled.

use std::ffi::{CString, c_char, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};

use formats::picture::{Decoded, LONGEST_SIDE};

use super::while_loading;
use crate::engine::{c_string, text};
use crate::opengl::{OpenGl, TEXTURE_2D};
use crate::plugin::{Plugin, with};

const MODEL_TEXTURE: i32 = 3;
/// Formats of one byte a pixel. In the second, the last colour is a hole.
const OPAQUE: i32 = 0;
const MASKED: i32 = 1;
/// The engine's default `gl_max_size`. It also rounds each side to a power of two.
const LONGEST_KEPT: usize = 256;
/// Old engines keep a palette's number above it.
const NUMBER_BITS: i32 = 0xFFFF;

handlers! {
    function LOAD_BRUSH_MODEL(model: *const c_char, file: *const c_void) = |original| {
        while_loading(model, || original(model, file))
    };

    function LOAD_TEXTURE(name: *const c_char, kind: i32, width: i32, height: i32, pixels: *const u8, has_mips: i32, format: i32, palette: *const [[u8; 3]; 256], filter: i32) -> i32 = |original| {
        let replacement = with(|mt| mt.replacement(&text(name))).flatten();
        let identifier = replacement.as_ref().map_or(name, |(identifier, _)| identifier.as_ptr());
        let number = original(identifier, kind, width, height, pixels, has_mips, format, palette, filter);
        with(|mt| {
            let fill = |picture| OpenGl::current()?.fill((number & NUMBER_BITS) as u32, picture);
            match replacement {
                _ if number <= 0 => {}
                Some((_, picture)) => _ = fill(picture).map_err(|cause| mt.engine.warn(format!("{}: {cause}", text(name)))),
                // Only now has the engine applied its gamma to the palette. If it fails, the engine's own stands.
                None if kind == MODEL_TEXTURE => _ = whole_skin([width, height], pixels, format, palette).map(fill),
                None => {}
            }
        });
        number
    };

    function LOAD_SKY() = |original| {
        with(|mt| mt.features.scenery.sky_uploads.replace(Some(Vec::new())));
        original();
        with(|mt| {
            // After a missing side the engine starts again with its default sky, so the last six count.
            let uploads = mt.features.scenery.sky_uploads.take().unwrap_or_default();
            mt.replace_sky(|| Ok((OpenGl::current()?, uploads)));
        });
    };

    system TEX_IMAGE(target: u32, level: i32, stored: i32, width: i32, height: i32, border: i32, format: u32, kind: u32, pixels: *const c_void) = |original| {
        with(|mt| {
            if let Some(uploads) = mt.features.scenery.sky_uploads.borrow_mut().as_mut().filter(|_| (target, level) == (TEXTURE_2D, 0)) {
                uploads.extend(OpenGl::current().map(|gl| gl.bound_texture()));
            }
        });
        original(target, level, stored, width, height, border, format, kind, pixels);
    };
}

impl Plugin {
    /// The engine keeps textures from map to map by name, so a replaced one is given a name of its own.
    fn replacement(&self, texture: &str) -> Option<(CString, Decoded)> {
        let look = self.loading_look()?;
        let (picture, mut hasher) = (self.map_picture(&look, texture)?, DefaultHasher::new());
        (&look.path, texture).hash(&mut hasher);
        Some((c_string(&format!("mt:{:016x}", hasher.finish())), picture))
    }
}

/// A model's texture, if the engine would have resampled it.
///
/// # Safety
///
/// The pixels and the palette are those that the engine was given, or null.
unsafe fn whole_skin(
    size: [i32; 2],
    pixels: *const u8,
    format: i32,
    palette: *const [[u8; 3]; 256],
) -> Option<Decoded> {
    let size = size.map(|side| side as usize);
    let is_kept = size.iter().all(|side| side.is_power_of_two() && *side <= LONGEST_KEPT);
    let is_readable = size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) && !pixels.is_null();
    if is_kept || !is_readable || ![OPAQUE, MASKED].contains(&format) {
        return None;
    }
    // SAFETY: the caller's promise.
    let (indices, palette) =
        unsafe { (std::slice::from_raw_parts(pixels, size[0] * size[1]), palette.as_ref()?) };
    let color = |&index: &u8| match palette[usize::from(index)] {
        _ if format == MASKED && index == u8::MAX => [0; 4],
        [red, green, blue] => [red, green, blue, u8::MAX],
    };
    Some((size, indices.iter().map(color).collect()))
}
