//! The course of a match, for any mode: rounds that open, run and are decided, and then the next map.

use game::Team;
use game::messages::RoundState;
use sdk::{World, log};

use crate::{journal, map_cycle, soldier};

const DECIDED_SECONDS: f32 = 5.0;
const INTERMISSION_SECONDS: f32 = 5.0;
const LONGEST_RESTART_SECONDS: f32 = 60.0;

sdk::cvars! {
    /// Seconds at the start of a round in which players can move but not attack.
    server static FREEZE_TIME: f32 = ("mp_freezetime", "1");
    /// Minutes in a round; 0 for no limit.
    server static TIME_LIMIT: f32 = ("mp_timelimit", "10");
    /// Rounds in a match; 0 for no limit.
    server static ROUND_LIMIT: u32 = ("mp_roundlimit", "1");
    /// Set it to start the match over after that many seconds, on a map that has been reset.
    server static RESTART: f32 = ("sv_restartround", "0");
}

/// Where a match has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    /// Nobody has joined yet, so no clock runs.
    #[default]
    Waiting,
    /// Players can move but not attack.
    Freeze,
    Live,
    /// The round has its winner, or is drawn.
    Decided(Option<Team>),
    /// The match is over, and the last round's winner is on show.
    Intermission(Option<Team>),
}

/// What a mode must act on as time passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A round has begun with nobody alive and scores cleared: place the players.
    Began,
    /// The clock has run out: decide the round.
    TimeUp,
}

/// The phase, the clock and the teams' scores.
#[derive(Default)]
pub struct Round {
    phase: Phase,
    phase_ends_at: f32,
    clock_ends_at: Option<f32>,
    scores: [u16; 2],
    played: u32,
    restart_at: Option<f32>,
}

impl Round {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Seconds until players may attack.
    pub fn freeze_left(&self, world: &World) -> f32 {
        if self.phase == Phase::Freeze { (self.phase_ends_at - world.time()).max(0.0) } else { 0.0 }
    }

    /// Adds a point to a team's score, and returns that score.
    pub fn score(&mut self, team: Team) -> u16 {
        let score = &mut self.scores[team.index()];
        *score = score.saturating_add(1);
        *score
    }

    /// The team that is ahead.
    pub fn leader(&self) -> Option<Team> {
        Team::ALL.into_iter().find(|team| self.scores[team.index()] > self.scores[team.opponent().index()])
    }

    /// Ends the round. `reason` is one word for the log.
    pub fn decide(&mut self, world: &World, winner: Option<Team>, reason: &str) {
        self.enter(world, Phase::Decided(winner), DECIDED_SECONDS);
        (self.clock_ends_at, self.played) = (None, self.played + 1);
        journal::round_decided(world, winner, reason, self.scores);
        journal::world(world, "Round_End");
    }

    /// Ends the match now, with the team that is ahead as its last round's winner.
    pub fn end_match(&mut self, world: &World) {
        if matches!(self.phase, Phase::Freeze | Phase::Live) {
            self.decide(world, self.leader(), "map");
        }
        if let Phase::Decided(winner) = self.phase {
            self.finish(world, winner);
        }
    }

    /// Moves on when a phase has run its time.
    pub fn think(&mut self, world: &World) -> Option<Cue> {
        let now = world.time();
        if self.restart_is_due(world) {
            journal::world(world, "Restart_Round");
            *self = Self { phase: Phase::Decided(None), ..Self::default() };
            world.players().for_each(soldier::clear_score);
            return Some(self.begin(world));
        }
        match self.phase {
            Phase::Waiting if world.players().any(|player| Team::of(player).is_some()) => {
                return Some(self.begin(world));
            }
            Phase::Live if self.clock_ends_at.is_some_and(|end| now >= end) => return Some(Cue::TimeUp),
            Phase::Waiting | Phase::Live => {}
            _ if now < self.phase_ends_at => {}
            Phase::Freeze => {
                self.phase = Phase::Live;
                journal::world(world, "Round_Start");
            }
            Phase::Decided(winner) if (1..=self.played).contains(&ROUND_LIMIT.get(world)) => {
                self.finish(world, winner);
            }
            Phase::Decided(_) => return Some(self.begin(world)),
            Phase::Intermission(_) => {
                if let Err(cause) = map_cycle::advance(world) {
                    log::error!("{cause}; playing on");
                    *self = Self::default();
                }
            }
        }
        None
    }

    /// The round as the HUD shows it, with the mode's own goal.
    pub fn state(&self, goal: u16) -> RoundState {
        let outcome = match self.phase {
            Phase::Decided(winner) | Phase::Intermission(winner) => Some(winner),
            _ => None,
        };
        RoundState {
            gr_score: self.scores[Team::Gr.index()],
            bl_score: self.scores[Team::Bl.index()],
            goal,
            ends_at: self.clock_ends_at.unwrap_or(0.0),
            decided: outcome.is_some(),
            winner: outcome.flatten().map_or(0, |team| team as u8),
            match_over: matches!(self.phase, Phase::Intermission(_)),
            ..RoundState::default()
        }
    }

    fn finish(&mut self, world: &World, winner: Option<Team>) {
        self.enter(world, Phase::Intermission(winner), INTERMISSION_SECONDS);
        self.clock_ends_at = None;
        world.players().for_each(soldier::withdraw);
        journal::world(world, "Match_End");
    }

    /// Whether the wait that `sv_restartround` asked for is over.
    fn restart_is_due(&mut self, world: &World) -> bool {
        let seconds = RESTART.get(world);
        if seconds > 0.0 {
            world.set_cvar("sv_restartround", "0");
            self.restart_at = Some(world.time() + seconds.min(LONGEST_RESTART_SECONDS));
        }
        self.restart_at.take_if(|at| world.time() >= *at).is_some()
    }

    fn begin(&mut self, world: &World) -> Cue {
        let is_first = self.phase == Phase::Waiting;
        self.enter(world, Phase::Freeze, FREEZE_TIME.get(world));
        let minutes = TIME_LIMIT.get(world);
        self.clock_ends_at = (minutes > 0.0).then_some(self.phase_ends_at + minutes * 60.0);
        self.scores = [0; 2];
        world.players().for_each(soldier::withdraw);
        // The map's first round has it as it was loaded, so that nothing happens twice.
        if !is_first {
            world.reset_map();
        }
        Cue::Began
    }

    fn enter(&mut self, world: &World, phase: Phase, seconds: f32) {
        (self.phase, self.phase_ends_at) = (phase, world.time() + seconds.max(0.0));
    }
}
