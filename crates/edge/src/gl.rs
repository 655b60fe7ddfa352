//! Borrowing the engine's OpenGL: its functions, and texture numbers that it will not use.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::NonNull;

use libloading::Library;

/// The function that finds those added since OpenGL 1.1.
const FINDER: &[u8] = if cfg!(windows) { b"wglGetProcAddress" } else { b"glXGetProcAddressARB" };
const VERSION: u32 = 0x1F02;
/// Older engines number their textures themselves, from 1, without reserving the numbers. These are far above.
const FIRST_TEXTURE: u32 = 60_000;
/// Xash3D takes these for its sky without asking.
const SKY_TEXTURES: std::ops::RangeInclusive<u32> = 5800..=5806;

/// Declares a struct of OpenGL's functions, each without its `gl`, and a `find` that needs all of them.
#[macro_export]
macro_rules! gl_functions {
    ($vis:vis struct $table:ident { $($name:ident($($ty:ty),*) $(-> $ret:ty)?;)* }) => {
        #[allow(non_snake_case)]
        $vis struct $table {
            $($vis $name: unsafe extern "system" fn($($ty),*) $(-> $ret)?,)*
        }

        impl $table {
            $vis fn find(context: &$crate::gl::Context) -> Option<Self> {
                Some(Self {$(
                    // SAFETY: the declarer gives the function's signature in OpenGL.
                    $name: unsafe {
                        let address = context.address(concat!("gl", stringify!($name), "\0"))?;
                        ::std::mem::transmute::<*mut ::std::ffi::c_void, unsafe extern "system" fn($($ty),*) $(-> $ret)?>(address.as_ptr())
                    },
                )*})
            }
        }
    };
}

/// Where textures' numbers come from.
#[derive(Clone, Copy)]
pub enum Numbering {
    /// For GoldSrc.
    Apart,
    /// Mesa goes on from the highest in use. Given one past 8,191, Xash3D files it in the slot that means none.
    Generated,
}

/// The engine's OpenGL. Keep it for as long as any function that was found in it.
pub struct Context {
    library: Library,
    version: Vec<u8>,
}

impl Context {
    /// There is none under a software renderer, or on a thread that does not draw.
    pub fn current() -> Option<Self> {
        let library = crate::already_loaded("opengl32.dll", "libGL.so.1")?;
        // SAFETY: that is its signature. With no context the version is null, and otherwise a C string.
        let version = unsafe {
            let get = library.get::<unsafe extern "system" fn(u32) -> *const c_char>(b"glGetString").ok()?;
            CStr::from_ptr(get(VERSION).as_ref()?).to_bytes().to_vec()
        };
        // OpenGL ES begins with its name, and has none of the fixed functions.
        version.first()?.is_ascii_digit().then_some(Self { library, version })
    }

    /// Whether it has a version such as `2.0`. A function that it lacks may still be found, and must not be called.
    pub fn has(&self, version: &str) -> bool {
        *self.version >= *version.as_bytes()
    }

    #[doc(hidden)]
    pub fn address(&self, name_and_nul: &str) -> Option<NonNull<c_void>> {
        let name = CStr::from_bytes_with_nul(name_and_nul.as_bytes()).ok()?;
        // SAFETY: the finder has this signature on both systems.
        unsafe {
            let exported = self.library.get::<*mut c_void>(name.to_bytes_with_nul()).ok().map(|it| *it);
            let finder =
                || self.library.get::<unsafe extern "system" fn(*const c_char) -> *mut c_void>(FINDER).ok();
            NonNull::new(exported.or_else(|| Some(finder()?(name.as_ptr())))?)
        }
    }

    /// A number for a new texture. Bind it before asking for another.
    pub fn unused_texture(&self, numbering: Numbering) -> Option<u32> {
        gl_functions!(struct Textures { GenTextures(i32, *mut u32); IsTexture(u32) -> u8; });
        let gl = Textures::find(self)?;
        let generate = || {
            let mut name = 0;
            // SAFETY: it writes one number.
            unsafe { (gl.GenTextures)(1, &mut name) };
            name
        };
        match numbering {
            // SAFETY: any number may be asked about.
            Numbering::Apart => (FIRST_TEXTURE..u32::MAX).find(|&name| unsafe { (gl.IsTexture)(name) } == 0),
            Numbering::Generated => {
                std::iter::repeat_with(generate).find(|name| !SKY_TEXTURES.contains(name))
            }
        }
    }
}
