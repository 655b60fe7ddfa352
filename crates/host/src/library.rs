//! A game library loaded from a file.

use std::ffi::c_void;
use std::fmt;
use std::io::Read;
use std::path::Path;
use std::ptr::NonNull;

use engine_abi::GameLibrary;

use crate::Error;

/// A `.so` or `.dll` file, loaded into this process.
///
/// The system loads a file only once, and a C++ game keeps its state in globals. So give one file to
/// one host at a time.
pub struct LoadedLibrary(libloading::Library);

impl LoadedLibrary {
    /// Loads the file, which runs its code: it must be a game library that you trust.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let fault = |cause: String| Error::Library(format!("{}: {cause}", path.display()));
        let mut header = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(4096).read_to_end(&mut header))
            .map_err(|error| fault(error.to_string()))?;
        match Platform::of(&header) {
            None => return Err(fault("not a library; give a game's server .so or .dll".into())),
            Some(platform) if platform != Platform::OURS => {
                let ours = Platform::OURS;
                return Err(fault(format!(
                    "built for {platform}, but this program is for {ours}; use matching builds"
                )));
            }
            Some(_) => {}
        }
        // A bare name would be looked for on the system's library path.
        let absolute = std::path::absolute(path).map_err(|error| fault(error.to_string()))?;
        // SAFETY: running the file's code is what the caller asks for.
        unsafe { load(&absolute) }.map(Self).map_err(|error| fault(error.to_string()))
    }

    /// Has a server library's allocations counted in [`HeapUse`](crate::HeapUse). Says whether it could, which is on Linux.
    pub fn meter_heap(&mut self) -> bool {
        // SAFETY: no host has it yet, and it is bound in full.
        self.symbol("GiveFnptrsToDll")
            .and_then(|export| unsafe { crate::heap_meter::attach(export.as_ptr()) })
            .is_some()
    }
}

/// Binds every symbol now, so that a missing one is an error here and not a crash later.
#[cfg(unix)]
unsafe fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
    // SAFETY: the caller's promise.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

#[cfg(not(unix))]
unsafe fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe { libloading::Library::new(path) }
}

// SAFETY: the addresses are the file's exports, and it stays loaded until `self` is dropped.
unsafe impl GameLibrary for LoadedLibrary {
    fn symbol(&self, name: &str) -> Option<NonNull<c_void>> {
        // SAFETY: only the address is taken.
        NonNull::new(*unsafe { self.0.get::<*mut c_void>(name.as_bytes()) }.ok()?)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Platform {
    system: &'static str,
    processor: &'static str,
}

impl Platform {
    const OURS: Self =
        Self { system: if cfg!(windows) { "Windows" } else { "Linux" }, processor: std::env::consts::ARCH };

    fn of(header: &[u8]) -> Option<Self> {
        let word = |at: usize| Some(u16::from_le_bytes(*header.get(at..)?.first_chunk()?));
        let (system, machine) = match header {
            [0x7f, b'E', b'L', b'F', ..] => ("Linux", word(18)?),
            [b'M', b'Z', ..] => ("Windows", word(usize::from(word(0x3c)?) + 4)?),
            _ => return None,
        };
        let processor = match machine {
            3 | 0x14c => "x86",
            62 | 0x8664 => "x86_64",
            183 | 0xaa64 => "aarch64",
            _ => "another processor",
        };
        Some(Self { system, processor })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.system, self.processor)
    }
}
