//! On Xash3D its render table does the work, once the map has loaded. The detours only add to that: one saves
//! loading a texture that is replaced, and one notices a sky that changes in the middle of a map.

use std::collections::BTreeSet;
use std::ffi::{c_char, c_void};

use formats::picture::Decoded;

use super::{Look, while_loading};
use crate::engine::text;
use crate::plugin::{Plugin, with};
use crate::xash::{self, Renderer};

handlers! {
    function LOAD_BRUSH_MODEL(model: *const c_char, file: *const c_void, size: usize, is_loaded: *mut i32) = |original| {
        while_loading(model, || original(model, file, size, is_loaded))
    };

    function LOAD_TEXTURE(name: *const c_char, file: *const u8, size: usize, flags: i32) -> i32 = |original| {
        let replacement = with(|mt| {
            let (look, name) = (mt.loading_look()?, text(name));
            // A texture within the map is called `#map:texture.mip`.
            let (_, texture) = name.strip_prefix('#')?.strip_suffix(".mip")?.split_once(':')?;
            mt.features.scenery.are_textures_fresh.set(true);
            mt.make_texture(mt.engine.renderer.get()?, &look, texture, mt.map_picture(&look, texture)?)
        });
        replacement.flatten().map_or_else(|| original(name, file, size, flags), |number| number as i32)
    };

    function SET_UP_SKY(name: *const c_char) = |original| {
        original(name);
        with(|mt| {
            let renderer = mt.engine.renderer.get().filter(|_| !text(name).is_empty())?;
            mt.replace_sky(|| renderer.sky());
            Some(mt.features.scenery.is_sky_done.replace(true))
        });
    };
}

impl Plugin {
    pub fn restyle_loaded_map(&self) {
        let Some(renderer) = self.engine.renderer.get() else { return };
        if !self.features.scenery.is_sky_done.take() {
            self.replace_sky(|| renderer.sky());
        }
        if let Some(look) = self.look_of(&self.engine.map()) {
            self.replace_textures(renderer, &look);
        }
    }

    fn replace_textures(&self, renderer: Renderer, look: &Look) {
        let (mut unmatched, mut replaced) = (look.pictures.textures.clone(), BTreeSet::new());
        let is_fresh = self.features.scenery.are_textures_fresh.take();
        for texture in xash::map_textures(&self.engine) {
            // SAFETY: it is one of the loaded map's.
            let (name, own) = unsafe { ((*texture).name, (*texture).number) };
            let name = formats::text::decode_c_string(&name);
            unmatched.remove(&name.to_lowercase());
            let is_ours = renderer.is_ours(own);
            if is_ours && is_fresh {
                continue;
            }
            let Some(picture) = self.map_picture(look, &name) else { continue };
            // A map that restarts keeps its textures, and the picture may have been edited.
            if is_ours {
                renderer.free(own);
            }
            if let Some(number) = self.make_texture(renderer, look, &name, picture) {
                // SAFETY: as above.
                unsafe { (*texture).number = number };
                replaced.extend((!is_ours).then_some(own));
            }
        }
        replaced.into_iter().filter(|&own| own != 0).for_each(|own| renderer.free(own));
        unmatched
            .keys()
            .for_each(|name| self.engine.warn(format!("{}: the map has no texture {name}", look.path)));
    }

    fn make_texture(&self, renderer: Renderer, look: &Look, texture: &str, picture: Decoded) -> Option<u32> {
        let made = renderer.create(&format!("{}:{texture}", look.path), picture);
        self.or_warn(look, made.map_err(|cause| format!("{texture}: {cause}")))
    }
}
