use std::collections::BTreeMap;

use game::Team;
use game::messages::{Aces, BombState, InitHUD, Living, ModeName, RoundState, ScoreInfo, WaveState};
use sdk::client::Incoming;

/// Who is playing and how the round stands, as the server has told it.
#[derive(Default)]
pub struct Roster {
    pub round: RoundState,
    pub aces: Aces,
    pub bomb: BombState,
    pub wave: WaveState,
    /// How many rounds have been seen to begin, for whatever starts afresh with each.
    pub rounds_begun: u32,
    /// As `mp_gamemode` names it; empty until the server has said.
    pub mode: String,
    living: Living,
    lines: BTreeMap<u8, ScoreInfo>,
}

impl Roster {
    pub fn message(&mut self, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self::default();
        } else if let Some(round) = incoming.read::<RoundState>() {
            // A restart shows only in the clock.
            let has_begun = !round.decided && (self.round.decided || round.ends_at > self.round.ends_at);
            self.rounds_begun = self.rounds_begun.wrapping_add(has_begun.into());
            self.round = round;
        } else if let Some(aces) = incoming.read() {
            self.aces = aces;
        } else if let Some(bomb) = incoming.read() {
            self.bomb = bomb;
        } else if let Some(wave) = incoming.read() {
            self.wave = wave;
        } else if let Some(living) = incoming.read() {
            self.living = living;
        } else if let Some(ModeName { name }) = incoming.read() {
            self.mode = name;
        } else if let Some(line) = incoming.read::<ScoreInfo>() {
            self.lines.insert(line.player, line);
        }
    }

    pub fn team_of(&self, player: u8) -> Option<Team> {
        Team::from_number(self.lines.get(&player)?.team)
    }

    pub fn are_friends(&self, one: u8, other: u8) -> bool {
        !self.round.no_teams && self.team_of(one).is_some() && self.team_of(one) == self.team_of(other)
    }

    pub fn is_alive(&self, player: u8) -> bool {
        has_bit(self.living.players, player)
    }

    /// The scheme's colour for a player's ACE badge, if they have one.
    pub fn ace_color(&self, player: u8) -> Option<&'static str> {
        let gold = (player != 0 && self.aces.gold == player).then_some("AceGold");
        gold.or(has_bit(self.aces.silver, player).then_some("AceSilver"))
    }

    /// A team's players, by number.
    pub fn members(&self, team: Team) -> impl Iterator<Item = &ScoreInfo> {
        self.lines.values().filter(move |line| line.team == team as i16)
    }
}

fn has_bit(players: u32, player: u8) -> bool {
    players.checked_shr(u32::from(player).wrapping_sub(1)).is_some_and(|bits| bits & 1 != 0)
}
