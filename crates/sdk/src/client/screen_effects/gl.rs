//! Running passes in the engine's OpenGL, and leaving all of its state as it was.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};

use edge::gl::{Context, Numbering};
use formats::picture::Decoded;
use formats::shader::{self, Fault, Shader, Stage, Value};

const ALL_ATTRIBUTES: u32 = 0x000F_FFFF;
const PIXEL_STORE_ATTRIBUTES: u32 = 1;
const VIEWPORT: u32 = 0x0BA2;
const SAMPLE_BUFFERS: u32 = 0x80A8;
const CURRENT_PROGRAM: u32 = 0x8B8D;
const DRAW_FRAMEBUFFER_BINDING: u32 = 0x8CA6;
const DRAW_FRAMEBUFFER: u32 = 0x8CA9;
const COLOR_ATTACHMENT: u32 = 0x8CE0;
const COLOR_BUFFER: u32 = 0x4000;
const NEAREST: u32 = 0x2600;
const FRAGMENT_SHADER: u32 = 0x8B30;
const VERTEX_SHADER: u32 = 0x8B31;
const COMPILE_STATUS: u32 = 0x8B81;
const LINK_STATUS: u32 = 0x8B82;
const TEXTURE0: u32 = 0x84C0;
const TEXTURE_2D: u32 = 0x0DE1;
const FILTERS: [u32; 2] = [0x2800, 0x2801];
const WRAPS: [u32; 2] = [0x2802, 0x2803];
const LINEAR: i32 = 0x2601;
const REPEAT: i32 = 0x2901;
const CLAMP_TO_EDGE: i32 = 0x812F;
const RGBA: u32 = 0x1908;
const RGB8: i32 = 0x8051;
const RGBA8: i32 = 0x8058;
const UNSIGNED_BYTE: u32 = 0x1401;
const FRONT_AND_BACK: u32 = 0x0408;
const FILL: u32 = 0x1B02;
const TRIANGLE_FAN: u32 = 6;
/// Blending and culling, and the alpha, depth, scissor and stencil tests.
const UNWANTED: [u32; 6] = [0x0BE2, 0x0B44, 0x0BC0, 0x0B71, 0x0C11, 0x0B90];
/// The row's length, and the rows and pixels skipped.
const UNPACKING_OFFSETS: [u32; 3] = [0x0CF2, 0x0CF3, 0x0CF4];
const UNPACK_ALIGNMENT: u32 = 0x0CF5;
/// The units of the last pass's frame and of the untouched one. Pictures take those after them.
const COLOR_UNIT: u32 = 0;
const SOURCE_UNIT: u32 = 1;

type Log = unsafe extern "system" fn(u32, i32, *mut i32, *mut c_char);

edge::gl_functions!(struct Functions {
    GetIntegerv(u32, *mut i32); PushAttrib(u32); PopAttrib(); PushClientAttrib(u32); PopClientAttrib();
    Disable(u32); PolygonMode(u32, u32); PixelStorei(u32, i32); ColorMask(u8, u8, u8, u8);
    ActiveTexture(u32); BindTexture(u32, u32); DeleteTextures(i32, *const u32); TexParameteri(u32, u32, i32);
    TexImage2D(u32, i32, i32, i32, i32, i32, u32, u32, *const c_void);
    CopyTexSubImage2D(u32, i32, i32, i32, i32, i32, i32, i32);
    CreateShader(u32) -> u32; ShaderSource(u32, i32, *const *const c_char, *const i32); CompileShader(u32);
    GetShaderiv(u32, u32, *mut i32); GetShaderInfoLog(u32, i32, *mut i32, *mut c_char); DeleteShader(u32);
    CreateProgram() -> u32; AttachShader(u32, u32); LinkProgram(u32); GetProgramiv(u32, u32, *mut i32);
    GetProgramInfoLog(u32, i32, *mut i32, *mut c_char); IsProgram(u32) -> u8; UseProgram(u32); DeleteProgram(u32);
    GetUniformLocation(u32, *const c_char) -> i32; Uniform1i(i32, i32); Uniform1f(i32, f32);
    Uniform2f(i32, f32, f32); Uniform3f(i32, f32, f32, f32);
    Begin(u32); End(); TexCoord2f(f32, f32); Vertex2f(f32, f32);
});
edge::gl_functions!(struct Framebuffers {
    GenFramebuffers(i32, *mut u32); BindFramebuffer(u32, u32); DeleteFramebuffers(i32, *const u32);
    FramebufferTexture2D(u32, u32, u32, u32, i32); BlitFramebuffer(i32, i32, i32, i32, i32, i32, i32, i32, u32, u32);
});

