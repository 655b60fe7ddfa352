use std::collections::VecDeque;

use game::messages::DeathMsg;
use sdk::client::{Client, Color};

use crate::plain::canvas::{Align, Canvas, PANEL, WHITE, team_color};
use crate::roster::Roster;

const MOST_LINES: usize = 5;
const SHOWN_SECONDS: f32 = 6.0;
const MARGIN: f32 = 12.0;
const TOP: f32 = 48.0;
const SPACING: f32 = 6.0;

struct Line {
    /// The killer, the weapon and the victim, named as they were at the time.
    words: Vec<(String, Color)>,
    added_at: f32,
}

/// The latest deaths, at the top right.
#[derive(Default)]
pub struct KillFeed(VecDeque<Line>);

impl KillFeed {
    pub fn add(&mut self, client: &Client, roster: &Roster, death: &DeathMsg) {
        let name = |player: u8| Some((client.player_name(player)?, team_color(roster.team_of(player))));
        let words = [name(death.killer), Some((format!("[{}]", death.weapon), WHITE)), name(death.victim)];
        if self.0.len() == MOST_LINES {
            self.0.pop_front();
        }
        self.0.push_back(Line { words: words.into_iter().flatten().collect(), added_at: client.time() });
    }

    pub fn draw(&mut self, canvas: &Canvas, now: f32) {
        self.0.retain(|line| (now - line.added_at).abs() < SHOWN_SECONDS);
        let height = canvas.line_height() + 3.0;
        for (row, line) in self.0.iter().enumerate() {
            let width =
                SPACING + line.words.iter().map(|(word, _)| canvas.text_width(word) + SPACING).sum::<f32>();
            let (mut x, top) = (canvas.width() - MARGIN - width, TOP + row as f32 * (height + 2.0));
            canvas.fill(x, top, width, height, PANEL);
            for (word, color) in &line.words {
                canvas.text(x + SPACING, top + 1.5, Align::Left, word, *color);
                x += canvas.text_width(word) + SPACING;
            }
        }
    }
}
