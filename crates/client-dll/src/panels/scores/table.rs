//! One table of the scoreboard.

use std::fmt::Display;

use game::Team;
use sdk::Vec2;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Color, Element, Font, Rect, TextStyle};

use super::standings::Row;
use crate::roster::Roster;
use crate::theme::team_color;

const DEAD_OPACITY: f32 = 0.45;
const HEADING_TINT: f32 = 0.3;

pub struct Table<'a> {
    pub client: &'a Client,
    pub canvas: Canvas<'a>,
    pub look: Element<'a>,
    pub roster: &'a Roster,
    pub row_height: f32,
}

impl Table<'_> {
    pub fn draw_team(&self, rect: Rect, rows: &[Row], team: Team, score: u16) {
        let (canvas, color) = (self.canvas, self.canvas.color(team_color(Some(team))));
        let token = if team == Team::Gr { "#Teams_GR" } else { "#Teams_BL" };
        let (heading, body) = self.draw_heading(rect, color, canvas.tr(token));
        let style = self.look.font("score_font").colored(canvas.color("BaseText")).aligned(Align::Right);
        canvas.text_in(heading, style, score);
        self.draw_rows(body, rows, None);
    }

    /// Everybody, numbered from `first`.
    pub fn draw_ranks(&self, rect: Rect, rows: &[Row], first: usize) {
        let (canvas, last) = (self.canvas, (first + rows.len()).saturating_sub(1));
        let places: [&dyn Display; 2] = [&first, &last];
        let title = canvas.tr(if first == 1 { "#Scores_Ranking" } else { "#Scores_Places" }).with(&places);
        let (_, body) = self.draw_heading(rect, canvas.color("Accent"), title);
        self.draw_rows(body, rows, Some(first));
    }

    /// Returns the room for text in the heading, and what is below it.
    fn draw_heading(&self, rect: Rect, color: Color, title: impl Display) -> (Rect, Rect) {
        let (canvas, look) = (self.canvas, self.look);
        let (heading, body) = rect.split_top(look.length("heading_tall"));
        canvas.fill(rect, look.color("plate_color"));
        canvas.gradient_across(heading, color.faded(HEADING_TINT), color.faded(HEADING_TINT / 4.0));
        canvas.fill(heading.split_top(heading.height - canvas.px(1.5)).1, color);
        let inside = heading.inset(look.length("padding"), 0.0);
        canvas.text_in(inside, look.font("heading_font").colored(color).aligned(Align::Left), title);
        (inside, body)
    }

    fn draw_rows(&self, body: Rect, rows: &[Row], first_rank: Option<usize>) {
        let (canvas, look) = (self.canvas, self.look);
        let (labels, mut rest) = body.split_top(look.length("labels_tall"));
        let style = look.font("labels_font").colored(canvas.color("DimText"));
        let [name, cells @ ..] = self.cells(labels);
        canvas.text_in(name, style.aligned(Align::Left), canvas.tr("#Scores_Player"));
        for (cell, token) in cells.into_iter().zip(["#Scores_Kills", "#Scores_Deaths", "#Scores_Ping"]) {
            canvas.text_in(cell, style.aligned(Align::Right), canvas.tr(token));
        }
        for (index, row) in rows.iter().enumerate() {
            let line;
            (line, rest) = rest.split_top(self.row_height);
            if self.client.is_local(row.score.player) {
                canvas.fill(line, look.color("own_color"));
                canvas.fill(line.split_left(canvas.px(2.0)).0, canvas.color("Accent"));
            } else if index % 2 == 0 {
                canvas.fill(line, look.color("stripe_color"));
            }
            self.draw_row(line, row, first_rank.map(|first| first + index));
        }
    }

    fn draw_row(&self, line: Rect, row: &Row, rank: Option<usize>) {
        let (player, roster) = (row.score.player, self.roster);
        // Nobody is in play once the match is over.
        let is_dimmed = !roster.is_alive(player) && !roster.round.match_over;
        let canvas = self.canvas.faded(if is_dimmed { DEAD_OPACITY } else { 1.0 });
        let style = self.fitted("font").colored(canvas.color("BaseText")).aligned(Align::Right);
        let dim = self.fitted("labels_font").colored(canvas.color("DimText")).aligned(Align::Right);
        let [mut name, kills, deaths, ping] = self.cells(line);
        if let Some(rank) = rank {
            let place;
            (place, name) = name.split_left(self.look.length("rank_wide"));
            canvas.text_in(place, dim.aligned(Align::Left), rank);
        }
        if let Some(color) = roster.ace_color(player) {
            name = self.draw_badge(name, "#Scores_Ace", color);
        }
        if roster.bomb.carrier == player {
            name = self.draw_badge(name, "#Scores_Bomb", "Danger");
        }
        canvas.text_in(name, style.aligned(Align::Left), &row.name);
        canvas.text_in(kills, TextStyle { font: self.fitted("kills_font"), ..style }, row.score.frags);
        canvas.text_in(deaths, style, row.score.deaths);
        if row.is_bot {
            canvas.text_in(ping, dim, canvas.tr("#Scores_Bot"));
        } else {
            canvas.text_in(ping, dim, row.ping);
        }
    }

    /// Draws it at the right of `room`, and returns what is left.
    fn draw_badge(&self, room: Rect, token: &str, color: &str) -> Rect {
        let (canvas, font, margin) = (self.canvas, self.fitted("badge_font"), self.canvas.px(3.0));
        let size = canvas.measure(font, canvas.tr(token)).ceil() + Vec2::new(2.0 * margin, 0.0);
        let badge = room.place(size, Align::Right).rounded();
        canvas.fill(badge, canvas.color(color));
        canvas.text_in(
            badge,
            font.colored(self.look.color("badge_color")).aligned(Align::Centre),
            canvas.tr(token),
        );
        room.split_left(room.width - size.x - margin).0
    }

    /// The name's, the kills', the deaths' and the ping's.
    fn cells(&self, line: Rect) -> [Rect; 4] {
        let mut rest = line.inset(self.look.length("padding"), 0.0);
        let [ping, deaths, kills] = ["ping_wide", "deaths_wide", "kills_wide"].map(|key| {
            let cell;
            (rest, cell) = rest.split_left(rest.width - self.look.length(key));
            cell
        });
        [rest, kills, deaths, ping]
    }

    /// The rows of a very large team are lower than their fonts.
    fn fitted(&self, key: &str) -> Font {
        let font = self.look.font(key);
        font.scaled((self.row_height / font.height()).min(1.0))
    }
}
