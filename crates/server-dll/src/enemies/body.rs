//! What all enemies have in common: senses, legs, wounds and a death.

use std::rc::Rc;

use game::messages::{EnemyKilled, KillKind};
use game::pose::{Poser, Stance};
use sdk::{Behaviour, Channel, Damage, DeadFlag, Edict, Effect, Model, Solid, Targets, Use, UseKind};

use super::legs::{Legs, Purpose};
use super::{Breed, Enemy, Posting};
use crate::bots::senses::{Senses, Sighting};
use crate::referee::Referee;
use crate::soldier::{self, corpse};
use crate::spawns::Spot;
use crate::{journal, sounds};

/// It calls out on seeing a player after this long without.
const ALERT_SECONDS: f32 = 8.0;
const PAIN_SECONDS: f32 = 0.7;
const BOSS_HEAD: f32 = 2.0;

pub struct Body {
    pub breed: Breed,
    pub senses: Senses,
    pub legs: Legs,
    pub poser: Poser,
    pub hunts: bool,
    pub is_shielded: bool,
    pub saw_at: f32,
    model: Rc<Model>,
    targets: Targets,
    is_alert: bool,
    blind_until: f32,
    quiet_until: f32,
}

impl Body {
    pub fn new(me: Edict, breed: Breed, Posting { health, targets, hunts }: Posting) -> Result<Self, String> {
        let spot = Spot::of(me).ok_or("it is inside a wall")?;
        let model =
            me.world().precache_model(&breed.model).ok_or(format!("{} is not to be had", breed.model))?;
        me.set_origin(spot.origin);
        me.set_model(&breed.model);
        me.set_body(breed.body.into());
        me.set_health(if health > 0.0 { health } else { breed.health });
        me.set_max_health(me.health());
        me.set_takes_damage(true);
        let mut body = Self {
            senses: Senses::new(me, breed.reaction * 0.8..breed.reaction * 1.2),
            legs: Legs::new(me, &breed),
            poser: Poser::default(),
            hunts,
            is_shielded: false,
            saw_at: me.world().time(),
            model,
            targets,
            is_alert: false,
            blind_until: 0.0,
            quiet_until: 0.0,
            breed,
        };
        body.animate(me, 0.0);
        Ok(body)
    }

    pub fn sighting(&self, now: f32) -> Option<Sighting> {
        self.senses.target(now).filter(|_| now >= self.blind_until)
    }

    pub fn is_hunting(&self, now: f32) -> bool {
        self.hunts && now >= self.blind_until
    }

    pub fn dazzle(&mut self, until: f32) {
        if !self.breed.is_boss {
            self.blind_until = self.blind_until.max(until);
        }
    }

    fn animate(&mut self, me: Edict, seconds: f32) {
        me.animate(&self.poser.advance(&self.model, &Stance::of(me, &self.breed.pose), seconds));
    }

    fn say(&self, me: Edict, occasion: &str) {
        sounds::play(me, Channel::Voice, &format!("{}_{occasion}", self.breed.voice));
    }

    fn die(&mut self, me: Edict, damage: &Damage) {
        me.set_dead_flag(DeadFlag::Dead);
        me.set_takes_damage(false);
        me.set_solid(Solid::Not);
        // Its own sounds end with it.
        let (corpse, _) = corpse::leave(me, &self.model);
        self.say(corpse.unwrap_or(me), "death");
        if let Some(killer) = soldier::attacker(me.world(), damage) {
            journal::enemy_killed(killer, &self.breed.name);
            killer.send(&KillKind::of(damage));
            killer.send(&EnemyKilled);
            Referee::tell_of(killer, |contest, killer| contest.enemy_killed(killer));
        }
        self.targets.fire(me, damage.attacker, UseKind::Toggle);
        me.remove();
    }
}

impl Behaviour for Body {
    fn update(&mut self, me: Edict, seconds: f32) {
        let now = me.world().time();
        // Players who cannot move or shoot yet are left alone.
        if Referee::ask(me.world(), |contest| contest.is_frozen()) == Some(true) {
            self.blind_until = now + self.breed.reaction + seconds;
        }
        self.senses.update(me);
        let sighting = self.sighting(now);
        if sighting.is_some() {
            if !std::mem::replace(&mut self.is_alert, true) {
                self.say(me, "alert");
            }
            self.saw_at = now;
        }
        self.is_alert &= now < self.saw_at + ALERT_SECONDS;
        let purpose = match (sighting, self.senses.lead(now)) {
            _ if now < self.blind_until => Purpose::None,
            (Some(sighting), _) => Purpose::Fight(sighting.expected_at(now)),
            (None, Some(lead)) => Purpose::LookInto(lead),
            (None, None) => super::nearest_player(me)
                .filter(|_| self.hunts)
                .map_or(Purpose::None, |player| Purpose::Reach(player.origin())),
        };
        if self.legs.step(me, purpose, seconds).has_battered {
            self.poser.gesture("shoot");
        }
        self.animate(me, seconds);
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        let (world, source) = (me.world(), damage.attacker.and_then(|handle| me.world().get(handle)));
        if source.is_some_and(|source| Enemy::of(source).is_some()) {
            return;
        }
        if self.is_shielded {
            damage.point.inspect(|&at| _ = world.show(Effect::Ricochet { at, scale: 1.0 }));
            return;
        }
        let multiplier =
            soldier::multiplier(&damage).min(if self.breed.is_boss { BOSS_HEAD } else { f32::MAX });
        me.set_health((me.health() - damage.amount * multiplier).min(me.max_health()));
        if me.health() <= 0.0 {
            return self.die(me, &damage);
        }
        // However far off or quiet the shot, it can tell where a hit came from.
        source.inspect(|&source| self.senses.hear(me, source, f32::INFINITY));
        if damage.amount > 0.0 && world.time() >= self.quiet_until {
            self.quiet_until = world.time() + PAIN_SECONDS;
            self.poser.flinch(damage.hit_group);
            self.say(me, "pain");
        }
    }

    fn used(&mut self, _: Edict, usage: Use) {
        self.hunts = usage.kind != UseKind::Off;
    }
}
