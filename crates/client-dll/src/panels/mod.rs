//! What a player opens and answers: the scoreboard, the menus and the message of the day.
//!
//! [`Panels`] holds what is open and takes the number keys, so the menus work without the toolkit too. Each
//! `panel!` only shows that, and passes clicks back.

mod bags;
mod chooser;
mod joining;
mod menu;
mod menu_panel;
mod motd;
mod plain;
mod scores;
mod sensitivity;
mod team_menu;

use game::messages::{BagMenu, InitHUD};
use sdk::camera::Policy;
use sdk::client::ui::{Event, Panel, Source};
use sdk::client::{Client, Controls, Incoming, Screen};
use sdk::weapon::Selection;
use sdk::{Args, Buttons, CommandResult};

use crate::MindTeam;
use crate::roster::Roster;

const ENGLISH: &str = include_str!("../../resource/panels_english.txt");
const ZERO_KEY: u8 = 10;

sdk::scheme!(Source::new("resource/panelscheme.res", include_str!("../../resource/panelscheme.res")));
sdk::translations!("resource/panels":
    english = ENGLISH,
    schinese = include_str!("../../resource/panels_schinese.txt"),
);
sdk::commands! {
    /// Opens or closes the team menu.
    client "chooseteam" => toggle_team_menu;
    /// Answers a menu with the key 0.
    client "slot10" => press_zero;
}

fn toggle_team_menu(client: &Client, _: &Args) -> CommandResult {
    with_panels(client, |panels| match panels.question {
        Some(Question::Team) => panels.question = None,
        _ => panels.ask(client, Question::Team),
    });
    Ok(())
}

fn press_zero(client: &Client, _: &Args) -> CommandResult {
    with_panels(client, |panels| panels.answer(client, ZERO_KEY));
    Ok(())
}

/// What the number keys answer. There is one at a time, so the newer closes the other.
enum Question {
    Menu(menu::Menu),
    Bag,
    Team,
}

#[derive(Default)]
pub struct Panels {
    question: Option<Question>,
    /// When it closes unanswered.
    asked_until: f32,
    wants_scores: bool,
    arriving_menu: menu::Parts,
    bags: bags::Bags,
    joining: joining::Joining,
    motd: motd::Motd,
    plain: plain::Plain,
}

impl Panels {
    /// Takes the number keys while a menu is open, and returns what is left for the weapons.
    pub fn input(&mut self, client: &Client, controls: &Controls) -> Option<Selection> {
        self.wants_scores = controls.buttons.contains(Buttons::SCORES);
        self.question.take_if(|_| client.time() >= self.asked_until);
        self.bags.think(client);
        if controls.buttons.contains(Buttons::ATTACK) {
            self.motd.dismiss();
        } else if matches!(self.question, Some(Question::Team)) || !client.may(Policy::NOTICES) {
            self.motd.put_off(client, controls.seconds);
        }
        let Some(Selection::Slot(key)) = controls.select.filter(|_| self.question.is_some()) else {
            return controls.select;
        };
        self.answer(client, key);
        None
    }

    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        self.motd.message(client, incoming);
        if client.is_playing_demo() {
            self.question = None;
            return;
        }
        if incoming.read::<InitHUD>().is_some() {
            (self.question, self.arriving_menu) = Default::default();
            self.bags.start(client);
        } else if let Some(menu) = incoming.read().and_then(|part| self.arriving_menu.add(client, &part)) {
            self.question.take_if(|open| matches!(open, Question::Menu(_)));
            if menu.has_keys() {
                self.ask(client, Question::Menu(menu));
            }
        } else if incoming.read::<BagMenu>().is_some() && self.bags.has_fresh_lines() {
            // The same key closes it.
            match self.question {
                Some(Question::Bag) => self.question = None,
                _ => self.ask(client, Question::Bag),
            }
        }
        self.bags.message(incoming);
        if self.joining.message(client, incoming) {
            self.ask(client, Question::Team);
        }
    }

    /// Draws them plainly, if the toolkit cannot.
    pub fn draw(&self, client: &Client, screen: &Screen, roster: &Roster) {
        if !client.has_ui() {
            self.plain.draw(self, client, screen, roster);
        }
    }

    fn ask(&mut self, client: &Client, question: Question) {
        let seconds = match &question {
            Question::Menu(menu) => menu.seconds,
            Question::Bag => bags::OPEN_SECONDS,
            Question::Team => f32::INFINITY,
        };
        self.asked_until = client.time() + seconds;
        self.question = Some(question).filter(|_| !client.is_playing_demo());
    }

    /// `key` is from 1, and the key 0 is the tenth.
    fn answer(&mut self, client: &Client, key: u8) {
        let is_answered = match &self.question {
            Some(Question::Menu(menu)) => menu.choose(client, key),
            Some(Question::Bag) => key == ZERO_KEY || self.bags.choose(client, key),
            Some(Question::Team) => key == ZERO_KEY || self.joining.choose(client, key),
            None => false,
        };
        self.question.take_if(|_| is_answered);
    }

    fn menu(&self) -> Option<&menu::Menu> {
        if let Some(Question::Menu(menu)) = &self.question { Some(menu) } else { None }
    }

    fn shows_scores(&self, roster: &Roster) -> bool {
        self.wants_scores || roster.round.match_over
    }

    fn shows_motd(&self, client: &Client, roster: &Roster) -> bool {
        self.motd.is_due(client)
            && client.may(Policy::NOTICES)
            && self.question.is_none()
            && !self.shows_scores(roster)
            && !roster.round.decided
    }
}

fn with_panels<R>(client: &Client, action: impl FnOnce(&mut Panels) -> R) -> Option<R> {
    client.with_game(|game: &mut MindTeam| action(&mut game.panels))
}

fn with_roster<R>(client: &Client, read: impl FnOnce(&Panels, &Roster) -> R) -> Option<R> {
    client.with_game(|game: &mut MindTeam| read(&game.panels, &game.roster))
}

/// Keeps a panel open for as long as `is_wanted`.
fn show_while<P: Panel>(client: &Client, is_wanted: impl FnOnce(&Panels, &Roster) -> bool) {
    if with_roster(client, is_wanted) == Some(!client.is_open::<P>()) {
        client.toggle::<P>();
    }
}

/// A button's `command` is the number key that it stands for.
fn answer_by_mouse(client: &Client, event: Event) {
    let key = match event {
        Event::Command(key) => key.trim().parse().ok().map(|key| if key == 0 { ZERO_KEY } else { key }),
        Event::Dismissed => Some(ZERO_KEY),
        _ => None,
    };
    with_panels(client, |panels| key.map(|key| panels.answer(client, key)));
}
