use sdk::client::{Color, LocalPlayer};
use sdk::weapon::{Action, ActionKind};

use crate::plain::canvas::{Canvas, HEIGHT};

const COLOR: Color = Color(90, 255, 120, 230);
const OUTLINE: Color = Color(0, 0, 0, 110);
const LENGTH: f32 = 6.0;
const RESTING_GAP: f32 = 3.0;
const GAP_PER_SPEED: f32 = 0.025;
const GAP_PER_SHOT: f32 = 4.0;
const WIDEST_KICK: f32 = 14.0;
const CLOSING_PER_SECOND: f32 = 28.0;

/// Four strokes that open as the player runs and fires.
#[derive(Default)]
pub struct Crosshair {
    kick: f32,
    drawn_at: f32,
}

impl Crosshair {
    pub fn weapon_acted(&mut self, action: &Action) {
        if action.kind == ActionKind::Fire {
            self.kick = (self.kick + GAP_PER_SHOT).min(WIDEST_KICK);
        }
    }

    pub fn draw(&mut self, canvas: &Canvas, local: &LocalPlayer, now: f32) {
        let seconds = (now - std::mem::replace(&mut self.drawn_at, now)).max(0.0);
        self.kick = (self.kick - CLOSING_PER_SECOND * seconds).max(0.0);
        let gap = canvas.snap(RESTING_GAP + local.velocity.truncate().length() * GAP_PER_SPEED + self.kick);
        let (thickness, length, edge) = (canvas.snap(1.0), canvas.snap(LENGTH), canvas.snap(0.5));
        let (x, y) =
            (canvas.snap((canvas.width() - thickness) / 2.0), canvas.snap((HEIGHT - thickness) / 2.0));
        for offset in [-gap - length, thickness + gap] {
            for (left, top, width, height) in
                [(x + offset, y, length, thickness), (x, y + offset, thickness, length)]
            {
                canvas.fill(left - edge, top - edge, width + 2.0 * edge, height + 2.0 * edge, OUTLINE);
                canvas.fill(left, top, width, height, COLOR);
            }
        }
    }
}
