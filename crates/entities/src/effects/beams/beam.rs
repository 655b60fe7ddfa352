use sdk::keys::Target;
use sdk::{
    BeamEnd, BeamLook, BeamShade, Edict, Effect, Effects, Entity, Handle, Keys, Use, Vec3, World,
    link_entity, log,
};

use super::{Ray, TICK, any_named, stray};

/// A ring cannot be an entity, so one that should last is struck again this often.
const LASTING_RING_SECONDS: f32 = 1.0;
const FIRST_STRIKE_SECONDS: f32 = 1.0;
const FARTHEST_STRIKE: f32 = 16_384.0;

/// A beam between two entities: steady, or in strikes like lightning. Using it switches it.
#[derive(Keys)]
struct Beam {
    /// Where it starts. Each strike picks one of the entities of this name.
    #[key(name = "LightningStart")]
    start: Target,
    /// Where it ends. Without one, strikes hit surfaces at random.
    #[key(name = "LightningEnd")]
    end: Target,
    /// Seconds that each strike lasts, up to 25.5. With 0 the beam is steady.
    #[key]
    life: f32,
    /// Seconds between strikes.
    #[key(name = "StrikeTime")]
    pause: f32,
    /// How far random strikes reach.
    #[key(name = "Radius", default = 256)]
    radius: f32,
    /// Its width in tenths of a unit, up to 255.
    #[key(name = "BoltWidth", default = 20)]
    width: f32,
    /// How many frames of its sprite a strike plays in ten seconds.
    #[key(name = "framerate")]
    frame_rate: f32,
    /// Strikes can be switched more than once
    #[flag(2)]
    toggles: bool,
    /// The time between strikes is random, up to the one given
    #[flag(4)]
    random_pause: bool,
    /// A ring through both ends, which must have models
    #[flag(8)]
    ring: bool,
    /// A steady beam fades towards its start
    #[flag(128)]
    shades_start: bool,
    /// A steady beam fades towards its end
    #[flag(256)]
    shades_end: bool,
    #[key(flatten)]
    ray: Ray,
    anchors: Option<[Anchor; 2]>,
    has_been_used: bool,
    last_burn: f32,
}

link_entity!(env_beam => Beam);
link_entity!(env_lightning => Beam);

/// An end of a steady beam, which stays where it was if its entity goes.
#[derive(Clone, Copy)]
struct Anchor(Handle, Vec3);

impl Anchor {
    fn follow<'w>(&mut self, world: &'w World) -> BeamEnd<'w> {
        let end = world.get(self.0).map_or(BeamEnd::Point(self.1), BeamEnd::at);
        self.1 = end.position();
        end
    }
}

impl Beam {
    fn is_steady(&self) -> bool {
        self.life <= 0.0 && !self.ring
    }

    fn shine(&mut self, me: Edict) -> Option<[Vec3; 2]> {
        let world = me.world();
        let [from, to] = self.anchors.as_mut()?.each_mut().map(|anchor| anchor.follow(world));
        let shade = match (self.shades_start, self.shades_end) {
            (true, _) => BeamShade::Start,
            (_, true) => BeamShade::End,
            _ => BeamShade::Neither,
        };
        if let Some(sprite) = &self.ray.sprite {
            me.set_beam(from, to, sprite, self.ray.look(me, self.width), shade);
        }
        me.set_effect(Effects::NO_DRAW, !self.ray.on);
        if self.ray.on {
            me.think_in(TICK);
        }
        Some([from, to].map(BeamEnd::position))
    }

    fn strike(&mut self, me: Edict, seconds: f32) -> Option<()> {
        let (world, radius) = (me.world(), self.radius.clamp(0.0, FARTHEST_STRIKE));
        let points = |(start, end)| (BeamEnd::Point(start), BeamEnd::Point(end));
        let named = |name| any_named(world, name);
        let (from, to) = match (self.start.is_empty(), self.end.is_empty()) {
            (true, true) => points(stray::across(world, me.origin(), radius)?),
            (false, true) => points(stray::from_point(world, named(&self.start)?.origin(), radius)?),
            (_, false) => (BeamEnd::at(named(&self.start)?), BeamEnd::at(named(&self.end)?)),
        };
        let look = BeamLook { frame_rate: self.frame_rate, ..self.ray.look(me, self.width) };
        if let Some(sprite) = &self.ray.sprite {
            world.show(match (from, to) {
                (BeamEnd::Entity(from), BeamEnd::Entity(to)) if self.ring => {
                    Effect::Ring { from, to, sprite, look, seconds }
                }
                _ if self.ring && !self.end.is_empty() => return None,
                _ => Effect::Beam { from, to, sprite, look, seconds },
            });
        }
        let (start, end) = (from.position(), to.position());
        self.ray.spark(world, start, end);
        // Maps count on random strikes being only for show.
        if !self.end.is_empty() {
            self.ray.burn(me, start, end, 1.0);
        }
        Some(())
    }
}

impl Entity for Beam {
    fn spawn(&mut self, me: Edict) {
        self.ray.spawn(me);
    }

    fn start(&mut self, me: Edict) {
        let world = me.world();
        if self.is_steady() {
            let anchor = |name| world.named(name).next().map(|end| Anchor(end.handle(), end.origin()));
            self.anchors = anchor(&self.start).zip(anchor(&self.end)).map(Into::into);
            self.last_burn = world.time();
            if self.shine(me).is_none() {
                log::warn!(
                    "{me} is not shown: {:?} and {:?} must both name entities",
                    &*self.start,
                    &*self.end
                );
            }
        } else if self.ray.on {
            me.think_in(FIRST_STRIKE_SECONDS);
        }
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        if self.is_steady() {
            let seconds = world.time() - std::mem::replace(&mut self.last_burn, world.time());
            if let Some([start, end]) = self.shine(me).filter(|_| self.ray.damage > 0.0 || self.ray.scorches)
            {
                self.ray.burn(me, start, end, seconds);
            }
        } else if self.life > 0.0 {
            let pause = if self.random_pause { world.random(0.0..self.pause) } else { self.pause };
            me.think_in((self.life + pause).max(TICK));
            self.strike(me, self.life);
        } else {
            me.think_in(LASTING_RING_SECONDS);
            self.strike(me, LASTING_RING_SECONDS + TICK);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let is_spent = self.has_been_used && !self.toggles && !self.is_steady();
        if is_spent || usage.kind.applied_to(self.ray.on) == self.ray.on {
            return;
        }
        (self.ray.on, self.has_been_used, self.last_burn) = (!self.ray.on, true, me.world().time());
        if self.ray.on {
            me.think_in(TICK)
        } else {
            me.cancel_think()
        }
        if let Some([start, end]) = self.shine(me).filter(|_| self.ray.on) {
            self.ray.spark(me.world(), start, end);
        }
    }
}
