//! The foot soldier: it strikes whoever is close, and otherwise turns and shoots.

use sdk::machine::{StateMachine, when};
use sdk::{
    Args, Behaviour, Channel, CommandResult, DamageKind, Edict, Effect, Entity, HitGroup, Hull, Keys,
    Obstacles, Vec3, World, link_entity, log,
};

use super::cadence::Cadence;
use super::grunt_types::{self, GruntType};
use super::{Enemy, Footwork, Posting, Target};
use crate::{bots, sounds};

const FLASH: &str = "sprites/mt/enemy_flash.spr";
/// A blow begins within the first distance, and lands within the second. Backing off avoids it.
const CLOSE: f32 = 60.0;
const REACH: f32 = 76.0;
const WIND_UP_SECONDS: f32 = 0.3;
const FOLLOW_THROUGH_SECONDS: f32 = 0.6;
/// It stands for this long before a burst, which is a player's warning.
const AIM_SECONDS: f32 = 0.35;
const MOST_TRACERS: u16 = 3;

sdk::commands! {
    /// Lists the kinds of grunt, with every figure that is in use.
    server "mt_grunts" => list;
}

fn list(world: &World, _: &Args) -> CommandResult {
    for (name, it) in &grunt_types::all(world).0 {
        let GruntType { breed, melee, damage, pellets, burst, cycle, pause, engage, range, .. } = it;
        world.print(&format!(
            "{name}: {} body {} holding {}; health {}, speed {}, reaction {}, melee {melee}, damage {damage}, \
             pellets {pellets}, burst {burst}, cycle {cycle}, pause {pause}, engage {engage}, range {range}, \
             sphere {} at {}",
            breed.model, breed.body, breed.held, breed.health, breed.speed, breed.reaction, it.sphere_radius, it.sphere_ahead,
        ));
    }
    Ok(())
}

/// A soldier who is against every player. It fires its targets as it dies.
#[derive(Keys)]
#[editor(player_sized, angles)]
struct Grunt {
    /// Its row in config/grunts.csv: rifleman, raider, breacher, marksman or brute.
    #[key(name = "type", default = "rifleman")]
    kind: String,
    #[key(flatten)]
    posting: Posting,
}

link_entity!(npc_grunt => Grunt);

impl Entity for Grunt {
    fn precache(world: &World) {
        grunt_types::all(world).0.values().for_each(|it| it.breed.precache(world));
        world.precache_model(FLASH);
    }

    fn spawn(&mut self, me: Edict) {
        let types = grunt_types::all(me.world());
        let kind = types.0.get(&self.kind.trim().to_lowercase()).or_else(|| {
            log::warn!(
                "{me} has the type {:?}, which config/grunts.csv lacks; it is a {}",
                self.kind,
                grunt_types::USUAL
            );
            types.0.get(grunt_types::USUAL)
        });
        let Some(kind) = kind else { return me.remove() };
        if Enemy::enlist(me, kind.breed.clone(), &mut self.posting).is_some() {
            me.attach(Drill::new(kind.clone()));
        }
    }
}

struct Drill {
    kind: GruntType,
    mind: StateMachine,
    rounds: u16,
    cadence: Cadence,
}

impl Drill {
    fn new(kind: GruntType) -> Self {
        let (distance, time) = (when("distance"), when("time"));
        let mut mind = StateMachine::new(&["seek", "aim", "fire", "rest", "strike", "follow through"])
            .parameter("distance", f32::INFINITY)
            .parameter("faced", false)
            .parameter("rounds", 0);
        for state in ["seek", "aim", "fire", "rest"] {
            mind = mind.transition(state, "strike", [distance.at_most(CLOSE), when("faced").equal(true)]);
        }
        let mind = mind
            .transition("seek", "aim", [distance.less(kind.engage), when("rounds").greater(0)])
            .transition("aim", "seek", [distance.equal(f32::INFINITY)])
            .transition("aim", "fire", [when("faced").equal(true), time.at_least(AIM_SECONDS)])
            .transition("fire", "rest", [when("rounds").at_most(0)])
            .transition("fire", "seek", [distance.equal(f32::INFINITY)])
            .transition("rest", "seek", [time.at_least(kind.pause)])
            .transition("strike", "follow through", [time.at_least(WIND_UP_SECONDS)])
            .transition("follow through", "seek", [time.at_least(FOLLOW_THROUGH_SECONDS)]);
        Self { rounds: kind.burst, cadence: Cadence::default(), kind, mind }
    }

