use std::collections::BTreeMap;

use game::Team;
use game::messages::{Aces, InitHUD, RoundState, ScoreInfo};
use sdk::client::Incoming;

/// Who is playing and how the round stands, as the server has told it.
#[derive(Default)]
pub struct Roster {
    pub round: RoundState,
    pub aces: Aces,
    lines: BTreeMap<u8, ScoreInfo>,
}

impl Roster {
    pub fn message(&mut self, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self::default();
        } else if let Some(round) = incoming.read() {
            self.round = round;
        } else if let Some(aces) = incoming.read() {
            self.aces = aces;
        } else if let Some(line) = incoming.read::<ScoreInfo>() {
            self.lines.insert(line.player, line);
        }
    }

    pub fn team_of(&self, player: u8) -> Option<Team> {
        Team::from_number(self.lines.get(&player)?.team)
    }

    /// A team's players, best first.
    pub fn ranking(&self, team: Team) -> Vec<ScoreInfo> {
        let mut lines: Vec<ScoreInfo> =
            self.lines.values().filter(|line| line.team == team as i16).copied().collect();
        lines.sort_by_key(|line| (std::cmp::Reverse(line.frags), line.deaths));
        lines
    }
}
