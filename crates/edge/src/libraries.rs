#![allow(unsafe_code)]

use std::path::PathBuf;

use libloading::Library;

/// How the names of a game's libraries end on this platform.
pub const LIBRARY_ENDING: &str = if cfg!(windows) {
    ".dll"
} else if cfg!(target_pointer_width = "64") {
    "_amd64.so"
} else {
    ".so"
};

/// The file of the library that calls this.
pub fn own_file() -> PathBuf {
    file_at(own_file as *const () as usize).unwrap_or_default()
}

/// A library that the process has loaded, by the name that it has on this system. Nothing new is loaded.
pub fn already_loaded(on_windows: &str, on_linux: impl AsRef<std::ffi::OsStr>) -> Option<Library> {
    #[cfg(windows)]
    let (library, _) = (libloading::os::windows::Library::open_already_loaded(on_windows), on_linux);
    #[cfg(unix)]
    let (library, _) = {
        use libloading::os::unix::{Library, RTLD_LAZY};
        const RTLD_NOLOAD: i32 = 4;
        // SAFETY: with RTLD_NOLOAD nothing is loaded, so no initialiser runs.
        (unsafe { Library::open(Some(on_linux), RTLD_LAZY | RTLD_NOLOAD) }, on_windows)
    };
    library.ok().map(Into::into)
}

/// The OpenGL library that the engine draws with, if it does.
pub fn opengl() -> Option<Library> {
    already_loaded("opengl32.dll", "libGL.so.1")
}

/// The engine's own copy of SDL 2, if it runs on that.
pub fn sdl() -> Option<Library> {
    already_loaded("SDL2.dll", "libSDL2-2.0.so.0")
}

/// The file of the library or program that holds `address`.
#[cfg(unix)]
pub fn file_at(address: usize) -> Option<PathBuf> {
    use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
    use std::os::unix::ffi::OsStrExt;

    unsafe extern "C" {
        /// Fills in four pointers, of which the first is the file's name.
        fn dladdr(address: *const c_void, info: *mut [*const c_char; 4]) -> c_int;
    }
    let mut info = [std::ptr::null(); 4];
    // SAFETY: any address may be asked about, and the name that comes back is a C string.
    unsafe {
        let is_found = dladdr(address as _, &mut info) != 0 && !info[0].is_null();
        is_found.then(|| OsStr::from_bytes(CStr::from_ptr(info[0]).to_bytes()).into())
    }
}

#[cfg(windows)]
#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleExW(flags: u32, address: usize, module: *mut usize) -> i32;
    fn GetModuleFileNameW(module: usize, name: *mut u16, room: u32) -> u32;
}

/// The lowest address of the library or program that holds `address`.
#[cfg(windows)]
pub fn module_at(address: usize) -> Option<usize> {
    const BY_ADDRESS_WITHOUT_A_REFERENCE: u32 = 4 | 2;
    let mut module = 0;
    // SAFETY: any address may be asked about.
    (unsafe { GetModuleHandleExW(BY_ADDRESS_WITHOUT_A_REFERENCE, address, &mut module) } != 0)
        .then_some(module)
}

/// The file of the library or program that holds `address`.
#[cfg(windows)]
pub fn file_at(address: usize) -> Option<PathBuf> {
    use std::ffi::OsString;
    use std::os::windows::ffi::OsStringExt;

    let mut name = vec![0; 32_768];
    // SAFETY: the buffer is as long as is said.
    let length = unsafe { GetModuleFileNameW(module_at(address)?, name.as_mut_ptr(), name.len() as u32) };
    Some(OsString::from_wide(&name[..length as usize]).into())
}
