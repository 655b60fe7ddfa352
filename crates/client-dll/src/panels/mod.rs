//! What a player opens and answers: the scoreboard, the bag chooser and the menus.

mod bags;
mod chooser;
mod menu;
mod menu_rows;
mod motd;
mod scores;

use game::messages::{BagMenu, InitHUD};
use sdk::Buttons;
use sdk::client::{Client, Controls, Incoming, Screen};
use sdk::weapon::Selection;

use crate::plain::canvas::Canvas;
use crate::roster::Roster;

sdk::cvars! {
    /// Whether to join the smaller team on entering a game. With 0 you watch until you type `join`.
    client static AUTO_JOIN: bool = ("cl_autojoin", "1");
}

#[derive(Default)]
pub struct Panels {
    wants_scores: bool,
    motd: motd::Motd,
    bags: bags::Bags,
    menu: menu::Menu,
}

impl Panels {
    /// Takes the number keys while a menu is open, and returns what is left for the weapons.
    pub fn input(&mut self, client: &Client, controls: &Controls) -> Option<Selection> {
        self.wants_scores = controls.buttons.contains(Buttons::SCORES);
        if controls.buttons.contains(Buttons::ATTACK) {
            self.motd.dismiss();
        }
        let select = self.menu.input(client, controls.select);
        self.bags.input(client, select)
    }

    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self { bags: std::mem::take(&mut self.bags), ..Self::default() };
            self.bags.start(client);
            if AUTO_JOIN.get(client) && client.local_player().team == 0 {
                client.send_command("join");
            }
        }
        // The menu and the bag chooser share a place and the number keys, so the newer closes the other.
        if let Some(part) = incoming.read() {
            self.menu.receive(client, &part);
            self.bags.close();
        } else if incoming.read::<BagMenu>().is_some() {
            self.menu.close();
        }
        self.bags.message(client, incoming);
        self.motd.message(client, incoming);
    }

    pub fn draw(&self, client: &Client, screen: &Screen, roster: &Roster) {
        let (canvas, menu) = (Canvas::new(screen), self.menu.text(client));
        chooser::draw(&canvas, client, &self.bags);
        menu.into_iter().for_each(|text| menu_rows::draw(&canvas, text));
        if self.wants_scores || roster.round.match_over {
            scores::draw(&canvas, client, roster);
        } else if !roster.round.decided && self.bags.menu(client).is_none() && menu.is_none() {
            self.motd.draw(&canvas, client.time());
        }
    }
}
