//! The team menu.

use game::Team;
use sdk::client::Client;
use sdk::client::ui::{Event, Form, Panel, Source, Takes};

use super::{Question, answer_by_mouse, show_while, with_roster};
use crate::names;

/// Each side's button, count and aim.
const CONTROLS: [[&str; 3]; 2] = [["GR", "CountGR", "AimGR"], ["BL", "CountBL", "AimBL"]];

#[derive(Default)]
struct TeamMenu;

sdk::panel!(
    TeamMenu,
    Source::new("resource/ui/panel_teams.res", include_str!("../../resource/ui/panel_teams.res"))
);

impl Panel for TeamMenu {
    fn takes(&self) -> Takes {
        Takes::Mouse
    }

    fn think(&mut self, client: &Client) {
        show_while::<Self>(client, |panels, _| matches!(panels.question, Some(Question::Team)));
    }

    fn refresh(&mut self, client: &Client, form: &Form) {
        let (ui, own) = (form.ui(), Team::from_number(client.local_player().team));
        with_roster(client, |_, roster| {
            form.control("Mode").set_text(names::mode(ui, &roster.mode));
            for (team, [button, count, aim]) in Team::ALL.into_iter().zip(CONTROLS) {
                let members = (1..=sdk::MOST_PLAYERS).filter(|&it| roster.team_of(it) == Some(team)).count();
                let token = if own == Some(team) { "#Teams_CountOwn" } else { "#Teams_Count" };
                form.control(count).set_text(ui.tr(token).with(&[&members]));
                form.control(aim).set_text(names::aim(ui, &roster.mode, team));
                form.control(button).set_enabled(!roster.round.match_over);
            }
            form.control("Auto").set_enabled(!roster.round.match_over);
        });
    }

    fn event(&mut self, client: &Client, _: &Form, event: Event) {
        answer_by_mouse(client, event);
    }
}
