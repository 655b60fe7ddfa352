//! Maps and models, for the HUD's pictures. The SDK gives a client no files, so they are read from the disk.

use std::fs;
use std::path::{Component, Path};

use sdk::client::ui::Ui;

use super::LAYOUT;

const LARGEST: u64 = 64 << 20;

/// A file of the mod folder, or of the folders that the layout lists. A server chooses `path`, so it may not
/// lead out of them.
pub fn read(ui: &Ui, path: &str) -> Option<Vec<u8>> {
    let library = Ui::library_path();
    let (home, path) = (library.parent()?.parent()?, Path::new(path));
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let listed = ui.element(LAYOUT, "Files").with_text("folders", str::to_owned).unwrap_or_default();
    let mut places =
        [""].into_iter().chain(listed.split(';')).map(|folder| home.join(folder.trim()).join(path));
    let found =
        places.find(|place| fs::metadata(place).is_ok_and(|it| it.is_file() && it.len() <= LARGEST))?;
    fs::read(found).ok()
}
