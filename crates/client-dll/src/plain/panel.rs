//! Rows of text on a dark ground, as menus and the message of the day have them.

use sdk::client::Color;

use super::canvas::{Align, Canvas, HEIGHT};

pub const HIGHLIGHT: Color = Color(255, 200, 70, 255);
const BACKGROUND: Color = Color(10, 14, 20, 200);
const PADDING: f32 = 8.0;

pub type Row = (String, Color);

/// Rows that would run off the screen are left out.
pub fn draw(canvas: &Canvas, x: f32, top: f32, align: Align, rows: &[Row]) {
    let step = step(canvas);
    let rows = &rows[..rows.len().min(((HEIGHT - top - 2.0 * PADDING) / step) as usize)];
    let width = rows.iter().map(|(text, _)| canvas.text_width(text)).fold(0.0, f32::max) + 2.0 * PADDING;
    let left = align.left_edge(x, width);
    canvas.fill(left, top, width, step * rows.len() as f32 + 2.0 * PADDING, BACKGROUND);
    for (row, (text, color)) in rows.iter().enumerate() {
        canvas.text(left + PADDING, top + PADDING + step * row as f32, Align::Left, text, *color);
    }
}

fn step(canvas: &Canvas) -> f32 {
    canvas.line_height() + 4.0
}

/// A line in pieces no wider than `width`, broken after a space where there is one.
pub fn wrap<'a>(canvas: &Canvas, mut line: &'a str, width: f32) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    while canvas.text_width(line) > width {
        let ends: Vec<usize> = line.char_indices().map(|(at, _)| at).skip(1).collect();
        let fitting = ends.partition_point(|&end| canvas.text_width(&line[..end]) <= width);
        let Some(&end) = ends.get(fitting.saturating_sub(1)) else { break };
        let piece;
        (piece, line) =
            line.split_at(line[..end].rfind(' ').filter(|&at| at > end / 2).map_or(end, |at| at + 1));
        pieces.push(piece);
    }
    pieces.push(line);
    pieces
}
