//! Models: what a `model_t *` points to.

use std::ffi::{CStr, c_char, c_int};
use std::rc::Rc;

use engine_abi::{MAX_QPATH, mod_brush, mod_sprite, mod_studio, model_t};
use glam::Vec3;

use super::{Bounds, BrushHull, Map, Studio};
use crate::{Files, angles, cstr};

#[repr(C)]
pub(crate) struct Model {
    // The first three fields are where every engine has them, since libraries peek at them.
    c_name: [c_char; MAX_QPATH],
    needs_loading: c_int,
    pub type_number: c_int,
    pub name: String,
    /// The size that `SetModel` gives an entity.
    pub bounds: Bounds,
    pub kind: ModelKind,
}

pub(crate) enum ModelKind {
    Brush(Box<Brush>),
    Studio(Box<Studio>),
    Sprite {
        frames: i32,
    },
    /// In place of a missing file. It has no data, and its entity is hit as a box.
    StandIn,
}

/// The world, or one of its brush models.
pub(crate) struct Brush {
    map: Rc<Map>,
    index: usize,
    hulls: [BrushHull; 4],
}

impl Model {
    fn new(name: &str, bounds: Bounds, kind: ModelKind) -> Rc<Self> {
        let type_number = match kind {
            ModelKind::Brush(_) => mod_brush,
            ModelKind::Sprite { .. } => mod_sprite,
            ModelKind::Studio(_) | ModelKind::StandIn => mod_studio,
        };
        let c_name = cstr::array(name.as_bytes());
        Rc::new(Self { c_name, needs_loading: 0, type_number, name: name.into(), bounds, kind })
    }

    pub fn of_map(name: &str, map: &Rc<Map>, index: usize) -> Rc<Self> {
        let stored = &map.bsp.models[index];
        let bounds = Bounds::new(Vec3::from(stored.mins) - 1.0, Vec3::from(stored.maxs) + 1.0);
        let brush = Brush { map: map.clone(), index, hulls: map.hulls(index) };
        Self::new(name, bounds, ModelKind::Brush(Box::new(brush)))
    }

    pub fn stand_in(name: &str) -> Rc<Self> {
        Self::new(name, Bounds::POINT, ModelKind::StandIn)
    }

    /// Reads a model, sprite or map, whichever `bytes` hold. The error is what is wrong with them.
    pub fn parse(name: &str, bytes: &[u8], files: &Files) -> Result<Rc<Self>, String> {
        if bytes.starts_with(b"IDST") {
            Ok(Self::new(
                name,
                Bounds::POINT,
                ModelKind::Studio(Box::new(Studio::parse(name, bytes, files)?)),
            ))
        } else if bytes.starts_with(b"IDSP") {
            let sprite = formats::spr::Sprite::parse(bytes).map_err(|error| error.to_string())?;
            let (width, height) = sprite.size();
            let half = Vec3::new(width as f32, width as f32, height as f32) * 0.5;
            Ok(Self::new(
                name,
                Bounds::new(-half, half),
                ModelKind::Sprite { frames: sprite.frames.len() as i32 },
            ))
        } else {
            let bsp = formats::bsp::Bsp::parse(bytes).map_err(|_| "not a model, a sprite or a map")?;
            Ok(Self::of_map(name, &Rc::new(Map::new(bsp)), 0))
        }
    }

    pub fn as_ptr(&self) -> *mut model_t {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    /// # Safety
    ///
    /// `raw` is null or from [`Self::as_ptr`], of a model that lives for `'a`.
    pub unsafe fn from_ptr<'a>(raw: *mut model_t) -> Option<&'a Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.cast::<Self>().as_ref() }
    }

    pub fn brush(&self) -> Option<&Brush> {
        if let ModelKind::Brush(brush) = &self.kind { Some(brush) } else { None }
    }

    pub fn studio(&self) -> Option<&Studio> {
        if let ModelKind::Studio(studio) = &self.kind { Some(studio) } else { None }
    }
}

impl Brush {
    /// The hull for `mover`, and where its space starts relative to the model's origin.
    pub fn hull_for(&self, mover: Bounds) -> (&BrushHull, Vec3) {
        match mover.nearest_hull() {
            0 => (&self.hulls[0], Vec3::ZERO),
            hull => (&self.hulls[hull], Bounds::of_hull(hull).mins - mover.mins),
        }
    }

    /// The texture of the first face on a line, with the model placed at `origin` and `angles`.
    pub fn texture_along(&self, origin: Vec3, angles: Vec3, start: Vec3, end: Vec3) -> Option<&CStr> {
        let inverse = angles::rotation(angles).transpose();
        let root = self.map.bsp.models[self.index].root;
        self.map.texture_along(root, inverse * (start - origin), inverse * (end - origin))
    }
}
