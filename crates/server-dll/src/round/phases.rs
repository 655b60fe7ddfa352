//! From each phase of a match to the next.

use game::Team;
use game::cameras::Occasion;
use sdk::camera::Release;
use sdk::{World, log};

use super::{Phase, Round, Scoring, Swap, Winner};
use crate::{journal, map_cycle, soldier};

const INTERMISSION_SECONDS: f32 = 5.0;
const LONGEST_RESTART_SECONDS: f32 = 60.0;

sdk::cvars! {
    /// Set it to start the match over after that many seconds, on a map that has been reset.
    server static RESTART: f32 = ("sv_restartround", "0");
}

/// What must be acted on as time passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A round is due: [`Round::begin`] it.
    Begin,
    TimeUp,
    /// The last round has been on show for long enough: [`Round::finish`] the match.
    Finish,
}

impl Round {
    /// Moves on when a phase has run its time.
    pub(crate) fn think(&mut self, world: &World) -> Option<Cue> {
        let now = world.time();
        if self.restart_is_due(world) {
            self.start_over(world, "Restart_Round");
        }
        match self.phase {
            Phase::Waiting => world.players().any(|player| Team::of(player).is_some()).then_some(Cue::Begin),
            Phase::Live => self.clock_ends_at.is_some_and(|end| now >= end).then_some(Cue::TimeUp),
            _ if now < self.phase_ends_at => None,
            Phase::Freeze => {
                self.phase = Phase::Live;
                journal::world(world, "Round_Start");
                None
            }
            Phase::Decided(_) => Some(if self.is_match_over() { Cue::Finish } else { Cue::Begin }),
            Phase::Intermission(_) => {
                if let Err(cause) = map_cycle::advance(world) {
                    log::error!("{cause}; playing on");
                    self.start_over(world, "Restart_Round");
                }
                None
            }
        }
    }

    /// Clears every score, and has the match's first round begin at the next think. `event` is for the log.
    pub(crate) fn start_over(&mut self, world: &World, event: &str) {
        journal::world(world, event);
        let phase = Phase::Decided(Winner::Nobody);
        *self = Self { phase, ..Self::new(self.format, std::mem::take(&mut self.spawns)) };
        world.players().for_each(soldier::clear_score);
    }

    /// What the round that is due marks, if anything.
    pub(crate) fn occasion(&self) -> Option<Occasion> {
        let intro = (self.played() == 0).then_some(Occasion::Intro);
        intro.or(self.is_time_to_swap().then_some(Occasion::SideSwitch))
    }

    /// Leaves nobody alive, on a map that has been reset. The freeze lasts through a scene of so many seconds.
    pub(crate) fn begin(&mut self, world: &World, scene_seconds: f32) {
        let (is_first, freeze) =
            (self.phase == Phase::Waiting, self.format.freeze_seconds.get(world).max(0.0));
        // With one life the freeze is the time for choosing a bag, so it comes on top.
        let freeze = if self.format.one_life { scene_seconds + freeze } else { scene_seconds.max(freeze) };
        self.enter(world, Phase::Freeze, freeze);
        let minutes = self.format.round_minutes.get(world);
        self.live_at = self.phase_ends_at;
        self.clock_ends_at = (minutes > 0.0).then_some(self.live_at + minutes * 60.0);
        self.rounds = self.format.rounds.get(world);
        if self.format.scoring == Scoring::EachRound {
            self.scores = [0; 2];
        }
        world.players().for_each(soldier::withdraw);
        if self.is_time_to_swap() {
            self.swap_sides(world);
        }
        self.spawns.shuffle();
        // The map's first round has it as it was loaded, so that nothing happens twice.
        if !is_first {
            world.reset_map();
        }
    }

    pub(crate) fn finish(&mut self, world: &World, winner: Winner) {
        self.enter(world, Phase::Intermission(winner), INTERMISSION_SECONDS);
        self.clock_ends_at = None;
        for player in world.players() {
            soldier::withdraw(player);
            player.release_scene(Release::MatchEnd);
        }
        journal::match_won(world, winner);
        journal::world(world, "Match_End");
    }

    fn is_match_over(&self) -> bool {
        let is_out_of_reach =
            self.rounds_to_win().is_some_and(|needed| self.scores.iter().any(|&won| won >= needed));
        (1..=self.played()).contains(&self.rounds) || is_out_of_reach
    }

    fn is_time_to_swap(&self) -> bool {
        match self.format.swap {
            Swap::Never => false,
            Swap::AtHalfTime => !self.has_swapped && (1..=self.played()).contains(&(self.rounds / 2)),
            Swap::AfterEachRound => self.played() > 0,
        }
    }

    fn swap_sides(&mut self, world: &World) {
        self.has_swapped = true;
        self.scores.reverse();
        for winner in &mut self.winners {
            if let Winner::Team(team) = winner {
                *team = team.opponent();
            }
        }
        journal::world(world, "Sides_Swap");
        for player in world.players() {
            if let Some(team) = Team::of(player).map(Team::opponent) {
                journal::player(player, &format!("joined team \"{team}\""));
                player.set_team(team as i32);
                player.release_scene(Release::SideSwitch);
            }
        }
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
}
