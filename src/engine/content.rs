//! Faults in an installation's files that an engine would crash on, or pass over in silence.

use std::fs;
use std::path::{Path, PathBuf};

use formats::config;
use formats::loading::{self, Refusal, Server};
use host::Files;

use super::{Installation, stand_ins};
use crate::failure::Failure;
use crate::folder;

/// The folders of the installation at `root` in which an engine running `game` finds files, best first.
pub fn search_path(root: &Path, game: &str) -> Vec<PathBuf> {
    // liblist.gam falls back to cstrike, and engines always fall back to valve.
    let own = ["_addon", "", "_downloads", "/downloaded"].map(|part| format!("{game}{part}"));
    let others = ["cstrike", "cstrike_downloads", "valve", "valve_downloads"].map(String::from);
    own.iter().chain(&others).map(|folder| root.join(folder)).collect()
}

impl Installation {
    /// Fails if the engine is sure not to load the map. What a PAK archive holds is not known.
    pub fn check_map(&self, name: &str, server: Server) -> Result<(), Failure> {
        let files = self.files();
        let has_archive = files.exists("pak0.pak");
        let home = self.directory.join(folder::NAME);
        let Some(map) = files.read(&format!("maps/{name}.bsp")) else {
            let remedy = format!("put {name}.bsp in {}", home.join("maps").display());
            return if has_archive {
                Ok(())
            } else {
                Err(Failure::Fault(format!("there is no map {name}; {remedy}")))
            };
        };
        match loading::check(&map, server, |wad| Some(loading::wad_textures(&files.read(wad)?))) {
            Ok(()) => Ok(()),
            Err(Refusal::MissingWads(_)) if has_archive => Ok(()),
            Err(cause @ Refusal::MissingWads(_)) => Err(Failure::Fault(format!(
                "{name}.bsp: {cause}; put them in {}, or use `serve --stand-in-textures`",
                home.display()
            ))),
            Err(cause) => Err(Failure::Fault(format!("{name}.bsp: {cause}"))),
        }
    }

    /// The game warns too, but only once the server is open, and the lost line may be its password.
    pub fn warn_of_misread_configs(&self) {
        for name in ["server.cfg", "listenserver.cfg"] {
            let path = self.directory.join(folder::NAME).join(name);
            if let Some(advice) = fs::read(&path).ok().and_then(|file| config::why_engines_misread(&file)) {
                eprintln!("warning: {} {advice}", path.display());
            }
        }
    }

    pub(super) fn search_path(&self) -> Vec<PathBuf> {
        search_path(&self.directory, folder::NAME)
    }

    /// What the engine can read, in any letter case.
    pub(super) fn files(&self) -> Files {
        let last_resorts = [self.directory.join(stand_ins::FOLDER), self.directory.clone()];
        last_resorts
            .into_iter()
            .chain(self.search_path().into_iter().rev())
            .fold(Files::default(), Files::with_folder)
    }
}
