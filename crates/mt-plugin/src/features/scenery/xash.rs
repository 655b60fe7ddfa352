//! On Xash3D its render table does the work, once the map has loaded. The detours only add to that: one saves
//! loading a texture that is replaced, and one notices a sky that changes in the middle of a map.

use std::collections::BTreeSet;
use std::ffi::{c_char, c_void};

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
            mt.make_texture(mt.engine.renderer.get()?, &look, texture, flags)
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
        for texture in xash::map_textures(&self.engine) {
            // SAFETY: it is one of the loaded map's.
            let (name, own) = unsafe { ((*texture).name, (*texture).number) };
            let name = formats::text::decode_c_string(&name);
            unmatched.remove(&name.to_lowercase());
            if !renderer.is_ours(own)
                && let Some(number) = self.make_texture(renderer, look, &name, renderer.flags(own))
            {
                // SAFETY: as above.
                unsafe { (*texture).number = number };
                replaced.insert(own);
            }
        }
        replaced.into_iter().filter(|&own| own != 0).for_each(|own| renderer.free(own));
        unmatched
            .keys()
            .for_each(|name| self.engine.warn(format!("{}: the map has no texture {name}", look.path)));
    }

    fn make_texture(&self, renderer: Renderer, look: &Look, texture: &str, flags: i32) -> Option<u32> {
        let picture = self.map_picture(look, texture)?;
        let made = renderer.create(&format!("{}:{texture}", look.path), picture, flags);
        self.or_warn(look, made.map_err(|cause| format!("{texture}: {cause}")))
    }
}
