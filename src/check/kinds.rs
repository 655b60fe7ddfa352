//! The kinds of file that can be checked, and where a mod folder keeps each.

use std::fs;
use std::path::{Path, PathBuf};

use super::report::Report;
use super::{Subject, delta_list, demo, map, map_look, model, shader, sprite, table, ui};
use crate::folder;

/// Folders can be linked in a ring.
const DEEPEST_FOLDER: usize = 6;

pub struct Kind {
    pub ending: &'static str,
    /// Where a mod folder keeps them, if not at its top.
    pub folder: &'static str,
    /// There are hundreds, in folders within that one, so one that is sound gets a single line.
    pub is_plentiful: bool,
    /// Its own check says what an empty one lacks.
    pub is_text: bool,
    /// Whether a file with the ending, found in a folder, is of this kind. Other programs use some endings too.
    claims: fn(&Path) -> bool,
    pub check: fn(&Subject, &mut Report),
}

impl Kind {
    const fn new(ending: &'static str, folder: &'static str, check: fn(&Subject, &mut Report)) -> Self {
        Self { ending, folder, is_plentiful: false, is_text: false, claims: |_| true, check }
    }

    pub fn of(path: &Path) -> Option<&'static Self> {
        KINDS.iter().find(|kind| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind.ending)))
    }

    pub fn endings() -> String {
        KINDS.map(|kind| format!(".{}", kind.ending)).join(", ")
    }
}

pub const MAPS: Kind = Kind::new("bsp", "maps", map::check);
const KINDS: [Kind; 13] = [
    MAPS,
    Kind { is_plentiful: true, ..Kind::new("mdl", "models", model::check) },
    Kind { is_plentiful: true, ..Kind::new("spr", "sprites", sprite::check) },
    Kind {
        is_text: true,
        claims: |path| {
            table::path_of(&stem(path), "toml").is_some() || table::overlaid_map(&stem(path)).is_some()
        },
        ..Kind::new("toml", "config", |subject, report| table::check(subject, "toml", report))
    },
    Kind {
        is_text: true,
        claims: |path| table::path_of(&stem(path), "csv").is_some(),
        ..Kind::new("csv", "config", |subject, report| table::check(subject, "csv", report))
    },
    Kind {
        is_text: true,
        claims: |path| stem(path).to_lowercase().contains("delta"),
        ..Kind::new("lst", "", delta_list::check)
    },
    Kind {
        is_text: true,
        claims: |path| {
            path.with_extension(MAPS.ending).exists()
                || path.parent().is_some_and(|it| it.ends_with(MAPS.folder))
        },
        ..Kind::new("vdf", MAPS.folder, map_look::check)
    },
    Kind { is_text: true, ..Kind::new("rhai", "scripts", table::check_script) },
    Kind { is_text: true, ..Kind::new(formats::shader::ENDINGS[0], "shaders", shader::check) },
    Kind { is_text: true, ..Kind::new(formats::shader::ENDINGS[1], "shaders", shader::check) },
    Kind::new("dem", "", demo::check),
    Kind { is_plentiful: true, is_text: true, ..Kind::new("res", "resource", ui::check_res) },
    Kind {
        is_plentiful: true,
        is_text: true,
        claims: ui::is_translation,
        ..Kind::new("txt", "resource", ui::check_translation)
    },
];

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files of known kinds in a folder. If it has none of its own, those of the folders in it.
pub fn files_in(given: &Path) -> Vec<PathBuf> {
    files_within(given, DEEPEST_FOLDER)
}

fn files_within(given: &Path, depth: usize) -> Vec<PathBuf> {
    let mut files = own_files(given);
    if files.is_empty() && depth > 0 {
        let folders = entries(given, 0).into_iter().filter(|path| path.is_dir());
        files.extend(folders.flat_map(|folder| files_within(&folder, depth - 1)));
    }
    files.sort();
    files.dedup();
    files
}

/// With those of its parts, if it is a mod folder or one of those parts.
fn own_files(given: &Path) -> Vec<PathBuf> {
    let home = folder::within(given);
    let mut files = entries(given, 0);
    files.extend(entries(&home, 0));
    for part in entries(&home, 0).into_iter().chain([given.to_owned()]) {
        let name = part.file_name().unwrap_or_default();
        if let Some(kind) =
            KINDS.iter().find(|it| !it.folder.is_empty() && name.eq_ignore_ascii_case(it.folder))
        {
            files.extend(entries(&part, if kind.is_plentiful { DEEPEST_FOLDER } else { 0 }));
        }
    }
    files.retain(|path| !path.is_dir() && Kind::of(path).is_some_and(|kind| (kind.claims)(path)));
    files
}

fn entries(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    if depth > 0 {
        found.extend(found.clone().iter().flat_map(|inner| entries(inner, depth - 1)));
    }
    found
}