    fn shoot(&self, me: Enemy, target: Target) {
        let (world, muzzle, kind) = (me.world(), me.muzzle(), &self.kind);
        // Along its view, which trails a runner, and not straight at them.
        let sighted = me.eyes() + me.view().forward() * me.eyes().distance(target.point);
        let forward = (sighted - muzzle).normalize_or(me.view().forward());
        for pellet in 0..kind.pellets {
            let in_sphere =
                muzzle + forward * kind.sphere_ahead + super::in_unit_sphere(world) * kind.sphere_radius;
            let ray =
                world.trace(muzzle, in_sphere + forward * kind.range, Hull::Point, Obstacles::AllBut(*me));
            if pellet < MOST_TRACERS {
                world.show(Effect::Tracer { from: muzzle, to: ray.end });
            }
            let mut damage = me.damage(kind.damage, DamageKind::Bullet);
            // A chance hit to the head would be four times as bad, and no player's fault.
            (damage.hit_group, damage.point) = (HitGroup::Chest, Some(ray.end));
            damage.direction = (ray.end - muzzle).normalize_or_zero();
            ray.hit.inspect(|victim| victim.hurt(damage));
        }
        world
            .precache_model(FLASH)
            .inspect(|sprite| _ = world.show(Effect::Flash { at: muzzle, sprite, scale: 0.3 }));
        world.pick(&kind.shot_sounds).inspect(|sound| me.play(Channel::Weapon, sound));
        me.gesture("shoot");
        bots::heard(*me, bots::GUNSHOT_RANGE);
    }

    fn land_blow(&self, me: Enemy, target: Target) {
        let mut damage = me.damage(self.kind.melee, DamageKind::Melee);
        damage.direction = (target.player.origin() - me.origin()).normalize_or(Vec3::X);
        target.player.hurt(damage);
        sounds::play(*me, Channel::Item, "grunt_hit");
    }
}

impl Behaviour for Drill {
    fn update(&mut self, me: Edict, seconds: f32) {
        let Some(me) = Enemy::of(me) else { return };
        let (target, now) = (me.target(), me.world().time());
        // Someone who stands on its head is in reach too.
        let is_on_top = |target: Target| target.player.ground() == Some(*me);
        let distance =
            target.map_or(f32::INFINITY, |target| if is_on_top(target) { 0.0 } else { target.distance });
        self.mind.set("distance", distance);
        self.mind.set("faced", target.is_some_and(|target| target.is_faced || is_on_top(target)));
        self.mind.set("rounds", i32::from(self.rounds));
        match self.mind.step(seconds) {
            Some("rest") => self.rounds = self.kind.burst,
            Some("strike") => {
                self.rounds = self.kind.burst;
                me.gesture("strike");
                sounds::play(*me, Channel::Weapon, "grunt_swing");
            }
            Some("follow through") => {
                _ = target.filter(|_| distance <= REACH).inspect(|&it| self.land_blow(me, it))
            }
            _ => {}
        }
        if let Some(target) = target.filter(|_| self.mind.state() == "fire" && self.cadence.is_due(now)) {
            self.rounds = self.rounds.saturating_sub(1);
            self.cadence.note_shot(now, self.kind.cycle);
            self.shoot(me, target);
        }
        me.set_footwork(match self.mind.state() {
            "aim" | "fire" | "follow through" => Footwork::Stand,
            "rest" if distance < self.kind.engage * 0.6 => Footwork::Dodge,
            _ => Footwork::Advance,
        });
    }
}
