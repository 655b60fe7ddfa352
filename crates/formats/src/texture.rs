//! The mip-mapped texture that maps and WADs share.

use crate::record::{Record, span};

/// A texture's name and size, and its picture if the file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MipTexture {
    /// At most 15 bytes in a well-made file. Engines ignore its case.
    pub name: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// `None` if the picture is in a WAD, or is damaged.
    pub picture: Option<Picture>,
}

/// Palette indices at full, half, quarter and eighth size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Rows from the top.
    pub levels: [Vec<u8>; 4],
    /// Always 256 colours.
    pub palette: Vec<[u8; 3]>,
}

impl MipTexture {
    /// The length of the name, size and offsets that precede the picture.
    pub const HEADER_SIZE: usize = 40;

    /// Reads the texture that `bytes` starts with. `None` if even its header is cut off.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut header = Record(bytes.get(..Self::HEADER_SIZE)?);
        let (name, width, height) = (header.name(), header.u32(), header.u32());
        let offsets = [(); 4].map(|()| header.u32());
        Some(Self { name, width, height, picture: picture(bytes, width, height, offsets) })
    }
}

fn picture(bytes: &[u8], width: u32, height: u32, offsets: [u32; 4]) -> Option<Picture> {
    if offsets[0] == 0 {
        return None;
    }
    let level = |n: usize| span(bytes, offsets[n], (width >> n).checked_mul(height >> n)?);
    let levels = [level(0)?, level(1)?, level(2)?, level(3)?];
    let (count, colours) = bytes[offsets[3] as usize + levels[3].len()..].split_first_chunk()?;
    let colours = colours.as_chunks().0.iter().take(u16::from_le_bytes(*count).into());
    let mut palette: Vec<[u8; 3]> = colours.copied().collect();
    palette.resize(256, [0; 3]);
    Some(Picture { levels: levels.map(<[u8]>::to_vec), palette })
}
