//! Finding and loading the library.
#![allow(unsafe_code)]

use std::path::{Path, PathBuf};

use libloading::Library;

use crate::abi::{EXPORT, Table, VERSION};
use crate::{Host, Ui};

const FILE_NAME: &str = if cfg!(windows) {
    "vgui_dll.dll"
} else if cfg!(target_pointer_width = "64") {
    "vgui_dll_amd64.so"
} else {
    "vgui_dll.so"
};

/// Why the toolkit cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum LoadError {
    #[error("cannot be loaded ({0})")]
    Library(#[from] libloading::Error),
    #[error("has interface version {0}, and this game needs {VERSION}")]
    Version(u32),
    #[error("is older than this game, and lacks functions that it needs")]
    Older,
    #[error("failed to start")]
    Failed,
}

impl Ui {
    /// Where `vgui_dll` belongs: beside the library that calls this.
    pub fn library_path() -> PathBuf {
        own_file().unwrap_or_default().with_file_name(FILE_NAME)
    }

    /// Starts an instance of the `vgui_dll` at `path`.
    pub fn load(path: &Path, host: impl Host) -> Result<Self, LoadError> {
        // SAFETY: the file is one of the game's own libraries. Every version's export has this signature,
        // and its table begins with these two numbers. The library is kept for longer than the table is.
        unsafe {
            let library = Library::new(path)?;
            let table = library.get::<unsafe extern "C" fn() -> *const Table>(EXPORT.as_bytes())?();
            let &[version, size] = table.cast::<[u32; 2]>().as_ref().ok_or(LoadError::Failed)?;
            Table::check(version, size)?;
            Self::start(&*table, host, Some(library))
        }
    }
}

#[cfg(unix)]
fn own_file() -> Option<PathBuf> {
    use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;

    unsafe extern "C" {
        /// Fills in four pointers, of which the first is the file's name.
        fn dladdr(address: *const c_void, info: *mut [*const c_char; 4]) -> c_int;
    }
    let mut info = [std::ptr::null(); 4];
    // SAFETY: the address is this library's, and the name that comes back is a C string.
    unsafe {
        let is_found = dladdr(own_file as *const c_void, &mut info) != 0 && !info[0].is_null();
        is_found.then(|| OsStr::from_bytes(CStr::from_ptr(info[0]).to_bytes()).into())
    }
}

#[cfg(windows)]
fn own_file() -> Option<PathBuf> {
    use std::ffi::{OsString, c_void};
    use std::os::windows::ffi::OsStringExt;

    const BY_ADDRESS_WITHOUT_A_REFERENCE: u32 = 4 | 2;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
        fn GetModuleFileNameW(module: *mut c_void, name: *mut u16, room: u32) -> u32;
    }
    let (mut module, mut name) = (std::ptr::null_mut(), vec![0; 32_768]);
    // SAFETY: the address is this library's, and the buffer is as long as is said.
    let length = unsafe {
        let is_found = GetModuleHandleExW(BY_ADDRESS_WITHOUT_A_REFERENCE, own_file as _, &mut module) != 0;
        is_found.then(|| GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32))?
    };
    Some(OsString::from_wide(&name[..length as usize]).into())
}
