//! Numbers made of bars, which need no font and stay sharp at any size.

use std::fmt::{Arguments, Write};

use arrayvec::ArrayString;
use sdk::client::Color;

use super::canvas::{Align, Canvas};

/// A bar's left, top, width and height, on a grid of 5 by 9.
type Bar = [u8; 4];

const TOP: Bar = [0, 0, 5, 1];
const MIDDLE: Bar = [0, 4, 5, 1];
const BOTTOM: Bar = [0, 8, 5, 1];
const LEFT: Bar = [0, 0, 1, 9];
const RIGHT: Bar = [4, 0, 1, 9];
const UPPER_LEFT: Bar = [0, 0, 1, 5];
const UPPER_RIGHT: Bar = [4, 0, 1, 5];
const LOWER_LEFT: Bar = [0, 4, 1, 5];
const LOWER_RIGHT: Bar = [4, 4, 1, 5];
const ROWS: f32 = 9.0;

/// A character's bars, and its width on the grid.
fn glyph(character: char) -> (&'static [Bar], u8) {
    match character {
        '0' => (&[TOP, BOTTOM, LEFT, RIGHT], 5),
        '1' => (&[[2, 0, 1, 9], [0, 0, 2, 1], BOTTOM], 5),
        '2' => (&[TOP, UPPER_RIGHT, MIDDLE, LOWER_LEFT, BOTTOM], 5),
        '3' => (&[TOP, [1, 4, 4, 1], BOTTOM, RIGHT], 5),
        '4' => (&[UPPER_LEFT, MIDDLE, RIGHT], 5),
        '5' => (&[TOP, UPPER_LEFT, MIDDLE, LOWER_RIGHT, BOTTOM], 5),
        '6' => (&[TOP, LEFT, MIDDLE, LOWER_RIGHT, BOTTOM], 5),
        '7' => (&[TOP, RIGHT], 5),
        '8' => (&[TOP, MIDDLE, BOTTOM, LEFT, RIGHT], 5),
        '9' => (&[TOP, UPPER_LEFT, MIDDLE, RIGHT, BOTTOM], 5),
        ':' => (&[[0, 2, 1, 1], [0, 6, 1, 1]], 1),
        '+' => (&[[2, 1, 3, 7], [0, 3, 7, 3]], 7),
        _ => (&[], 2),
    }
}

/// Draws digits, colons and plus signs, `height` tall and centred on `y`.
pub fn draw(canvas: &Canvas, x: f32, y: f32, align: Align, height: f32, text: Arguments, color: Color) {
    const GAP: f32 = 1.5;
    let mut characters = ArrayString::<16>::new();
    // Whatever does not fit is left out.
    characters.write_fmt(text).ok();
    let cell = canvas.snap(height / ROWS);
    let advance = |character: char| canvas.snap((f32::from(glyph(character).1) + GAP) * cell);
    let width = characters.chars().map(advance).sum::<f32>() - GAP * cell;
    let (mut left, top) = (canvas.snap(align.left_edge(x, width)), canvas.snap(y - cell * ROWS / 2.0));
    for character in characters.chars() {
        for [bar_x, bar_y, bar_width, bar_height] in
            glyph(character).0.iter().map(|bar| bar.map(|part| f32::from(part) * cell))
        {
            canvas.fill(left + bar_x, top + bar_y, bar_width, bar_height, color);
        }
        left += advance(character);
    }
}
