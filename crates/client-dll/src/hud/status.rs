//! Health and armour at the bottom left, and the weapon with its ammunition at the bottom right.

use sdk::client::{Client, Color, LocalPlayer};

use crate::plain::canvas::{Align, Canvas, GREY, HEIGHT, PANEL, WHITE};
use crate::plain::digits;

pub const MARGIN: f32 = 12.0;
const PANEL_WIDTH: f32 = 104.0;
const PANEL_HEIGHT: f32 = 38.0;
pub const TOP: f32 = HEIGHT - MARGIN - PANEL_HEIGHT;
const ROW: f32 = TOP + 16.0;
const PADDING: f32 = 8.0;
const LOW: Color = Color(255, 200, 70, 255);
const CRITICAL: Color = Color(255, 70, 60, 255);

pub fn draw(canvas: &Canvas, client: &Client, local: &LocalPlayer) {
    let color = gauge(canvas, MARGIN, local.health as f32 / 100.0);
    digits::draw(canvas, MARGIN + PADDING, ROW, Align::Left, 18.0, format_args!("+"), color);
    digits::draw(
        canvas,
        MARGIN + PANEL_WIDTH - PADDING,
        ROW,
        Align::Right,
        18.0,
        format_args!("{}", local.health),
        color,
    );

    let arsenal = client.arsenal();
    if let Some(bomb) = local.inventory.iter().map(|it| &arsenal[it.id()]).find(|spec| spec.class == "bomb") {
        let hint = format!("[{}] {}", bomb.slot, bomb.name);
        canvas.text(canvas.width() - MARGIN, TOP - 3.0 * canvas.line_height(), Align::Right, &hint, LOW);
    }

    let Some(weapon) = local.inventory.active() else { return };
    let (spec, right) = (&arsenal[weapon.id()], canvas.width() - MARGIN);
    let name_top = if spec.gun.is_some() { TOP } else { HEIGHT - MARGIN } - canvas.line_height() - 4.0;
    canvas.fill(right - PANEL_WIDTH, name_top, PANEL_WIDTH, canvas.line_height() + 3.0, PANEL);
    canvas.text(right - PADDING, name_top + 1.5, Align::Right, &spec.name, WHITE);
    if let Some(gun) = &spec.gun {
        let left = right - PANEL_WIDTH;
        let color = gauge(canvas, left, f32::from(weapon.loaded()) / f32::from(gun.magazine.max(1)));
        digits::draw(
            canvas,
            left + PADDING,
            ROW,
            Align::Left,
            18.0,
            format_args!("{}", weapon.loaded()),
            color,
        );
        digits::draw(
            canvas,
            right - PADDING,
            ROW + 2.0,
            Align::Right,
            12.0,
            format_args!("{}", weapon.spare()),
            GREY,
        );
    }
}

/// Beside the health, while there is any.
pub fn draw_armour(canvas: &Canvas, armour: i16) {
    if armour > 0 {
        let left = MARGIN + PANEL_WIDTH + PADDING / 2.0;
        let color = gauge(canvas, left, f32::from(armour) / 100.0);
        digits::draw(
            canvas,
            left + PADDING,
            ROW,
            Align::Left,
            18.0,
            format_args!("{}", digits::SHIELD),
            color,
        );
        digits::draw(
            canvas,
            left + PANEL_WIDTH - PADDING,
            ROW,
            Align::Right,
            18.0,
            format_args!("{armour}"),
            color,
        );
    }
}

/// Draws a panel with a bar filled to `share`, and returns the colour for that much.
fn gauge(canvas: &Canvas, left: f32, share: f32) -> Color {
    let color = match share {
        ..=0.25 => CRITICAL,
        ..=0.5 => LOW,
        _ => WHITE,
    };
    let (bar_top, bar_width) = (TOP + PANEL_HEIGHT - 7.0, PANEL_WIDTH - 2.0 * PADDING);
    canvas.fill(left, TOP, PANEL_WIDTH, PANEL_HEIGHT, PANEL);
    canvas.fill(left + PADDING, bar_top, bar_width, 2.0, Color(255, 255, 255, 50));
    canvas.fill(left + PADDING, bar_top, bar_width * share.clamp(0.0, 1.0), 2.0, color);
    color
}
