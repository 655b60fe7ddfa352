//! Where the system keeps a font with Chinese in it.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// How the names of such files begin, the best first. The last two add other scripts.
const WANTED: [&str; 16] = [
    "msyh.",
    "simhei.",
    "simsun.",
    "notosanssc-regular",
    "notosanscjksc-regular",
    "notosanscjk-regular",
    "sourcehansanssc-regular",
    "sourcehansanscn-regular",
    "sourcehansans-regular",
    "wqy-microhei",
    "wqy-zenhei",
    "droidsansfallback",
    "msjh.",
    "uming.",
    "malgun.",
    "dejavusans.",
];
const DEEPEST: usize = 4;

/// The files that are there, the best last.
pub fn candidates() -> Vec<PathBuf> {
    let under = |variable, folder| env::var_os(variable).map(|root| Path::new(&root).join(folder));
    let folders = if cfg!(windows) {
        vec![under("WINDIR", "Fonts"), under("LOCALAPPDATA", "Microsoft/Windows/Fonts")]
    } else {
        // Steam's container shows the system's fonts under /run/host.
        let shared =
            ["/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts"].map(|it| Some(it.into()));
        [&shared[..], &[under("HOME", ".local/share/fonts"), under("HOME", ".fonts")]].concat()
    };
    let mut found = Vec::new();
    folders.iter().flatten().for_each(|folder| search(folder, 0, &mut found));
    found.sort();
    found.dedup_by_key(|(rank, _)| *rank);
    found.into_iter().rev().map(|(_, path)| path).collect()
}

fn search(folder: &Path, depth: usize, found: &mut Vec<(usize, PathBuf)>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().to_lowercase(), entry.path());
        if path.is_dir() && depth < DEEPEST {
            search(&path, depth + 1, found);
        } else if let Some(rank) = WANTED.iter().position(|wanted| name.starts_with(wanted)) {
            found.push((rank, path));
        }
    }
}
