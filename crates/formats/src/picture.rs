//! Picture files, as red, green, blue and opacity.

use crate::spr::{Blending, Sprite};
use crate::tga::Targa;

/// What is tried after a picture's name.
const ENDINGS: [&str; 4] = ["", ".tga", ".png", ".spr"];
pub const LONGEST_SIDE: usize = 4096;
/// Twice the largest picture, unpacked.
const LARGEST_FILE: usize = 128 << 20;

/// The width and height, and the rows from the top.
pub type Decoded = ([usize; 2], Vec<[u8; 4]>);

/// Reads the picture that a layout or a config names. The ending may be left out, and `name.spr#2` is a third frame.
pub fn named(name: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Decoded, String> {
    let (paths, frame) = spellings(name);
    decode(&paths.iter().find_map(|path| read(path)).ok_or("no such image; add it, or mend the name")?, frame)
}

/// The files that a name can stand for, in the order in which they are tried, and the frame.
pub fn spellings(name: &str) -> (Vec<String>, usize) {
    let name = name.replace('\\', "/");
    let numbered = name.rsplit_once('#').and_then(|(path, frame)| Some((path, frame.parse().ok()?)));
    let (path, frame) = numbered.unwrap_or((&name, 0));
    let spellings = [path.to_owned(), path.to_lowercase()];
    (spellings.iter().flat_map(|path| ENDINGS.map(|ending| format!("{path}{ending}"))).collect(), frame)
}

/// Reads a PNG or TGA file, or that frame of a sprite.
fn decode(file: &[u8], frame: usize) -> Result<Decoded, String> {
    if file.len() > LARGEST_FILE {
        return Err(format!("it is larger than {} MiB; save it smaller", LARGEST_FILE >> 20));
    }
    let (size, pixels) = match file {
        [b'I', b'D', b'S', b'P', ..] => sprite(file, frame)?,
        [0x89, b'P', b'N', b'G', ..] => png(file)?,
        _ => Targa::parse(file).map(|it| ([it.width, it.height], it.pixels)).map_err(|it| it.to_string())?,
    };
    check_size(size).map(|()| (size, pixels))
}

fn check_size([width, height]: [usize; 2]) -> Result<(), String> {
    let fits = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    fits.then_some(())
        .ok_or_else(|| format!("it is {width} by {height}; keep each side within {LONGEST_SIDE}"))
}

fn sprite(file: &[u8], frame: usize) -> Result<Decoded, String> {
    let sprite = Sprite::parse(file).map_err(|error| error.to_string())?;
    let frame = sprite.frames.get(frame).ok_or(format!("it has only {} frames", sprite.frames.len()))?;
    let color = |index: u8, opacity: u8| {
        let [red, green, blue] = sprite.palette.get(usize::from(index)).copied().unwrap_or_default();
        [red, green, blue, opacity]
    };
    let pixels = frame.pixels.iter().map(|&index| match sprite.blending {
        Blending::IndexAlpha => color(u8::MAX, index),
        Blending::AlphaTest if index == u8::MAX => [0; 4],
        _ => color(index, u8::MAX),
    });
    Ok(([frame.width, frame.height], pixels.collect()))
}

fn png(file: &[u8]) -> Result<Decoded, String> {
    let damaged = |error: png::DecodingError| format!("the file is damaged: {error}");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    check_size([reader.info().width as usize, reader.info().height as usize])?;
    // The decoder panics on it.
    if reader.info().palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3)) {
        return Err("the file is damaged: its palette ends in the middle of a colour".into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(|it| match *it {
        [red, green, blue, opacity] => [red, green, blue, opacity],
        [red, green, blue] => [red, green, blue, u8::MAX],
        _ => [it[0], it[0], it[0], it.get(1).copied().unwrap_or(u8::MAX)],
    });
    Ok(([frame.width as usize, frame.height as usize], pixels.collect()))
}
