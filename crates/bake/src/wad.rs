//! Writes WAD3 archives, and the textures that they share with maps.

use formats::texture::MipTexture;
use formats::wad::Lump;

const HEADER_SIZE: usize = 12;

/// An archive of `lumps`. Names are cut to 15 bytes.
pub fn write(lumps: &[Lump]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for lump in lumps {
        for number in [HEADER_SIZE + body.len(), lump.data.len(), lump.data.len()] {
            directory.extend((number as u32).to_le_bytes());
        }
        directory.extend([lump.kind.0, 0, 0, 0]);
        directory.extend(name_field(&lump.name));
        body.extend(lump.data);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    let [count, directory_offset] = [lumps.len(), HEADER_SIZE + body.len()].map(|n| (n as u32).to_le_bytes());
    [b"WAD3", &count[..], &directory_offset, &body, &directory].concat()
}

/// A texture as a WAD's lump or a map's texture lump holds it.
pub fn texture_bytes(texture: &MipTexture) -> Vec<u8> {
    let mut body = Vec::new();
    let mut offsets = [0; 4];
    if let Some(picture) = &texture.picture {
        for (offset, level) in offsets.iter_mut().zip(&picture.levels) {
            *offset = (MipTexture::HEADER_SIZE + body.len()) as u32;
            body.extend(level);
        }
        body.extend((picture.palette.len() as u16).to_le_bytes());
        body.extend(picture.palette.as_flattened());
        body.resize(body.len().next_multiple_of(4), 0);
    }
    let numbers = [texture.width, texture.height].into_iter().chain(offsets).flat_map(u32::to_le_bytes);
    name_field(&texture.name).into_iter().chain(numbers).chain(body).collect()
}

fn name_field(name: &str) -> [u8; 16] {
    let mut field = [0; 16];
    field[..15].iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
    field
}
