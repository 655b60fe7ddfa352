//! C programs and engine folders made for a test.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{mindteam, succeeds};

pub fn c_source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/c").join(name)
}

pub fn compile(source: &Path, output: &Path, flags: &[&str]) {
    succeeds(Command::new("cc").arg(source).arg("-o").arg(output).args(flags));
}

/// Every file under `root`, by its path from there.
pub fn files_under(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// Puts a program in `folder` that has an engine's name, and prints how it was started.
pub fn put_stand_in(folder: &Path, program: &str) {
    fs::create_dir_all(folder).unwrap();
    compile(&c_source("stand_in.c"), &folder.join(program), &[]);
}

/// An engine's folder, with a stand-in for its program.
pub struct EngineFolder(TempDir);

impl EngineFolder {
    pub fn with(program: &str) -> Self {
        let folder = TempDir::with_prefix("Half Life 半条命").unwrap();
        put_stand_in(folder.path(), program);
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A path inside the mod's folder.
    pub fn file(&self, path: &str) -> PathBuf {
        self.path().join("mindteam").join(path)
    }

    pub fn install(&self, packed: &Path) -> Command {
        let mut command = mindteam();
        command.arg("install").arg(self.path()).arg("--from").arg(packed);
        command
    }
}
