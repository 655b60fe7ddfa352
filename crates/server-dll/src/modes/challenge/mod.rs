//! Everyone together against waves of enemies, and then a boss.

mod onslaught;
mod supplies;
mod waves;

use std::collections::{BTreeMap, BTreeSet};

use game::Team;
use game::messages::WaveState;
use onslaught::Onslaught;
use sdk::{Channel, Handle, Player, Vec3, World};
use supplies::Supplies;
pub use waves::read_waves;

use crate::round::{self, Format, Phase, Round, Scoring, Winner};
use crate::rules::{Mode, Orders, Rules};
use crate::{bags, bots, enemies, journal, link_mode, lobby, soldier, sounds};

const FORMAT: Format = Format {
    one_side: true,
    scoring: Scoring::EachRound,
    round_minutes: &MINUTES,
    rounds: &ROUNDS,
    ..Format::ONE_LIFE
};

link_mode!(Mode::new::<Challenge>("challenge", FORMAT));

const HEALTH_FOR_A_KILL: f32 = 5.0;
/// How near to their leader bots keep.
const ESCORT: f32 = 350.0;

sdk::cvars! {
    /// Minutes in a round of `challenge`; 0 for no limit. A change takes effect next round.
    server static MINUTES: f32 = ("mp_challenge_time", "15");
    /// Rounds in a match of `challenge`; 0 for no limit.
    server static ROUNDS: u32 = ("mp_challenge_rounds", "1");
    /// Seconds before each wave of `challenge`.
    server static BREAK_SECONDS: f32 = ("mp_challenge_break", "8");
}

#[derive(Default)]
struct Challenge {
    cleared: usize,
    /// None during a break.
    onslaught: Option<Onslaught>,
    break_ends_at: f32,
    /// Who has had what this break gives.
    rested: BTreeSet<Handle>,
    supplies: Supplies,
    /// What each person's HUD has been told.
    shown: BTreeMap<Handle, WaveState>,
}

impl Rules for Challenge {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        round.goal = read_waves(world).count() as u16;
        let break_ends_at = world.time() - round.elapsed(world) + BREAK_SECONDS.get(world);
        *self = Self { break_ends_at, ..Self::default() };
        // The survey can run during the first break.
        bots::with_atlas(world, |_| ());
    }

    fn think(&mut self, round: &mut Round, world: &World) {
        if round.phase() == Phase::Live {
            self.fight(round, world);
            self.supplies.think(world);
        } else if let Some(over) = self.onslaught.take() {
            over.dismiss(world);
        }
        self.report(round, world);
    }

    fn leader(&self, _: &Round) -> Winner {
        Winner::Nobody
    }

    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, Team::Bl, "time");
    }

    fn side_eliminated(&mut self, round: &mut Round, world: &World, _: Option<Team>) {
        if self.onslaught.is_some() {
            round.decide(world, Team::Bl, "overrun");
        }
    }

    fn enemy_killed(&mut self, _: &mut Round, killer: Player) {
        killer.set_frags(killer.frags() + 1);
        supplies::heal(killer, HEALTH_FOR_A_KILL);
    }

    fn orders(&mut self, _: &Round, bot: Player) -> Orders {
        let world = bot.world();
        let marks = self.onslaught.iter().flat_map(|it| it.bosses(world)).filter_map(enemies::mark_of);
        if let Some((middle, radius)) =
            marks.into_iter().find(|(middle, radius)| middle.distance(bot.origin()) < radius * 1.5)
        {
            return Orders::Run(
                middle + (bot.origin() - middle).with_z(0.0).normalize_or(Vec3::X) * radius * 1.6,
            );
        }
        let leader = round::living(world, Team::Gr).min_by_key(|player| player.is_bot());
        leader.map_or(Orders::Roam, |leader| Orders::Guard { around: leader.origin(), radius: ESCORT })
    }
}

impl Challenge {
    fn fight(&mut self, round: &mut Round, world: &World) {
        let waves = read_waves(world);
        let Some(onslaught) = &mut self.onslaught else {
            // Each think, so that someone who joins during a break plays at once.
            for player in members(world).filter(|player| self.rested.insert(player.handle())) {
                if !player.is_alive() {
                    revive(round, player);
                } else if self.cleared > 0 {
                    supplies::heal(player, f32::INFINITY);
                    bags::issue(player);
                }
            }
            if world.time() >= self.break_ends_at {
                self.rested.clear();
                members(world).filter(|player| !player.is_alive()).for_each(|player| revive(round, player));
                let players = members(world).count();
                self.onslaught = Some(Onslaught::new(world, waves.muster(self.cleared, players), players));
                journal::wave(world, "Wave_Start", self.cleared + 1);
                announce(world, "wave_start");
            }
            return;
        };
        onslaught.think(round, world);
        let is_last = self.cleared + 1 >= waves.count();
        let has_killed_boss = is_last && onslaught.has_lost_its_boss(world);
        if onslaught.left() > 0 && !has_killed_boss {
            return;
        }
        self.cleared = round.score(Team::Gr).into();
        journal::wave(world, "Wave_Cleared", self.cleared);
        if is_last {
            return round.decide(
                world,
                Team::Gr,
                if has_killed_boss { "boss_killed" } else { "waves_cleared" },
            );
        }
        (self.onslaught, self.break_ends_at) = (None, world.time() + BREAK_SECONDS.get(world));
        announce(world, "wave_cleared");
    }

    fn report(&mut self, round: &Round, world: &World) {
        let mut state = WaveState::default();
        if round.is_open() {
            (state.number, state.waves) = (self.cleared as u8 + 1, round.goal as u8);
            match &self.onslaught {
                None => state.begins_at = self.break_ends_at,
                Some(onslaught) => {
                    let bosses = || onslaught.bosses(world);
                    let (health, most): (f32, f32) =
                        (bosses().map(|it| it.health()).sum(), bosses().map(|it| it.max_health()).sum());
                    state.left = onslaught.left().try_into().unwrap_or(u16::MAX);
                    state.boss_health = (255.0 * health / most.max(1.0)).ceil() as u8;
                    state.is_boss_shielded = bosses().any(|boss| boss.is_shielded());
                }
            }
        }
        self.shown.retain(|&handle, _| world.get(handle).is_some());
        for person in lobby::people(world).filter(|&person| soldier::is_briefed(person)) {
            if self.shown.insert(person.handle(), state) != Some(state) {
                person.send(&state);
            }
        }
    }
}

fn members(world: &World) -> impl Iterator<Item = Player<'_>> {
    world.players().filter(|&player| Team::of(player).is_some())
}

fn revive(round: &mut Round, player: Player) {
    soldier::spawn(player, round.spawns.point_of(player, Team::Gr));
}

fn announce(world: &World, sound: &str) {
    world.edicts().next().inspect(|&map| sounds::play(map, Channel::Auto, sound));
}
