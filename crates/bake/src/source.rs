//! Finding and reading text sources.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::{Error, Result};

/// A decoded source file, which can turn a place in its text into an [`Error`].
#[derive(Clone, Debug)]
pub struct Source {
    /// Named in errors.
    pub path: PathBuf,
    /// Decoded, whatever the file was saved as.
    pub text: String,
}

impl Source {
    /// Reads one file.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| Error::unreadable(path, &error))?;
        Ok(Self { path: path.to_owned(), text: formats::text::decode(&bytes).into_owned() })
    }

    /// Reads each file with this extension in `folder`, in order of name. An absent folder has none.
    pub fn read_all(folder: &Path, extension: &str) -> Result<Vec<Self>> {
        let wanted = |path: &&PathBuf| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension));
        list(folder)?.iter().filter(wanted).map(|path| Self::read(path)).collect()
    }

    /// The file's name in lower case, without its extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Parses the text as TOML, once its `version` key has been found to be `version`.
    ///
    /// A `T` that denies unknown fields needs a field for that key.
    pub fn toml<T: DeserializeOwned>(&self, version: u32) -> Result<T> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u32>>,
        }
        match self.deserialize::<Versioned>()?.version {
            None => Err(self.error(format!("it has no version; put `version = {version}` at the top"))),
            Some(found) if *found.get_ref() != version => {
                let cause =
                    format!("version {} is unknown; this build reads version {version}", found.get_ref());
                Err(self.error_at(found.span(), cause))
            }
            Some(_) => self.deserialize(),
        }
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| match error.span() {
            Some(span) => self.error_at(span, error.message()),
            None => self.error(error.message()),
        })
    }

    /// A fault of the whole file.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(&self.path, cause)
    }

    /// A fault at a range of bytes of the text, such as [`Spanned::span`] gives.
    pub fn error_at(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        let line = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        Error { line: Some(line), ..self.error(cause) }
    }
}

/// What is in `folder`, sorted, without the hidden files that editors and file managers leave.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match std::fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<std::io::Result<Vec<_>>>),
    };
    let entries = entries.map_err(|error| Error::unreadable(folder, &error))?;
    let shown = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(std::fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}
