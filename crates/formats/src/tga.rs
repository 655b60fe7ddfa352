//! Targa pictures in true colour or grey, plain or run-length coded.

use crate::picture::LONGEST_SIDE;

const HEADER_SIZE: usize = 18;
const RUN_LENGTH_CODED: u8 = 8;
const TOP_ROW_FIRST: u8 = 0x20;

/// Why a file is not a usable picture.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a TGA picture of 24 or 32 bits or of greys; save it as one")]
    Kind,
    #[error("the file is cut off")]
    CutOff,
    #[error("it is {0} by {1}; keep each side within {LONGEST_SIDE}")]
    TooLarge(usize, usize),
}

/// A `.tga` file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Targa {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, in rows from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Targa {
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let (header, rest) = file.split_first_chunk::<HEADER_SIZE>().ok_or(Error::CutOff)?;
        let [width, height] =
            [12, 14].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let depth = match (header[1], header[2] & !RUN_LENGTH_CODED, header[16]) {
            (0, 2, bits @ (24 | 32)) | (0, 3, bits @ 8) if width * height > 0 => usize::from(bits / 8),
            _ => return Err(Error::Kind),
        };
        // Two bytes of a run become 512, so the file's own size is no limit.
        if width.max(height) > LONGEST_SIDE {
            return Err(Error::TooLarge(width, height));
        }
        let mut rest = rest.get(header[0].into()..).ok_or(Error::CutOff)?;
        let mut take = |length| rest.split_off(..length).ok_or(Error::CutOff);
        let mut pixels = Vec::new();
        while pixels.len() < width * height {
            let (count, repeats) = match header[2] & RUN_LENGTH_CODED {
                0 => (width, 1),
                _ => match usize::from(take(1)?[0]) {
                    code @ ..128 => (code + 1, 1),
                    code => (1, code - 127),
                },
            };
            for stored in take(count * depth)?.chunks_exact(depth) {
                let pixel = match *stored {
                    [blue, green, red, opacity] => [red, green, blue, opacity],
                    [blue, green, red] => [red, green, blue, u8::MAX],
                    _ => [stored[0], stored[0], stored[0], u8::MAX],
                };
                pixels.extend(std::iter::repeat_n(pixel, repeats));
            }
        }
        pixels.truncate(width * height);
        if header[17] & TOP_ROW_FIRST == 0 {
            pixels = pixels.rchunks(width).flatten().copied().collect();
        }
        Ok(Self { width, height, pixels })
    }
}
