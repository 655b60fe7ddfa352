//! What is drawn over the view.

mod ace;
mod canvas;
mod chat;
mod chooser;
mod crosshair;
mod digits;
mod icons;
mod kill_feed;
mod menu;
mod motd;
mod panel;
mod round;
pub mod scope;
mod scores;
mod status;
mod teammates;

use canvas::Canvas;
use game::messages::{BarTime, Battery, RespawnBar};
use sdk::client::{Client, Incoming, Pose, Screen};
use sdk::weapon::Action;

use crate::bags::Bags;
use crate::menu::Menu;
use crate::roster::Roster;

const MOST_PLAYERS: u8 = 32;

#[derive(Default)]
pub struct Hud {
    pub wants_scores: bool,
    pub motd: motd::Motd,
    chat: chat::Chat,
    crosshair: crosshair::Crosshair,
    kill_feed: kill_feed::KillFeed,
    respawn: Option<RespawnBar>,
    /// When planting or defusing began, and when it will end.
    task: Option<[f32; 2]>,
    armour: i16,
    icons: icons::Icons,
}

/// Beneath the rest of the HUD.
pub fn name_teammates(client: &Client, screen: &Screen, roster: &Roster, camera: Pose) {
    teammates::draw(&Canvas::new(screen), client, roster, camera);
}

impl Hud {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        self.chat.message(client, roster, incoming);
        self.motd.message(client, incoming);
        if let Some(death) = incoming.read() {
            self.kill_feed.add(client, roster, &death);
        } else if let Some(bar) = incoming.read() {
            self.respawn = Some(bar);
        } else if let Some(Battery { armour }) = incoming.read() {
            self.armour = armour;
        } else if let Some(BarTime { seconds }) = incoming.read() {
            self.task = (seconds > 0).then(|| [client.time(), client.time() + f32::from(seconds)]);
        } else if let Some(icon) = incoming.read() {
            self.icons.update(&icon);
        }
    }

    pub fn weapon_acted(&mut self, action: &Action) {
        self.crosshair.weapon_acted(action);
    }

    pub fn draw(&mut self, client: &Client, screen: &Screen, roster: &Roster, bags: &Bags, menu: &Menu) {
        let (canvas, local, now) = (Canvas::new(screen), client.local_player(), client.time());
        let is_scoped = scope::is_in_use(client);
        if is_scoped {
            scope::draw(&canvas);
        }
        self.task = self.task.filter(|&[_, until]| local.is_alive() && now < until);
        round::draw_score(&canvas, &roster.round, now);
        self.kill_feed.draw(&canvas, now);
        if local.is_alive() {
            if !client.is_watching_camera() && !is_scoped {
                self.crosshair.draw(&canvas, &local, now);
            }
            status::draw(&canvas, client, &local);
            status::draw_armour(&canvas, self.armour);
            if let Some(me) = (1..=MOST_PLAYERS).find(|&player| client.is_local(player)) {
                ace::draw(
                    &canvas,
                    roster.aces,
                    me,
                    [status::MARGIN, status::TOP - canvas.line_height() - 4.0],
                );
            }
            self.icons.draw(&canvas);
            self.task.into_iter().for_each(|times| round::draw_progress(&canvas, times, now));
        } else if local.team == 0 {
            round::draw_notice(&canvas, "Type join, join gr or join bl in the console to play");
        } else if roster.round.one_life && !roster.round.decided {
            round::draw_notice(&canvas, "You play again next round");
        } else if let Some(bar) = self.respawn.filter(|_| !roster.round.match_over) {
            round::draw_notice(&canvas, "Respawning");
            round::draw_progress(&canvas, [bar.from, bar.until], now);
        }
        self.chat.draw(&canvas, now);
        chooser::draw(&canvas, client, bags);
        menu.text(client).into_iter().for_each(|text| menu::draw(&canvas, text));
        round::draw_outcome(&canvas, client, &roster.round);
        if self.wants_scores || roster.round.match_over {
            scores::draw(&canvas, client, roster);
        } else if !roster.round.decided && bags.menu(client).is_none() && menu.text(client).is_none() {
            self.motd.draw(&canvas, now);
        }
    }
}
