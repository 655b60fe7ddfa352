//! What the toolkit is given by the library that uses it.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use super::{Sink, Str};

/// The game's files and its console.
pub trait Host: 'static {
    /// A file of the game's search path.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// Something is wrong with a file, and the toolkit has gone on without it.
    fn warn(&self, message: &str);
    /// The toolkit has caught a panic of its own.
    fn fault(&self, message: &str);
}

/// A [`Host`] as C functions. The toolkit owns it, and releases it with the instance.
#[repr(C)]
pub struct Services {
    context: *mut c_void,
    read: unsafe extern "C" fn(*mut c_void, Str, Sink<u8>) -> bool,
    report: unsafe extern "C" fn(*mut c_void, bool, Str),
    release: unsafe extern "C" fn(*mut c_void),
}

impl Services {
    pub(crate) fn of<H: Host>(host: H) -> Self {
        /// # Safety
        ///
        /// `context` is the box below, not yet released.
        unsafe fn with<H, R: Default>(context: *mut c_void, call: impl FnOnce(&H) -> R) -> R {
            // SAFETY: the caller's promise.
            catch_unwind(AssertUnwindSafe(|| call(unsafe { &*context.cast() }))).unwrap_or_default()
        }
        unsafe extern "C" fn read<H: Host>(context: *mut c_void, path: Str, mut into: Sink<u8>) -> bool {
            // SAFETY: `Services` passes its own context.
            unsafe { with(context, |host: &H| host.read(&path).map(|file| into.write(&file)).is_some()) }
        }
        unsafe extern "C" fn report<H: Host>(context: *mut c_void, is_fault: bool, text: Str) {
            // SAFETY: `Services` passes its own context.
            unsafe { with(context, |host: &H| if is_fault { host.fault(&text) } else { host.warn(&text) }) }
        }
        unsafe extern "C" fn release<H>(context: *mut c_void) {
            // SAFETY: `Services` passes its own context, once.
            drop(unsafe { Box::from_raw(context.cast::<H>()) });
        }
        let context = Box::into_raw(Box::new(host)).cast();
        Self { context, read: read::<H>, report: report::<H>, release: release::<H> }
    }
}

impl Host for Services {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let mut file = Vec::new();
        // SAFETY: the function was made for this context.
        unsafe { (self.read)(self.context, path.into(), (&mut file).into()) }.then_some(file)
    }

    fn warn(&self, message: &str) {
        // SAFETY: the function was made for this context.
        unsafe { (self.report)(self.context, false, message.into()) }
    }

    fn fault(&self, message: &str) {
        // SAFETY: the function was made for this context.
        unsafe { (self.report)(self.context, true, message.into()) }
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        // SAFETY: the function was made for this context, which is not used again.
        unsafe { (self.release)(self.context) }
    }
}

/// The kinds of [`Output`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Surface {
    Image,
    Xash,
    OpenGl,
    XashOpenGl,
}

/// Where frames are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Output {
    surface: Surface,
    tables: [*const c_void; 2],
}

impl Output {
    /// Nowhere, until [`Ui::picture`](crate::Ui::picture) asks. A new instance starts so.
    pub const IMAGE: Self = Self { surface: Surface::Image, tables: [ptr::null(); 2] };
    /// The OpenGL context that is current on this thread.
    pub const OPENGL: Self = Self { surface: Surface::OpenGl, ..Self::IMAGE };

    /// The same under Xash3D, which asks OpenGL for its textures' numbers and loses one if they are high.
    pub const XASH_OPENGL: Self = Self { surface: Surface::XashOpenGl, ..Self::IMAGE };

    /// Xash3D's renderer.
    ///
    /// # Safety
    ///
    /// These are its `render_api_t` of version 37 and its `triangleapi_t`, and they outlive the instance.
    pub unsafe fn xash(render_api: *const c_void, triangle_api: *const c_void) -> Self {
        Self { surface: Surface::Xash, tables: [render_api, triangle_api] }
    }

    /// Which kind it is.
    pub fn surface(self) -> Surface {
        self.surface
    }

    /// What [`xash`](Self::xash) was given.
    pub fn tables(self) -> [*const c_void; 2] {
        self.tables
    }
}
