//! Mind-Team's whole mod folder except the libraries, baked from `assets/` at build time.

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Each file's path in the mod folder, such as `maps/mt_depot.bsp`, and its bytes, in order of path.
pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied()
}

/// The file at `path`. As on Windows, where most maps are made, case and the kind of slash do not matter.
pub fn file(path: &str) -> Option<&'static [u8]> {
    let path = path.replace('\\', "/");
    files().find(|(name, _)| name.eq_ignore_ascii_case(&path)).map(|(_, bytes)| bytes)
}
