//! Mind-Team's client: input, the view, the HUD and the panels.

mod demos;
mod editor;
mod hud;
mod input;
mod names;
mod panels;
mod roster;
mod theme;
mod view;
mod words;

use sdk::client::{Client, ClientGame, Controls, Incoming, Screen, Sight, View};
use sdk::weapon::Action;
use sdk::{Input, Vec2};

#[derive(Default)]
struct MindTeam {
    roster: roster::Roster,
    camera: view::Camera,
    scenes: view::scenes::Scenes,
    hud: hud::Hud,
    panels: panels::Panels,
}

sdk::export_client!(MindTeam);

impl ClientGame for MindTeam {
    fn input(&mut self, client: &Client, controls: &Controls) -> Input {
        self.camera.relay.input(client, controls);
        Input { select: self.panels.input(client, controls), ..input::read(client, controls) }
    }

    fn view(&mut self, client: &Client, sight: &Sight) -> View {
        self.camera.view(client, sight)
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        self.roster.message(incoming);
        self.scenes.message(client, incoming);
        self.panels.message(client, incoming);
        self.hud.message(client, &self.roster, incoming);
    }

    fn weapon_acted(&mut self, client: &Client, player: u8, action: &Action) {
        if client.is_local(player) {
            self.hud.weapon_acted(client, action);
        }
    }

    fn draw(&mut self, client: &Client, screen: &Screen) {
        self.hud.draw(client, screen, &self.roster);
        self.panels.draw(client, screen, &self.roster);
    }

    fn chat_line(&mut self, screen: &Screen) -> Option<Vec2> {
        self.hud.typing.place(screen)
    }

    fn team_of(&self, player: u8) -> u8 {
        self.roster.team_of(player).map_or(0, |team| team as u8)
    }
}
