//! Finding and loading the library.
#![allow(unsafe_code)]

use std::path::{Path, PathBuf};

use libloading::Library;

use crate::abi::{EXPORT, Table, VERSION};
use crate::{Host, Ui};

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
        edge::own_file().with_file_name(format!("vgui_dll{}", edge::LIBRARY_ENDING))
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
