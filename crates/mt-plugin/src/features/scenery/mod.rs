//! Replaces a map's sky and textures with the pictures that its `.vdf` file names.

pub mod goldsrc;
pub mod xash;

use std::cell::{Cell, RefCell};
use std::ffi::c_char;
use std::rc::Rc;

use formats::map_look::{MapLook, SIDES};
use formats::picture::Decoded;

use crate::engine::text;
use crate::opengl::OpenGl;
use crate::plugin::{Plugin, with};

/// A map's file, as read.
struct Look {
    path: String,
    pictures: MapLook,
}

#[derive(Default)]
pub struct Scenery {
    /// The look of the map that the engine is in the middle of loading.
    loading: RefCell<Option<Rc<Look>>>,
    /// The textures that GoldSrc has filled while loading a sky.
    sky_uploads: RefCell<Option<Vec<u32>>>,
    /// Whether Xash3D's sky has been seen to since it loaded the map.
    is_sky_done: Cell<bool>,
    /// Whether a detour has just replaced the textures that are within Xash3D's map.
    are_textures_fresh: Cell<bool>,
}

/// Runs `load` with a map's look at hand.
///
/// # Safety
///
/// `model` is the engine's `model_t`, which begins with the name.
unsafe fn while_loading(model: *const c_char, load: impl FnOnce()) {
    // SAFETY: the caller's promise.
    with(|mt| mt.features.scenery.loading.replace(mt.look_of(&unsafe { text(model) })));
    load();
    with(|mt| mt.features.scenery.loading.take());
}

impl Plugin {
    fn look_of(&self, map: &str) -> Option<Rc<Look>> {
        let path = MapLook::path_for(map);
        let report = |error: &_| self.engine.warn(format!("{path}: {error}"));
        let pictures = MapLook::parse(&self.engine.read(&path)?).inspect_err(report).ok()?;
        pictures.skipped.iter().for_each(report);
        Some(Rc::new(Look { path, pictures }))
    }

    fn loading_look(&self) -> Option<Rc<Look>> {
        self.features.scenery.loading.borrow().clone()
    }

    /// Whatever goes wrong with a picture is reported, and the map keeps its own.
    fn or_warn<T>(&self, look: &Look, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|cause| self.engine.warn(format!("{}: {cause}", look.path))).ok()
    }

    /// Only a texture whose name begins with a brace may have holes.
    fn map_picture(&self, look: &Look, texture: &str) -> Option<Decoded> {
        let mut picture = self.or_warn(look, self.engine.picture(look.pictures.texture(texture)?))?;
        if !texture.starts_with('{') {
            picture.1.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        Some(picture)
    }

    /// Fills the engine's own sky textures, so that no new number can collide with one of its.
    fn replace_sky(&self, sides: impl FnOnce() -> Result<(OpenGl, Vec<u32>), String>) {
        let look = self.look_of(&self.engine.map()).filter(|it| it.pictures.sky.iter().any(Option::is_some));
        let Some(look) = look else { return };
        let sides = sides().and_then(|(gl, textures)| {
            let sides =
                textures.last_chunk::<{ SIDES.len() }>().ok_or("the engine has loaded no sky to replace")?;
            Ok((gl, *sides))
        });
        let Some((gl, sides)) = self.or_warn(&look, sides) else { return };
        for (texture, path) in sides.into_iter().zip(&look.pictures.sky) {
            let Some(path) = path else { continue };
            let fill = |picture| gl.fill(texture, picture).map_err(|cause| format!("{path}: {cause}"));
            self.or_warn(&look, self.engine.picture(path).and_then(fill));
        }
    }
}
