//! How bots attack and defend bomb sites.

use entities::zones::Zone;
use game::Team;
use sdk::{Edict, Player, Vec3, World};

use crate::bomb;
use crate::round::{self, Round};
use crate::rules::Orders;

/// How far from a site or a bomb bots keep watch.
const WATCH: f32 = 500.0;
const ESCORT: f32 = 250.0;
/// Attackers rush in most rounds. In the rest they first wait, for up to the whole clock.
const RUSH_CHANCE: f32 = 0.65;
/// Defenders mostly hold the sites, with this share of them out hunting. In some rounds they push out instead.
const HOLDING_HUNTERS: f32 = 0.15;
const PUSHING_HUNTERS: f32 = 0.85;
const PUSH_CHANCE: f32 = 0.3;
/// Outnumbered by this factor, defenders give up the sites and wait for the plant.
const LOSING_ODDS: f32 = 1.5;
/// Outnumbered by more than this, they do not try to take a site back.
const HOPELESS_ODDS: f32 = 3.0;
/// A base that is nearer to a site than this is no place to wait.
const REFUGE_DISTANCE: f32 = 1000.0;
/// How fast a defender gets nearer to the bomb, allowing for corners.
const APPROACH_SPEED: f32 = 160.0;

#[derive(Default)]
pub struct Tactics {
    /// The site that attackers make for, and how far into the round they set out.
    target: usize,
    sets_out_at: f32,
    /// The share of defenders who roam.
    hunters: f32,
    /// The site at which one of its guards last fell.
    alarm: Option<Vec3>,
}

impl Tactics {
    pub fn new(round: &Round, world: &World) -> Self {
        let target = world.random(0.0..Zone::BombSite.all(world).count() as f32) as usize;
        let patience = if world.random(0.0..1.0) < RUSH_CHANCE { 0.0 } else { world.random(0.0..1.0) };
        let hunters = if world.random(0.0..1.0) < PUSH_CHANCE { PUSHING_HUNTERS } else { HOLDING_HUNTERS };
        Self { target, sets_out_at: patience * round.time_left(world).unwrap_or(0.0), hunters, alarm: None }
    }

    pub fn note_death(&mut self, victim: Player) {
        if Team::of(victim) == Some(Team::Gr) && !self.is_hunter(victim) {
            let mut sites = Zone::BombSite.all(victim.world()).map(Edict::center);
            self.alarm = sites.find(|site| site.distance(victim.origin()) < 2.0 * WATCH).or(self.alarm);
        }
    }

    pub fn orders(&self, round: &Round, bot: Player, planted: Option<Edict>) -> Orders {
        match (Team::of(bot), planted) {
            (Some(Team::Bl), None) => self.attack(round, bot),
            (Some(Team::Bl), Some(bomb)) if bomb::seconds_to_spare(bomb) < 0.0 => {
                Orders::Run(refuge(round, bot))
            }
            (Some(Team::Bl), Some(bomb)) => guard(bomb.origin(), WATCH),
            (_, None) => self.defend(round, bot),
            (_, Some(bomb)) => retake(round, bot, bomb),
        }
    }

    fn is_hunter(&self, defender: Player) -> bool {
        let size = defender.world().players().filter(|other| other.team() == defender.team()).count();
        rank_in_team(defender) as f32 + 0.5 < self.hunters * size as f32
    }

    fn defend(&self, round: &Round, bot: Player) -> Orders {
        match self.alarm {
            _ if odds(bot.world()) >= LOSING_ODDS => guard(refuge(round, bot), WATCH),
            Some(site) => guard(site, WATCH),
            None if self.is_hunter(bot) => Orders::Roam,
            None => guard(site(bot, rank_in_team(bot)), WATCH),
        }
    }

    fn attack(&self, round: &Round, bot: Player) -> Orders {
        let Some(bomb) = bomb::whereabouts(bot.world()) else { return Orders::Roam };
        match bomb.as_player() {
            Some(carrier) if !carrier.is_bot() => guard(carrier.origin(), WATCH),
            None if is_nearest(bot, bomb) => Orders::Run(bomb.origin()),
            None => guard(bomb.origin(), WATCH),
            Some(_) if round.elapsed(bot.world()) < self.sets_out_at => {
                guard(round.spawns.home(Team::Bl), 2.0 * WATCH)
            }
            Some(carrier) if carrier == bot => Orders::Plant(site(bot, self.target)),
            Some(_) => guard(site(bot, self.target), WATCH),
        }
    }
}

/// Living attackers for each living defender.
fn odds(world: &World) -> f32 {
    let [defenders, attackers] = round::survivors(world);
    attackers as f32 / defenders.max(1) as f32
}

/// The nearer base that is well away from every site.
fn refuge(round: &Round, bot: Player) -> Vec3 {
    let is_clear = |base: &Vec3| {
        Zone::BombSite.all(bot.world()).all(|site| site.center().distance(*base) > REFUGE_DISTANCE)
    };
    let bases = Team::ALL.into_iter().map(|team| round.spawns.home(team)).filter(is_clear);
    bases.min_by_key(|base| base.distance(bot.origin()) as u32).unwrap_or(round.spawns.home(Team::Gr))
}

fn retake(round: &Round, bot: Player, bomb: Edict) -> Orders {
    let way = (bot.origin().distance(bomb.origin()) - ESCORT).max(0.0);
    let is_too_late = way > 0.0 && bomb::seconds_to_spare(bomb) < way / APPROACH_SPEED;
    if odds(bot.world()) > HOPELESS_ODDS || is_too_late {
        Orders::Run(refuge(round, bot))
    } else if is_nearest(bot, bomb) {
        Orders::Use(bomb.origin())
    } else {
        guard(bomb.origin(), ESCORT)
    }
}

fn guard(around: Vec3, radius: f32) -> Orders {
    Orders::Guard { around, radius }
}

fn site(bot: Player, number: usize) -> Vec3 {
    let sites = || Zone::BombSite.all(bot.world());
    sites().nth(number % sites().count().max(1)).map_or(bot.origin(), Edict::center)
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
