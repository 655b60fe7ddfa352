//! The section `Cameras` of `maps/NAME.vdf`: a map's opening view, its site cameras, and where its intros are staged.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::Vec3;

use crate::bsp::{Bsp, contents};
use crate::keyvalues::{self, Backslash, Entry, Error};
use crate::map_look::{CAMERAS, VERSION, root_of};

pub const SIDES: [&str; 2] = ["GR", "BL"];
pub const PHASES: [&str; 2] = ["intro", "switch"];
pub const TICKS: RangeInclusive<u16> = 60..=140;
const USUAL_TICKS: u16 = 100;
/// No engine's maps reach further.
const FURTHEST: f32 = 32_768.0;
/// A camera that is steeper than this would see only heads or feet.
const PITCHES: RangeInclusive<f32> = -30.0..=60.0;
/// From a standing player's feet to their middle.
const HALF_HEIGHT: f32 = 37.0;

/// A fixed camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub origin: Vec3,
    pub pitch: f32,
    pub yaw: f32,
}

/// Where one side's scenes are played. What is left out is worked out from the side's spawn points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stage {
    pub from: Option<Vec3>,
    pub to: Option<Vec3>,
    /// Which way the actors walk.
    pub yaw: Option<f32>,
    /// How far the camera looks down on them.
    pub pitch: Option<f32>,
    pub ticks: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapCameras {
    pub opening: Option<Viewpoint>,
    /// By the site's letter, in lower case.
    pub sites: BTreeMap<char, Viewpoint>,
    /// For each of [`PHASES`].
    pub is_disabled: [bool; 2],
    /// For each of [`SIDES`].
    pub stages: [Stage; 2],
    /// The lines that were left out, and why.
    pub skipped: Vec<Error>,
}

/// Exactly so many numbers, with spaces or commas between. `form` names them for the error.
pub fn numbers<const N: usize>(text: &str, form: &str) -> Result<[f32; N], String> {
    let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|it: &f32| it.abs() <= FURTHEST);
    let numbers = words.map(number).collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
    numbers.ok_or_else(|| format!("{text:?} is not {form}, within {FURTHEST}"))
}

/// Which of [`SIDES`] or [`PHASES`] a word is, in any case.
pub fn index_in(names: [&str; 2], word: &str) -> Result<usize, String> {
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(word));
    index.ok_or_else(|| format!("{word:?} is neither {} nor {}", names[0], names[1]))
}

/// Whether a player could stand somewhere above the middle of the area between two corners.
pub fn has_room(map: &Bsp, from: Vec3, to: Vec3) -> bool {
    const STANDING_HULL: usize = 1;
    let is_free = |at: Vec3| {
        map.models
            .first()
            .is_some_and(|world| map.contents_at(world, STANDING_HULL, at.into()) != contents::SOLID)
            && map.leaves.get(map.leaf_at(at.into())).is_some_and(|leaf| leaf.contents != contents::SKY)
    };
    standing_places(from, to).any(is_free)
}

/// The places in an area's middle where a player's own middle might be, lowest first.
pub fn standing_places(from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
    const STEP: f32 = 12.0;
    let (lowest, highest) = (from.z.min(to.z), from.z.max(to.z) + HALF_HEIGHT + STEP);
    let heights = (0..).map(move |step| lowest + 1.0 + step as f32 * STEP);
    heights.take_while(move |&z| z <= highest).map(move |z| from.midpoint(to).with_z(z))
}

impl Stage {
    /// Two opposite corners.
    pub fn area(&self) -> Option<[Vec3; 2]> {
        Some([self.from?, self.to?])
    }

    pub fn ticks(&self) -> u16 {
        self.ticks.unwrap_or(USUAL_TICKS)
    }

    fn add(&mut self, key: &str, text: &str) -> Result<(), String> {
        match key {
            "from" => self.from = Some(numbers(text, "X Y Z")?.into()),
            "to" => self.to = Some(numbers(text, "X Y Z")?.into()),
            "yaw" => self.yaw = Some(numbers::<1>(text, "a yaw in degrees")?[0]),
            "pitch" => {
                let pitch = text.trim().parse().ok().filter(|pitch| PITCHES.contains(pitch));
                let (least, most) = PITCHES.into_inner();
                self.pitch = Some(pitch.ok_or(format!("{text:?} is not a pitch from {least} to {most}"))?);
            }
            "ticks" => {
                let ticks = text.trim().parse().ok().filter(|ticks| TICKS.contains(ticks));
                let (least, most) = TICKS.into_inner();
                self.ticks = Some(ticks.ok_or(format!("{text:?} is not from {least} to {most} ticks"))?);
            }
            _ => return Err(format!("{key} is none of from, to, yaw, pitch and ticks")),
        }
        Ok(())
    }
}

