//! The bag chooser, at the left.

use sdk::client::Client;

use super::bags::Bags;
use crate::plain::canvas::{Canvas, GREY, WHITE};
use crate::plain::panel::{self, HIGHLIGHT, Row};

pub fn draw(canvas: &Canvas, client: &Client, bags: &Bags) {
    let Some(menu) = bags.menu(client) else { return };
    let title =
        if client.time() < menu.swaps_until { "Choose a bag" } else { "Choose a bag for your next life" };
    let filled = (1..).zip(&bags.lines).filter(|(_, line)| !line.is_empty());
    let choices = filled.map(|(number, line)| {
        (format!("{number}. {line}"), if number == menu.chosen { HIGHLIGHT } else { WHITE })
    });
    let rows: Vec<Row> = [(title.to_owned(), GREY)].into_iter().chain(choices).collect();
    panel::draw_menu(canvas, &rows);
}
