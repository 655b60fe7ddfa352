//! What GoldSrc asks of a map's textures, and of the WADs that hold them.

use std::collections::{BTreeMap, BTreeSet};

use super::{FoundWad, Refusal};
use crate::bsp::{Bsp, Face, TexInfo};
use crate::texture::MipTexture;
use crate::wad::{self, Wad};

/// The buffer that a WAD's texture is read into, with no check of its size.
const LARGEST_LUMP: usize = 348_996;
/// The most texels that a lit face may span on a dedicated server.
const WIDEST_FACE: f32 = 512.0;

/// One entry of a WAD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WadTexture {
    /// In upper case, as engines compare it.
    pub name: String,
    size: [u32; 2],
    bytes: usize,
}

/// What a WAD holds, without the pictures.
pub fn wad_textures(bytes: &[u8]) -> Result<Vec<WadTexture>, wad::Error> {
    let describe = |lump: wad::Lump| {
        let header = lump.data.get(..MipTexture::HEADER_SIZE).and_then(MipTexture::parse);
        let size = header.map_or([0; 2], |header| [header.width, header.height]);
        WadTexture { name: lump.name.to_ascii_uppercase(), size, bytes: lump.data.len() }
    };
    Ok(Wad::parse(bytes)?.lumps.into_iter().map(describe).collect())
}

pub(super) fn check(
    bsp: &Bsp,
    lists_wads: bool,
    has_table: bool,
    find_wad: impl FnMut(&str) -> FoundWad,
) -> Result<(), Refusal> {
    if !lists_wads && bsp.wad_texture_names().next().is_some() {
        let cause = "it takes textures from WADs, and worldspawn has no \"wad\" key to say which; add one";
        return Err(Refusal::Other(cause.into()));
    }
    if has_table && bsp.texinfo.iter().any(|info| info.texture as usize >= bsp.textures.len()) {
        return Err(Refusal::Other("a face uses a texture that it does not list; compile it again".into()));
    }
    let in_wads = read_wads(bsp, find_wad)?;
    // A texture that no WAD has is only a warning to the engine, but others may not do without it.
    let (mut loaded, mut lacking) = (Vec::new(), Vec::new());
    for texture in &bsp.textures {
        let is_loaded = texture.as_ref().map_or(Ok(false), |texture| loads(texture, &in_wads));
        let name = texture.as_ref().map(|texture| texture.name.as_str());
        if is_loaded.map_err(Refusal::Other)? {
            loaded.push(name);
        } else {
            loaded.push(None);
            lacking.extend(name);
        }
    }
    if let Some(name) = absent_frame(loaded.iter().flatten().copied()).map_err(Refusal::Other)? {
        let known = lacking.iter().find(|lacking| lacking.eq_ignore_ascii_case(&name));
        return Err(known.map_or_else(
            || Refusal::Other(format!("an animated texture lacks its frame {name:?}; compile it again")),
            |name| lacks_texture(bsp, name),
        ));
    }
    for face in &bsp.faces {
        let info = &bsp.texinfo[usize::from(face.texinfo)];
        // The engine forgets that sky and water are not lit when it lacks their texture.
        let has_texture = loaded.get(info.texture as usize).is_some_and(Option::is_some);
        if !(has_texture && info.flags & TexInfo::SPECIAL != 0) && span(bsp, face, info) > WIDEST_FACE {
            return Err(match bsp.texture(face) {
                Some(texture) if !has_texture => lacks_texture(bsp, &texture.name),
                _ => Refusal::Other(format!(
                    "a face near {:?} spans more than {WIDEST_FACE} texels (\"bad surface extents\"); \
                     compile it again with its textures",
                    bsp.corners(face).next().unwrap_or_default()
                )),
            });
        }
    }
    Ok(())
}

fn read_wads(
    bsp: &Bsp,
    mut find_wad: impl FnMut(&str) -> FoundWad,
) -> Result<BTreeMap<String, WadTexture>, Refusal> {
    let (mut textures, mut missing) = (BTreeMap::new(), Vec::new());
    for name in bsp.needed_wads() {
        match find_wad(&name) {
            Some(Ok(found)) => textures.extend(found.into_iter().map(|it| (it.name.clone(), it))),
            Some(Err(cause)) => return Err(Refusal::Other(format!("{name}: {cause}"))),
            None => missing.push(name),
        }
    }
    if missing.is_empty() { Ok(textures) } else { Err(Refusal::MissingWads(missing)) }
}

fn lacks_texture(bsp: &Bsp, name: &str) -> Refusal {
    Refusal::Other(format!(
        "GoldSrc cannot load it without the texture {name:?}, which is in none of its WADs ({}); \
         get the versions that came with the map",
        bsp.needed_wads().join(", ")
    ))
}

/// Whether the engine finds the texture.
fn loads(texture: &MipTexture, in_wads: &BTreeMap<String, WadTexture>) -> Result<bool, String> {
    let name = &texture.name;
    let size = match in_wads.get(&name.to_ascii_uppercase()) {
        _ if texture.picture.is_some() => [texture.width, texture.height],
        Some(found) if found.bytes > LARGEST_LUMP => {
            return Err(format!("the texture {name:?} is too large for GoldSrc to read from a WAD"));
        }
        Some(found) => found.size,
        None => return Ok(false),
    };
    match size {
        [width, height] if width % 16 != 0 || height % 16 != 0 => {
            Err(format!("the texture {name:?} is {width} by {height}, and GoldSrc needs multiples of 16"))
        }
        _ => Ok(true),
    }
}

/// An animation's frames are named `+0name` to `+9name` and `+aname` to `+jname`, or with `-`, and each
/// run must have no gap.
fn absent_frame<'a>(names: impl Iterator<Item = &'a str>) -> Result<Option<String>, String> {
    let mut frames = BTreeMap::new();
    for name in names.filter(|name| name.starts_with(['+', '-'])) {
        match name.as_bytes().get(1).map(u8::to_ascii_lowercase) {
            Some(frame @ (b'0'..=b'9' | b'a'..=b'j')) => frames
                .entry(name[2..].to_ascii_lowercase())
                .or_insert((&name[..1], BTreeSet::new()))
                .1
                .insert(frame),
            _ => return Err(format!("the texture {name:?} is named as an animation's, but has no frame")),
        };
    }
    Ok(frames.iter().find_map(|(rest, (sign, frames))| {
        let mut earlier = frames.iter().filter(|frame| !matches!(frame, b'0' | b'a')).map(|frame| frame - 1);
        earlier
            .find(|frame| !frames.contains(frame))
            .map(|frame| format!("{sign}{}{rest}", char::from(frame)))
    }))
}

/// The longer side of a face's light map, in texels.
fn span(bsp: &Bsp, face: &Face, info: &TexInfo) -> f32 {
    let along = |axis: &[f32; 4]| {
        let texel = |corner: [f32; 3]| {
            let products = corner.iter().zip(axis).map(|(&a, &b)| f64::from(a) * f64::from(b));
            (products.sum::<f64>() + f64::from(axis[3])) as f32 / 16.0
        };
        let range = (f32::INFINITY, f32::NEG_INFINITY);
        let (low, high) =
            bsp.corners(face).map(texel).fold(range, |(low, high), at| (low.min(at), high.max(at)));
        (high.ceil() - low.floor()) * 16.0
    };
    info.axes.iter().map(along).fold(0.0, f32::max)
}
