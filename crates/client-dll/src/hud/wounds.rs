//! Arcs round the cross hair that point to where harm came from.

use arrayvec::ArrayVec;
use game::messages::Damage;
use sdk::Vec2;
use sdk::client::ui::{Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, body, is_fresh_start, paint};

/// A source that is nearer than this has no direction: it is a fall, say.
const NEAREST: f32 = 48.0;
const HALF_WIDTH_DEGREES: f32 = 22.0;

struct Wound {
    /// The yaw towards its source.
    yaw: Option<f32>,
    since: f32,
}

#[derive(Default)]
struct Wounds(ArrayVec<Wound, 6>);

sdk::hud_element!(Wounds, LAYOUT);

impl HudElement for Wounds {
    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.0.clear();
        } else if let Some(Damage { from, .. }) = incoming.read() {
            let way = (from - body(client)).truncate();
            let yaw = (way.length() > NEAREST).then(|| way.to_angle().to_degrees());
            if self.0.is_full() {
                self.0.remove(0);
            }
            self.0.push(Wound { yaw, since: client.time() });
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if !client.local_player().is_alive() {
            return self.0.clear();
        }
        let facing = client.camera().angles.yaw;
        let (centre, color) = (place.rect().centre(), place.color("fgcolor"));
        let tip = place.rect().size().min_element() / 2.0 - 1.0;
        let (outer, inner) = (tip - canvas.px(6.0), tip - canvas.px(10.0));
        for wound in &self.0 {
            let Some(canvas) = paint::passing(client, canvas, place, wound.since) else { continue };
            let Some(bearing) = wound.yaw.map(|yaw| facing - yaw) else {
                canvas.ring(centre, [outer - canvas.px(2.0), outer], color.faded(0.5));
                continue;
            };
            let at = |degrees: f32, radius: f32| {
                centre + Vec2::from_angle((bearing + degrees - 90.0).to_radians()) * radius
            };
            canvas.arc(
                centre,
                [inner, outer],
                [bearing - HALF_WIDTH_DEGREES, bearing + HALF_WIDTH_DEGREES],
                color,
            );
            canvas.shape([at(-7.0, outer - 1.0), at(0.0, tip), at(7.0, outer - 1.0)], color);
        }
    }
}
