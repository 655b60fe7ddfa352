//! What is drawn over the view.

mod chat;
mod crosshair;
mod icons;
mod kill_feed;
mod round;
pub mod scope;
mod status;
mod teammates;

use game::messages::{BarTime, Battery, InitHUD, RespawnBar};
use sdk::client::{Client, Incoming, Pose, Screen};
use sdk::weapon::Action;

use crate::plain::ace;
use crate::plain::canvas::Canvas;
use crate::roster::Roster;

const MOST_PLAYERS: u8 = 32;

#[derive(Default)]
pub struct Hud {
    names_teammates: bool,
    chat: chat::Chat,
    crosshair: crosshair::Crosshair,
    kill_feed: kill_feed::KillFeed,
    respawn: Option<RespawnBar>,
    /// When planting or defusing began, and when it will end.
    task: Option<[f32; 2]>,
    armour: i16,
    icons: icons::Icons,
}

impl Hud {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self { names_teammates: self.names_teammates, ..Self::default() };
        }
        self.chat.message(client, roster, incoming);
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

    pub fn weapon_acted(&mut self, _: &Client, action: &Action) {
        self.crosshair.weapon_acted(action);
    }

    pub fn draw(&mut self, client: &Client, screen: &Screen, roster: &Roster, camera: Pose) {
        let (canvas, local, now) = (Canvas::new(screen), client.local_player(), client.time());
        if self.names_teammates && !client.is_watching_camera() {
            teammates::draw(&canvas, client, roster, camera);
        }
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
        round::draw_outcome(&canvas, client, &roster.round);
    }
}