/// A shader that the driver has taken.
pub struct Program {
    name: u32,
    /// Where the time, the resolution and the amount go.
    given: [i32; 3],
    /// Where each property goes.
    properties: Vec<i32>,
}

pub struct Pass<'a> {
    pub program: &'a Program,
    pub reads_source: bool,
    pub amount: f32,
    /// With each picture's texture.
    pub values: &'a [(Value, u32)],
}

pub struct Renderer {
    gl: Functions,
    framebuffers: Option<Framebuffers>,
    numbering: Numbering,
    /// The textures for the two units' frames, and their size.
    frames: Option<([u32; 2], [i32; 2])>,
    /// An empty program, which is there for as long as this context is.
    witness: u32,
    context: Context,
}

impl Renderer {
    pub fn connect(numbering: Numbering) -> Option<Self> {
        let context = Context::current().filter(|context| context.has("2.0"))?;
        let (gl, framebuffers) =
            (Functions::find(&context)?, Framebuffers::find(&context).filter(|_| context.has("3.0")));
        // SAFETY: here and below, the engine's context is current while it has the HUD drawn.
        let witness = unsafe { (gl.CreateProgram)() };
        Some(Self { gl, framebuffers, numbering, frames: None, witness, context })
    }

    /// If not, the engine has made another context, in which our numbers are not ours.
    pub fn is_current(&self) -> bool {
        // SAFETY: any number may be asked about.
        unsafe { (self.gl.IsProgram)(self.witness) != 0 }
    }

    pub fn compile(&self, shader: &Shader) -> Result<Program, Fault> {
        let gl = &self.gl;
        // SAFETY: the context is current, names are C strings, and each query writes one number.
        unsafe {
            let (name, mut is_linked) = ((gl.CreateProgram)(), 0);
            let stages = [(VERTEX_SHADER, &shader.vertex), (FRAGMENT_SHADER, &shader.fragment)];
            let linked = stages
                .into_iter()
                .try_for_each(|(kind, stage)| self.attach(name, kind, stage))
                .and_then(|()| {
                    (gl.LinkProgram)(name);
                    (gl.GetProgramiv)(name, LINK_STATUS, &mut is_linked);
                    if is_linked == 0 {
                        Err(shader.fragment.first_fault(&log_of(gl.GetProgramInfoLog, name)))
                    } else {
                        Ok(())
                    }
                });
            linked.inspect_err(|_| (gl.DeleteProgram)(name))?;
            let place = |uniform: &str| {
                (gl.GetUniformLocation)(name, CString::new(uniform).unwrap_or_default().as_ptr())
            };
            self.keeping_state(|| {
                (gl.UseProgram)(name);
                (gl.Uniform1i)(place(shader::COLOR), COLOR_UNIT as i32);
                (gl.Uniform1i)(place(shader::SOURCE_COLOR), SOURCE_UNIT as i32);
            });
            let properties = shader.properties.iter().map(|property| place(&property.name)).collect();
            Ok(Program {
                name,
                given: [shader::TIME, shader::RESOLUTION, shader::AMOUNT].map(place),
                properties,
            })
        }
    }

