//! `maps/NAME.vdf`: pictures that replace a map's sky and textures.

use std::collections::BTreeMap;

use crate::keyvalues::{Backslash, Entry, Error};

/// The newest version of the format. A file without one is version 1.
pub const VERSION: u32 = 1;
/// The sky's sides, in the order that engines load them.
pub const SIDES: [&str; 6] = ["rt", "bk", "lf", "ft", "up", "dn"];
/// The section that [`crate::map_cameras`] reads.
pub(crate) const CAMERAS: &str = "Cameras";
const LONGEST_PATH: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MapLook {
    /// A picture for each of [`SIDES`] that has one.
    pub sky: [Option<String>; 6],
    /// Pictures by the texture's name, in lower case.
    pub textures: BTreeMap<String, String>,
    /// The lines that were left out, and why.
    pub skipped: Vec<Error>,
}

impl MapLook {
    /// The file that belongs to a map, such as `maps/mt_depot.bsp`.
    pub fn path_for(map: &str) -> String {
        format!("{}.vdf", map.rsplit_once('.').map_or(map, |(stem, _)| stem))
    }

    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let file = Entry::parse(file, Backslash::Literal)?;
        let root = root_of(&file)?;
        let mut look = Self::default();
        for section in root.entries.iter().filter(|entry| !entry.key.eq_ignore_ascii_case("version")) {
            if !is_section(section) || section.text.is_some() {
                look.skip(
                    section,
                    format!(
                        "{} is not a section; those are Sky {{ }}, Texture {{ }} and Cameras {{ }}",
                        section.key
                    ),
                );
                continue;
            }
            for entry in section.entries.iter().filter(|_| !section.key.eq_ignore_ascii_case(CAMERAS)) {
                if let Err(cause) = look.add(section.key.eq_ignore_ascii_case("Sky"), entry) {
                    look.skip(entry, cause);
                }
            }
        }
        Ok(look)
    }

    /// The picture for a texture, whatever the case of its name.
    pub fn texture(&self, name: &str) -> Option<&str> {
        self.textures.get(&name.to_lowercase()).map(String::as_str)
    }

    fn add(&mut self, is_sky: bool, Entry { key, text, .. }: &Entry) -> Result<(), String> {
        let path = text.as_deref().ok_or(format!("{key} is a block; give it a picture's path"))?;
        let path = checked_path(path)?;
        let earlier = if is_sky {
            let side = SIDES.iter().position(|side| side.eq_ignore_ascii_case(key));
            self.sky[side.ok_or(format!("{key} is not a side; those are {}", SIDES.join(", ")))?]
                .replace(path)
        } else {
            self.textures.insert(key.to_lowercase(), path)
        };
        earlier.map_or(Ok(()), |earlier| Err(format!("{key} is given twice, so {earlier} is not used")))
    }

    fn skip(&mut self, entry: &Entry, cause: String) {
        self.skipped.push(Error { line: entry.line, cause });
    }
}

fn is_section(entry: &Entry) -> bool {
    ["Sky", "Texture", CAMERAS].iter().any(|it| it.eq_ignore_ascii_case(&entry.key))
}

/// The block that holds the sections: the file itself, or the one named block in it.
pub(crate) fn root_of(file: &Entry) -> Result<&Entry, Error> {
    let root = match &file.entries[..] {
        [root] if root.text.is_none() && !is_section(root) && root.blocks().next().is_some() => root,
        _ => file,
    };
    root.check_version(VERSION).map(|()| root)
}

/// A server can send the file, so it may name nothing outside the game's folders.
pub fn checked_path(path: &str) -> Result<String, String> {
    let path = path.trim().replace('\\', "/");
    if !(1..=LONGEST_PATH).contains(&path.len()) {
        Err(format!("a picture's path must have 1 to {LONGEST_PATH} bytes"))
    } else if path.starts_with('/') || path.contains(':') || path.contains("..") {
        Err(format!("{path} leaves the mod folder; give a path within it"))
    } else {
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_block_and_the_letter_case_do_not_matter() {
        let sections = r#"SKY { UP "gfx\env\stars.tga" } texture { "{Fence" fence.png }"#;
        let look = MapLook::parse(sections.as_bytes()).unwrap();
        assert_eq!(MapLook::parse(format!("mt_depot {{ version 1 {sections} }}").as_bytes()).unwrap(), look);
        assert_eq!(
            (look.sky[4].as_deref(), look.texture("{FENCE")),
            (Some("gfx/env/stars.tga"), Some("fence.png"))
        );
        assert_eq!(look.skipped, []);
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_is_used() {
        let file =
            "Sky {\n top a\n up ../../a\n dn C:\\a\n rt a\n rt b }\n Textures { a b }\n Texture { a { } }";
        let look = MapLook::parse(file.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(look.skipped.iter().map(|it| it.line)), [2, 3, 4, 6, 7, 8]);
        assert_eq!(Vec::from_iter(look.sky.iter().flatten()), ["b"]);
    }

    #[test]
    fn a_newer_version_is_refused() {
        assert!(MapLook::parse(b"version 2 Sky { up a }").unwrap_err().cause.contains("version 2"));
    }
}
