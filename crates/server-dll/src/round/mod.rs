//! The course of a match, for any mode: rounds that open, run and are decided, and then the next map.

mod format;
mod phases;

pub use format::{Format, Scoring, Swap};
use game::Team;
use game::messages::RoundState;
pub(crate) use phases::Cue;
use sdk::{Handle, Player, World};

use crate::spawns::Spawns;
use crate::{journal, notice};

const DECIDED_SECONDS: f32 = 5.0;
/// The reasons for a round's end that the score does not show, and what players are told.
const EXPLAINED: [(&str, &str); 7] = [
    ("time", "#Round_Time"),
    ("bomb_defused", "#Round_Defused"),
    ("bomb_exploded", "#Round_Exploded"),
    ("bomb_lost", "#Round_BombLost"),
    ("boss_killed", "#Round_BossKilled"),
    ("overrun", "#Round_Overrun"),
    ("escaped", "#Round_Escaped"),
];

/// Who has won a round or a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Winner {
    Nobody,
    Team(Team),
    Player(Handle),
}

impl From<Team> for Winner {
    fn from(team: Team) -> Self {
        Self::Team(team)
    }
}

impl From<Player<'_>> for Winner {
    fn from(player: Player) -> Self {
        Self::Player(player.handle())
    }
}

impl<T: Into<Self>> From<Option<T>> for Winner {
    fn from(winner: Option<T>) -> Self {
        winner.map_or(Self::Nobody, Into::into)
    }
}

/// Where a match has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Nobody has joined yet, so no clock runs.
    Waiting,
    /// Players cannot attack yet.
    Freeze,
    Live,
    /// The round has its winner, or is drawn.
    Decided(Winner),
    /// The match is over, and its winner is on show.
    Intermission(Winner),
}

/// The phase, the clock, the teams' scores and their spawn points.
pub struct Round {
    pub spawns: Spawns,
    /// The score that HUDs show as the one to reach; 0 for none.
    pub goal: u16,
    format: Format,
    phase: Phase,
    phase_ends_at: f32,
    live_at: f32,
    clock_ends_at: Option<f32>,
    scores: [u16; 2],
    /// Of each round that has been decided, with teams by the side that they are now on.
    winners: Vec<Winner>,
    /// The match's length, as read when this round began; 0 for no limit.
    rounds: u32,
    has_swapped: bool,
    restart_at: Option<f32>,
}

impl Round {
    pub(crate) fn new(format: Format, spawns: Spawns) -> Self {
        Self {
            spawns,
            goal: 0,
            format,
            phase: Phase::Waiting,
            phase_ends_at: 0.0,
            live_at: 0.0,
            clock_ends_at: None,
            scores: [0; 2],
            winners: Vec::new(),
            rounds: 0,
            has_swapped: false,
            restart_at: None,
        }
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether it has begun, and has not been decided.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, Phase::Freeze | Phase::Live)
    }

    /// How many rounds of the match have been decided.
    pub fn played(&self) -> u32 {
        self.winners.len() as u32
    }

    /// Seconds since the freeze ended; negative until then.
    pub fn elapsed(&self, world: &World) -> f32 {
        world.time() - self.live_at
    }

    /// Seconds on the clock, if it is running.
    pub fn time_left(&self, world: &World) -> Option<f32> {
        self.clock_ends_at.map(|end| end - world.time())
    }

    /// Stops the clock for the rest of the round, as a planted bomb does.
    pub fn stop_clock(&mut self) {
        self.clock_ends_at = None;
    }

    /// Adds a point to a team's score, and returns that score.
    pub fn score(&mut self, team: Team) -> u16 {
        let score = &mut self.scores[team.index()];
        *score = score.saturating_add(1);
        *score
    }

    /// Sets the scores at the left and right of the HUD, for a mode with no teams.
    pub fn show_scores(&mut self, scores: [u16; 2]) {
        self.scores = scores;
    }

    /// The team that is ahead.
    pub fn leader(&self) -> Option<Team> {
        Team::ALL.into_iter().find(|team| self.scores[team.index()] > self.scores[team.opponent().index()])
    }

    /// The team that is ahead over the match; or if scores last only a round, whoever has won the most rounds.
    pub fn match_leader(&self) -> Winner {
        if self.format.scoring != Scoring::EachRound {
            return self.leader().into();
        }
        let winners = || self.winners.iter().copied().filter(|&winner| winner != Winner::Nobody);
        let wins = |of: Winner| winners().filter(|&winner| winner == of).count();
        let best = winners().max_by_key(|&winner| wins(winner));
        best.filter(|&best| winners().all(|other| other == best || wins(other) < wins(best))).into()
    }

    /// Ends the round, unless it is over already. `reason` is one word for the log.
    pub fn decide(&mut self, world: &World, winner: impl Into<Winner>, reason: &str) {
        if !self.is_open() {
            return;
        }
        let winner = winner.into();
        if let (Scoring::RoundsWon, Winner::Team(team)) = (self.format.scoring, winner) {
            self.score(team);
        }
        self.enter(world, Phase::Decided(winner), DECIDED_SECONDS);
        self.clock_ends_at = None;
        self.winners.push(winner);
        journal::round_decided(world, winner, reason, self.scores);
        journal::world(world, "Round_End");
        if let Some((_, key)) = EXPLAINED.iter().find(|&&(known, _)| known == reason) {
            notice::proclaim(world, key);
        }
    }

    /// The round as the HUD shows it.
    pub(crate) fn state(&self) -> RoundState {
        let outcome = match self.phase {
            Phase::Decided(winner) | Phase::Intermission(winner) => Some(winner),
            _ => None,
        };
        RoundState {
            gr_score: self.scores[Team::Gr.index()],
            bl_score: self.scores[Team::Bl.index()],
            goal: self.rounds_to_win().unwrap_or(self.goal),
            ends_at: self.clock_ends_at.unwrap_or(0.0),
            decided: outcome.is_some(),
            winner: match outcome {
                Some(Winner::Team(team)) if !self.format.no_teams => team as u8,
                Some(Winner::Player(player)) if self.format.no_teams => player.index() as u8,
                _ => 0,
            },
            match_over: matches!(self.phase, Phase::Intermission(_)),
            one_life: self.format.one_life,
            no_teams: self.format.no_teams,
            one_side: self.format.one_side,
        }
    }

    fn rounds_to_win(&self) -> Option<u16> {
        (self.format.scoring == Scoring::RoundsWon && self.rounds > 0).then(|| (self.rounds / 2 + 1) as u16)
    }

    fn enter(&mut self, world: &World, phase: Phase, seconds: f32) {
        (self.phase, self.phase_ends_at) = (phase, world.time() + seconds.max(0.0));
    }
}

/// How many of each team are alive, by [`Team::index`].
pub fn survivors(world: &World) -> [usize; 2] {
    Team::ALL.map(|team| living(world, team).count())
}

/// A team's living players.
pub fn living(world: &World, team: Team) -> impl Iterator<Item = Player<'_>> {
    world.players().filter(move |&player| player.is_alive() && Team::of(player) == Some(team))
}
