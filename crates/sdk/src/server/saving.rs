//! Writing to the mod folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::World;

impl World {
    /// Replaces a file of the mod folder in one step, so that nobody ever reads half of it. The error is the cause.
    ///
    /// As for reading, letter case does not matter. A link is followed, and a file that cannot be read is left alone.
    pub fn write_file(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        replace(&self.file_on_disk(path)?, bytes).map_err(|error| error.to_string())
    }

    /// Runs `action` while no other server does so for the same `path`, such as to read a file and write it back.
    ///
    /// An empty `path.lock` is left there. Where that cannot be made, nor can the file, and `action` runs all the same.
    pub fn with_file_locked<R>(&self, path: &str, action: impl FnOnce() -> R) -> R {
        let open = |file: PathBuf| {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create(file.with_added_extension("lock"))
        };
        let _until_return =
            self.file_on_disk(path).ok().and_then(|file| open(file).ok()).filter(|lock| lock.lock().is_ok());
        action()
    }

    fn file_on_disk(&self, path: &str) -> Result<PathBuf, String> {
        if path.contains([':', '\\']) || path.split('/').any(|part| ["", ".."].contains(&part)) {
            return Err("it is not a path within the mod folder".into());
        }
        let folder = self.game_folder().ok_or("this engine has no mod folder on disk")?;
        let file = path.split('/').fold(folder, |folder, name| entry_in(&folder, name));
        Ok(fs::canonicalize(&file).unwrap_or(file))
    }
}

fn entry_in(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let other = entries.find(|entry| !exact.exists() && entry.file_name().eq_ignore_ascii_case(name));
    other.map_or(exact, |entry| entry.path())
}

fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // Whoever could not read it has not kept what was in it.
    let permissions = match File::open(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        old => Some(old?.metadata()?.permissions()),
    };
    let draft = file.with_added_extension(format!("{}.part", std::process::id()));
    let write = || {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut open = File::create(&draft)?;
        open.write_all(bytes).and_then(|()| open.sync_all())?;
        permissions.map_or(Ok(()), |permissions| open.set_permissions(permissions))?;
        drop(open);
        fs::rename(&draft, file)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}
