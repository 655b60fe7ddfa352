//! From bytes to lumps.

use super::{Bsp, ClipNode, Error, Face, LARGEST_FILE, Leaf, Model, Node, Plane, TexInfo, VERSION};
use crate::record::{Record, span};
use crate::text;
use crate::texture::MipTexture;

const LUMP_COUNT: usize = 15;
const HEADER_SIZE: usize = 4 + LUMP_COUNT * 8;
const PLANE_SIZE: usize = 20;
const LEAF_SIZE: usize = 28;
const MOST_TEXTURES: usize = 16_384;

/// What matters to an engine about a file, and does not show in its [`Bsp`].
pub(crate) struct Layout {
    /// Blue Shift swaps the first two lumps.
    pub is_blue_shift: bool,
    pub entity_bytes: usize,
    pub has_texture_table: bool,
    /// Leaves point into visibility data that is not there.
    pub has_lost_visibility: bool,
}

impl Layout {
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        let [first, second, textures, _, visibility, .., leaves, _, _, _, _] = directory(bytes)?;
        let leaves = records(leaves, "leaves", LEAF_SIZE, leaf)?;
        let is_entity_text = |lump: &[u8]| lump.windows(11).any(|word| word == b"\"classname\"");
        let is_blue_shift = !is_entity_text(first) && is_entity_text(second);
        Ok(Self {
            is_blue_shift,
            entity_bytes: if is_blue_shift { second } else { first }.len(),
            has_texture_table: !textures.is_empty(),
            has_lost_visibility: visibility.is_empty()
                && leaves.iter().skip(1).any(|leaf| leaf.visibility > Some(0)),
        })
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Bsp, Error> {
    let mut lumps = directory(bytes)?;
    if Layout::of(bytes)?.is_blue_shift {
        lumps.swap(0, 1);
    }
    let mut lumps = lumps.into_iter();
    let mut next = || lumps.next().unwrap_or_default();
    let mut bsp = Bsp {
        entities: text::decode_c_string(next()).into_owned(),
        planes: records(next(), "planes", PLANE_SIZE, plane)?,
        textures: textures(next())?,
        vertices: records(next(), "vertices", 12, |r| r.vector())?,
        visibility: next().to_vec(),
        nodes: records(next(), "nodes", 24, node)?,
        texinfo: records(next(), "texinfo", 40, texinfo)?,
        faces: records(next(), "faces", 20, face)?,
        lighting: next().to_vec(),
        clipnodes: records(next(), "clip nodes", 8, |r| ClipNode {
            plane: r.u32(),
            children: [r.i16().into(), r.i16().into()],
        })?,
        leaves: records(next(), "leaves", LEAF_SIZE, leaf)?,
        marksurfaces: records(next(), "marksurfaces", 2, |r| r.u16())?,
        edges: records(next(), "edges", 4, |r| [r.u16(), r.u16()])?,
        surfedges: records(next(), "surfedges", 4, |r| r.i32())?,
        models: records(next(), "models", 64, model)?,
    };
    // Maps that were never lit or given visibility still hold offsets.
    for face in &mut bsp.faces {
        face.lightmap = face.lightmap.filter(|&offset| (offset as usize) < bsp.lighting.len());
    }
    for leaf in &mut bsp.leaves {
        leaf.visibility = leaf.visibility.filter(|&offset| (offset as usize) < bsp.visibility.len());
    }
    Ok(bsp)
}

fn directory(bytes: &[u8]) -> Result<[&[u8]; LUMP_COUNT], Error> {
    check_version(bytes)?;
    if bytes.len() > LARGEST_FILE {
        return Err(Error::TooLarge);
    }
    let cut_off = |needed| Error::CutOff { length: bytes.len(), needed };
    let mut header = Record(bytes.get(4..HEADER_SIZE).ok_or(cut_off(HEADER_SIZE as u64))?);
    let entries = [(); LUMP_COUNT].map(|()| (header.u32(), header.u32()));
    let ends = entries.iter().filter(|entry| entry.1 != 0).map(|&(at, size)| u64::from(at) + u64::from(size));
    match ends.max() {
        Some(needed) if needed > bytes.len() as u64 => Err(cut_off(needed)),
        _ => Ok(entries.map(|(offset, length)| span(bytes, offset, length).unwrap_or_default())),
    }
}

fn check_version(bytes: &[u8]) -> Result<(), Error> {
    Err(match bytes {
        _ if bytes.starts_with(&VERSION.to_le_bytes()) => return Ok(()),
        [] => Error::NotBsp("the file is empty"),
        [29, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] => Error::OtherFormat("Quake's"),
        [31, 0, 0, 0, ..] => Error::OtherFormat("XashXT's version 31"),
        [b'I', b'B', b'S', b'P', ..] => Error::OtherFormat("Quake II's or III's"),
        [b'V', b'B', b'S', b'P', ..] => Error::OtherFormat("the Source engine's"),
        [b'P', b'K', ..] | [b'B', b'Z', b'h', ..] | [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', ..] => {
            Error::NotBsp("it is a compressed archive; unpack it first")
        }
        [b'{', ..] | [b'/', b'/', ..] => Error::NotBsp("it looks like a map's source; compile it first"),
        _ => Error::NotBsp("it does not start with the version number 30"),
    })
}

fn records<T>(lump: &[u8], name: &str, size: usize, read: fn(&mut Record) -> T) -> Result<Vec<T>, Error> {
    if !lump.len().is_multiple_of(size) {
        return Err(Error::Damaged(format!(
            "its {name} take {} bytes, not a multiple of {size}",
            lump.len()
        )));
    }
    Ok(lump.chunks_exact(size).map(|record| read(&mut Record(record))).collect())
}

fn textures(lump: &[u8]) -> Result<Vec<Option<MipTexture>>, Error> {
    let Some(count) = lump.first_chunk() else { return Ok(Vec::new()) };
    let table = span(lump, 4, u32::from_le_bytes(*count).saturating_mul(4))
        .ok_or_else(|| Error::Damaged("its table of textures is longer than their lump".into()))?;
    if table.len() / 4 > MOST_TEXTURES {
        return Err(Error::Damaged(format!("it has more than {MOST_TEXTURES} textures")));
    }
    // Entries that all point at one picture must not multiply the memory and time that a map takes.
    let mut unread = lump.len();
    let mut texture = |offset: &[u8; 4]| {
        let start = usize::try_from(i32::from_le_bytes(*offset)).ok()?;
        let bytes = lump.get(start..)?;
        let header = MipTexture::parse(bytes.get(..MipTexture::HEADER_SIZE)?)?;
        if u64::from(header.width) * u64::from(header.height) > unread as u64 {
            return Some(MipTexture { picture: None, ..header });
        }
        let texture = MipTexture::parse(bytes)?;
        unread -= texture.picture.as_ref().map_or(0, |picture| picture.levels[0].len());
        Some(texture)
    };
    Ok(table.as_chunks().0.iter().map(&mut texture).collect())
}

fn plane(r: &mut Record) -> Plane {
    Plane { normal: r.vector(), dist: r.f32(), kind: r.u32().min(5) as u8 }
}

fn node(r: &mut Record) -> Node {
    Node {
        plane: r.u32(),
        children: [r.i16().into(), r.i16().into()],
        mins: r.short_vector(),
        maxs: r.short_vector(),
        first_face: r.u16(),
        face_count: r.u16(),
    }
}

fn texinfo(r: &mut Record) -> TexInfo {
    TexInfo { axes: [(); 2].map(|()| [(); 4].map(|()| r.f32())), texture: r.u32(), flags: r.u32() }
}

fn face(r: &mut Record) -> Face {
    Face {
        plane: r.u16(),
        back: r.u16() != 0,
        first_surfedge: r.u32(),
        surfedge_count: r.u16(),
        texinfo: r.u16(),
        styles: r.bytes(),
        lightmap: r.i32().try_into().ok(),
    }
}

fn leaf(r: &mut Record) -> Leaf {
    Leaf {
        contents: r.i32(),
        visibility: r.i32().try_into().ok(),
        mins: r.short_vector(),
        maxs: r.short_vector(),
        first_marksurface: r.u16(),
        marksurface_count: r.u16(),
        ambient: r.bytes(),
    }
}

fn model(r: &mut Record) -> Model {
    // A root too large for a child's 16 bits stays out of range.
    let root = |r: &mut Record| r.i32().clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    Model {
        mins: r.vector(),
        maxs: r.vector(),
        origin: r.vector(),
        root: root(r).into(),
        clip_roots: [(); 3].map(|()| root(r).into()),
        visible_leaves: r.u32(),
        first_face: r.u32(),
        face_count: r.u32(),
    }
}
