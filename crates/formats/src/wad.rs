//! WAD archives of textures, decals, pictures and fonts.

use crate::record::{Record, span};
use crate::texture::MipTexture;

/// An archive's directory, borrowing the file's bytes.
#[derive(Clone, Debug)]
pub struct Wad<'a> {
    /// In the directory's order.
    pub lumps: Vec<Lump<'a>>,
}

/// One named item.
#[derive(Clone, Debug)]
pub struct Lump<'a> {
    /// Engines ignore its case.
    pub name: String,
    /// How `data` is laid out.
    pub kind: Kind,
    /// As stored.
    pub data: &'a [u8],
}

/// A lump's type byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub u8);

impl Kind {
    /// A player's spray, laid out like a texture.
    pub const SPRAY: Self = Self(0x40);
    /// A flat picture.
    pub const PICTURE: Self = Self(0x42);
    /// A texture or a decal.
    pub const TEXTURE: Self = Self(0x43);
    /// A bitmap font.
    pub const FONT: Self = Self(0x46);
}

/// Why an archive could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The magic number is wrong.
    #[error("not a WAD archive: it does not start with WAD3")]
    NotWad,
    /// The named part lies past the end of the file.
    #[error("the archive is cut off: {0} lies past its end; copy or download it again")]
    CutOff(String),
    /// The file is longer than any archive.
    #[error("the archive is larger than {} MiB; split it", LARGEST_FILE >> 20)]
    TooLarge,
    /// The directory is longer than any archive's.
    #[error("the archive has more than {MOST_LUMPS} lumps; split it")]
    TooManyLumps,
}

const ENTRY_SIZE: u32 = 32;
const LARGEST_FILE: usize = 256 << 20;
const MOST_LUMPS: u32 = 65_536;

impl<'a> Wad<'a> {
    /// Reads the directory of a WAD3 file, or of Quake's WAD2, which Xash also accepts.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        if !bytes.starts_with(b"WAD3") && !bytes.starts_with(b"WAD2") {
            return Err(Error::NotWad);
        }
        if bytes.len() > LARGEST_FILE {
            return Err(Error::TooLarge);
        }
        let mut header = Record(bytes.get(4..12).ok_or_else(|| Error::CutOff("the header".into()))?);
        let (count, offset) = (header.u32(), header.u32());
        let directory = span(bytes, offset, count.saturating_mul(ENTRY_SIZE))
            .ok_or_else(|| Error::CutOff("the directory".into()))?;
        if count > MOST_LUMPS {
            return Err(Error::TooManyLumps);
        }
        let lumps = directory.chunks_exact(ENTRY_SIZE as usize).map(|entry| {
            let mut entry = Record(entry);
            let (offset, length, _unpacked_length) = (entry.u32(), entry.u32(), entry.u32());
            let [kind, ..] = entry.bytes::<4>();
            let name = entry.name();
            let data = span(bytes, offset, length).ok_or_else(|| Error::CutOff(format!("lump {name:?}")))?;
            Ok(Lump { name, kind: Kind(kind), data })
        });
        Ok(Self { lumps: lumps.collect::<Result<_, _>>()? })
    }

    /// The lump of this name, in any case.
    pub fn find(&self, name: &str) -> Option<&Lump<'a>> {
        self.lumps.iter().find(|lump| lump.name.eq_ignore_ascii_case(name))
    }
}

impl Lump<'_> {
    /// The texture in this lump, if it is one.
    pub fn texture(&self) -> Option<MipTexture> {
        matches!(self.kind, Kind::TEXTURE | Kind::SPRAY).then(|| MipTexture::parse(self.data))?
    }
}
