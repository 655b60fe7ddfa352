//! Draws with the engine's own OpenGL, as GoldSrc requires, and leaves all of its state as it was.
#![allow(unsafe_code, non_snake_case)]

use std::collections::BTreeMap;
use std::ffi::c_void;

use edge::gl::Context;
pub use edge::gl::Numbering;
use glam::Vec2;
use vgui_api::{Color, Vertex};

use super::Backend;
use crate::paint::Texture;

const ALL_ATTRIBUTES: u32 = 0x000F_FFFF;
const LIGHTING_ATTRIBUTES: u32 = 0x40;
const PIXEL_STORE_ATTRIBUTES: u32 = 1;
const CURRENT_PROGRAM: u32 = 0x8B8D;
const MAX_TEXTURE_UNITS: u32 = 0x84E2;
const TEXTURE0: u32 = 0x84C0;
const TEXTURE_2D: u32 = 0x0DE1;
const BLEND: u32 = 0x0BE2;
/// The alpha, depth, scissor and stencil tests; culling, fog and lighting; made-up texture coordinates.
const UNWANTED: [u32; 9] = [0x0BC0, 0x0B71, 0x0C11, 0x0B90, 0x0B44, 0x0B60, 0x0B50, 0x0C60, 0x0C61];
/// Texture, model-view and projection.
const MATRICES: [u32; 3] = [0x1702, 0x1700, 0x1701];
/// Linear filters, and both axes clamped to the edge.
const TEXTURE_PARAMETERS: [(u32, i32); 4] =
    [(0x2800, 0x2601), (0x2801, 0x2601), (0x2802, 0x812F), (0x2803, 0x812F)];
/// Rows that are whole, from the first, with no pixels skipped, and aligned to 4 bytes.
const UNPACKING: [(u32, i32); 4] = [(0x0CF2, 0), (0x0CF3, 0), (0x0CF4, 0), (0x0CF5, 4)];
const TEXTURE_ENV: u32 = 0x2300;
const TEXTURE_ENV_MODE: u32 = 0x2200;
const MODULATE: i32 = 0x2100;
const FRONT_AND_BACK: u32 = 0x0408;
const FILL: u32 = 0x1B02;
const SMOOTH: u32 = 0x1D01;
const ONE: u32 = 1;
const SRC_ALPHA: u32 = 0x0302;
const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
const RGBA: u32 = 0x1908;
const RGBA8: i32 = 0x8058;
const UNSIGNED_BYTE: u32 = 0x1401;
const TRIANGLES: u32 = 4;

edge::gl_functions!(struct Functions {
    GetIntegerv(u32, *mut i32);
    PushAttrib(u32); PopAttrib(); PushClientAttrib(u32); PopClientAttrib();
    MatrixMode(u32); PushMatrix(); PopMatrix(); LoadIdentity(); Ortho(f64, f64, f64, f64, f64, f64);
    Enable(u32); Disable(u32); BlendFunc(u32, u32); ShadeModel(u32); PolygonMode(u32, u32);
    BindTexture(u32, u32); DeleteTextures(i32, *const u32);
    TexParameteri(u32, u32, i32); TexEnvi(u32, u32, i32); PixelStorei(u32, i32);
    TexImage2D(u32, i32, i32, i32, i32, i32, u32, u32, *const c_void);
    Begin(u32); End(); Color4ub(u8, u8, u8, u8); TexCoord2f(f32, f32); Vertex2f(f32, f32);
});
edge::gl_functions!(struct Units { ActiveTexture(u32); });
edge::gl_functions!(struct Programs { UseProgram(u32); });

type Selector = unsafe extern "system" fn(u32);

pub struct OpenGl {
    numbering: Numbering,
    gl: Functions,
    active_texture: Option<Selector>,
    use_program: Option<Selector>,
    /// The engine's shader, which attributes do not cover.
    program: i32,
    textures: BTreeMap<u32, u32>,
    context: Context,
}

impl OpenGl {
    /// `None` under a software renderer.
    pub fn connect(numbering: Numbering) -> Option<Self> {
        let context = Context::current()?;
        let active_texture = Units::find(&context).filter(|_| context.has("1.3")).map(|it| it.ActiveTexture);
        let use_program = Programs::find(&context).filter(|_| context.has("2.0")).map(|it| it.UseProgram);
        let gl = Functions::find(&context)?;
        Some(Self {
            numbering,
            gl,
            active_texture,
            use_program,
            program: 0,
            textures: BTreeMap::new(),
            context,
        })
    }
}

/// Has colours blend across triangles that the engine draws for us.
pub struct SmoothShading {
    gl: Functions,
    _context: Context,
}

