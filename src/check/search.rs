//! Where an engine would look for the files that another names.

use std::path::{self, Path, PathBuf};

use host::Files;

use crate::engine::search_path;
use crate::folder;

/// The files in reach of `file`, whose kind a mod keeps in the folder named beside it.
///
/// Our own game comes first, as on a server: `game`, an installed copy, then the built-in content. Another
/// game's `delta.lst` or player model must not take the place of ours.
pub fn files(file: Option<(&Path, &str)>, game: Option<&Path>) -> Files {
    let whole = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default();
    let beside =
        file.map(|(file, _)| whole(path::absolute(file).unwrap_or_default().parent().unwrap_or(file)));
    let is_part = |folder: &&Path| {
        folder.file_name().zip(file).is_some_and(|(name, (_, part))| name.eq_ignore_ascii_case(part))
    };
    let home = beside.as_deref().filter(is_part).and_then(Path::parent);
    let game = game.map(whole);

    let mut ours: Vec<PathBuf> = game.iter().cloned().collect();
    let mut others = Vec::new();
    for mod_folder in game.as_deref().into_iter().chain(home) {
        if let (Some(root), Some(name)) = (mod_folder.parent(), mod_folder.file_name()) {
            ours.push(root.join(folder::NAME));
            others.extend(search_path(root, &name.to_string_lossy()));
        }
    }
    // A download is often unpacked with its WADs next to the map.
    others.extend(beside);
    let files = others.into_iter().rev().fold(Files::default(), Files::with_folder);
    ours.into_iter().rev().fold(files.with_embedded(content::files()), Files::with_folder)
}
