//! What a bot or a monster knows of its enemies. Nothing else in a bot reads an enemy's place.

use std::ops::Range;

use sdk::{Angles, Edict, Handle, Vec3};

use crate::referee::Referee;
use crate::sight;

const LOOK_SECONDS: f32 = 0.1;
/// Where an unseen attacker is first looked for.
const AMBUSH_DISTANCE: f32 = 300.0;
/// How far off a sound is placed, as a share of its distance.
const HEARING_ERROR: f32 = 0.12;
const MEMORY_SECONDS: f32 = 4.0;
/// An enemy who was out of sight for less than this is no surprise.
const GLIMPSE_SECONDS: f32 = 0.7;

/// An enemy, as of the latest look that found them.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub who: Handle,
    point: Vec3,
    velocity: Vec3,
    seen_at: f32,
    /// When the bot has reacted.
    pub noticed_at: f32,
}

impl Sighting {
    /// Where they are if they kept going, so that dodging works.
    pub fn expected_at(&self, now: f32) -> Vec3 {
        self.point + self.velocity * (now - self.seen_at)
    }
}

/// A place where an enemy probably is.
#[derive(Clone, Copy)]
struct Lead {
    place: Vec3,
    from: f32,
    until: f32,
}

pub struct Senses {
    /// Seconds from seeing or hearing to acting.
    reaction: Range<f32>,
    next_look: f32,
    sighting: Option<Sighting>,
    in_sight: bool,
    lead: Option<Lead>,
    health: f32,
}

/// Monsters are against every player, and never against each other.
pub fn is_enemy(me: Edict, other: Edict) -> bool {
    let is_hostile = || match (me.as_player(), other.as_player()) {
        // The rules are busy when it is they who make a noise.
        (Some(me), Some(other)) => Referee::ask(me.world(), |contest| contest.hostile(me, other))
            .unwrap_or(other.team() != me.team()),
        (one, other) => one.or(other).is_some(),
    };
    other != me && other.is_alive() && is_hostile()
}

/// A monster that is within arm's length is known of, even behind the back. So is a player on a monster's head.
fn felt(me: Edict, other: Edict) -> Option<Vec3> {
    const ARMS_LENGTH: f32 = 72.0;
    let is_felt = match other.as_player() {
        Some(_) => me.as_player().is_none() && other.ground() == Some(me),
        None => me.origin().distance(other.origin()) < ARMS_LENGTH,
    };
    is_felt.then(|| other.origin())
}

impl Senses {
    pub fn new(me: Edict, reaction: Range<f32>) -> Self {
        // Bots that spawn together look in different frames.
        let next_look = me.world().time() + me.world().random(0.0..LOOK_SECONDS);
        Self { reaction, next_look, sighting: None, in_sight: false, lead: None, health: me.health() }
    }

    /// The enemy in sight, once the bot has had time to react.
    pub fn target(&self, now: f32) -> Option<Sighting> {
        self.sighting.filter(|sighting| self.in_sight && now >= sighting.noticed_at)
    }

    /// Where an enemy was lately seen or heard.
    pub fn lead(&self, now: f32) -> Option<Vec3> {
        self.lead.filter(|lead| (lead.from..lead.until).contains(&now)).map(|lead| lead.place)
    }

    pub fn update(&mut self, me: Edict) {
        let (world, now) = (me.world(), me.world().time());
        if now < self.next_look {
            return;
        }
        self.next_look = now + LOOK_SECONDS;
        self.look(me);
        let was_hurt = std::mem::replace(&mut self.health, me.health()) > me.health();
        if was_hurt && !self.in_sight && self.lead.is_none_or(|lead| now > lead.until) {
            let behind = Angles::new(0.0, me.view().yaw + world.random(100.0..260.0));
            self.suspect(me, me.eyes() + behind.forward() * AMBUSH_DISTANCE);
        }
    }

    pub fn hear(&mut self, me: Edict, source: Edict, earshot: f32) {
        let (world, distance) = (me.world(), me.eyes().distance(source.eyes()));
        let is_nearest = self
            .lead
            .is_none_or(|lead| world.time() > lead.until || distance < me.eyes().distance(lead.place));
        if distance < earshot && is_nearest && is_enemy(me, source) {
            let error = Vec3::new(world.random(-1.0..1.0), world.random(-1.0..1.0), 0.0);
            self.suspect(me, source.eyes() + error * distance * HEARING_ERROR);
        }
    }

    fn suspect(&mut self, me: Edict, place: Vec3) {
        let (world, now) = (me.world(), me.world().time());
        let from = match self.lead {
            Some(lead) if now < lead.until => lead.from,
            _ => now + world.random(self.reaction.clone()),
        };
        self.lead = Some(Lead { place, from, until: now + MEMORY_SECONDS });
    }

    fn look(&mut self, me: Edict) {
        let (world, now) = (me.world(), me.world().time());
        let known = self.sighting.filter(|sighting| now - sighting.seen_at < GLIMPSE_SECONDS);
        // A bot stays with its target unless another enemy is much nearer.
        let remoteness = |other: Edict| {
            let is_target = known.is_some_and(|known| known.who == other.handle());
            me.origin().distance(other.origin()) * if is_target { 0.5 } else { 1.0 }
        };
        let mut nearest = None;
        for other in world.characters().filter(|&other| is_enemy(me, other)) {
            if nearest.is_none_or(|(best, _)| remoteness(other) < remoteness(best)) {
                nearest = sight::part_seen(me, other)
                    .or_else(|| felt(me, other))
                    .map(|point| (other, point))
                    .or(nearest);
            }
        }

        let was_in_sight = std::mem::replace(&mut self.in_sight, nearest.is_some());
        if let Some((other, point)) = nearest {
            let who = other.handle();
            let noticed_at = match known {
                Some(known) if known.who == who => known.noticed_at,
                _ => now + world.random(self.reaction.clone()),
            };
            self.sighting =
                Some(Sighting { who, point, velocity: other.velocity(), seen_at: now, noticed_at });
        } else if let Some(lost) = self.sighting.filter(|_| was_in_sight) {
            let got_away = world.get(lost.who).is_some_and(Edict::is_alive);
            let lead = Lead { place: lost.point, from: lost.noticed_at, until: now + MEMORY_SECONDS };
            self.lead = got_away.then_some(lead);
        }
    }
}
