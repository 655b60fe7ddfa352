//! Draws the stroke font in `assets/fonts/console.font` into `gfx.wad` and `fonts.wad`.

use std::collections::BTreeMap;
use std::path::Path;

use formats::wad::{Kind, Lump};
use glam::Vec2;

use crate::script::{self, Statement};
use crate::{Files, Result, Source, wad};

/// Engines assume this width for a font's picture.
const SHEET_WIDTH: usize = 256;
const CLEAR: u8 = 255;
/// The source's grid: capitals stand on 0 and reach this high.
const CAPITAL: f32 = 8.0;

/// A character's strokes, each a line through points of the grid.
type Glyph = Vec<Vec<Vec2>>;

/// Grey on [`CLEAR`].
struct Picture {
    width: usize,
    pixels: Vec<u8>,
}

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    let path = assets.join("fonts/console.font");
    if !path.exists() {
        return Ok(());
    }
    let glyphs =
        script::parse(&Source::read(&path)?)?.iter().map(glyph).collect::<Result<BTreeMap<_, _>>>()?;
    let font = |name, capital| (name, Kind::FONT, font(&glyphs, capital));
    let banner = |name, text| (name, Kind::PICTURE, banner(&glyphs, text));
    // Xash stops without CONCHARS. CREDITSFONT is the HUD's text, and LAMBDA shows while a map loads.
    let gfx = [
        font("CONCHARS", 8),
        font("CREDITSFONT", 12),
        banner("LAMBDA", "LOADING"),
        banner("PAUSED", "PAUSED"),
    ];
    files.insert("gfx.wad".into(), archive(&[&gfx[..], &[("CONBACK", Kind::PICTURE, backdrop())]].concat()));
    // Xash picks one of these for the console, by the width of the screen.
    files.insert("fonts.wad".into(), archive(&[font("FONT0", 8), font("FONT1", 9), font("FONT2", 10)]));
    Ok(())
}

fn archive(lumps: &[(&str, Kind, Vec<u8>)]) -> Vec<u8> {
    let lumps: Vec<_> =
        lumps.iter().map(|(name, kind, data)| Lump { name: (*name).into(), kind: *kind, data }).collect();
    wad::write(&lumps)
}

/// Reads `glyph CODE STROKE...`. A point is two characters: x from 0 to 6, then y from 0 to 9, or a and b below 0.
fn glyph(line: &Statement) -> Result<(u8, Glyph)> {
    if line.keyword != "glyph" {
        return Err(line.unknown("glyph"));
    }
    line.expect(usize::MAX, "")?;
    let name: String = line.argument(0)?;
    let code = if let [code] = name.as_bytes() { Some(*code) } else { name.parse().ok() };
    let code = code.filter(u8::is_ascii_graphic);
    let code = code
        .ok_or_else(|| line.error(format!("`{name}` is neither an ASCII character nor the code of one")))?;
    let point = |text: &str| match *text.as_bytes() {
        [x @ b'0'..=b'6', y @ b'0'..=b'9'] => Ok(Vec2::new((x - b'0').into(), (y - b'0').into())),
        [x @ b'0'..=b'6', y @ b'a'..=b'b'] => Ok(Vec2::new((x - b'0').into(), -f32::from(y - b'a' + 1))),
        _ => Err(line.error(format!("`{text}` is not a point; write x (0 to 6) then y (b, a, 0 to 9)"))),
    };
    let strokes = line.arguments[1..].iter().map(|stroke| stroke.split('-').map(point).collect());
    Ok((code, strokes.collect::<Result<_>>()?))
}

fn row_height(capital: usize) -> usize {
    capital * 3 / 2 + 3
}