impl MapCameras {
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let (file, mut cameras) = (Entry::parse(file, Backslash::Literal)?, Self::default());
        let mut sections = root_of(&file)?.blocks().filter(|it| it.key.eq_ignore_ascii_case(CAMERAS));
        if let Some(section) = sections.next() {
            cameras.read_block(section, None);
        }
        sections.for_each(|again| cameras.skip(again, "Cameras is given twice; the first is used".into()));
        Ok(cameras)
    }

    /// The file with some keys of the section set, of a side or of none. All else in it is kept, and so is its encoding.
    ///
    /// The values must have passed [`check`](Self::check).
    pub fn edit(file: &[u8], side: Option<usize>, pairs: &[(&str, String)]) -> Result<Vec<u8>, Error> {
        let parsed = Entry::parse(file, Backslash::Literal)?;
        let root = root_of(&parsed)?;
        let outer = (!std::ptr::eq(root, &parsed)).then_some(root.key.as_str());
        crate::text::rewrite(file, |text| {
            let mut text = text.to_owned();
            if parsed.entries.is_empty() {
                text = keyvalues::set(&text, &["version"], &VERSION.to_string())?;
            }
            for (key, value) in pairs {
                let path = [outer, Some(CAMERAS), side.map(|side| SIDES[side]), Some(key)];
                text = keyvalues::set(&text, &Vec::from_iter(path.into_iter().flatten()), value)?;
            }
            Ok(text)
        })
    }

    /// Whether the section, or a side's block in it, could have this key and value.
    pub fn check(side: Option<usize>, key: &str, value: &str) -> Result<(), String> {
        Self::default().add(side, key, value)
    }

    fn read_block(&mut self, block: &Entry, side: Option<usize>) {
        let mut seen = BTreeSet::new();
        for entry in &block.entries {
            let key = entry.key.to_ascii_lowercase();
            let outcome = match (&entry.text, index_in(SIDES, &key)) {
                _ if !seen.insert(key.clone()) => Err(format!("{key} is given twice; the first is used")),
                (Some(text), _) => self.add(side, &key, text),
                (None, _) if side.is_some() => Err(format!("{key} is a block; give it a value")),
                (None, named) => named.map(|side| self.read_block(entry, Some(side))),
            };
            outcome.unwrap_or_else(|cause| self.skip(entry, cause));
        }
        if side.is_some_and(|side| self.stages[side].from.is_some() != self.stages[side].to.is_some()) {
            self.skip(block, format!("{} has only one corner; give both from and to", block.key));
        }
    }

    fn add(&mut self, side: Option<usize>, key: &str, text: &str) -> Result<(), String> {
        let viewpoint = || {
            let [x, y, z, pitch, yaw] = numbers(text, "X Y Z PITCH YAW")?;
            Ok::<_, String>(Viewpoint { origin: Vec3::new(x, y, z), pitch, yaw })
        };
        match (side, key.as_bytes(), index_in(PHASES, key)) {
            (Some(side), ..) => self.stages[side].add(key, text)?,
            (_, b"opening", _) => self.opening = Some(viewpoint()?),
            (_, [b's', b'i', b't', b'e', b'_', letter @ b'a'..=b'z'], _) => {
                self.sites.insert(char::from(*letter), viewpoint()?);
            }
            (.., Ok(phase)) => self.is_disabled[phase] = !truth(text)?,
            _ => {
                return Err(format!(
                    "{key} is none of opening, site_a to site_z, intro, switch, GR {{ }} and BL {{ }}"
                ));
            }
        }
        Ok(())
    }

    fn skip(&mut self, entry: &Entry, cause: String) {
        self.skipped.push(Error { line: entry.line, cause });
    }
}

/// Reads 1 or 0, true or false, on or off, yes or no.
pub fn truth(text: &str) -> Result<bool, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "on" | "yes" => Ok(true),
        "0" | "false" | "off" | "no" => Ok(false),
        _ => Err(format!("{text:?} is neither 1 nor 0")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map_look::MapLook;

    #[test]
    fn a_bad_line_is_named_and_the_rest_is_used() {
        let file = "CAMERAS {\n Intro off\n opening \"1 2 3\"\n site_B \"1,2,3, 4,5\"\n gr { ticks 59\n pitch 9\n pitch 8\n\
                    from \"0 0 nan\"\n to \"1 1 1\" }\n CT { }\n site_ab 1 }";
        let cameras = MapCameras::parse(file.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(cameras.skipped.iter().map(|it| it.line)), [3, 5, 7, 8, 5, 10, 11]);
        assert_eq!((cameras.is_disabled, cameras.sites[&'b'].yaw), ([true, false], 5.0));
        assert_eq!(
            (cameras.stages[0].pitch, cameras.stages[0].ticks(), cameras.stages[0].area()),
            (Some(9.0), 100, None)
        );
        assert_eq!(MapLook::parse(file.as_bytes()).unwrap(), MapLook::default());
    }

    #[test]
    fn an_edit_keeps_the_pictures_in_any_encoding_and_inside_a_named_block() {
        let text = "de_dust\r\n{ // 沙漠\r\n\tSky { up a.tga }\r\n}\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let edited =
            MapCameras::edit(&utf16, Some(1), &[("ticks", "80".into()), ("yaw", "9".into())]).unwrap();
        assert!(edited.starts_with(&utf16[..utf16.len() - 6]));
        assert_eq!(MapLook::parse(&edited), MapLook::parse(&utf16));
        let stage = MapCameras::parse(&edited).unwrap().stages[1];
        assert_eq!((stage.ticks, stage.yaw), (Some(80), Some(9.0)));
        assert!(MapCameras::edit(b"", None, &[("intro", "0".into())]).unwrap().starts_with(b"version 1\n"));
        let cyrillic = b"// \xcf\xf0\xe8\xe2\xe5\xf2\r\nSky { up \"\xed\xe5\xe1\xee.tga\" }\r\n";
        assert!(MapCameras::edit(cyrillic, None, &[("intro", "0".into())]).unwrap().starts_with(cyrillic));
        assert!(MapCameras::edit(b"version 2", None, &[("intro", "0".into())]).is_err());
    }
}