    fn attach(&self, program: u32, kind: u32, stage: &Stage) -> Result<(), Fault> {
        let (gl, mut is_compiled) = (&self.gl, 0);
        // SAFETY: the context is current, and the source is as long as is said.
        unsafe {
            let name = (gl.CreateShader)(kind);
            (gl.ShaderSource)(name, 1, &stage.source.as_ptr().cast(), &(stage.source.len() as i32));
            (gl.CompileShader)(name);
            (gl.GetShaderiv)(name, COMPILE_STATUS, &mut is_compiled);
            let fault = (is_compiled == 0).then(|| stage.first_fault(&log_of(gl.GetShaderInfoLog, name)));
            (gl.AttachShader)(program, name);
            // It lasts for as long as its program.
            (gl.DeleteShader)(name);
            fault.map_or(Ok(()), Err)
        }
    }

    pub fn discard(&self, program: Program) {
        // SAFETY: the context is current, and the program is ours.
        unsafe { (self.gl.DeleteProgram)(program.name) };
    }

    /// Makes a texture that repeats, and is the same way up as the frame.
    pub fn upload(&self, ([width, height], pixels): &Decoded) -> u32 {
        let upwards = Vec::from_iter(pixels.rchunks(*width).flatten().copied());
        self.keeping_state(|| {
            self.new_texture(RGBA8, [*width as i32, *height as i32], Some(&upwards), REPEAT)
        })
    }

    pub fn discard_texture(&self, name: u32) {
        // SAFETY: the context is current, and the texture is ours.
        unsafe { (self.gl.DeleteTextures)(1, &name) };
    }

