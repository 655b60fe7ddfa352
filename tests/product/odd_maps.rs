//! `mt_range`, changed in the ways that real maps are odd, and in the ways that stop engines.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "real engines need Linux"))]

use formats::bsp::Bsp;
use formats::loading::Family;
use formats::texture::{MipTexture, Picture};
use formats::wad::{Kind, Lump};

const ENTITIES: usize = 0;
const PLANES: usize = 1;
const TEXTURES: usize = 2;
const VISIBILITY: usize = 4;
const TEXINFO: usize = 6;
const FACES: usize = 7;
const LIGHTING: usize = 8;
const LEAVES: usize = 10;
const MODELS: usize = 14;

const SPAWNS: &str = r#"{ "classname" "info_player_start" "origin" "-500 0 37" }
{ "classname" "info_player_deathmatch" "origin" "500 0 37" }"#;

/// A map's lumps.
pub struct OddMap([Vec<u8>; 15]);

fn number_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

impl OddMap {
    pub fn range() -> Self {
        let map = content::file("maps/mt_range.bsp").unwrap();
        Self(std::array::from_fn(|lump| {
            map[number_at(map, 4 + 8 * lump)..][..number_at(map, 8 + 8 * lump)].to_vec()
        }))
    }

    /// With a world, a spawn point a side, and these entities.
    pub fn with(world_keys: &str, entities: impl AsRef<[u8]>) -> Self {
        let start = format!("{{ \"classname\" \"worldspawn\" {world_keys} }}\n{SPAWNS}\n");
        Self::range().edit(ENTITIES, |text| *text = [start.as_bytes(), entities.as_ref(), b"\n\0"].concat())
    }

