//! Signs for the zones that the player stands in.

use game::messages::StatusIcon;
use sdk::client::ui::{Align, Canvas, Color, Element, HudElement, Rect};
use sdk::client::{Client, Incoming};

use super::icons::Stencil;
use super::{LAYOUT, is_fresh_start, paint};

/// The server's name, the label and the picture.
type Sign = (&'static str, &'static str, fn(Stencil));

const SIGNS: [Sign; 3] = [
    (StatusIcon::BOMB_SITE, "#Hud_BombSite", |stencil| stencil.bomb()),
    (StatusIcon::ESCAPE_ZONE, "#Hud_EscapeZone", |stencil| stencil.exit()),
    (StatusIcon::BUY_ZONE, "#Hud_BuyZone", |stencil| stencil.bag()),
];
/// Servers send colours that were meant to be added to the picture, and are too dark for a plate.
const LIGHTENING: f32 = 0.4;

#[derive(Default)]
struct Zones([Option<Color>; SIGNS.len()]);

sdk::hud_element!(Zones, LAYOUT);

impl HudElement for Zones {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(StatusIcon { shown, name, red, green, blue }) = incoming.read()
            && let Some(index) = SIGNS.iter().position(|sign| sign.0 == name)
        {
            self.0[index] = shown.then(|| Color(red, green, blue, 255).mix(Color::WHITE, LIGHTENING));
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if !client.local_player().is_alive() {
            return;
        }
        let (block, step) = (place.rect(), place.length("rowtall").min((place.rect().height / 3.0).floor()));
        let style = paint::own_style(canvas, place, "BaseText", Align::Right);
        let shown = SIGNS.iter().zip(self.0).filter_map(|(sign, color)| Some((sign, color?)));
        for (row, (&(_, label, picture), color)) in shown.enumerate() {
            let width = (canvas.measure(style.font, canvas.tr(label)).x + canvas.px(32.0)).min(block.width);
            let (y, height) = (block.bottom() - step * (row + 1) as f32, step - canvas.px(2.0));
            let rect = Rect { y, width, height, ..block }.rounded();
            let room = paint::striped_plate(canvas, rect, place.color("bgcolor"), color);
            let (sign, words) = room.split_left(canvas.px(14.0));
            picture(Stencil::new(canvas, sign, color));
            canvas.text_in(words, style, canvas.tr(label));
        }
    }
}
