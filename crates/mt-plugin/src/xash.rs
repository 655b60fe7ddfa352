//! Xash3D's own ways to reach textures: its render table, and its map in memory.

use std::ffi::{c_char, c_void};

use engine_abi::hull_t;
use formats::picture::Decoded;

use crate::engine::{self, Engine, c_string, call};
use crate::opengl::OpenGl;

const SKY_SIDE: i32 = 5;
const OPENGL_NAME: i32 = 9;
const CONTEXT_TYPE: i32 = 34;
const OPENGL_CONTEXT: isize = 0;
const HAS_ALPHA: i32 = 1 << 16;
/// Begins the names of MT's textures. The engine gives out their numbers.
const OURS: &str = "#mt:";

/// The start of `render_api_t`, version 37.
#[repr(C)]
struct RenderApi {
    parameter: Option<unsafe extern "C" fn(i32, i32) -> isize>,
    _lights_and_entities: [usize; 12],
    texture_name: Option<unsafe extern "C" fn(u32) -> *const c_char>,
    _texture_files: [usize; 2],
    create_texture: Option<unsafe extern "C" fn(*const c_char, i32, i32, *const c_void, i32) -> i32>,
    _texture_arrays: [usize; 2],
    free_texture: Option<unsafe extern "C" fn(u32)>,
    _decals_and_films: [usize; 13],
    bind: Option<unsafe extern "C" fn(i32, u32)>,
}

/// The start of its `model_t`.
#[repr(C)]
struct Model {
    _name: [c_char; 64],
    _kind_bounds_and_surfaces: [u32; 14],
    _lumps: [Lump<c_void>; 11],
    _hulls: [hull_t; 4],
    textures: Lump<*mut MapTexture>,
}

#[repr(C)]
struct Lump<T> {
    count: i32,
    first: *const T,
}

/// The start of its `texture_t`. The engine frees `number` with the map.
#[repr(C)]
pub struct MapTexture {
    pub name: [u8; 16],
    _size: [u32; 2],
    pub number: u32,
}

#[derive(Clone, Copy)]
pub struct Renderer(*const RenderApi);

impl Renderer {
    /// # Safety
    ///
    /// It is the engine's table of that version, or null.
    pub unsafe fn at(table: *const c_void) -> Option<Self> {
        (!table.is_null()).then_some(Self(table.cast()))
    }

    pub fn table(self) -> usize {
        self.0 as usize
    }

    /// An address in the renderer's library. Some of the table's functions are the engine's.
    pub fn own_function(self) -> Option<usize> {
        // SAFETY: `at`'s promise.
        unsafe { (*self.0).bind }.map(|function| function as usize)
    }

    fn parameter(self, name: i32, argument: u32) -> isize {
        call!(self.0, parameter(name, argument as i32)).unwrap_or_default()
    }

    /// OpenGL's numbers for the sky's sides.
    pub fn sky(self) -> Result<(OpenGl, Vec<u32>), String> {
        if self.parameter(CONTEXT_TYPE, 0) != OPENGL_CONTEXT {
            return Err("this needs the OpenGL renderer".into());
        }
        let sides = (0..6).map(|side| self.parameter(SKY_SIDE, side) as u32).filter(|&number| number != 0);
        Ok((OpenGl::current()?, sides.map(|number| self.parameter(OPENGL_NAME, number) as u32).collect()))
    }

    fn name(self, number: u32) -> String {
        // SAFETY: the engine returns a C string.
        call!(self.0, texture_name(number)).map(|name| unsafe { engine::text(name) }).unwrap_or_default()
    }

    pub fn is_ours(self, number: u32) -> bool {
        self.name(number).starts_with(OURS)
    }

    /// Makes a texture, or finds the one that it made under that name. It never asks the engine to keep the
    /// pixels, as rippling water would need: the ripples take a size that such a picture need not have.
    pub fn create(self, name: &str, ([width, height], mut pixels): Decoded) -> Result<u32, String> {
        let flags = if pixels.iter().any(|it| it[3] < u8::MAX) { HAS_ALPHA } else { 0 };
        let (name, pixels) = (c_string(&format!("{OURS}{name}")), pixels.as_mut_ptr().cast());
        let number = call!(self.0, create_texture(name.as_ptr(), width as i32, height as i32, pixels, flags));
        number
            .filter(|&number| number > 0)
            .map(|number| number as u32)
            .ok_or("the renderer refused it".into())
    }

    pub fn bind(self, number: u32) {
        call!(self.0, bind(0, number));
    }

    /// Those with a star, such as the stand-in for a missing texture, are the engine's for good.
    pub fn free(self, number: u32) {
        if !self.name(number).starts_with('*') {
            // The engine remembers what is bound by a number that the next new texture may be given.
            self.bind(0);
            call!(self.0, free_texture(number));
        }
    }
}

/// The loaded map's textures. They last until the next map.
pub fn map_textures(engine: &Engine) -> Vec<*mut MapTexture> {
    let world = call!(engine.table.get(), hudGetModelByIndex(1)).unwrap_or_default().cast::<Model>();
    // SAFETY: Xash3D keeps this layout for its games, and the list is as long as it says.
    unsafe {
        let Some(Lump { count: count @ 1.., first }) = world.as_ref().map(|it| &it.textures) else {
            return Vec::new();
        };
        std::slice::from_raw_parts(*first, *count as usize)
            .iter()
            .copied()
            .filter(|it| !it.is_null())
            .collect()
    }
}
