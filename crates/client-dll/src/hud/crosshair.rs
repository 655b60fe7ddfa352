//! Four strokes that open as the player runs and fires.

use sdk::Vec2;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement, Rect};
use sdk::weapon::{Action, ActionKind};

use super::{LAYOUT, aimers_velocity, scope, with_game};

const GAP_PER_SPEED: f32 = 0.025;
const GAP_PER_SHOT: f32 = 4.0;
const WIDEST_KICK: f32 = 14.0;
const WIDEST_OPENING: f32 = 24.0;
const CLOSING_PER_SECOND: f32 = 28.0;

/// How far shots had opened it, and when.
#[derive(Clone, Copy, Default)]
pub struct Kick {
    gap: f32,
    at: f32,
}

impl Kick {
    pub fn weapon_acted(&mut self, action: &Action, now: f32) {
        if action.kind == ActionKind::Fire {
            *self = Self { gap: (self.left(now) + GAP_PER_SHOT).min(WIDEST_KICK), at: now };
        }
    }

    fn left(self, now: f32) -> f32 {
        (self.gap - CLOSING_PER_SECOND * (now - self.at).abs()).max(0.0)
    }

    /// How many units wider than at rest the cross hair is, if there should be one.
    pub fn opening(self, client: &Client) -> Option<f32> {
        let velocity = aimers_velocity(client).filter(|_| !scope::is_in_use(client))?;
        Some((velocity.truncate().length() * GAP_PER_SPEED + self.left(client.time())).min(WIDEST_OPENING))
    }
}

/// The strokes round the middle of `screen`. Each length is in whole pixels.
pub fn strokes(screen: Rect, gap: f32, length: f32, thickness: f32) -> [Rect; 4] {
    let Vec2 { x, y } = (screen.centre() - thickness / 2.0).round();
    let [before, after] = [-gap - length, thickness + gap];
    [
        Rect::new(x + before, y, length, thickness),
        Rect::new(x + after, y, length, thickness),
        Rect::new(x, y + before, thickness, length),
        Rect::new(x, y + after, thickness, length),
    ]
}

#[derive(Default)]
struct Crosshair;

sdk::hud_element!(Crosshair, LAYOUT);

impl HudElement for Crosshair {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(opening) = with_game(client, |game| game.hud.kick).opening(client) else { return };
        let (gap, edge) = (place.length("gap") + (opening * canvas.scale()).round(), canvas.px(0.4));
        for stroke in strokes(place.rect(), gap, place.length("length"), place.length("thickness")) {
            canvas.fill(stroke.inset(-edge, -edge), canvas.color("HudShade"));
            canvas.fill(stroke, place.color("fgcolor"));
        }
    }
}
