//! Sprites, version 2.

use byteorder::{LE, ReadBytesExt};

const LARGEST_FILE: usize = 64 << 20;

/// Why a file is not a usable sprite.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a sprite: it does not begin with IDSP")]
    NotASprite,
    #[error("sprite version {0}; only version 2 is GoldSrc's (1 is Quake's), so convert it")]
    Version(i32),
    #[error("the file is cut off")]
    CutOff,
    #[error("the file is damaged: its {0} is {1}")]
    Invalid(&'static str, i32),
    #[error("the file is larger than {} MiB; use fewer or smaller frames", LARGEST_FILE >> 20)]
    TooLarge,
}

impl From<std::io::Error> for Error {
    fn from(_: std::io::Error) -> Self {
        Self::CutOff
    }
}

/// How a sprite turns to face the viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Orientation {
    ParallelUpright,
    FacingUpright,
    Parallel,
    Oriented,
    ParallelOriented,
}

/// How a sprite's pixels become colour and opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blending {
    Opaque,
    Additive,
    /// The index is the opacity, and the palette's last entry the colour.
    IndexAlpha,
    /// Index 255 is clear.
    AlphaTest,
}

/// One picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    /// The top left corner's offset from the sprite's origin; y is up.
    pub origin: [i32; 2],
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

/// A `.spr` file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sprite {
    pub orientation: Orientation,
    pub blending: Blending,
    pub palette: Vec<[u8; 3]>,
    /// Of a group of pictures that the engine cycles by itself, only the first is kept.
    pub frames: Vec<Frame>,
}

impl Sprite {
    /// Parses and validates a sprite.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        use {Blending::*, Orientation::*};
        let input = &mut file.strip_prefix(b"IDSP").ok_or(Error::NotASprite)?;
        match input.read_i32::<LE>()? {
            2 => {}
            version => return Err(Error::Version(version)),
        }
        if file.len() > LARGEST_FILE {
            return Err(Error::TooLarge);
        }
        let orientations = [ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented];
        let orientation = choice(input, "orientation", &orientations)?;
        let blending = choice(input, "texture format", &[Opaque, Additive, IndexAlpha, AlphaTest])?;
        // The radius and the largest size follow from the frames.
        take(input, 12)?;
        let count = positive(input, "frame count")?;
        // The beam length and the synchronisation type are unused.
        take(input, 8)?;
        let colours = usize::from(input.read_u16::<LE>()?);
        let palette = take(input, colours * 3)?.as_chunks().0.to_vec();
        let frames = (0..count).map(|_| frame_or_group(input)).collect::<Result<_, _>>()?;
        Ok(Self { orientation, blending, palette, frames })
    }

    /// The largest width and the largest height among the frames.
    pub fn size(&self) -> (usize, usize) {
        self.frames
            .iter()
            .fold((0, 0), |(width, height), frame| (width.max(frame.width), height.max(frame.height)))
    }

    /// The sprite as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (width, height) = self.size();
        let radius = (width as f32).hypot(height as f32) / 2.0;
        let (orientation, blending) = (self.orientation as i32, self.blending as i32);
        let (size, count) = ([width as i32, height as i32], self.frames.len() as i32);
        let header = [2, orientation, blending, radius.to_bits() as i32, size[0], size[1], count, 0, 0];
        let mut file = b"IDSP".to_vec();
        file.extend(header.map(i32::to_le_bytes).as_flattened());
        file.extend((self.palette.len() as u16).to_le_bytes());
        file.extend(self.palette.as_flattened());
        for Frame { origin: [x, y], width, height, pixels } in &self.frames {
            file.extend([0, *x, *y, *width as i32, *height as i32].map(i32::to_le_bytes).as_flattened());
            file.extend(pixels);
        }
        file
    }
}

fn take<'a>(input: &mut &'a [u8], len: usize) -> Result<&'a [u8], Error> {
    input.split_off(..len).ok_or(Error::CutOff)
}

fn choice<T: Copy>(input: &mut &[u8], what: &'static str, choices: &[T]) -> Result<T, Error> {
    let value = input.read_i32::<LE>()?;
    choices.get(value as u32 as usize).copied().ok_or(Error::Invalid(what, value))
}

fn positive(input: &mut &[u8], what: &'static str) -> Result<usize, Error> {
    let value = input.read_i32::<LE>()?;
    if value > 0 { Ok(value as usize) } else { Err(Error::Invalid(what, value)) }
}

fn frame_or_group(input: &mut &[u8]) -> Result<Frame, Error> {
    if input.read_i32::<LE>()? == 0 {
        return frame(input);
    }
    let count = positive(input, "group size")?;
    take(input, count.saturating_mul(size_of::<f32>()))?;
    let first = frame(input)?;
    (1..count).try_for_each(|_| frame(input).map(drop))?;
    Ok(first)
}

fn frame(input: &mut &[u8]) -> Result<Frame, Error> {
    let origin = [input.read_i32::<LE>()?, input.read_i32::<LE>()?];
    let (width, height) = (positive(input, "width")?, positive(input, "height")?);
    Ok(Frame { origin, width, height, pixels: take(input, width.saturating_mul(height))?.to_vec() })
}
