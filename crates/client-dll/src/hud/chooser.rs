//! The bag chooser, at the left.

use sdk::client::{Client, Color};

use super::canvas::{Align, Canvas, GREY, WHITE};
use crate::bags::Bags;

const LEFT: f32 = 12.0;
const TOP: f32 = 130.0;
const PADDING: f32 = 8.0;
const BACKGROUND: Color = Color(10, 14, 20, 200);
const CHOSEN: Color = Color(255, 200, 70, 255);

pub fn draw(canvas: &Canvas, client: &Client, bags: &Bags) {
    let Some(menu) = bags.menu(client) else { return };
    let title =
        if client.time() < menu.swaps_until { "Choose a bag" } else { "Choose a bag for your next life" };
    let filled = (1..).zip(&bags.lines).filter(|(_, line)| !line.is_empty());
    let choices = filled.map(|(number, line)| {
        (format!("{number}. {line}"), if number == menu.chosen { CHOSEN } else { WHITE })
    });
    let rows: Vec<(String, Color)> = [(title.to_owned(), GREY)].into_iter().chain(choices).collect();

    let width = rows.iter().map(|(text, _)| canvas.text_width(text)).fold(0.0, f32::max);
    let step = canvas.line_height() + 4.0;
    canvas.fill(LEFT, TOP, width + 2.0 * PADDING, step * rows.len() as f32 + 2.0 * PADDING, BACKGROUND);
    for (row, (text, color)) in rows.iter().enumerate() {
        canvas.text(LEFT + PADDING, TOP + PADDING + step * row as f32, Align::Left, text, *color);
    }
}
