//! The scoreboard: a column for each team.

use game::Team;
use sdk::client::{Client, Color};

use crate::plain::ace;
use crate::plain::canvas::{Align, Canvas, GREY, WHITE, team_color};
use crate::roster::Roster;

const TOP: f32 = 100.0;
const COLUMN_WIDTH: f32 = 270.0;
const GUTTER: f32 = 4.0;
const PADDING: f32 = 8.0;
const NUMBER_WIDTH: f32 = 34.0;
const BACKGROUND: Color = Color(10, 14, 20, 205);
const OWN_ROW: Color = Color(255, 255, 255, 35);

pub fn draw(canvas: &Canvas, client: &Client, roster: &Roster) {
    let rankings = Team::ALL.map(|team| roster.ranking(team));
    let rows = rankings.iter().map(Vec::len).max().unwrap_or(0) + 1;
    let (centre, row_height) = (canvas.width() / 2.0, canvas.line_height() + 5.0);
    let columns = [(centre - GUTTER - COLUMN_WIDTH, "Global Risk"), (centre + GUTTER, "Black List")];
    for (team, (left, title)) in Team::ALL.into_iter().zip(columns) {
        let top_of = |row: usize| TOP + 4.0 + row as f32 * row_height;
        let write = |row: usize, [name, kills, deaths]: [&str; 3], colors: [Color; 2]| {
            let (y, right) = (top_of(row) + 2.5, left + COLUMN_WIDTH - PADDING);
            canvas.text(left + PADDING, y, Align::Left, name, colors[0]);
            canvas.text(right - NUMBER_WIDTH, y, Align::Right, kills, colors[1]);
            canvas.text(right, y, Align::Right, deaths, colors[1]);
        };
        canvas.fill(left, TOP, COLUMN_WIDTH, top_of(rows) - TOP + 4.0, BACKGROUND);
        canvas.fill(left, TOP, COLUMN_WIDTH, 2.0, team_color(Some(team)));
        write(0, [title, "K", "D"], [team_color(Some(team)), GREY]);
        for (row, line) in (1..).zip(&rankings[team.index()]) {
            if client.is_local(line.player) {
                canvas.fill(left, top_of(row), COLUMN_WIDTH, row_height, OWN_ROW);
            }
            ace::draw(
                canvas,
                roster.aces,
                line.player,
                [left + COLUMN_WIDTH - 3.2 * NUMBER_WIDTH, top_of(row) + 2.0],
            );
            let name = client.player_name(line.player).unwrap_or_default();
            write(row, [&name, &line.frags.to_string(), &line.deaths.to_string()], [WHITE; 2]);
        }
    }
}
