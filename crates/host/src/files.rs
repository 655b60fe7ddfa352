//! The layered file system that a game reads through.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A mod folder made of layers, of which the last added wins. Names ignore case and the kind of slash.
#[derive(Clone, Default)]
pub struct Files {
    layers: Vec<Layer>,
}

#[derive(Clone)]
enum Layer {
    Memory(Arc<BTreeMap<String, Cow<'static, [u8]>>>),
    Folder(PathBuf),
}

impl Files {
    /// Adds files that are embedded in the program.
    pub fn with_embedded(self, files: impl IntoIterator<Item = (&'static str, &'static [u8])>) -> Self {
        self.with_memory(files.into_iter().map(|(name, bytes)| (name, Cow::Borrowed(bytes))))
    }

    /// Adds one file.
    pub fn with_file(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.with_memory([(name, Cow::Owned(bytes.into()))])
    }

    /// Adds a folder on disk. It is only ever read.
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.layers.push(Layer::Folder(folder.into()));
        self
    }

    fn with_memory<'a>(mut self, files: impl IntoIterator<Item = (&'a str, Cow<'static, [u8]>)>) -> Self {
        let files = files.into_iter().filter_map(|(name, bytes)| Some((normalise(name)?, bytes)));
        self.layers.push(Layer::Memory(Arc::new(files.collect())));
        self
    }

    /// The contents of the topmost file called `name`.
    pub fn read(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        let name = normalise(name)?;
        self.layers.iter().rev().find_map(|layer| match layer {
            Layer::Memory(files) => files.get(&name).map(|bytes| Cow::Borrowed(&**bytes)),
            Layer::Folder(folder) => fs::read(locate(folder, &name)?).ok().map(Cow::Owned),
        })
    }

    /// Whether any layer has a file called `name`.
    pub fn exists(&self, name: &str) -> bool {
        let Some(name) = normalise(name) else { return false };
        self.layers.iter().any(|layer| match layer {
            Layer::Memory(files) => files.contains_key(&name),
            Layer::Folder(folder) => locate(folder, &name).is_some(),
        })
    }
}

/// Lower case with single forward slashes, or `None` for a name that leaves the mod folder.
fn normalise(name: &str) -> Option<String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let escapes = parts.iter().any(|part| *part == ".." || part.contains(':'));
    (!escapes).then(|| parts.join("/").to_lowercase())
}

fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    let (first, rest) = name.split_once('/').map_or((name, None), |(first, rest)| (first, Some(rest)));
    let entries = fs::read_dir(folder).ok()?.flatten();
    let mut spellings: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == first)
        .map(|entry| entry.path())
        .collect();
    // A folder lists its files in no fixed order.
    spellings.sort();
    spellings.into_iter().find_map(|path| match rest {
        Some(rest) => locate(&path, rest),
        None => path.is_file().then_some(path),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_layer_wins_whatever_the_spelling() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Maps")).unwrap();
        fs::write(folder.path().join("Maps/One.CFG"), "disk").unwrap();
        let files = Files::default()
            .with_embedded([("maps/one.cfg", &b"embedded"[..]), ("maps/two.cfg", b"two")])
            .with_folder(folder.path());
        assert_eq!(files.read("MAPS\\one.cfg").as_deref(), Some(&b"disk"[..]));
        assert_eq!(files.read("./maps//Two.cfg").as_deref(), Some(&b"two"[..]));
        assert!(!files.exists("maps"));
        assert!(!files.exists("maps/../maps/one.cfg"));
    }
}
