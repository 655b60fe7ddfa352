//! The scoreboard's rows, gathered when they change so that drawing them allocates nothing.

use std::cmp::Reverse;

use game::Team;
use game::messages::ScoreInfo;
use sdk::client::Client;

use crate::roster::Roster;

/// A number that changes more often cannot be read.
const PING_SECONDS: f32 = 0.5;

pub struct Row {
    pub score: ScoreInfo,
    pub name: String,
    pub is_bot: bool,
    pub ping: u16,
}

#[derive(Default)]
pub struct Standings {
    /// Best first; and GR before BL, if there are teams.
    pub rows: Vec<Row>,
    /// Their names, between commas.
    pub onlookers: String,
    pinged_at: f32,
}

impl Standings {
    pub fn gather(client: &Client, roster: &Roster) -> Self {
        let row = |&score: &ScoreInfo| Row {
            name: name_of(client, score.player).unwrap_or_default(),
            is_bot: is_bot(client, score.player),
            ping: client.player_ping(score.player),
            score,
        };
        let mut rows: Vec<Row> =
            Team::ALL.into_iter().flat_map(|team| roster.members(team)).map(row).collect();
        rows.sort_by_key(|&Row { score, .. }| {
            let side = if roster.round.no_teams { 0 } else { score.team };
            (side, Reverse(score.frags), score.deaths, score.player != roster.aces.gold)
        });
        let teamless = (1..=sdk::MOST_PLAYERS).filter(|&player| roster.team_of(player).is_none());
        let onlookers: Vec<String> = teamless.filter_map(|player| name_of(client, player)).collect();
        Self { rows, onlookers: onlookers.join(", "), pinged_at: client.time() }
    }

    pub fn renew_pings(&mut self, client: &Client) {
        if (client.time() - self.pinged_at).abs() >= PING_SECONDS {
            self.pinged_at = client.time();
            self.rows.iter_mut().for_each(|row| row.ping = client.player_ping(row.score.player));
        }
    }

    /// GR's and BL's, where there are teams.
    pub fn sides(&self) -> [&[Row]; 2] {
        self.rows.split_at(self.rows.partition_point(|row| row.score.team == Team::Gr as i16)).into()
    }
}

/// A line feed in a name would start another line.
fn name_of(client: &Client, player: u8) -> Option<String> {
    Some(client.player_name(player)?.replace(char::is_control, " "))
}

/// Engines do not tell a client. But only a real client has prediction settings, and plugins mark their own bots.
fn is_bot(client: &Client, player: u8) -> bool {
    // A demo can lack all of a player's settings.
    let is_known = !client.player_setting(player, "name").is_empty();
    is_known && client.player_setting(player, "cl_lw").is_empty()
        || client.player_setting(player, "*bot") == "1"
}
