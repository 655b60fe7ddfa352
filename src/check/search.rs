//! Where an engine would look for the files that another names.

use std::path::{self, Path, PathBuf};

use host::Files;

use super::kinds::Kind;
use crate::engine::search_path;
use crate::folder;

fn whole(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default()
}

pub fn folder_of(file: &Path) -> PathBuf {
    whole(path::absolute(file).unwrap_or_default().parent().unwrap_or(file))
}

/// The files in reach of one that lies in a folder and is of a kind.
///
/// Our own game comes first, as on a server: `game`, an installed copy, then the built-in content. Another
/// game's `delta.lst` or player model must not take the place of ours.
pub fn files(file: Option<(&Path, &Kind)>, game: Option<&Path>) -> Files {
    let home = file.and_then(|(beside, kind)| {
        let is_part =
            |folder: &&Path| folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case(kind.folder));
        beside.ancestors().take(if kind.is_plentiful { usize::MAX } else { 1 }).find(is_part)?.parent()
    });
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
    others.extend(file.map(|(beside, _)| beside.to_owned()));
    let files = others.into_iter().rev().fold(Files::default(), Files::with_folder);
    ours.into_iter().rev().fold(files.with_embedded(content::files()), Files::with_folder)
}
