//! The ACE badge.

use game::messages::Aces;
use sdk::client::Color;

use super::canvas::{Align, Canvas};

const GOLD: Color = Color(255, 200, 60, 255);
const SILVER: Color = Color(205, 212, 222, 255);
const PLATE: Color = Color(20, 20, 20, 220);

/// Draws a player's badge, if they have one, from its top left.
pub fn draw(canvas: &Canvas, aces: Aces, player: u8, [left, top]: [f32; 2]) {
    let is_silver =
        aces.silver.checked_shr(u32::from(player).wrapping_sub(1)).is_some_and(|bits| bits & 1 != 0);
    let Some(color) = (aces.gold == player).then_some(GOLD).or(is_silver.then_some(SILVER)) else { return };
    let width = canvas.text_width("ACE") + 6.0;
    canvas.fill(left, top, width, canvas.line_height(), PLATE);
    canvas.fill(left, top + canvas.line_height(), width, 1.5, color);
    canvas.text(left + 3.0, top, Align::Left, "ACE", color);
}
