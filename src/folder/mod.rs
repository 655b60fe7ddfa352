//! The `mindteam` folder on disk, and the rule that its operator's edits are never lost.

pub mod disk;
mod manifest;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use manifest::{Hash, Manifest};

/// The folder's name, which is also what engines take after `-game`.
pub const NAME: &str = "mindteam";
/// Added to the name of a file's new version when the file itself was edited.
const BESIDE: &str = ".new";

/// Contents by path inside the folder, with forward slashes.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// What is to be put in a folder.
pub struct Packed {
    pub files: Files,
    /// The game's own hash of each file that was edited where it was packed. It counts as edited here too.
    edited: BTreeMap<String, Hash>,
    /// Where it was read from.
    root: Option<PathBuf>,
}

impl From<Files> for Packed {
    fn from(files: Files) -> Self {
        Self { files, edited: BTreeMap::new(), root: None }
    }
}

/// The `mindteam` folder inside `path` if there is one, and otherwise `path` itself.
pub fn within(path: &Path) -> PathBuf {
    if path.join(NAME).is_dir() { path.join(NAME) } else { path.to_owned() }
}

pub struct ModFolder {
    root: PathBuf,
    /// `None` until something has been written here.
    manifest: Option<Manifest>,
}

impl ModFolder {
    /// The folder inside `parent`, which need not exist yet.
    pub fn open(parent: &Path) -> Result<Self, Failure> {
        Self::at(parent.join(NAME))
    }

    fn at(root: PathBuf) -> Result<Self, Failure> {
        Ok(Self { manifest: Manifest::load(&root)?, root })
    }

    /// A folder that `pack` wrote, given as itself or as its parent.
    pub fn read_packed(path: &Path) -> Result<Packed, Failure> {
        let packed = Self::at(within(path))?;
        let Some(manifest) = &packed.manifest else {
            let path = path.display();
            return Err(Failure::Fault(format!(
                "{path} is not a packed folder; name a release's game/mindteam, or make one with `mindteam pack`"
            )));
        };
        let (mut files, mut edited) = (Files::new(), BTreeMap::new());
        for (recorded, original) in &manifest.files {
            // An edited file may be in the manifest only through the new version beside it.
            let path = recorded.trim_end_matches(BESIDE);
            let file = packed.root.join(path);
            let bytes = fs::read(&file).map_err(Failure::io("read", &file))?;
            if !packed.wrote(path, &Hash::of(&bytes)) {
                if path.ends_with(".so") || path.ends_with(".dll") {
                    return Err(Failure::Fault(format!(
                        "{} is damaged; pack the game again",
                        file.display()
                    )));
                }
                edited.insert(path.to_owned(), original.clone());
            }
            files.insert(path.to_owned(), bytes.into());
        }
        Ok(Packed { files, edited, root: packed.root.canonicalize().ok() })
    }

    /// Creates the folder and proves it writable, so that this fails before a build and not after.
    pub fn prepare(&self) -> Result<(), Failure> {
        fs::create_dir_all(&self.root).map_err(Failure::io("create", &self.root))?;
        tempfile::tempfile_in(&self.root).map(drop).map_err(Failure::io("write to", &self.root))
    }

    /// Makes the folder hold the packed files, except where that would undo an edit.
    pub fn update(&self, Packed { files, edited, root }: &Packed) -> Result<(), Failure> {
        if root.is_some() && *root == self.root.canonicalize().ok() {
            return Ok(());
        }
        let mut manifest = Manifest::new();
        let mut written = 0;
        for (path, bytes) in files {
            let hash = Hash::of(bytes);
            let mut destination = path.clone();
            let mut found = self.hash_on_disk(&destination)?;
            while found.as_ref().is_some_and(|found| *found != hash && !self.wrote(&destination, found)) {
                // The old hash stays on record, so that a file whose edit is undone is updated again.
                manifest
                    .files
                    .extend(self.recorded(&destination).map(|old| (destination.clone(), old.clone())));
                destination.push_str(BESIDE);
                found = self.hash_on_disk(&destination)?;
            }
            if found.as_ref() != Some(&hash) {
                disk::write(&self.root.join(&destination), bytes)?;
                written += 1;
            }
            if destination != *path {
                println!("kept your edited {path}; the game's version is {destination}");
            }
            let original = edited.get(path).filter(|_| destination == *path);
            manifest.files.insert(destination, original.cloned().unwrap_or(hash));
        }
        let removed = self.remove_unedited(|path| !manifest.files.contains_key(path))?;
        manifest.save(&self.root)?;
        println!("{}: {} files, {written} written, {removed} removed", self.root.display(), files.len());
        Ok(())
    }

    /// Removes what `update` wrote and nobody has edited since.
    pub fn remove(&self) -> Result<(), Failure> {
        let root = self.root.display();
        if self.manifest.is_none() {
            let manifest = manifest::FILE_NAME;
            return Err(Failure::Fault(format!(
                "nothing is installed in {root}: it has no {manifest}; name the engine's own folder"
            )));
        }
        let removed = self.remove_unedited(|_| true)?;
        disk::remove(&self.root, manifest::FILE_NAME)?;
        let rest = if fs::remove_dir(&self.root).is_ok() {
            ""
        } else {
            "; what you edited or added remains, as do the files that the game wrote"
        };
        println!("{root}: {removed} files removed{rest}");
        Ok(())
    }

    fn remove_unedited(&self, is_unwanted: impl Fn(&str) -> bool) -> Result<usize, Failure> {
        let mut removed = 0;
        let recorded = self.manifest.iter().flat_map(|manifest| manifest.files.keys());
        for path in recorded.filter(|path| is_unwanted(path)) {
            match self.hash_on_disk(path)? {
                Some(found) if self.wrote(path, &found) => {
                    disk::remove(&self.root, path)?;
                    removed += 1;
                }
                Some(_) => println!("kept your edited {path}"),
                None => {}
            }
        }
        Ok(removed)
    }

    /// Whether `found` is a version of `path` that came from us, perhaps by way of the copy beside it.
    fn wrote(&self, path: &str, found: &Hash) -> bool {
        [path, &format!("{path}{BESIDE}")].into_iter().any(|path| self.recorded(path) == Some(found))
    }

    fn recorded(&self, path: &str) -> Option<&Hash> {
        self.manifest.as_ref()?.files.get(path)
    }

    fn hash_on_disk(&self, path: &str) -> Result<Option<Hash>, Failure> {
        Ok(disk::read(&self.root.join(path))?.map(|bytes| Hash::of(&bytes)))
    }
}
