//! The names of those whose voices are being heard.

use sdk::Vec2;
use sdk::camera::Policy;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement};

use super::{LAYOUT, paint, with_game};
use crate::theme;

#[derive(Default)]
struct Talkers;

sdk::hud_element!(Talkers, LAYOUT);

impl HudElement for Talkers {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let mut row = place.rect();
        for player in (1..=sdk::MOST_PLAYERS).filter(|&player| client.is_talking(player)) {
            let team = with_game(client, |game| game.roster.team_of(player));
            let room = paint::striped_plate(
                canvas,
                row,
                place.color("bgcolor"),
                canvas.color(theme::team_color(team)),
            );
            client.with_player_name(player, |name| {
                canvas.text_in(room, place.style(), canvas.tr("#Hud_Talking").with(&[&name]))
            });
            row = row.moved(Vec2::NEG_Y * (row.height + canvas.px(2.0)));
        }
    }
}
