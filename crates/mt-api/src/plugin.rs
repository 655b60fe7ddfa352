#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::PathBuf;

use libloading::Library;

use crate::abi::{EXPORT, Table, VERSION};
use crate::{Callbacks, Settings, Statistics};

/// Why MT cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("is not installed")]
    Missing,
    #[error("cannot be loaded ({0})")]
    Library(#[from] libloading::Error),
    #[error("has interface version {0}, and this game needs {VERSION}")]
    Version(u32),
    #[error("is older than this game, and lacks functions that it needs")]
    Older,
    #[error("failed to start")]
    Failed,
}

/// The loaded plugin. [`Table`] says when to call what.
pub struct Mt {
    table: *const Table,
    is_attached: bool,
    _library: Library,
}

/// Calls a function of the table.
macro_rules! call {
    ($mt:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the table has been checked and its library is loaded. Pointers are to what outlives the call,
        // or are covered by the caller's promise.
        unsafe { ((*$mt.table).$function)($($argument),*) }
    };
}

impl Mt {
    /// Where it belongs, for a library in `cl_dlls`.
    pub fn path() -> PathBuf {
        let library = edge::own_file();
        let game = library.ancestors().nth(2).unwrap_or(&library);
        game.join("plugins").join(format!("MT{}", edge::LIBRARY_ENDING))
    }

    /// The copy that MetaHook or the client library has loaded.
    pub fn running() -> Option<Self> {
        Self::within(Self::already_loaded()?).ok()
    }

    /// Loads it, unless MetaHook has, and starts it for a client library. Dropping the answer detaches.
    ///
    /// # Safety
    ///
    /// The tables are the engine's, or null for the renderer's, and they and the callbacks outlive the answer.
    pub unsafe fn attach(
        engine: *const c_void,
        render_api: *const c_void,
        callbacks: Callbacks,
    ) -> Result<Self, LoadError> {
        let mut mt = Self::within(match Self::already_loaded() {
            Some(library) => library,
            // SAFETY: the file is one of the game's own libraries.
            None if Self::path().exists() => unsafe { Library::new(Self::path()) }?,
            None => return Err(LoadError::Missing),
        })?;
        mt.is_attached = call!(mt.attach(engine, render_api, &callbacks));
        if mt.is_attached { Ok(mt) } else { Err(LoadError::Failed) }
    }

    fn already_loaded() -> Option<Library> {
        edge::already_loaded("MT.dll", Self::path())
    }

    fn within(library: Library) -> Result<Self, LoadError> {
        // SAFETY: every version's export has this signature, and its table begins with these two numbers.
        let (table, &[version, size]) = unsafe {
            let table = library.get::<unsafe extern "C" fn() -> *const Table>(EXPORT.as_bytes())?();
            (table, table.cast::<[u32; 2]>().as_ref().ok_or(LoadError::Failed)?)
        };
        match version {
            VERSION if size as usize >= size_of::<Table>() => {
                Ok(Self { table, is_attached: false, _library: library })
            }
            VERSION => Err(LoadError::Older),
            _ => Err(LoadError::Version(version)),
        }
    }

    /// # Safety
    ///
    /// It is the engine's `engine_studio_api_t`.
    pub unsafe fn connect_studio(&self, studio: *const c_void) {
        call!(self.connect_studio(studio));
    }

    /// Xash3D has loaded a map.
    pub fn map_loaded(&self) {
        call!(self.map_loaded());
    }

    /// A frame has begun.
    pub fn tick(&self, settings: Settings) {
        call!(self.tick(&settings));
    }

    /// The HUD has been drawn.
    pub fn hud_drawn(&self) {
        call!(self.hud_drawn());
    }

    /// Says whether it has used a key.
    pub fn key(&self, key: i32, is_down: bool, binding: Option<&CStr>) -> bool {
        call!(self.key(key, is_down, binding.unwrap_or_default().as_ptr()))
    }

    /// Swaps one of an entity's textures for a picture, or back.
    pub fn set_skin(&self, entity: i32, texture: &str, picture: Option<&str>) -> Result<(), String> {
        let terminated = |text| CString::new(text).map_err(|_| "a name holds a null character");
        let (texture, picture) = (terminated(texture)?, picture.map(terminated).transpose()?);
        let picture = picture.as_deref().map_or(std::ptr::null(), CStr::as_ptr);
        Self::answer(call!(self.set_skin(entity, texture.as_ptr(), picture))).map_or(Ok(()), Err)
    }

    /// Runs `draw` with an entity's skins on one of its models.
    ///
    /// # Safety
    ///
    /// `header` is the engine's copy of a studio model, and lasts through `draw`.
    pub unsafe fn dressed(&self, entity: i32, header: *mut c_void, draw: impl FnOnce()) {
        call!(self.dress(entity, header));
        draw();
        call!(self.undress());
    }

    /// How the frames and the connection are doing.
    pub fn statistics(&self) -> Statistics {
        let mut statistics = Statistics::default();
        call!(self.statistics(&mut statistics));
        statistics
    }

    /// A line about MT, then one for each hook.
    pub fn report(&self) -> Option<String> {
        Self::answer(call!(self.report()))
    }

    fn answer(text: *const c_char) -> Option<String> {
        // SAFETY: MT has just returned it.
        (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
    }
}

impl Drop for Mt {
    fn drop(&mut self) {
        if self.is_attached {
            call!(self.detach());
        }
    }
}
