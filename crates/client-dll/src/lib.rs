//! Mind-Team's client: input, the view and the HUD.

mod bags;
mod hud;
mod input;
mod menu;
mod roster;
mod view;

use game::messages::{BagMenu, InitHUD};
use sdk::client::{Client, ClientGame, Controls, Incoming, Pose, Screen, Sight, View};
use sdk::weapon::Action;
use sdk::{Buttons, Input};

sdk::cvars! {
    /// Whether to join the smaller team on entering a game. With 0 you watch until you type `join`.
    client static AUTO_JOIN: bool = ("cl_autojoin", "1");
}

#[derive(Default)]
struct MindTeam {
    roster: roster::Roster,
    camera: view::Camera,
    /// Where the last frame was seen from.
    seen_from: Pose,
    names_teammates: bool,
    hud: hud::Hud,
    bags: bags::Bags,
    menu: menu::Menu,
}

sdk::export_client!(MindTeam);

impl ClientGame for MindTeam {
    fn input(&mut self, client: &Client, controls: &Controls) -> Input {
        self.hud.wants_scores = controls.buttons.contains(Buttons::SCORES);
        if controls.buttons.contains(Buttons::ATTACK) {
            self.hud.motd.dismiss();
        }
        let select = self.menu.input(client, controls.select);
        Input { select: self.bags.input(client, select), ..input::read(client, controls) }
    }

    fn view(&mut self, client: &Client, sight: &Sight) -> View {
        let view = self.camera.view(client, sight);
        self.seen_from = view.camera;
        view
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self {
                bags: std::mem::take(&mut self.bags),
                names_teammates: self.names_teammates,
                ..Self::default()
            };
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
        self.roster.message(incoming);
        self.bags.message(client, incoming);
        self.hud.message(client, &self.roster, incoming);
    }

    fn weapon_acted(&mut self, client: &Client, player: u8, action: &Action) {
        if client.is_local(player) {
            self.hud.weapon_acted(action);
        }
    }

    fn draw(&mut self, client: &Client, screen: &Screen) {
        if self.names_teammates && !client.is_watching_camera() {
            hud::name_teammates(client, screen, &self.roster, self.seen_from);
        }
        self.hud.draw(client, screen, &self.roster, &self.bags, &self.menu);
    }

    fn team_of(&self, player: u8) -> u8 {
        self.roster.team_of(player).map_or(0, |team| team as u8)
    }
}
