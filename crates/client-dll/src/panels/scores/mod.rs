//! The scoreboard: a table for each team, or one for everybody.

mod standings;
mod table;

use game::Team;
use game::messages::{Aces, InitHUD, ScoreInfo};
use sdk::Vec2;
use sdk::client::ui::{Align, Canvas, Form, Panel, Rect, Source, Takes};
use sdk::client::{Client, Incoming};
pub use standings::Standings;
use table::Table;

use super::{show_while, with_roster};
use crate::names;
use crate::roster::Roster;

const LAYOUT: Source = Source::new(
    "resource/ui/panel_scoreboard.res",
    include_str!("../../../resource/ui/panel_scoreboard.res"),
);
/// A longer list of everybody goes on in a second column.
const LONGEST_COLUMN: usize = 16;
const SHORTEST_COLUMN: usize = 5;

#[derive(Default)]
struct Scoreboard {
    /// `None` once they may have changed.
    standings: Option<Standings>,
    map: String,
}

sdk::panel!(Scoreboard, LAYOUT);

impl Panel for Scoreboard {
    fn takes(&self) -> Takes {
        Takes::Nothing
    }

    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some()
            || incoming.read::<ScoreInfo>().is_some()
            || incoming.read::<Aces>().is_some()
        {
            self.standings = None;
        }
    }

    fn think(&mut self, client: &Client) {
        show_while::<Self>(client, |panels, roster| panels.shows_scores(roster));
    }

    fn opened(&mut self, _: &Client, _: &Form) {
        self.standings = None;
    }

    fn refresh(&mut self, client: &Client, form: &Form) {
        with_roster(client, |panels, roster| {
            if self.standings.is_none() {
                (self.standings, self.map) = (Some(Standings::gather(client, roster)), client.map_name());
            }
            self.standings.iter_mut().for_each(|standings| standings.renew_pings(client));
            let ui = form.ui();
            form.control("Server").set_text(&panels.motd.server_name);
            form.control("Match")
                .set_text(ui.tr("#Scores_Match").with(&[&names::mode(ui, &roster.mode), &self.map]));
        });
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, form: &Form) {
        let (Some(room), Some(standings)) = (form.control("Tables").rect(), &self.standings) else { return };
        with_roster(client, |_, roster| draw_tables(client, canvas, room, roster, standings));
    }
}

fn draw_tables(client: &Client, canvas: Canvas, room: Rect, roster: &Roster, standings: &Standings) {
    let (look, round, everybody) = (canvas.element(LAYOUT, "Tables"), roster.round, &standings.rows);
    let columns = match round.no_teams {
        false => standings.sides(),
        true if everybody.len() > LONGEST_COLUMN => everybody.split_at(everybody.len().div_ceil(2)).into(),
        true => [&everybody[..], &[]],
    };
    let (gap, foot) = (look.length("gap"), look.length("onlookers_tall"));
    let heads = look.length("heading_tall") + look.length("labels_tall");
    let count = columns[0].len().max(columns[1].len()).max(SHORTEST_COLUMN) as f32;
    let row_height = ((room.height - heads - 2.0 * gap - foot) / count).floor().min(look.length("row_tall"));
    let (tables, rest) = room.split_top(heads + count * row_height + gap);

    let is_one = round.no_teams && columns[1].is_empty();
    let size = Vec2::new(if is_one { room.width } else { ((room.width - gap) / 2.0).floor() }, tables.height);
    let table = Table { client, canvas, look, roster, row_height };
    let places = [Align::Left, Align::Right].map(|side| tables.place(size, side));
    if round.no_teams {
        table.draw_ranks(places[0], columns[0], 1);
        if !is_one {
            table.draw_ranks(places[1], columns[1], 1 + columns[0].len());
        }
    } else {
        table.draw_team(places[0], columns[0], Team::Gr, round.gr_score);
        table.draw_team(places[1], columns[1], Team::Bl, round.bl_score);
    }

    if !standings.onlookers.is_empty() {
        let strip = rest.split_top(gap).1.split_top(foot).0;
        let style = look.font("labels_font").colored(canvas.color("DimText")).aligned(Align::Left);
        canvas.fill(strip, look.color("plate_color"));
        let inside = strip.inset(look.length("padding"), 0.0);
        canvas.text_in(inside, style, canvas.tr("#Scores_Onlookers").with(&[&standings.onlookers]));
    }
}
