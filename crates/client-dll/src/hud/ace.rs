//! The player's own ACE badge.

use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement};

use super::icons::Stencil;
use super::{LAYOUT, local_number, paint, with_game};

#[derive(Default)]
struct Ace;

sdk::hud_element!(Ace, LAYOUT);

impl HudElement for Ace {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let metal = with_game(client, |game| game.roster.ace_color(local_number(client)));
        let Some(metal) = metal.filter(|_| client.local_player().is_alive()) else { return };
        let room = paint::striped_plate(canvas, place.rect(), place.color("bgcolor"), canvas.color(metal));
        let (star, word) = room.split_left(canvas.px(11.0));
        Stencil::new(canvas, star, canvas.color(metal)).star();
        canvas.text_in(word, paint::own_style(canvas, place, metal, Align::Right), canvas.tr("#Hud_Ace"));
    }
}
