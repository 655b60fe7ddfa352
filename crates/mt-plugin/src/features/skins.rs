//! Pictures in place of a model's textures, on one entity.

use std::cell::RefCell;
use std::collections::BTreeMap;

use engine_abi::{mstudiotexture_t, studiohdr_t};
use formats::map_look::checked_path;

use crate::engine::call;
use crate::opengl::OpenGl;
use crate::plugin::{Plugin, with};

const EVERY_TEXTURE: &str = "*";
const MOST_PICTURES: usize = 256;
/// The face flag under which a model is drawn as a glowing shell, with no skin.
const CHROME: i32 = 2;

#[derive(Default)]
pub struct Skins {
    /// For each entity, a texture's name and the number of its stand-in.
    worn: RefCell<BTreeMap<i32, BTreeMap<String, u32>>>,
    loaded: RefCell<BTreeMap<String, u32>>,
    /// The textures that `dress` changed, and their own numbers.
    changed: RefCell<Vec<(*mut mstudiotexture_t, i32)>>,
}

handlers! {
    /// The engine remembers what it has bound, so it must bind the stand-in itself.
    function SET_UP_SKIN(header: *mut studiohdr_t, index: i32) = |original| {
        let Some((texture, skin)) = with(|mt| mt.skin_being_drawn(header, index)).flatten() else {
            return original(header, index);
        };
        let own = texture.read();
        // With no name, it is not taken for one in team colours.
        texture.write(mstudiotexture_t { name: [0; _], index: skin as i32, ..own });
        original(header, index);
        texture.write(own);
    };

    function XASH_SET_UP_SKIN(header: *mut studiohdr_t, index: i32) = |original| {
        original(header, index);
        with(|mt| {
            let (_, skin) = mt.skin_being_drawn(header, index)?;
            mt.engine.renderer.get().filter(|_| !mt.is_drawing_a_shell()).map(|renderer| renderer.bind(skin))
        });
    };
}

/// # Safety
///
/// `header` is a loaded model, or null.
unsafe fn textures(header: *mut studiohdr_t) -> impl Iterator<Item = *mut mstudiotexture_t> {
    // SAFETY: the caller's promise.
    let (offset, count) = unsafe { header.as_ref() }.map_or((0, 0), |it| (it.textureindex, it.numtextures));
    let first = header.wrapping_byte_offset(offset as isize).cast::<mstudiotexture_t>();
    (0..if offset > 0 { count } else { 0 }).map(move |index| first.wrapping_add(index as usize))
}

/// Textures are called `vest.bmp`, and people write `Vest`.
fn plain_name(name: &str) -> String {
    let name = name.to_lowercase();
    name.strip_suffix(".bmp").unwrap_or(&name).into()
}

impl Skins {
    /// # Safety
    ///
    /// `texture` is a loaded model's.
    unsafe fn on(&self, entity: i32, texture: *const mstudiotexture_t) -> Option<u32> {
        let worn = self.worn.borrow();
        let worn = worn.get(&entity)?;
        // SAFETY: the caller's promise.
        let name = unsafe { (*texture).name }.map(|byte| byte as u8);
        worn.get(&plain_name(&formats::text::decode_c_string(&name))).or(worn.get(EVERY_TEXTURE)).copied()
    }
}

impl Plugin {
    pub fn set_skin(&self, entity: i32, texture: &str, picture: Option<&str>) -> Result<(), String> {
        let skin = picture.map(|path| self.load_skin(&checked_path(path)?)).transpose()?;
        let mut worn = self.features.skins.worn.borrow_mut();
        let own = worn.entry(entity).or_default();
        if texture == EVERY_TEXTURE {
            own.clear();
        }
        own.remove(&plain_name(texture));
        own.extend(skin.map(|skin| (plain_name(texture), skin)));
        Ok(())
    }

    fn load_skin(&self, path: &str) -> Result<u32, String> {
        let loaded = &self.features.skins.loaded;
        if let Some(&known) = loaded.borrow().get(path) {
            return Ok(known);
        } else if loaded.borrow().len() >= MOST_PICTURES {
            return Err(format!("this map has already had {MOST_PICTURES} skins"));
        }
        let picture = self.engine.picture(path)?;
        let skin = match self.engine.renderer.get() {
            Some(renderer) => renderer.create(&format!("skin:{path}"), picture),
            None => OpenGl::current().and_then(|gl| gl.create(picture)),
        };
        skin.inspect(|&skin| _ = loaded.borrow_mut().insert(path.into(), skin))
            .map_err(|cause| format!("{path}: {cause}"))
    }

    pub fn clear_skins(&self) {
        self.features.skins.worn.take();
        for skin in self.features.skins.loaded.take().into_values() {
            match self.engine.renderer.get() {
                Some(renderer) => renderer.free(skin),
                None => _ = OpenGl::current().map(|gl| gl.delete(skin)),
            }
        }
    }

    /// The way without a detour: the model's own numbers are changed for one draw.
    ///
    /// # Safety
    ///
    /// `header` is a loaded model, and stays so until `undress`.
    pub unsafe fn dress(&self, entity: i32, header: *mut studiohdr_t) {
        let skins = &self.features.skins;
        // SAFETY: the caller's promise.
        unsafe {
            for (texture, skin) in textures(header).filter_map(|it| Some((it, skins.on(entity, it)?))) {
                skins.changed.borrow_mut().push((texture, (&raw mut (*texture).index).replace(skin as i32)));
            }
        }
    }

    pub fn undress(&self) {
        for (texture, own) in self.features.skins.changed.borrow_mut().drain(..).rev() {
            // SAFETY: `dress`'s promise.
            unsafe { (*texture).index = own };
        }
    }

    fn is_drawing_a_shell(&self) -> bool {
        call!(self.engine.studio.get(), GetForceFaceFlags()).is_some_and(|flags| flags & CHROME != 0)
    }

    /// # Safety
    ///
    /// The engine is drawing `header`.
    unsafe fn skin_being_drawn(
        &self,
        header: *mut studiohdr_t,
        index: i32,
    ) -> Option<(*mut mstudiotexture_t, u32)> {
        // SAFETY: the caller's promise.
        let (entity, texture) = (
            call!(self.engine.studio.get(), GetCurrentEntity())?,
            unsafe { textures(header) }.nth(index as usize)?,
        );
        // SAFETY: the engine has returned its entity or null, and the texture is the model's.
        unsafe { Some((texture, self.features.skins.on(entity.as_ref()?.index, texture)?)) }
    }
}
