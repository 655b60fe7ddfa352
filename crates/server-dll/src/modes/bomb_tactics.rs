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
/// Defenders who are outnumbered by more than this factor do not try to take a site back.
const HOPELESS_ODDS: usize = 2;
/// At lesser odds they draw off, and come back together with this much time in hand.
const LAST_MOMENT_SECONDS: f32 = 8.0;
/// How fast a defender gets nearer to the bomb, allowing for corners.
const APPROACH_SPEED: f32 = 160.0;

#[derive(Default)]
pub struct Tactics {
    /// The site that attackers make for, and how far into the round they set out.
    target: usize,
    sets_out_at: f32,
    /// The site at which a defender last fell.
    alarm: Option<Vec3>,
}

impl Tactics {
    pub fn new(round: &Round, world: &World) -> Self {
        let target = world.random(0.0..Zone::BombSite.all(world).count() as f32) as usize;
        let patience = if world.random(0.0..1.0) < RUSH_CHANCE { 0.0 } else { world.random(0.0..1.0) };
        Self { target, sets_out_at: patience * round.time_left(world).unwrap_or(0.0), alarm: None }
    }

    pub fn note_death(&mut self, victim: Player) {
        if Team::of(victim) == Some(Team::Gr) {
            let mut sites = Zone::BombSite.all(victim.world()).map(Edict::center);
            self.alarm = sites.find(|site| site.distance(victim.origin()) < 2.0 * WATCH).or(self.alarm);
        }
    }

    pub fn orders(&self, round: &Round, bot: Player, planted: Option<Edict>) -> Orders {
        match (Team::of(bot), planted) {
            (Some(Team::Bl), None) => self.attack(round, bot),
            (Some(Team::Bl), Some(bomb)) => guard(bomb.origin(), WATCH),
            (_, None) => self.defend(bot),
            (_, Some(bomb)) => retake(round, bot, bomb),
        }
    }

    /// Each site gets a share of the defenders, and so does the rest of the map.
    fn defend(&self, bot: Player) -> Orders {
        let sites = || Zone::BombSite.all(bot.world()).map(Edict::center);
        let post = self.alarm.or_else(|| sites().nth(rank_in_team(bot) % (sites().count() + 1)));
        post.map_or(Orders::Roam, |site| guard(site, WATCH))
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

fn retake(round: &Round, bot: Player, bomb: Edict) -> Orders {
    let [defenders, attackers] = round::survivors(bot.world());
    let way = (bot.origin().distance(bomb.origin()) - ESCORT).max(0.0);
    let slack = bomb::seconds_to_spare(bomb) - way / APPROACH_SPEED;
    let holds_back =
        attackers > HOPELESS_ODDS * defenders || attackers > defenders && slack > LAST_MOMENT_SECONDS;
    if holds_back || way > 0.0 && slack < 0.0 {
        Orders::Run(round.spawns.home(Team::Gr))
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
