//! Fills textures in the engine's own OpenGL context, at whatever size the picture has.

use std::ffi::{CStr, c_char, c_void};

use formats::picture::Decoded;
use libloading::Library;

pub const TEXTURE_2D: u32 = 0x0DE1;
const TEXTURE_BINDING_2D: u32 = 0x8069;
const MAX_TEXTURE_SIZE: u32 = 0x0D33;
const VERSION: u32 = 0x1F02;
const RGBA: u32 = 0x1908;
const RGBA8: i32 = 0x8058;
const UNSIGNED_BYTE: u32 = 0x1401;
/// Older engines number their textures themselves, from 1, without reserving the numbers. These are far above,
/// and within the 16 bits that such engines keep.
const OWN_TEXTURES: std::ops::Range<u32> = 50_000..60_000;

pub struct OpenGl {
    get_string: unsafe extern "system" fn(u32) -> *const c_char,
    get_integer: unsafe extern "system" fn(u32, *mut i32),
    is_texture: unsafe extern "system" fn(u32) -> u8,
    bind: unsafe extern "system" fn(u32, u32),
    delete: unsafe extern "system" fn(i32, *const u32),
    image: unsafe extern "system" fn(u32, i32, i32, i32, i32, i32, u32, u32, *const c_void),
    _library: Library,
}

impl OpenGl {
    pub fn current() -> Result<Self, String> {
        Self::find().filter(|gl| !gl.version().is_empty()).ok_or("this needs the OpenGL renderer".into())
    }

    fn find() -> Option<Self> {
        let library = edge::opengl()?;
        // SAFETY: these are the functions' signatures in OpenGL 1.1, and the library is kept beside them.
        unsafe {
            Some(Self {
                get_string: *library.get(b"glGetString").ok()?,
                get_integer: *library.get(b"glGetIntegerv").ok()?,
                is_texture: *library.get(b"glIsTexture").ok()?,
                bind: *library.get(b"glBindTexture").ok()?,
                delete: *library.get(b"glDeleteTextures").ok()?,
                image: *library.get(b"glTexImage2D").ok()?,
                _library: library,
            })
        }
    }

    fn version(&self) -> &[u8] {
        // SAFETY: with no context it is null, and otherwise a C string that lasts.
        unsafe { (self.get_string)(VERSION).as_ref().map_or(&[], |first| CStr::from_ptr(first).to_bytes()) }
    }

    fn integer(&self, name: u32) -> u32 {
        let mut value = 0;
        // SAFETY: each that we ask for is one number.
        unsafe { (self.get_integer)(name, &mut value) };
        value as u32
    }

    pub fn bound_texture(&self) -> u32 {
        self.integer(TEXTURE_BINDING_2D)
    }

    /// Makes a texture whose number nothing else has.
    pub fn create(&self, picture: Decoded) -> Result<u32, String> {
        // SAFETY: any number may be asked about.
        let unused = OWN_TEXTURES.into_iter().find(|&texture| unsafe { (self.is_texture)(texture) } == 0);
        let texture = unused.ok_or("there are too many textures")?;
        self.fill(texture, picture).map(|()| texture)
    }

    pub fn delete(&self, texture: u32) {
        // SAFETY: it is one number.
        unsafe { (self.delete)(1, &texture) };
    }

    /// Replaces a texture's pixels and its mip-maps.
    pub fn fill(&self, texture: u32, mut picture: Decoded) -> Result<(), String> {
        let [width, height] = picture.0;
        if self.version() < b"2".as_slice() && !(width.is_power_of_two() && height.is_power_of_two()) {
            return Err(format!("it is {width} by {height}, and this OpenGL takes only powers of two"));
        }
        // Engines remember what is bound, and skip binding it again.
        let (bound, longest, mut level) =
            (self.bound_texture(), self.integer(MAX_TEXTURE_SIZE).max(1) as usize, 0);
        // SAFETY: the context is current, and the pixels are as many as the size says.
        unsafe {
            (self.bind)(TEXTURE_2D, texture);
            loop {
                let ([width, height], pixels) = &picture;
                if *width.max(height) <= longest {
                    let (width, height, pixels) = (*width as i32, *height as i32, pixels.as_ptr().cast());
                    (self.image)(TEXTURE_2D, level, RGBA8, width, height, 0, RGBA, UNSIGNED_BYTE, pixels);
                    level += 1;
                }
                if pixels.len() == 1 {
                    break;
                }
                picture = halved(&picture);
            }
            (self.bind)(TEXTURE_2D, bound);
        }
        Ok(())
    }
}

fn halved(([width, height], pixels): &Decoded) -> Decoded {
    let size = [width, height].map(|length| (length / 2).max(1));
    let at = |x: usize, y: usize| pixels[y.min(height - 1) * width + x.min(width - 1)];
    let corners = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (2 * x, 2 * y)));
    let averages = corners.map(|(x, y)| {
        let four = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
        [0, 1, 2, 3]
            .map(|part| ((four.iter().map(|pixel| u32::from(pixel[part])).sum::<u32>() + 2) / 4) as u8)
    });
    (size, averages.collect())
}
