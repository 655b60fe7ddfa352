//! The one error of the bake.

use std::path::{Path, PathBuf};

/// A fault in a source. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct Error {
    /// The source at fault.
    pub file: PathBuf,
    /// Counted from 1, where one line is at fault.
    pub line: Option<usize>,
    /// What is wrong, and what to do about it.
    pub cause: String,
}

/// The result of any part of the bake.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A fault of a whole file.
    pub fn new(file: &Path, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }

    pub(crate) fn unreadable(file: &Path, error: &std::io::Error) -> Self {
        Self::new(file, format!("cannot be read: {error}"))
    }
}
