//! Slow projectiles, which are made once and then used again.

use sdk::{
    Angles, Behaviour, Channel, DamageKind, Edict, Effect, Effects, Handle, Hull, Obstacles, Trace, Vec3,
};

use super::{Enemy, prop};
use crate::sounds;

/// After this long one that has met nothing goes back.
const FLIGHT_SECONDS: f32 = 4.0;
/// Someone whose middle line it passes this near is hit.
const GRAZE: f32 = 12.0;

/// What a [`Magazine`] holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bolt {
    /// It points along x. Precache it.
    pub model: String,
    /// Red, green and blue, up to 255.
    pub glow: Vec3,
    pub speed: f32,
    pub damage: f32,
}

/// A pool of bolts, made at its first shot. They are their owner's children, and so go with it.
pub struct Magazine {
    bolt: Bolt,
    count: usize,
    bolts: Vec<Handle>,
}

impl Magazine {
    pub fn new(bolt: Bolt, count: u16) -> Self {
        Self { bolt, count: count.into(), bolts: Vec::new() }
    }

    fn fill(&mut self, owner: Enemy) {
        let Bolt { ref model, glow, speed, damage } = self.bolt;
        let made = (0..self.count).map_while(|_| prop::child_of(*owner, model)).map(|child| {
            child.set_effect(Effects::NO_DRAW, true);
            prop::glow(child, Some(glow));
            child.attach(Flight { speed, damage, seconds_left: 0.0 });
            child.handle()
        });
        self.bolts.extend(made);
    }

    /// Sends one from the muzzle towards a point. It fails if all are in the air.
    pub fn fire(&mut self, owner: Enemy, towards: Vec3) -> bool {
        if self.bolts.is_empty() {
            self.fill(owner);
        }
        let mut bolts = self.bolts.iter().filter_map(|&handle| owner.world().get(handle));
        let Some(bolt) = bolts.find(|bolt| bolt.effects().contains(Effects::NO_DRAW)) else { return false };
        let muzzle = owner.muzzle();
        let way = (towards - muzzle).normalize_or(owner.view().forward());
        let Angles { pitch, yaw, .. } = Angles::towards(way);
        bolt.set_origin(muzzle);
        // A model's pitch has the opposite sign.
        bolt.set_angles(Angles::new(-pitch, yaw));
        bolt.set_effect(Effects::NO_DRAW, false);
        bolt.behaviour(|flight: &mut Flight| {
            flight.seconds_left = FLIGHT_SECONDS;
            bolt.set_velocity(way * flight.speed);
        });
        true
    }
}

struct Flight {
    speed: f32,
    damage: f32,
    seconds_left: f32,
}

impl Behaviour for Flight {
    fn period(&self) -> f32 {
        0.01
    }

    fn update(&mut self, me: Edict, seconds: f32) {
        if self.seconds_left <= 0.0 {
            return;
        }
        let (world, from) = (me.world(), me.origin());
        let Trace { end, fraction, hit, .. } =
            world.trace(from, from + me.velocity() * seconds, Hull::Point, Obstacles::Scenery);
        let victim = world.players().find(|player| player.is_alive() && passes(**player, from, end));
        me.set_origin(end);
        self.seconds_left -= seconds;
        if victim.is_some() || fraction < 1.0 || hit.is_some() {
            self.seconds_left = 0.0;
            world.show(Effect::Sparks { at: from });
            sounds::play(me, Channel::Body, "bolt_hit");
        }
        if let Some((victim, owner)) =
            victim.map(|player| *player).or(hit).zip(me.parent().and_then(Enemy::of))
        {
            let mut damage = owner.damage(self.damage, DamageKind::Energy);
            damage.direction = me.velocity().normalize_or_zero();
            victim.hurt(damage);
        }
        me.set_effect(Effects::NO_DRAW, self.seconds_left <= 0.0);
    }
}

/// Whether a stretch of flight goes through a body. Its box would be unfair, being twice as wide.
fn passes(body: Edict, from: Vec3, to: Vec3) -> bool {
    let (step, offset) = ((to - from).truncate(), (body.origin() - from).truncate());
    let nearest = from.lerp(to, (offset.dot(step) / step.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0));
    let miss = nearest - body.origin();
    miss.truncate().length() < GRAZE && miss.z.abs() < body.size().z / 2.0
}
