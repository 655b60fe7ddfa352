//! The view through a telescopic sight.

use sdk::Vec2;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement, Rect};

use super::LAYOUT;

/// A wider view than this is a simple sight, through which the gun is still seen.
const WIDEST_SCOPE: f32 = 45.0;
/// Of the screen's shorter side.
pub(super) const RADIUS: f32 = 0.48;
/// Any faster, and the fine hairs drop out: the shot would not go where they cross.
const STEADY_SPEED: f32 = 30.0;
/// Shares of the radius: where the thick posts end, and how far apart the marks on the fine hairs are.
const POSTS: f32 = 0.55;
const MARKS: f32 = 0.11;
const SHADOW_RINGS: u8 = 8;

/// Whether the player looks through a scope: their own, or that of whoever they are watching.
pub fn is_in_use(client: &Client) -> bool {
    let local = client.local_player();
    let may_zoom = !local.is_alive() || local.inventory.zoom(&client.arsenal()).is_some();
    may_zoom && !client.is_watching_camera() && client.field_of_view() <= WIDEST_SCOPE
}

#[derive(Default)]
struct Scope;

sdk::hud_element!(Scope, LAYOUT, order = -2);

impl HudElement for Scope {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if !is_in_use(client) {
            return;
        }
        let (screen, black) = (canvas.screen(), place.color("fgcolor"));
        let (centre, radius) = (screen.centre(), screen.size().min_element() * RADIUS);
        for ring in 1..=SHADOW_RINGS {
            let inner = radius * (1.0 - 0.01 * f32::from(ring));
            canvas.ring(centre, [inner, radius + 1.0], black.faded(0.5 / f32::from(ring + 1)));
        }
        canvas.ring(centre, [radius, screen.size().length()], black);

        let stroke = |way: Vec2, [from, to]: [f32; 2], width: f32| {
            let size = way.abs() * (to - from) + way.perp().abs() * width;
            canvas.fill(Rect::around(centre + way * (from + to) / 2.0, size).rounded(), black);
        };
        let (hair, is_steady) = (canvas.px(0.6), client.local_player().velocity.length() <= STEADY_SPEED);
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            stroke(way, [radius * POSTS, radius + 1.0], hair + 2.0 * canvas.px(1.2));
            if is_steady {
                stroke(way, [0.0, radius * POSTS], hair);
                for distance in [1.0, 2.0, 3.0, 4.0].map(|mark| (mark * MARKS * radius).round()) {
                    stroke(way, [distance - hair / 2.0, distance + hair / 2.0], hair + 2.0 * canvas.px(2.5));
                }
            }
        }
        if is_steady {
            let dot = Rect::around(centre, Vec2::splat(hair + 2.0 * canvas.px(0.5)));
            canvas.fill(dot.rounded(), place.color("dotcolor"));
        }
    }
}
