//! What is drawn over the view: an element a file, placed by `resource/ui/hud.res`.

mod ace;
mod ammunition;
mod banner;
mod blips;
mod bomb_hint;
pub mod centre_print;
mod chat;
mod chat_line;
mod crosshair;
mod dry_hint;
mod fallback;
mod figure;
mod icons;
mod kill_feed;
mod kill_marks;
mod killer;
mod objective;
pub mod paint;
mod progress;
mod radar;
mod raster;
pub mod scope;
mod score;
pub mod silhouette;
mod talkers;
mod teammates;
mod vitals;
mod waves;
mod weapon_slots;
mod wounds;
mod zones;

use game::messages::InitHUD;
use sdk::camera::Policy;
use sdk::client::ui::Source;
use sdk::client::{Client, Incoming, Screen};
use sdk::weapon::Action;
use sdk::{ObserverMode, Vec3};

use crate::MindTeam;
use crate::roster::Roster;

const LAYOUT: Source = Source::new("resource/ui/hud.res", include_str!("../../resource/ui/hud.res"));

sdk::scheme!(Source::new("resource/hudscheme.res", include_str!("../../resource/hudscheme.res")));
sdk::translations!("resource/hud":
    english = include_str!("../../resource/hud_english.txt"),
    schinese = include_str!("../../resource/hud_schinese.txt"),
);

/// What several elements share.
#[derive(Default)]
pub struct Hud {
    blips: blips::Blips,
    kick: crosshair::Kick,
    silhouettes: silhouette::Silhouettes,
    pub typing: chat_line::Typing,
}

impl Hud {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        }
        self.blips.message(client, roster, incoming);
    }

    pub fn weapon_acted(&mut self, client: &Client, action: &Action) {
        self.kick.weapon_acted(action, client.time());
    }

    /// The elements draw themselves, so this has work only when the toolkit is missing.
    pub fn draw(&self, client: &Client, screen: &Screen, roster: &Roster) {
        if !client.has_ui() && client.may(Policy::HUD) {
            fallback::draw(client, screen, roster, self.kick);
        }
    }
}

fn is_fresh_start(incoming: &Incoming) -> bool {
    incoming.read::<InitHUD>().is_some()
}

/// `action` cannot reach the game's state again.
fn with_game<R: Default>(client: &Client, action: impl FnOnce(&mut MindTeam) -> R) -> R {
    client.with_game(action).unwrap_or_default()
}

/// The velocity of the player whose aim the view follows: the local one, or one who is watched in first person.
fn aimers_velocity(client: &Client) -> Option<Vec3> {
    let local = client.local_player();
    match local.observer_mode {
        _ if client.scene().is_some() => None,
        ObserverMode::InEyes => client.watched().map(|watched| watched.velocity),
        _ => local.is_alive().then_some(local.velocity),
    }
}

/// Where the player is, or whoever they watch. A camera can be far behind them.
fn body(client: &Client) -> Vec3 {
    client.watched().map_or(client.local_origin(), |watched| watched.eyes.origin)
}

/// The local player's number; 0 if they have none, as on HLTV.
fn local_number(client: &Client) -> u8 {
    (1..=sdk::MOST_PLAYERS).find(|&player| client.is_local(player)).unwrap_or(0)
}
