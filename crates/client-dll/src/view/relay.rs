//! Watching through an HLTV proxy. No server chooses for such a viewer, so the client follows a player by itself.

use sdk::client::ui::{Canvas, Element, HudElement};
use sdk::client::{Client, Controls};
use sdk::{Buttons, Vec3};

use super::label::LAYOUT;
use crate::MindTeam;

const EYE_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub struct Relay {
    followed: u8,
    held: Buttons,
}

impl Relay {
    pub fn input(&mut self, client: &Client, controls: &Controls) {
        let pressed = controls.buttons - std::mem::replace(&mut self.held, controls.buttons);
        if client.is_spectating() && pressed.intersects(Buttons::ATTACK | Buttons::ATTACK2) {
            self.step(client, pressed.contains(Buttons::ATTACK2));
        }
    }

    /// The eyes of the one who is followed, or of the next if they have gone.
    pub fn anchor(&mut self, client: &Client) -> Option<Vec3> {
        if client.player_origin(self.followed).is_none() {
            self.step(client, false);
        }
        Some(client.player_origin(self.followed)? + Vec3::Z * EYE_HEIGHT)
    }

    fn step(&mut self, client: &Client, backwards: bool) {
        let present = (1..=sdk::MOST_PLAYERS).filter(|&player| client.player_origin(player).is_some());
        let gap = |player: &u8| {
            if backwards {
                self.followed.wrapping_sub(player + 1)
            } else {
                player.wrapping_sub(self.followed + 1)
            }
        };
        self.followed = present.min_by_key(gap).unwrap_or(self.followed);
    }
}

#[derive(Default)]
struct RelayLabel;

sdk::hud_element!(RelayLabel, LAYOUT);

impl HudElement for RelayLabel {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let followed = client
            .with_game(|game: &mut MindTeam| game.camera.relay.followed)
            .filter(|_| client.is_spectating());
        client.with_player_name(followed.unwrap_or(0), |name| {
            canvas.fill(place.rect(), place.color("bgcolor"));
            canvas.text_in(place.rect(), place.style(), canvas.tr("#View_Relayed").with(&[&name]));
        });
    }
}