impl SmoothShading {
    pub fn connect() -> Option<Self> {
        let context = Context::current()?;
        Some(Self { gl: Functions::find(&context)?, _context: context })
    }

    pub fn begin(&self) {
        // SAFETY: the engine's context is current while it has the HUD drawn.
        unsafe {
            (self.gl.PushAttrib)(LIGHTING_ATTRIBUTES);
            (self.gl.ShadeModel)(SMOOTH);
        }
    }

    pub fn end(&self) {
        // SAFETY: as in `begin`, which this undoes.
        unsafe { (self.gl.PopAttrib)() };
    }
}

impl Backend for OpenGl {
    fn begin(&mut self, size: Vec2) {
        let gl = &self.gl;
        // SAFETY: the engine's context is current while it has the HUD drawn, and queries write one number.
        unsafe {
            (gl.PushAttrib)(ALL_ATTRIBUTES);
            (gl.PushClientAttrib)(PIXEL_STORE_ATTRIBUTES);
            if let Some(use_program) = self.use_program {
                (gl.GetIntegerv)(CURRENT_PROGRAM, &mut self.program);
                use_program(0);
            }
            if let Some(active_texture) = self.active_texture {
                let mut units = 1;
                (gl.GetIntegerv)(MAX_TEXTURE_UNITS, &mut units);
                for unit in (0..units as u32).rev() {
                    active_texture(TEXTURE0 + unit);
                    (gl.Disable)(TEXTURE_2D);
                }
            }
            for matrix in MATRICES {
                (gl.MatrixMode)(matrix);
                (gl.PushMatrix)();
                (gl.LoadIdentity)();
            }
            (gl.Ortho)(0.0, size.x.into(), size.y.into(), 0.0, -1.0, 1.0);
            UNWANTED.into_iter().for_each(|feature| (gl.Disable)(feature));
            [TEXTURE_2D, BLEND].into_iter().for_each(|feature| (gl.Enable)(feature));
            UNPACKING.into_iter().for_each(|(name, value)| (gl.PixelStorei)(name, value));
            (gl.TexEnvi)(TEXTURE_ENV, TEXTURE_ENV_MODE, MODULATE);
            (gl.PolygonMode)(FRONT_AND_BACK, FILL);
            (gl.ShadeModel)(SMOOTH);
        }
    }

    fn upload(&mut self, id: u32, texture: &Texture) {
        let (gl, width, height) = (&self.gl, texture.width as i32, texture.height as i32);
        let unused = || self.context.unused_texture(self.numbering).unwrap_or_default();
        // SAFETY: as in `begin`; and the pixels are as many as the size says.
        unsafe {
            (gl.BindTexture)(TEXTURE_2D, *self.textures.entry(id).or_insert_with(unused));
            TEXTURE_PARAMETERS
                .into_iter()
                .for_each(|(name, value)| (gl.TexParameteri)(TEXTURE_2D, name, value));
            (gl.TexImage2D)(
                TEXTURE_2D,
                0,
                RGBA8,
                width,
                height,
                0,
                RGBA,
                UNSIGNED_BYTE,
                texture.pixels.as_ptr().cast(),
            );
        }
    }

    fn draw(&mut self, id: u32, adds: bool, triangles: &[Vertex]) {
        let gl = &self.gl;
        // SAFETY: as in `begin`.
        unsafe {
            (gl.BindTexture)(TEXTURE_2D, self.textures[&id]);
            (gl.BlendFunc)(SRC_ALPHA, if adds { ONE } else { ONE_MINUS_SRC_ALPHA });
            (gl.Begin)(TRIANGLES);
            for &Vertex { at, uv, color: Color(red, green, blue, opacity) } in triangles {
                (gl.Color4ub)(red, green, blue, opacity);
                (gl.TexCoord2f)(uv.x, uv.y);
                (gl.Vertex2f)(at.x, at.y);
            }
            (gl.End)();
        }
    }

    fn end(&mut self) {
        let gl = &self.gl;
        // SAFETY: as in `begin`, which this undoes.
        unsafe {
            for matrix in MATRICES {
                (gl.MatrixMode)(matrix);
                (gl.PopMatrix)();
            }
            if let Some(use_program) = self.use_program {
                use_program(self.program as u32);
            }
            (gl.PopClientAttrib)();
            (gl.PopAttrib)();
        }
    }
}

impl Drop for OpenGl {
    fn drop(&mut self) {
        // SAFETY: each pointer is to one name. With no context left, OpenGL ignores the call.
        self.textures.values().for_each(|name| unsafe { (self.gl.DeleteTextures)(1, name) });
    }
}
