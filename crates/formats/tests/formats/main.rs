//! The readers against real files and damaged ones.

mod keyvalues;
mod limits;
mod maps;
mod models;
mod shaders;
mod text;
mod tga;

use std::path::Path;

/// The name and bytes of each file in a folder of `../shared/data`. Empty if that is not there.
fn shared_files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(folder);
    let Ok(entries) = std::fs::read_dir(&folder) else {
        assert!(std::env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(), "{} is missing", folder.display());
        eprintln!("{} is missing", folder.display());
        return Vec::new();
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), std::fs::read(&path).unwrap()))
        .collect();
    files.sort();
    files
}
