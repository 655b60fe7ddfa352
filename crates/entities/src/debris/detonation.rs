//! Explosions, and the queue that paces them.

use std::collections::VecDeque;

use sdk::{
    Damage, DamageKind, Edict, Effect, Entity, Handle, Hull, Keys, Lifespan, Obstacles, Vec3, World,
    link_entity,
};

const FIREBALL: &str = "sprites/zerogxplode.spr";
const UNDERWATER_FIREBALL: &str = "sprites/wxplo1.spr";
const SMOKE: &str = "sprites/steam1.spr";
const SCORCHES: [&str; 2] = ["{scorch1", "{scorch2"];
const SMOKE_DELAY: f32 = 0.3;
/// Units of reach for each point of magnitude.
const REACH: f32 = 2.5;
/// Enough to reach across any map.
const GREATEST_MAGNITUDE: f32 = 10_000.0;
/// However many are set off at once, a frame's work and a client's channel must hold them.
const AT_ONCE: usize = 3;
const PAUSE_SECONDS: f32 = 0.05;

/// The parts of an explosion that a mapper can leave out.
#[derive(Clone, Copy, Default, Keys)]
pub struct Omissions {
    /// No damage
    #[flag(1)]
    damage: bool,
    /// No fireball
    #[flag(4)]
    fireball: bool,
    /// No smoke
    #[flag(8)]
    smoke: bool,
    /// No scorch mark
    #[flag(16)]
    scorch: bool,
    /// No sparks
    #[flag(32)]
    sparks: bool,
}

#[derive(Clone, Copy)]
pub struct Detonation {
    source: Handle,
    at: Vec3,
    magnitude: f32,
    without: Omissions,
}

impl Detonation {
    pub fn precache(world: &World) {
        [FIREBALL, UNDERWATER_FIREBALL, SMOKE].iter().for_each(|path| drop(world.precache_model(path)));
    }

    pub fn new(source: Edict, at: Vec3, magnitude: f32) -> Self {
        let magnitude = magnitude.clamp(0.0, GREATEST_MAGNITUDE);
        Self { source: source.handle(), at, magnitude, without: Omissions::default() }
    }

    pub fn without(self, without: Omissions) -> Self {
        Self { without, ..self }
    }

    /// It goes off on the next frame, or later if others are waiting.
    pub fn set_off(self, world: &World) {
        match world.singleton::<Fuses>() {
            Some(fuses) => fuses.with(move |fuses: &mut Fuses, me| fuses.light(me, self)),
            // There is no edict to spare for the queue.
            None => world.after(world.random(0.0..1.0), move |world| self.go_off(world)),
        }
    }

    fn go_off(self, world: &World) {
        let line = |from, to| world.trace(from, to, Hull::Point, Obstacles::Scenery);
        let floor = line(self.at + Vec3::Z * 8.0, self.at - Vec3::Z * 32.0);
        let mut at = self.at;
        if let Some(on) = floor.hit.filter(|_| !floor.started_solid) {
            // Half of the fireball would be in the floor. A large one must not rise through the ceiling.
            let rise = line(floor.end, floor.end + floor.normal * ((self.magnitude - 24.0) * 0.6).max(1.0));
            at = if rise.hit.is_some() { floor.end.midpoint(rise.end) } else { rise.end };
            if let Some(name) = world.pick(&SCORCHES).filter(|_| !self.without.scorch) {
                world.show(Effect::Decal { at: floor.end, name, on });
            }
        }
        self.show(world, at);
        if !self.without.damage {
            let mut damage = Damage::new(self.magnitude, DamageKind::Blast);
            damage.attacker = Some(self.source);
            world.blast(at, self.magnitude * REACH, damage);
        }
    }

    fn show(self, world: &World, at: Vec3) {
        let scale = ((self.magnitude - 50.0) * 0.06).max(1.0);
        let is_submerged = world.contents(at).is_liquid();
        if let Some(sprite) = &world.precache_model(if is_submerged { UNDERWATER_FIREBALL } else { FIREBALL })
        {
            let scale = if self.without.fireball { 0.0 } else { scale };
            world.show(Effect::Explosion { at, sprite, scale, frame_rate: 15.0, silent: false });
        }
        if !self.without.sparks {
            world.show(Effect::Sparks { at });
        }
        if let Some(sprite) = world.precache_model(SMOKE).filter(|_| !self.without.smoke && !is_submerged) {
            world.after(SMOKE_DELAY, move |world| {
                world.show(Effect::Smoke { at, sprite: &sprite, scale, frame_rate: 12.0 });
            });
        }
    }
}

/// The explosions that are waiting their turn.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Fuses {
    waiting: VecDeque<Detonation>,
    is_burning: bool,
}

link_entity!(explosion_queue => Fuses);

impl Fuses {
    fn light(&mut self, me: Edict, detonation: Detonation) {
        // One place for each source bounds the queue, however fast they are triggered.
        if self.waiting.iter().all(|other| other.source != detonation.source) {
            self.waiting.push_back(detonation);
        }
        if !std::mem::replace(&mut self.is_burning, true) {
            me.think_in(0.0);
        }
    }
}

impl Entity for Fuses {
    fn spawn(&mut self, me: Edict) {
        me.set_lifespan(Lifespan::Round);
    }

    fn think(&mut self, me: Edict) {
        self.is_burning = !self.waiting.is_empty();
        if self.is_burning {
            me.think_in(PAUSE_SECONDS);
        }
        self.waiting.drain(..self.waiting.len().min(AT_ONCE)).for_each(|next| next.go_off(me.world()));
    }
}
