//! Draws through Xash3D's render and triangle tables.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};

use engine_abi::triangleapi_t;
use glam::Vec2;
use vgui_api::{Color, Output, Vertex};

use super::Backend;
use super::opengl::SmoothShading;
use crate::paint::Texture;

const SCREEN_WIDTH: c_int = 23;
const SCREEN_HEIGHT: c_int = 24;
const CONTEXT_TYPE: c_int = 34;
const OPENGL_CONTEXT: isize = 0;
const SOFTWARE_CONTEXT: isize = 4;
/// Clamped, with no mip-maps, and with alpha.
const TEXTURE_FLAGS: c_int = 1 << 11 | 1 << 12 | 1 << 16;
const UPDATE: c_int = 1 << 18;
const TRIANGLES: c_int = 0;
const MODE_NORMAL: c_int = 0;
const MODE_ALPHA: c_int = 4;
const MODE_ADD: c_int = 5;

/// The start of `render_api_t`, version 37.
#[derive(Clone, Copy)]
#[repr(C)]
struct RenderApi {
    parameter: Option<unsafe extern "C" fn(c_int, c_int) -> isize>,
    _lights_and_entities: [usize; 11],
    find_texture: Option<unsafe extern "C" fn(*const c_char) -> c_int>,
    _texture_files: [usize; 3],
    create_texture: Option<unsafe extern "C" fn(*const c_char, c_int, c_int, *const c_void, c_int) -> c_int>,
    _texture_arrays: [usize; 2],
    free_texture: Option<unsafe extern "C" fn(c_uint)>,
    _decals_and_films: [usize; 13],
    bind: Option<unsafe extern "C" fn(c_int, c_uint)>,
}

/// Calls a slot of either table, if it is filled.
macro_rules! call {
    ($table:expr, $slot:ident($($argument:expr),*)) => {
        // SAFETY: `Output::xash` vouches for the tables, and pointers are to what outlives the call.
        $table.$slot.map(|slot| unsafe { slot($($argument),*) }).unwrap_or_default()
    };
}

pub struct Xash {
    render: RenderApi,
    triangles: triangleapi_t,
    /// Drawing a model leaves OpenGL's shading flat, which spoils gradients and smooth edges. No table sets it.
    shading: Option<SmoothShading>,
    /// The engine's number for each texture, and its size.
    textures: BTreeMap<u32, (c_uint, Vec2)>,
}

impl Xash {
    pub fn connect(output: Output) -> Option<Self> {
        let [render, triangles] = output.tables();
        // SAFETY: `Output::xash` vouches for the tables, which are at least as long as ours.
        let (render, triangles) =
            unsafe { (*render.cast::<RenderApi>().as_ref()?, *triangles.cast::<triangleapi_t>().as_ref()?) };
        // The software renderer puts every triangle through the 3D camera.
        let context = call!(render, parameter(CONTEXT_TYPE, 0));
        let shading = (context == OPENGL_CONTEXT).then(SmoothShading::connect).flatten();
        (context != SOFTWARE_CONTEXT).then(|| Self { render, triangles, shading, textures: BTreeMap::new() })
    }

    /// Textures are found by name, and another library's instance has its own.
    fn name(&self, id: u32) -> CString {
        CString::new(format!("*vgui_{self:p}_{id}")).unwrap_or_default()
    }

    /// Only under this mode's name does the engine pass an opacity on.
    fn set_color(&self, Color(red, green, blue, opacity): Color) {
        let [red, green, blue, opacity] = [red, green, blue, opacity].map(|part| f32::from(part) / 255.0);
        call!(self.triangles, Color4fRendermode(red, green, blue, opacity, MODE_ALPHA));
    }

    fn free(&self, number: c_uint) {
        // The engine remembers what is bound by a number that the next new texture may be given.
        call!(self.render, bind(0, 0));
        call!(self.render, free_texture(number));
    }
}

impl Backend for Xash {
    /// The client is told a smaller screen under `hud_scale`, but triangles are not scaled.
    fn screen_size(&self) -> Option<Vec2> {
        Some([SCREEN_WIDTH, SCREEN_HEIGHT].map(|it| call!(self.render, parameter(it, 0)) as f32).into())
    }

    fn begin(&mut self, _size: Vec2) {
        self.shading.iter().for_each(SmoothShading::begin);
    }

    fn upload(&mut self, id: u32, texture: &Texture) {
        let name = self.name(id);
        // Updating a texture that the engine has lost is a fatal error, and an update cannot resize one.
        let found = call!(self.render, find_texture(name.as_ptr())) as c_uint;
        let can_update = self.textures.get(&id) == Some(&(found, texture.size())) && found != 0;
        if found != 0 && !can_update {
            self.free(found);
        }
        let (width, height) = (texture.width as c_int, texture.height as c_int);
        let flags = TEXTURE_FLAGS | if can_update { UPDATE } else { 0 };
        // The engine may work on the pixels where they are.
        let mut pixels = texture.pixels.clone();
        let number = call!(
            self.render,
            create_texture(name.as_ptr(), width, height, pixels.as_mut_ptr().cast(), flags)
        );
        self.textures.insert(id, (number as c_uint, texture.size()));
    }

    fn draw(&mut self, id: u32, adds: bool, triangles: &[Vertex]) {
        let Some(&(number @ 1.., _)) = self.textures.get(&id) else { return };
        call!(self.render, bind(0, number));
        call!(self.triangles, RenderMode(if adds { MODE_ADD } else { MODE_ALPHA }));
        call!(self.triangles, Begin(TRIANGLES));
        for corner in triangles {
            self.set_color(corner.color);
            call!(self.triangles, TexCoord2f(corner.uv.x, corner.uv.y));
            call!(self.triangles, Vertex3f(corner.at.x, corner.at.y, 0.0));
        }
        call!(self.triangles, End());
    }

    fn end(&mut self) {
        call!(self.triangles, RenderMode(MODE_NORMAL));
        self.set_color(Color::WHITE);
        self.shading.iter().for_each(SmoothShading::end);
    }
}

impl Drop for Xash {
    fn drop(&mut self) {
        for &id in self.textures.keys() {
            let name = self.name(id);
            match call!(self.render, find_texture(name.as_ptr())) {
                0 => {}
                number => self.free(number as c_uint),
            }
        }
    }
}
