//! The panels as rows in the engine's own font, in English, for a client that lacks the toolkit.

use std::cell::OnceCell;

use formats::translation::Translation;
use game::Team;
use sdk::client::{Client, Color, Screen};

use super::menu::{Line, Span};
use super::scores::Standings;
use super::{ENGLISH, Panels, Question, joining};
use crate::roster::Roster;

const TEXT: Color = Color(240, 240, 235, 255);
const PLATE: Color = Color(10, 14, 20, 200);
const PADDING: i32 = 8;

#[derive(Default)]
pub struct Plain(OnceCell<Option<Translation>>);

impl Plain {
    pub fn draw(&self, panels: &Panels, client: &Client, screen: &Screen, roster: &Roster) {
        let numbered = |(number, line): (u8, &str)| format!("{number}. {line}");
        let rows: Vec<String> = match &panels.question {
            Some(Question::Menu(menu)) => {
                let joined = |spans: &[Span]| String::from_iter(spans.iter().map(|it| &*it.text));
                let row = |line: &Line| format!("{}  {}", joined(&line.left), joined(&line.right));
                menu.lines.iter().map(|line| row(line).trim_end().to_owned()).collect()
            }
            Some(Question::Bag) => {
                let is_late = panels.bags.swap_seconds(client).is_none();
                let titles = ["Bags_Title"].into_iter().chain(is_late.then_some("Bags_NextLife"));
                let bags = (1..).zip(panels.bags.lines.iter().map(String::as_str));
                let bags = bags.filter(|(_, line)| !line.is_empty()).map(numbered);
                titles.map(|key| self.word(key).to_owned()).chain(bags).collect()
            }
            Some(Question::Team) => {
                let choices = (1..).zip(joining::CHOICES.map(|(_, key)| self.word(key))).map(numbered);
                [self.word("Teams_Title").to_owned()].into_iter().chain(choices).collect()
            }
            None if panels.shows_scores(roster) => self.scores(client, roster),
            None if panels.shows_motd(client, roster) => {
                panels.motd.title.lines().chain(panels.motd.text.lines()).map(str::to_owned).collect()
            }
            None => return,
        };
        let step = screen.text_size("M").1 + 2;
        let height = step * rows.len() as i32 + 2 * PADDING;
        let width = rows.iter().map(|row| screen.text_size(row).0).max().unwrap_or(0) + 2 * PADDING;
        let top = (screen.height() / 4).min(screen.height() - height).max(0);
        screen.fill(PADDING, top, width, height, PLATE);
        for (row, index) in rows.iter().zip(0..) {
            screen.text(2 * PADDING, top + PADDING + step * index, row, TEXT);
        }
    }

    fn scores(&self, client: &Client, roster: &Roster) -> Vec<String> {
        let (mut rows, mut last_team) = (Vec::new(), None);
        for row in Standings::gather(client, roster).rows {
            let team = Team::from_number(row.score.team).filter(|_| !roster.round.no_teams);
            if let Some(team) = team.filter(|&team| last_team.replace(team) != Some(team)) {
                rows.push(self.word(joining::CHOICES[team.index()].1).to_owned());
            }
            rows.push(format!("  {} / {}  {}", row.score.frags, row.score.deaths, row.name));
        }
        rows
    }

    fn word(&self, key: &str) -> &str {
        let phrases = self.0.get_or_init(|| Translation::parse(ENGLISH.as_bytes()).ok());
        let phrase = phrases.iter().flat_map(|it| &it.phrases).find(|phrase| phrase.key == key);
        phrase.and_then(|phrase| phrase.text.as_deref()).unwrap_or_default()
    }
}
