//! WADs of checkerboards, which let GoldSrc load maps whose own WADs are missing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use formats::bsp::Bsp;
use formats::loading::wad_textures;
use formats::texture::{MipTexture, Picture};
use formats::wad::{Kind, Lump};
use host::Files;

use super::Installation;
use crate::failure::Failure;

/// GoldSrc looks here last of all, so a real WAD wins wherever and whenever it is installed.
pub const FOLDER: &str = "platform";
/// The first texture of each stand-in WAD, by which it is known again. The number is this layout's version.
const MARK: &str = "mt_stand_in_1";
const WAD_HEADER_SIZE: usize = 12;
const SIDE: usize = 16;

/// The textures that each missing WAD must supply.
#[derive(Default)]
pub struct StandIns {
    textures: BTreeMap<String, BTreeSet<String>>,
    /// What each WAD that has been looked for holds, if it is installed.
    installed: BTreeMap<String, Option<BTreeSet<String>>>,
}

impl StandIns {
    /// Provides for a map. A texture that one of its real WADs has is left out, lest the engine prefer ours.
    pub fn cover(&mut self, map: &Bsp, files: &Files) {
        let mut lacking: BTreeSet<_> = map.wad_texture_names().map(str::to_ascii_uppercase).collect();
        let mut missing = Vec::new();
        for wad in map.needed_wads().iter().map(|wad| wad.to_ascii_lowercase()) {
            let read = || {
                let textures = wad_textures(&files.read(&wad)?).unwrap_or_default();
                Some(textures.into_iter().map(|texture| texture.name).collect())
            };
            match self.installed.entry(wad.clone()).or_insert_with(read) {
                Some(held) => lacking.retain(|texture| !held.contains(texture)),
                None => missing.push(wad),
            }
        }
        // A map does not say which WAD holds what, and any one of them may be installed later.
        for wad in missing.into_iter().filter(|wad| is_portable(wad)) {
            self.textures.entry(wad).or_default().extend(lacking.iter().cloned());
        }
    }

    /// The WADs that are missing.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.textures.keys().map(String::as_str)
    }

    /// For the embedded host, which needs nothing on disk.
    pub fn added_to(&self, files: Files) -> Files {
        self.wads().fold(files, |files, (name, wad)| files.with_file(name, wad))
    }

    /// Each WAD's name and bytes.
    fn wads(&self) -> impl Iterator<Item = (&str, Vec<u8>)> {
        self.textures.iter().map(|(wad, textures)| {
            let names = || [MARK].into_iter().chain(textures.iter().map(String::as_str));
            let pictures: Vec<Vec<u8>> = names().map(checkerboard).collect();
            let lumps = names().zip(&pictures).map(|(name, data)| Lump {
                name: name.into(),
                kind: Kind::TEXTURE,
                data,
            });
            (wad.as_str(), bake::wad::write(&lumps.collect::<Vec<_>>()))
        })
    }
}

/// Whether a name, which a map has chosen, means the same plain file on every system.
fn is_portable(name: &str) -> bool {
    name.len() < 128 && name.chars().all(|c| (' '..='~').contains(&c) && !"<>:|?*".contains(c))
}

fn checkerboard(name: &str) -> Vec<u8> {
    let level = |shrink: usize| {
        let (side, half) = (SIDE >> shrink, SIDE >> (shrink + 1));
        (0..side * side).map(|at| u8::from((at / side < half) == (at % side < half))).collect()
    };
    let mut palette = vec![[112; 3], [144; 3]];
    palette.resize(256, [0; 3]);
    let picture = Some(Picture { levels: [0, 1, 2, 3].map(level), palette });
    bake::wad::texture_bytes(&MipTexture {
        name: name.into(),
        width: SIDE as u32,
        height: SIDE as u32,
        picture,
    })
}

impl Installation {
    /// Provides for every installed map. Earlier stand-ins must have been removed.
    pub fn write_stand_ins(&self) -> Result<(), Failure> {
        let (files, mut stand_ins) = (self.files(), StandIns::default());
        let folders =
            self.search_path().into_iter().filter_map(|folder| fs::read_dir(folder.join("maps")).ok());
        for path in folders.flatten().flatten().map(|entry| entry.path()) {
            let is_map = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bsp"));
            // The game names a damaged map when its turn comes.
            if is_map && let Ok(map) = Bsp::parse(&fs::read(&path).unwrap_or_default()) {
                stand_ins.cover(&map, &files);
            }
        }
        let folder = self.directory.join(FOLDER);
        for (name, bytes) in stand_ins.wads() {
            fs::create_dir_all(&folder).map_err(Failure::io("create", &folder))?;
            let path = folder.join(name);
            let written = File::create_new(&path).and_then(|mut file| file.write_all(&bytes));
            written.map_err(Failure::io("write", &path))?;
        }
        if !stand_ins.textures.is_empty() {
            eprintln!(
                "warning: {} holds stand-ins for {} missing WADs; a player who lacks one too may download it",
                folder.display(),
                stand_ins.textures.len()
            );
        }
        Ok(())
    }
}

/// Takes every stand-in out of the installation at `root`, and no other file.
pub fn remove(root: &Path) -> Result<(), Failure> {
    let folder = root.join(FOLDER);
    let paths = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let stand_ins: Vec<_> = paths.filter(|path| is_stand_in(path)).collect();
    for path in &stand_ins {
        fs::remove_file(path).map_err(Failure::io("remove", path))?;
    }
    if !stand_ins.is_empty() {
        // It stays if it holds anything else.
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}

fn is_stand_in(path: &Path) -> bool {
    let mut start = [0; WAD_HEADER_SIZE + MARK.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start.starts_with(b"WAD3")
        && start.ends_with(MARK.as_bytes())
}
