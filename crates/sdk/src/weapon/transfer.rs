//! How a server's arsenal reaches its clients.
//!
//! The server announces a checksum. If the operator has edited the table it goes on to send the entries that differ
//! from the built-in ones, unasked. A client of another version, whose built-in table differs, asks for the whole.

use super::Arsenal;
use crate::Message;
use crate::message::{Bytes, MAX_SIZE};

/// The player's command by which a client answers, with one of the two words below.
pub(crate) const ANSWER: &str = "mt_weapon_table";
pub(crate) const WANT: &str = "want";
pub(crate) const HAVE: &str = "have";
/// A client unpacks no more than this, whatever a server sends.
pub(crate) const LARGEST_TEXT: usize = 2 << 20;
const COMPRESSION_LEVEL: u8 = 9;

#[derive(Clone, Copy, Default, Message)]
pub(crate) struct WeaponTable {
    pub checksum: u32,
    /// How many bytes of parts follow.
    pub length: u32,
}

#[derive(Message)]
pub(crate) struct WeaponPart(pub Bytes);

pub(crate) const PART_SIZE: usize = MAX_SIZE;

impl Arsenal {
    pub(crate) fn checksum(&self) -> u32 {
        crc32fast::hash(self.text().as_bytes())
    }

    /// Without the entries that `base` has too.
    pub(crate) fn pack(&self, base: Option<&Self>) -> Vec<u8> {
        let (mut own, base) = (entries(self.text()), entries(base.map_or("", Self::text)));
        own.retain(|name, entry| base.get(name) != Some(entry));
        miniz_oxide::deflate::compress_to_vec_zlib(own.to_string().as_bytes(), COMPRESSION_LEVEL)
    }

    /// As [`from_text`](Self::from_text). Unless the entries have that checksum alone, they are laid over `base`.
    pub(crate) fn unpack(packed: &[u8], checksum: u32, base: &Self) -> Result<(Self, Vec<String>), String> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST_TEXT);
        let text = String::from_utf8(bytes.map_err(|error| error.to_string())?);
        let text = text.map_err(|error| error.to_string())?;
        if crc32fast::hash(text.as_bytes()) == checksum {
            return Self::from_text(text);
        }
        let mut all = entries(base.text());
        all.extend(text.parse::<toml::Table>().map_err(|error| error.message().to_owned())?);
        Self::from_text(all.to_string())
    }
}

/// Of an arsenal's own text, which is always sound.
fn entries(text: &str) -> toml::Table {
    text.parse().unwrap_or_default()
}