    pub fn run<'a>(&mut self, time: f32, passes: impl Iterator<Item = Pass<'a>> + Clone) {
        let mut viewport = [0; 4];
        // SAFETY: the context is current, and the viewport is four numbers.
        unsafe { (self.gl.GetIntegerv)(VIEWPORT, viewport.as_mut_ptr()) };
        let size = [viewport[2], viewport[3]];
        let frames =
            self.frames.filter(|&(_, known)| known == size).map(|(frames, _)| frames).unwrap_or_else(|| {
                self.frames
                    .iter()
                    .flat_map(|(frames, _)| frames)
                    .for_each(|&name| self.discard_texture(name));
                self.keeping_state(|| [(); 2].map(|()| self.new_texture(RGB8, size, None, CLAMP_TO_EDGE)))
            });
        self.frames = Some((frames, size));
        self.keeping_state(|| {
            if passes.clone().any(|pass| pass.reads_source) {
                self.copy_frame(SOURCE_UNIT, frames[1], viewport);
            }
            for pass in passes {
                self.copy_frame(COLOR_UNIT, frames[0], viewport);
                self.draw(&pass, time, size);
            }
        });
    }

    fn integer(&self, name: u32) -> i32 {
        let mut value = 0;
        // SAFETY: each that is asked for is one number.
        unsafe { (self.gl.GetIntegerv)(name, &mut value) };
        value
    }

    fn keeping_state<R>(&self, action: impl FnOnce() -> R) -> R {
        let (gl, program) = (&self.gl, self.integer(CURRENT_PROGRAM));
        // SAFETY: the context is current, and each push has its pop.
        unsafe {
            (gl.PushAttrib)(ALL_ATTRIBUTES);
            (gl.PushClientAttrib)(PIXEL_STORE_ATTRIBUTES);
            UNWANTED.into_iter().for_each(|feature| (gl.Disable)(feature));
            UNPACKING_OFFSETS.into_iter().for_each(|offset| (gl.PixelStorei)(offset, 0));
            (gl.PixelStorei)(UNPACK_ALIGNMENT, 4);
            (gl.PolygonMode)(FRONT_AND_BACK, FILL);
            (gl.ColorMask)(1, 1, 1, 0);
            let result = action();
            (gl.UseProgram)(program as u32);
            (gl.PopClientAttrib)();
            (gl.PopAttrib)();
            result
        }
    }

    fn new_texture(
        &self,
        format: i32,
        [width, height]: [i32; 2],
        pixels: Option<&[[u8; 4]]>,
        wrap: i32,
    ) -> u32 {
        let (gl, name) = (&self.gl, self.context.unused_texture(self.numbering).unwrap_or_default());
        let pixels = pixels.map_or(std::ptr::null(), |pixels| pixels.as_ptr().cast());
        // SAFETY: the context is current, and the pixels are none, or as many as the size says.
        unsafe {
            (gl.BindTexture)(TEXTURE_2D, name);
            FILTERS.into_iter().for_each(|filter| (gl.TexParameteri)(TEXTURE_2D, filter, LINEAR));
            WRAPS.into_iter().for_each(|axis| (gl.TexParameteri)(TEXTURE_2D, axis, wrap));
            (gl.TexImage2D)(TEXTURE_2D, 0, format, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
        }
        name
    }

    fn bind(&self, unit: u32, texture: u32) {
        // SAFETY: the context is current.
        unsafe {
            (self.gl.ActiveTexture)(TEXTURE0 + unit);
            (self.gl.BindTexture)(TEXTURE_2D, texture);
        }
    }

    /// GoldSrc can draw into a framebuffer with several samples a pixel, which only a blit can read.
    fn copy_frame(&self, unit: u32, texture: u32, [x, y, width, height]: [i32; 4]) {
        self.bind(unit, texture);
        // SAFETY: the context is current, the texture is as large as the viewport, and one name is made and deleted.
        unsafe {
            let Some(gl) = self.framebuffers.as_ref().filter(|_| self.integer(SAMPLE_BUFFERS) > 0) else {
                return (self.gl.CopyTexSubImage2D)(TEXTURE_2D, 0, 0, 0, x, y, width, height);
            };
            let (engines, mut own) = (self.integer(DRAW_FRAMEBUFFER_BINDING), 0);
            (gl.GenFramebuffers)(1, &mut own);
            (gl.BindFramebuffer)(DRAW_FRAMEBUFFER, own);
            (gl.FramebufferTexture2D)(DRAW_FRAMEBUFFER, COLOR_ATTACHMENT, TEXTURE_2D, texture, 0);
            (gl.BlitFramebuffer)(x, y, x + width, y + height, 0, 0, width, height, COLOR_BUFFER, NEAREST);
            (gl.BindFramebuffer)(DRAW_FRAMEBUFFER, engines as u32);
            (gl.DeleteFramebuffers)(1, &own);
        }
    }

    fn draw(&self, pass: &Pass, time: f32, [width, height]: [i32; 2]) {
        let (gl, [at_time, at_resolution, at_amount], mut unit) = (&self.gl, pass.program.given, SOURCE_UNIT);
        // SAFETY: the context is current. A place of -1, for a uniform that is not used, is ignored.
        unsafe {
            (gl.UseProgram)(pass.program.name);
            (gl.Uniform1f)(at_time, time);
            (gl.Uniform2f)(at_resolution, width as f32, height as f32);
            (gl.Uniform1f)(at_amount, pass.amount);
            for (&place, (value, texture)) in pass.program.properties.iter().zip(pass.values) {
                match *value {
                    Value::Float(number) => (gl.Uniform1f)(place, number),
                    Value::Int(number) => (gl.Uniform1i)(place, number),
                    Value::Color([red, green, blue]) => (gl.Uniform3f)(place, red, green, blue),
                    Value::Picture(_) => {
                        unit += 1;
                        self.bind(unit, *texture);
                        (gl.Uniform1i)(place, unit as i32);
                    }
                }
            }
            (gl.Begin)(TRIANGLE_FAN);
            for [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
                (gl.TexCoord2f)(u, v);
                (gl.Vertex2f)(2.0 * u - 1.0, 2.0 * v - 1.0);
            }
            (gl.End)();
        }
    }
}

/// # Safety
///
/// The context is current, and `read` is the function for that kind of object.
unsafe fn log_of(read: Log, object: u32) -> String {
    let mut buffer = [0_u8; 2048];
    // SAFETY: the buffer is as long as is said.
    unsafe { read(object, buffer.len() as i32, std::ptr::null_mut(), buffer.as_mut_ptr().cast()) };
    formats::text::decode_c_string(&buffer).into_owned()
}
