//! The stance figure, armour and health.

use game::messages::Battery;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::figure::Stance;
use super::icons::Stencil;
use super::{LAYOUT, is_fresh_start, paint};

const FULL: f32 = 100.0;
const DIMMED: f32 = 0.35;

#[derive(Default)]
struct Vitals {
    armour: i16,
}

sdk::hud_element!(Vitals, LAYOUT);

impl HudElement for Vitals {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.armour = 0;
        } else if let Some(Battery { armour }) = incoming.read() {
            self.armour = armour.max(0);
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let local = client.local_player();
        if !local.is_alive() {
            return;
        }
        let is_down_to = |key| place.number(key).is_some_and(|limit| local.health as f32 <= limit);
        let (health_color, opacity) = match () {
            () if is_down_to("critical") => {
                ("HealthCritical", if paint::blink(client) { 1.0 } else { DIMMED })
            }
            () if is_down_to("low") => ("HealthLow", 1.0),
            () => ("HealthHigh", 1.0),
        };
        canvas.fill(place.rect(), place.color("bgcolor"));
        let inside = place.rect().inset(canvas.px(paint::PADDING), canvas.px(3.0));
        let (figure, gauges) = inside.split_left(canvas.px(34.0));
        let figure = figure.inset(-canvas.px(2.0), canvas.px(2.0)).moved([-canvas.px(2.0), 0.0].into());
        Stance::of(&local).draw(Stencil::new(canvas, figure, canvas.color(health_color)));

        let (armour, health) = gauges.split_top(canvas.px(16.0));
        let armour_color = if self.armour > 0 { "Armour" } else { "DimText" };
        let rows = [
            (armour, i32::from(self.armour), canvas.font("HudMedium"), canvas.color(armour_color), 3.0),
            (health, local.health, place.font("font"), canvas.color(health_color).faded(opacity), 6.0),
        ];
        for ((row, points, font, color, thickness), icon) in
            rows.into_iter().zip([Stencil::shield, Stencil::cross])
        {
            let (sign, rest) = row.split_left(canvas.px(11.0));
            let (number, gauge) = rest.split_left(canvas.px(52.0));
            icon(Stencil::new(canvas, sign, color));
            canvas.text(number.centre(), font.colored(color).aligned(Align::Centre), points.min(9999));
            let gauge = gauge.place([gauge.width, canvas.px(thickness)].into(), Align::Left).rounded();
            paint::bar(canvas, gauge, points as f32 / FULL, color);
        }
    }
}
