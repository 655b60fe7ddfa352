//! Signs at the left edge, such as the zone that the player stands in.

use std::collections::BTreeMap;

use game::messages::StatusIcon;
use sdk::client::Color;

use crate::plain::canvas::{Align, Canvas, HEIGHT, PANEL, WHITE};

const LEFT: f32 = 12.0;
const STRIPE: f32 = 3.0;
const PADDING: f32 = 5.0;
const LABELS: [(&str, &str); 3] = [
    (StatusIcon::BOMB_SITE, "BOMB SITE"),
    (StatusIcon::BUY_ZONE, "BUY ZONE"),
    (StatusIcon::ESCAPE_ZONE, "ESCAPE ZONE"),
];

#[derive(Default)]
pub struct Icons(BTreeMap<&'static str, Color>);

impl Icons {
    pub fn update(&mut self, icon: &StatusIcon) {
        let Some(&(_, label)) = LABELS.iter().find(|(name, _)| *name == icon.name) else { return };
        if icon.shown {
            self.0.insert(label, Color(icon.red, icon.green, icon.blue, 255));
        } else {
            self.0.remove(label);
        }
    }

    pub fn draw(&self, canvas: &Canvas) {
        let height = canvas.line_height() + PADDING;
        for (row, (label, &color)) in self.0.iter().enumerate() {
            let top = HEIGHT / 2.0 + row as f32 * (height + PADDING);
            canvas.fill(LEFT, top, STRIPE, height, color);
            canvas.fill(LEFT + STRIPE, top, canvas.text_width(label) + 2.0 * PADDING, height, PANEL);
            canvas.text(LEFT + STRIPE + PADDING, top + PADDING / 2.0, Align::Left, label, WHITE);
        }
    }
}