    /// Its entity text is padded to `size` bytes.
    fn with_only_a_world(size: usize) -> Self {
        let text = format!("{:1$}\0", r#"{ "classname" "worldspawn" }"#, size - 1);
        Self::range().edit(ENTITIES, |lump| *lump = text.into())
    }

    /// With every texture left to these WADs.
    pub fn needing(wads: &str) -> Self {
        Self::with(&format!("\"wad\" \"{wads}\""), "").each_texture(|_, header| header[24..].fill(0))
    }

    /// Its lumps follow each other with no padding, so most are not aligned.
    pub fn bytes(&self) -> Vec<u8> {
        let (mut header, mut body) = (vec![30], vec![0]);
        for lump in &self.0 {
            header.extend([4 + 8 * self.0.len() + body.len(), lump.len()]);
            body.extend(lump);
        }
        header.into_iter().flat_map(|number| (number as u32).to_le_bytes()).chain(body).collect()
    }

    fn edit(mut self, lump: usize, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        change(&mut self.0[lump]);
        self
    }

    fn each(self, lump: usize, size: usize, change: impl Fn(&mut [u8])) -> Self {
        self.edit(lump, |bytes| bytes.chunks_mut(size).for_each(change))
    }

    fn each_texture(self, change: impl Fn(usize, &mut [u8])) -> Self {
        self.edit(TEXTURES, |lump| {
            for index in 0..number_at(lump, 0) {
                let at = number_at(lump, 4 + 4 * index);
                change(index, &mut lump[at..at + MipTexture::HEADER_SIZE]);
            }
        })
    }

    fn first_texture_named(self, name: &[u8]) -> Self {
        self.each_texture(|index, header| {
            if index == 0 {
                header[..name.len()].copy_from_slice(name);
            }
        })
    }

    /// With its textures a tenth of the size, so that its faces span too many texels to be lit.
    fn shrunk(self, flags: u32) -> Self {
        self.each(TEXINFO, 40, |info| {
            for number in info[..32].as_chunks_mut().0 {
                *number = (f32::from_le_bytes(*number) * 10.0).to_le_bytes();
            }
            info[36..].copy_from_slice(&flags.to_le_bytes());
        })
    }
}

/// A WAD with a square texture of each name.
pub fn wad_of(names: &[String], side: u32) -> Vec<u8> {
    let levels = [0, 1, 2, 3].map(|level| vec![0; (side as usize >> level).pow(2)]);
    let picture = Some(Picture { levels, palette: vec![[9; 3]; 256] });
    let texture = |name: &String| MipTexture {
        name: name.clone(),
        width: side,
        height: side,
        picture: picture.clone(),
    };
    let data: Vec<_> = names.iter().map(|name| bake::wad::texture_bytes(&texture(name))).collect();
    let lumps =
        names.iter().zip(&data).map(|(name, data)| Lump { name: name.clone(), kind: Kind::TEXTURE, data });
    bake::wad::write(&lumps.collect::<Vec<_>>())
}

/// The WADs that the maps below name.
pub fn wads() -> [(&'static str, Vec<u8>); 4] {
    let map = Bsp::parse(&OddMap::needing("").bytes()).unwrap();
    let names: Vec<String> = map.wad_texture_names().map(String::from).collect();
    [
        ("Whole.WAD", wad_of(&names, 16)),
        ("empty.wad", wad_of(&[], 16)),
        ("uneven.wad", wad_of(&names, 24)),
        ("page.wad", b"<html>Not found</html>".to_vec()),
    ]
}

/// Maps that every engine must play.
pub fn ordinary() -> Vec<(&'static str, OddMap)> {
    let text = [
        b"{\r\n\"classname\" \"info_target\"\r\n\"classname\" \"abort\"\r\n\"targetname\" \"twice\"\r\n}\r\n".as_slice(),
        br#"{ "classname" "info_target" "targetname" "keys" "a" "1" "a#2" "2" "note" "{x} y}" "target" "" "" "" }"#,
        br#"{ "classname" "info_target" "targetname" "slashes" "path" "c:\new\table\x" }"#,
        b"{ \"classname\" \"info_target\" \"note\" \"caf\xe9 \xe7\x81\xab\" \"targetname\" \"accents\" }",
        format!(r#"{{ "classname" "info_target" "note" "{}" "targetname" "long" }}"#, "x".repeat(1035)).as_bytes(),
    ]
    .concat();
    let plain = || OddMap::with("", "");
    vec![
        ("text", OddMap::with("", text)),
        ("no_spawns", OddMap::with_only_a_world(32)),
        ("many_lights", OddMap::with("", r#"{ "classname" "light" }"#.repeat(1500))),
        ("texture_gap", plain().edit(TEXTURES, |lump| lump[4..8].fill(0xff))),
        ("junk_in_name", plain().first_texture_named(b"wall\0\xfejunk")),
        (
            "no_visibility",
            plain().edit(VISIBILITY, Vec::clear).each(LEAVES, 28, |leaf| leaf[4..8].fill(0xff)),
        ),
        ("no_lighting", plain().edit(LIGHTING, Vec::clear).each(FACES, 20, |face| face[16..].fill(0xff))),
        ("wad_paths", OddMap::needing(r"\sierra\valve\whole.wad;;/tmp/pldecal.wad;c:\x\empty").shrunk(1)),
        ("textures_absent", OddMap::needing("empty.wad")),
    ]
}

/// A map that stops an engine.
pub struct Fatal {
    pub name: &'static str,
    pub map: OddMap,
    pub stops: Family,
    /// Part of our message.
    pub cause: &'static str,
}

pub fn fatal() -> Vec<Fatal> {
    let goldsrc = |name, map, cause| Fatal { name, map, stops: Family::GoldSrc, cause };
    let xash = |name, map, cause| Fatal { name, map, stops: Family::Xash, cause };
    let plain = || OddMap::with("", "");
    let noted = |note: &str| OddMap::with("", format!(r#"{{ "classname" "info_target" "note" "{note}" }}"#));
    let walls: String =
        (1..600).map(|brush| format!(r#"{{ "classname" "func_wall" "model" "*{brush}" }}"#)).collect();
    let mut blue_shift = plain();
    blue_shift.0.swap(ENTITIES, PLANES);
    vec![
        goldsrc("wad_missing", OddMap::needing("whole.wad;lost.wad"), "lost.wad"),
        goldsrc("wad_damaged", OddMap::needing("page.wad"), "page.wad: not a WAD"),
        goldsrc("wad_uneven", OddMap::needing("uneven.wad"), "is 24 by 24"),
        goldsrc("wad_lacking", OddMap::needing("empty.wad").shrunk(1), "in none of its WADs"),
        goldsrc("wide_faces", plain().shrunk(0), "bad surface extents"),
        goldsrc("frame_missing", plain().first_texture_named(b"+1lamp\0"), "\"+0lamp\""),
        goldsrc("frame_misnamed", plain().first_texture_named(b"+xlamp\0"), "has no frame"),
        goldsrc("empty_table", plain().edit(TEXTURES, |lump| *lump = vec![0; 4]), "does not list"),
        goldsrc(
            "lost_visibility",
            plain()
                .edit(VISIBILITY, Vec::clear)
                .each(LEAVES, 28, |leaf| leaf[4..8].copy_from_slice(&[9, 0, 0, 0])),
            "visibility",
        ),
        goldsrc("blue_shift", blue_shift, "Blue Shift"),
        goldsrc("classless", OddMap::with("", r#"{ "origin" "0 0 0" }"#), "no classname"),
        goldsrc("long_value", noted(&"x".repeat(3000)), "more than 2046 bytes"),
        goldsrc("brace", noted("} x"), "a } at the start"),
        goldsrc(
            "crowd",
            OddMap::with("", r#"{ "classname" "info_target" }"#.repeat(1300)),
            "1303 lasting entities",
        ),
        goldsrc(
            "brushes",
            OddMap::with("", walls).edit(MODELS, |lump| *lump = lump[..64].repeat(600)),
            "600 brush models",
        ),
        xash("no_textures", plain().edit(TEXTURES, Vec::clear), "no textures"),
        xash("short_text", OddMap::with_only_a_world(31), "under 32 bytes"),
        xash("backslash", noted(r"c:\maps\"), "takes for an escape"),
    ]
}
