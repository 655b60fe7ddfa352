//! Turns the text sources in an assets folder into the files of a mod folder.

mod angle;
mod error;
mod font;
mod map;
mod model;
pub mod palette;
mod parallel;
mod script;
mod sky;
mod sound;
mod source;
mod sprite;
mod texture;
pub mod wad;

use std::collections::BTreeMap;
use std::path::Path;

pub use error::{Error, Result};
pub use source::Source;

/// Files by their path in the mod folder, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A part of the bake. It reads its own sources under the assets folder, and skips what is absent.
type Step = fn(&Path, &mut Files) -> Result<()>;

const STEPS: &[Step] = &[
    model::bake,
    sound::bake,
    sprite::bake,
    font::bake,
    map::bake,
    texture::decal::bake,
    // Files that need no baking come last, so that one can stand in for a baked file.
    copy_plain_files,
];

/// Bakes everything in `assets`. The same sources always give the same bytes.
pub fn bake(assets: &Path) -> Result<Files> {
    std::fs::read_dir(assets).map_err(|error| Error::unreadable(assets, &error))?;
    let mut files = Files::new();
    for step in STEPS {
        step(assets, &mut files)?;
    }
    Ok(files)
}

fn copy_plain_files(assets: &Path, files: &mut Files) -> Result<()> {
    copy(&assets.join("delta.lst"), "delta.lst", files)?;
    copy(&assets.join("root"), "", files)
}

fn copy(from: &Path, to: &str, files: &mut Files) -> Result<()> {
    if from.is_file() {
        files.insert(to.to_owned(), std::fs::read(from).map_err(|error| Error::unreadable(from, &error))?);
        return Ok(());
    }
    for path in source::list(from)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        copy(&path, format!("{to}/{name}").trim_start_matches('/'), files)?;
    }
    Ok(())
}
