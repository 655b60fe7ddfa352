//! What is drawn over the view.

mod canvas;
mod crosshair;
mod digits;
mod icons;
mod kill_feed;
mod round;
mod scores;
mod status;

use canvas::Canvas;
use game::messages::{Battery, RespawnBar};
use sdk::client::{Client, Incoming, Screen};
use sdk::weapon::Action;

use crate::roster::Roster;

#[derive(Default)]
pub struct Hud {
    pub wants_scores: bool,
    crosshair: crosshair::Crosshair,
    kill_feed: kill_feed::KillFeed,
    respawn: Option<RespawnBar>,
    armour: i16,
    icons: icons::Icons,
}

impl Hud {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        if let Some(death) = incoming.read() {
            self.kill_feed.add(client, roster, &death);
        } else if let Some(bar) = incoming.read() {
            self.respawn = Some(bar);
        } else if let Some(Battery { armour }) = incoming.read() {
            self.armour = armour;
        } else if let Some(icon) = incoming.read() {
            self.icons.update(&icon);
        }
    }

    pub fn weapon_acted(&mut self, action: &Action) {
        self.crosshair.weapon_acted(action);
    }

    pub fn draw(&mut self, client: &Client, screen: &Screen, roster: &Roster) {
        let (canvas, local, now) = (Canvas::new(screen), client.local_player(), client.time());
        round::draw_score(&canvas, &roster.round, now);
        self.kill_feed.draw(&canvas, now);
        if local.is_alive() {
            if !client.is_watching_camera() {
                self.crosshair.draw(&canvas, &local, now);
            }
            status::draw(&canvas, client, &local);
            status::draw_armour(&canvas, self.armour);
            self.icons.draw(&canvas);
        } else if local.team == 0 {
            round::draw_notice(&canvas, "Type join, join gr or join bl in the console to play");
        } else if let Some(bar) = self.respawn.filter(|_| !roster.round.match_over) {
            round::draw_respawn_bar(&canvas, &bar, now);
        }
        round::draw_outcome(&canvas, &roster.round);
        if self.wants_scores || roster.round.match_over {
            scores::draw(&canvas, client, roster);
        }
    }
}
