//! The server's menu, in the bag chooser's place.

use sdk::client::Color;

use crate::plain::canvas::{Canvas, GREY, WHITE};
use crate::plain::panel::{self, HIGHLIGHT, Row};

const RED: Color = Color(255, 90, 70, 255);

/// The text has Half-Life's codes: `\w`, `\y`, `\r` and `\d` set the colour from there on, and `\R` moves right.
/// A row has one colour here, that of its last word.
pub fn draw(canvas: &Canvas, text: &str) {
    let mut color = WHITE;
    let row = |line: &str| {
        let (mut row, mut letters) = ((String::new(), color), line.chars().peekable());
        while let Some(letter) = letters.next() {
            match letters.next_if(|&code| letter == '\\' && "wyrdR".contains(code)) {
                Some('w') => color = WHITE,
                Some('y') => color = HIGHLIGHT,
                Some('r') => color = RED,
                Some('d') => color = GREY,
                Some(_) => row.0 += "  ",
                None => {
                    row.0.push(letter);
                    row.1 = color;
                }
            }
        }
        row
    };
    panel::draw_menu(canvas, &text.lines().map(row).collect::<Vec<Row>>());
}
