//! BL must plant the bomb and see it explode; GR must stop them.

use entities::zones::Zone;
use game::Team;
use sdk::{Edict, Handle, Player, World};

use crate::bomb::{self, BombEvent};
use crate::link_mode;
use crate::round::{self, Format, Round, Swap};
use crate::rules::{Mode, Orders, Rules};

pub const FORMAT: Format = Format { swap: Swap::AtHalfTime, ..Format::ONE_LIFE };
pub const SITES: &[&str] = &["func_bomb_target", "info_bomb_target"];

link_mode!(Mode::new::<Bomb>("bomb", FORMAT).needing(SITES, "elimination"));

/// How far from a site or a bomb bots keep watch.
const WATCH: f32 = 500.0;
const ESCORT: f32 = 250.0;
/// Attacking bots rush in most rounds. In the rest they first wait, for up to this share of the clock.
const RUSH_CHANCE: f32 = 0.7;
const LONGEST_WAIT: f32 = 0.9;

#[derive(Default)]
pub struct Bomb {
    planted: Option<Handle>,
    /// The site that attacking bots make for, and how far into the round they set out.
    plan: (usize, f32),
}

impl Rules for Bomb {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        let site = world.random(0.0..Zone::BombSite.all(world).count() as f32) as usize;
        let patience =
            if world.random(0.0..1.0) < RUSH_CHANCE { 0.0 } else { world.random(0.0..LONGEST_WAIT) };
        *self = Self { planted: None, plan: (site, patience * round.time_left(world).unwrap_or(0.0)) };
    }

    /// This also replaces a bomb that is lost, as when its carrier changes team.
    fn think(&mut self, round: &mut Round, world: &World) {
        if round.is_open() && self.planted.is_none() && bomb::whereabouts(world).is_none() {
            let attackers: Vec<Player> = round::living(world, Team::Bl).collect();
            world.pick(&attackers).copied().into_iter().for_each(bomb::hand_to);
        }
    }

    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, Team::Gr, "time");
    }

    fn side_eliminated(&mut self, round: &mut Round, world: &World, survivors: Option<Team>) {
        match (self.planted, survivors) {
            // They have still to defuse it.
            (Some(_), Some(Team::Gr)) => {}
            (Some(_), _) => round.decide(world, Team::Bl, "elimination"),
            (None, _) => round.decide(world, survivors, "elimination"),
        }
    }

    fn bomb_event(&mut self, round: &mut Round, world: &World, event: BombEvent) {
        match event {
            BombEvent::Planted(bomb) => {
                self.planted = Some(bomb);
                round.stop_clock();
            }
            BombEvent::Defused => round.decide(world, Team::Gr, "bomb_defused"),
            BombEvent::Exploded => round.decide(world, Team::Bl, "bomb_exploded"),
        }
    }

    fn orders(&mut self, round: &Round, bot: Player) -> Orders {
        let (world, is_attacker) = (bot.world(), Team::of(bot) == Some(Team::Bl));
        let site = |number: usize| {
            let count = Zone::BombSite.all(world).count().max(1);
            Zone::BombSite.all(world).nth(number % count).map_or(bot.origin(), Edict::center)
        };
        if let Some(bomb) = self.planted.and_then(|bomb| world.get(bomb)) {
            let guard = |radius: f32| Orders::Guard { around: bomb.origin(), radius };
            return if is_attacker {
                guard(WATCH)
            } else if is_nearest(bot, bomb) {
                Orders::Use(bomb.origin())
            } else {
                guard(ESCORT)
            };
        }
        let (target, sets_out_at) = self.plan;
        match bomb::whereabouts(world).filter(|_| is_attacker) {
            None => Orders::Guard { around: site(rank_in_team(bot)), radius: WATCH },
            Some(carrier) if carrier.as_player().is_some_and(|it| !it.is_bot()) => {
                Orders::Guard { around: carrier.origin(), radius: WATCH }
            }
            Some(_) if round.elapsed(world) < sets_out_at => {
                Orders::Guard { around: round.spawns.home(Team::Bl), radius: 2.0 * WATCH }
            }
            Some(carrier) if carrier == *bot => Orders::Plant(site(target)),
            Some(dropped) if dropped.as_player().is_none() && is_nearest(bot, dropped) => {
                Orders::Run(dropped.origin())
            }
            Some(_) => Orders::Guard { around: site(target), radius: WATCH },
        }
    }
}

/// Among the living bots of its team. People cannot be counted on.
fn is_nearest(bot: Player, to: Edict) -> bool {
    let distance = |player: Player| player.origin().distance(to.origin());
    let mut team = Team::of(bot).into_iter().flat_map(|team| round::living(bot.world(), team));
    team.all(|other| !other.is_bot() || distance(bot) <= distance(other))
}

fn rank_in_team(bot: Player) -> usize {
    bot.world().players().take_while(|&other| other != bot).filter(|other| other.team() == bot.team()).count()
}
