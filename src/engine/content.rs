//! Faults in an installation's files that an engine would crash on, or pass over in silence.

use std::fs;
use std::path::PathBuf;

use formats::bsp::Bsp;

use super::{Family, Installation};
use crate::failure::Failure;
use crate::folder;

impl Installation {
    /// Fails if the engine is sure not to load the map. What a PAK archive holds is not known.
    pub fn check_map(&self, name: &str, family: Family) -> Result<(), Failure> {
        let has_archive = self.search_path().any(|folder| folder.join("pak0.pak").is_file());
        let home = self.directory.join(folder::NAME);
        let Some(path) = self.find("maps", &format!("{name}.bsp")) else {
            let remedy = format!("put {name}.bsp in {}", home.join("maps").display());
            return if has_archive {
                Ok(())
            } else {
                Err(Failure::Fault(format!("there is no map {name}; {remedy}")))
            };
        };
        let bytes = fs::read(&path).map_err(Failure::io("read", &path))?;
        let bsp =
            Bsp::parse(&bytes).map_err(|cause| Failure::Fault(format!("{}: {cause}", path.display())))?;
        let mut missing = bsp.needed_wads();
        missing.retain(|wad| self.find("", wad).is_none());
        if missing.is_empty() || has_archive || family == Family::Xash {
            return Ok(());
        }
        let (missing, home) = (missing.join(", "), home.display());
        Err(Failure::Fault(format!("GoldSrc cannot load {name} without {missing}; put them in {home}")))
    }

    /// Xash3D reads a byte-order mark as part of the first command, which may well be the password.
    pub fn warn_of_byte_order_marks(&self) {
        for name in ["server.cfg", "listenserver.cfg"] {
            let path = self.directory.join(folder::NAME).join(name);
            match fs::read(&path).unwrap_or_default()[..] {
                [0xEF, 0xBB, 0xBF, b'/', b'/', ..] => {}
                [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => eprintln!(
                    "warning: an engine may misread {}; save it as UTF-8 with no byte-order mark",
                    path.display()
                ),
                _ => {}
            }
        }
    }

    fn search_path(&self) -> impl Iterator<Item = PathBuf> {
        // liblist.gam falls back to cstrike, and engines always fall back to valve.
        [folder::NAME, "cstrike", "valve"].into_iter().flat_map(|game| {
            ["_addon", "", "_downloads", "/downloaded"]
                .map(|part| self.directory.join(format!("{game}{part}")))
        })
    }

    /// The first file of that name, in any letter case.
    fn find(&self, subfolder: &str, name: &str) -> Option<PathBuf> {
        let folders = self.search_path().filter_map(|folder| fs::read_dir(folder.join(subfolder)).ok());
        folders
            .flatten()
            .flatten()
            .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
            .map(|it| it.path())
    }
}
