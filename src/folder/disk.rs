//! File operations whose errors name the file.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::failure::Failure;

/// A file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(cause) => Err(Failure::io("read", path)(cause)),
    }
}

/// Replaces a file in one step, so that it is never seen half written, and a running server keeps
/// the library that it has mapped.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let directory = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(directory).map_err(Failure::io("create", directory))?;
    let replace = || {
        // tempfile's own way of creating it would leave the file readable by its owner alone.
        let mut draft = tempfile::Builder::new().make_in(directory, |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.into_temp_path().persist(path).map_err(|failed| failed.error)
    };
    replace().map_err(Failure::io("write", path))
}

/// Removes the file `root/path`, and the folders inside `root` that this leaves empty.
pub fn remove(root: &Path, path: &str) -> Result<(), Failure> {
    let file = root.join(path);
    fs::remove_file(&file).map_err(Failure::io("remove", &file))?;
    for directory in file.ancestors().skip(1).take_while(|&directory| directory != root) {
        if fs::remove_dir(directory).is_err() {
            break;
        }
    }
    Ok(())
}
