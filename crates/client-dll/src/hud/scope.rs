//! The view through a telescopic sight.

use std::f32::consts::TAU;

use sdk::Vec2;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Color, Element, HudElement, Rect, Vertex};

use super::{LAYOUT, aimers_velocity};

/// A wider view than this is a simple sight, through which the gun is still seen.
const WIDEST_SCOPE: f32 = 45.0;
/// Of the screen's shorter side.
pub(super) const RADIUS: f32 = 0.48;
/// Any faster, and the fine hairs drop out: the shot would not go where they cross.
const STEADY_SPEED: f32 = 30.0;
/// Shares of the radius: where the thick posts end, and how far apart the marks on the fine hairs are.
const POSTS: f32 = 0.55;
const MARKS: f32 = 0.11;
const SHADOW_PIECES: u8 = 64;

/// Whether the player looks through a scope: their own, or that of whoever they are watching.
pub fn is_in_use(client: &Client) -> bool {
    aimers_velocity(client).is_some() && client.field_of_view() <= WIDEST_SCOPE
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
        draw_shadow(canvas, centre, radius, black);
        canvas.ring(centre, [radius, screen.size().length()], black);

        let stroke = |way: Vec2, [from, to]: [f32; 2], width: f32| {
            let size = way.abs() * (to - from) + way.perp().abs() * width;
            canvas.fill(Rect::around(centre + way * (from + to) / 2.0, size).rounded(), black);
        };
        let (hair, is_steady) =
            (canvas.px(0.6), aimers_velocity(client).unwrap_or_default().length() <= STEADY_SPEED);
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

/// The lens darkens towards its rim.
fn draw_shadow(canvas: Canvas, centre: Vec2, radius: f32, color: Color) {
    for piece in 0..SHADOW_PIECES {
        let corner = |step: u8, reach: f32, opacity: f32| {
            let way = Vec2::from_angle(TAU * f32::from(piece + step) / f32::from(SHADOW_PIECES));
            Vertex::plain(centre + way * radius * reach, color.faded(opacity))
        };
        let corners =
            [corner(0, 0.88, 0.0), corner(0, 1.01, 0.7), corner(1, 1.01, 0.7), corner(1, 0.88, 0.0)];
        canvas.polygon(None, &corners);
    }
}