/// One character whose capitals are `capital` pixels high, with a dark edge that keeps it legible on the sky.
fn draw(glyph: Option<&Glyph>, capital: usize) -> Picture {
    let Some(glyph) = glyph else {
        return Picture { width: capital / 2, pixels: vec![CLEAR; capital / 2 * row_height(capital)] };
    };
    let (scale, pen) = (capital as f32 / CAPITAL, 0.55 + capital.saturating_sub(9) as f32 * 0.07);
    let inset = (pen + 0.4).round();
    // Points land on the centres of pixels, which keeps upright and level strokes sharp.
    let place = |point: &Vec2| (Vec2::new(point.x, 9.0 - point.y) * scale).round() + inset + 0.5;
    let strokes: Vec<Vec<Vec2>> = glyph.iter().map(|stroke| stroke.iter().map(place).collect()).collect();
    let width =
        (strokes.iter().flatten().fold(0.0, |right: f32, point| right.max(point.x)) + inset + 0.5) as usize;
    let distance = |pixel: Vec2| {
        let segments =
            strokes.iter().flat_map(|stroke| stroke.iter().zip(stroke.iter().skip(1).chain(stroke.last())));
        let to_segment = |(&a, &b): (&Vec2, &Vec2)| {
            pixel.distance(
                a.lerp(b, ((pixel - a).dot(b - a) / a.distance_squared(b).max(1e-6)).clamp(0.0, 1.0)),
            )
        };
        segments.map(to_segment).fold(f32::MAX, f32::min)
    };
    let pixel = |index: usize| {
        let centre = Vec2::new((index % width) as f32, (index / width) as f32) + 0.5;
        let ink = (pen + 0.45 - distance(centre)).clamp(0.0, 1.0);
        if ink > 0.2 || distance(centre - 1.0) < pen { (ink.sqrt() * 254.0) as u8 } else { CLEAR }
    };
    Picture { width, pixels: (0..width * row_height(capital)).map(pixel).collect() }
}

/// Appends the pixels and their grey palette to a lump's header.
fn finish(header: Vec<u8>, sheet: Picture) -> Vec<u8> {
    let palette = (0..CLEAR).flat_map(|grey| [grey; 3]).chain([0; 3]);
    header.into_iter().chain(sheet.pixels).chain(256u16.to_le_bytes()).chain(palette).chain([0; 2]).collect()
}

impl Picture {
    fn paste(&mut self, other: &Self, offset: usize) {
        for (row, pixels) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[offset + row * self.width..][..other.width].copy_from_slice(pixels);
        }
    }
}

/// A `qfont_t`: a sheet of characters, and each one's offset and width in it.
fn font(glyphs: &BTreeMap<u8, Glyph>, capital: usize) -> Vec<u8> {
    let (height, mut sheet) = (row_height(capital), Picture { width: SHEET_WIDTH, pixels: Vec::new() });
    let (mut column, mut rows) = (SHEET_WIDTH, 0);
    let mut place = |code: u8| {
        let picture = draw(glyphs.get(&code), capital);
        if column + picture.width > SHEET_WIDTH {
            (column, rows) = (0, rows + 1);
            sheet.pixels.resize(rows * height * SHEET_WIDTH, CLEAR);
        }
        let offset = (rows - 1) * height * SHEET_WIDTH + column;
        sheet.paste(&picture, offset);
        column += picture.width + 1;
        [offset as u16, picture.width as u16]
    };
    let printable: Vec<_> = (b' '..=b'~').map(&mut place).collect();
    let entry = |code: u8| match code {
        ..b' ' => [0; 2],
        _ => *printable.get(usize::from(code - b' ')).unwrap_or(&printable[usize::from(b'?' - b' ')]),
    };
    let sheet_height = (rows * height).next_power_of_two();
    sheet.pixels.resize(sheet_height * SHEET_WIDTH, CLEAR);
    let sizes = [SHEET_WIDTH, sheet_height, rows, height].map(|size| (size as u32).to_le_bytes());
    finish(
        sizes.into_iter().flatten().chain((0..=255).flat_map(entry).flat_map(u16::to_le_bytes)).collect(),
        sheet,
    )
}

/// A `qpic_t` of one word.
fn banner(glyphs: &BTreeMap<u8, Glyph>, text: &str) -> Vec<u8> {
    const CAPITAL_PIXELS: usize = 19;
    let letters: Vec<_> = text.bytes().map(|code| draw(glyphs.get(&code), CAPITAL_PIXELS)).collect();
    let width = letters.iter().map(|letter| letter.width).sum::<usize>().next_multiple_of(8);
    let height = row_height(CAPITAL_PIXELS).next_multiple_of(8);
    let (mut sheet, mut column) = (Picture { width, pixels: vec![CLEAR; width * height] }, 0);
    for letter in &letters {
        sheet.paste(letter, column);
        column += letter.width;
    }
    finish([width, height].map(|size| (size as u32).to_le_bytes()).concat(), sheet)
}

/// The console's background. Without one Xash writes orange on light grey.
fn backdrop() -> Vec<u8> {
    const SIZE: usize = 16;
    let pixels = (0..SIZE * SIZE).map(|index| 12 + (index / SIZE) as u8).collect();
    finish([(SIZE as u32).to_le_bytes(); 2].concat(), Picture { width: SIZE, pixels })
}
