//! The shape of a match.

use sdk::{Cvar, World};

sdk::cvars! {
    /// Seconds at the start of a round in which players cannot attack. With respawns they can still move.
    server static FREEZE_TIME: f32 = ("mp_freezetime", "1");
    /// Minutes in a round of `tdm`, `special` or `ffa`; 0 for no limit. A change takes effect next round.
    server static TIME_LIMIT: f32 = ("mp_timelimit", "10");
    /// Rounds in a match of `tdm`, `special` or `ffa`; 0 for no limit.
    server static ROUND_LIMIT: u32 = ("mp_roundlimit", "1");
    /// Minutes in a round with one life; 0 for no limit. A change takes effect next round.
    server static ROUND_TIME: f32 = ("mp_roundtime", "2.5");
    /// Rounds in a match with one life, which ends sooner if a side has won over half of them; 0 for no limit.
    server static MAX_ROUNDS: u32 = ("mp_maxrounds", "12");
}

/// What the teams' scores count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scoring {
    /// What the mode adds, from nothing in each round.
    EachRound,
    /// What the mode adds, over the whole match.
    WholeMatch,
    RoundsWon,
}

/// When the teams change sides. Their scores go with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swap {
    Never,
    AtHalfTime,
    AfterEachRound,
}

/// How a mode's rounds are run. Start from one of the constants, as in `Format { no_teams: true, ..Format::DEATHMATCH }`.
#[derive(Clone, Copy)]
pub struct Format {
    /// The dead wait for the next round, and nobody moves during the freeze.
    pub one_life: bool,
    /// Everyone is hostile.
    pub no_teams: bool,
    /// Everyone plays for GR, against whatever the rules send. BL stands for that.
    pub one_side: bool,
    pub scoring: Scoring,
    pub swap: Swap,
    /// For each side. Where a map has fewer, more are found nearby.
    pub spawn_points: usize,
    pub freeze_seconds: &'static Cvar<World, f32>,
    pub round_minutes: &'static Cvar<World, f32>,
    pub rounds: &'static Cvar<World, u32>,
}

impl Format {
    /// Long rounds, with respawns.
    pub const DEATHMATCH: Self = Self {
        one_life: false,
        no_teams: false,
        one_side: false,
        scoring: Scoring::EachRound,
        swap: Swap::Never,
        spawn_points: 8,
        freeze_seconds: &FREEZE_TIME,
        round_minutes: &TIME_LIMIT,
        rounds: &ROUND_LIMIT,
    };

    /// A series of short rounds.
    pub const ONE_LIFE: Self = Self {
        one_life: true,
        scoring: Scoring::RoundsWon,
        round_minutes: &ROUND_TIME,
        rounds: &MAX_ROUNDS,
        ..Self::DEATHMATCH
    };
}
