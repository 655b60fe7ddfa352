//! What a weapon launches: a grenade that bounces until its fuse ends, or a rocket that bursts on contact.

use glam::Vec3;

use super::{
    Damage, DamageKind, Edict, Effect, Entity, Handle, Hull, Obstacles, Player, Shake, Sound, World,
};
use crate::weapon::{Action, Projectile, Spec, WeaponId};
use crate::{Angles, Channel, Flags, Keys, MoveType, Solid, boundary};

/// It starts this far ahead of the eyes, so as not to fill its holder's view.
const ARM_LENGTH: f32 = 16.0;
const THINK_SECONDS: f32 = 0.05;
/// One with no fuse bursts after this long even if it has met nothing.
const LONGEST_FLIGHT_SECONDS: f32 = 20.0;
/// Engines take a gravity of 0 for all of it.
const LEAST_GRAVITY: f32 = 1e-5;
/// The share of its speed into a wall that it loses there, and the share of its speed that a roll keeps.
const BOUNCE_LOSS: f32 = 0.7;
const ROLL_KEEPS: f32 = 0.75;
const AUDIBLE_BOUNCE_SPEED: f32 = 60.0;
const TUMBLE: Angles = Angles { pitch: -500.0, yaw: 0.0, roll: 150.0 };
const BURST_ATTENUATION: f32 = 0.35;
const SCORCHES: [&str; 2] = ["{scorch1", "{scorch2"];
/// Units of a burst's radius for each multiple of its sprite's size.
const RADIUS_PER_SCALE: f32 = 130.0;
const STRONGEST_SHAKE: f32 = 10.0;

/// A projectile going off, on the server.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Burst<'w> {
    /// The projectile, which is about to be removed.
    pub projectile: Edict<'w>,
    /// Where, a little clear of any floor or wall.
    pub at: Vec3,
    /// What launched it.
    pub weapon: WeaponId,
    /// Who launched it, unless they have left. It then does no damage.
    pub attacker: Option<Player<'w>>,
}

/// A grenade or rocket in flight. Weapons make their own, so a map has no need of one.
#[derive(Default, Keys)]
#[editor(hidden)]
#[doc(hidden)]
pub struct Flight {
    launched: Option<(WeaponId, Handle)>,
    bursts_at: f32,
    /// The way it was last going. By the time it is told of a contact, the engine has stopped it.
    heading: Vec3,
    bounced_at: f32,
}

impl Flight {
    pub(super) fn launch(holder: Player, action: &Action, projectile: &Projectile) {
        let world = holder.world();
        let mut aim = Angles::towards(action.direction());
        // Less as the aim nears straight up or down, so that both stay possible.
        aim.pitch -= projectile.lift * (1.0 - aim.pitch.abs() / 90.0);
        let heading = aim.forward();
        let reach = world.trace(
            action.origin,
            action.origin + heading * ARM_LENGTH,
            Hull::Point,
            Obstacles::AllBut(*holder),
        );
        let is_thrown = projectile.fuse_ms > 0;
        let seconds = if is_thrown { f32::from(projectile.fuse_ms) / 1000.0 } else { LONGEST_FLIGHT_SECONDS };
        let launched = Some((action.weapon, holder.handle()));
        let flight = Self { launched, bursts_at: world.time() + seconds, heading, bounced_at: 0.0 };
        let me = match world.create(flight, action.origin.lerp(reach.end, 0.9)) {
            Ok(me) => me,
            Err(cause) => return log::warn!("{} launched nothing: {cause}", *holder),
        };
        me.set_model(projectile.model.as_ref().unwrap_or(&world.arsenal()[action.weapon].models.world));
        me.set_size(Vec3::ZERO, Vec3::ZERO);
        me.set_owner(Some(*holder));
        me.set_move_type(if is_thrown { MoveType::Bounce } else { MoveType::Toss });
        me.set_solid(Solid::Box);
        me.set_gravity(projectile.gravity.max(LEAST_GRAVITY));
        me.set_friction(BOUNCE_LOSS);
        // A model's pitch has the opposite sign.
        me.set_angles(Angles::new(-aim.pitch, aim.yaw));
        me.set_spin(if is_thrown { TUMBLE } else { Angles::default() });
        let carried = if is_thrown { holder.velocity() } else { Vec3::ZERO };
        me.set_velocity(heading * projectile.speed * action.power() + carried);
    }

    fn burst(&mut self, me: Edict, hit: Option<Edict>) {
        let Some((weapon, attacker)) = self.launched.take() else { return };
        let (world, arsenal) = (me.world(), me.world().arsenal());
        me.set_solid(Solid::Not);
        let line = |from: Vec3, by: Vec3| world.trace(from, from + by, Hull::Point, Obstacles::Scenery);
        let surfaces = [self.heading, Vec3::NEG_Z].into_iter().map(|way| line(me.origin(), way * ARM_LENGTH));
        let surface = surfaces.filter(|trace| !trace.started_solid).find(|trace| trace.hit.is_some());
        let clear = |from: Vec3, normal: Vec3| from.midpoint(line(from, normal * 2.0 * ARM_LENGTH).end);
        let at = surface.map_or(me.origin(), |surface| clear(surface.end, surface.normal));
        let burst =
            Burst { projectile: me, at, weapon, attacker: world.get(attacker).and_then(Edict::as_player) };

        if let Some(projectile) = &arsenal[weapon].projectile {
            let scorched =
                surface.filter(|_| is_explosive(projectile)).and_then(|it| Some((it.end, it.hit?)));
            if let (Some((at, on)), Some(name)) = (scorched, world.pick(&SCORCHES)) {
                world.show(Effect::Decal { at, name, on });
            }
            explode(world, &burst, projectile);
            if let Some(hit) = hit.filter(|_| projectile.damage > 0.0 && !is_explosive(projectile)) {
                let damage = harm(&burst, projectile, DamageKind::Bullet);
                hit.hurt(Damage { direction: self.heading, point: Some(me.origin()), ..damage });
            }
        }
        world.call_game("projectile_burst", |game| game.projectile_burst(&burst));
        let culprit = || format!("{}'s burst", arsenal[weapon].classname);
        boundary::guard(world, culprit, || (arsenal.code(weapon).burst)(&burst));
        me.remove();
    }

    fn bounce(&mut self, me: Edict, spec: &Spec) {
        let (now, sound) =
            (me.world().time(), spec.projectile.as_ref().and_then(|it| it.bounce_sound.as_ref()));
        let is_hard =
            me.velocity().length() > AUDIBLE_BOUNCE_SPEED && now > self.bounced_at + 2.0 * THINK_SECONDS;
        if let Some(sound) = sound.filter(|_| is_hard && !me.flags().contains(Flags::ON_GROUND)) {
            me.play(Channel::Body, sound);
        }
        self.bounced_at = now;
    }
}

fn is_explosive(projectile: &Projectile) -> bool {
    projectile.damage > 0.0 && projectile.radius > 0.0
}

fn harm(burst: &Burst, projectile: &Projectile, kind: DamageKind) -> Damage {
    Damage {
        attacker: burst.attacker.map(|player| player.handle()),
        weapon: Some(burst.weapon),
        piercing: projectile.armour_piercing,
        // With nobody to answer for it, no rule of teams or protection could apply.
        ..Damage::new(if burst.attacker.is_some() { projectile.damage } else { 0.0 }, kind)
    }
}

fn explode(world: &World, burst: &Burst, projectile: &Projectile) {
    let Burst { at, .. } = *burst;
    if let Some(sound) = &projectile.sound {
        burst.projectile.play(Channel::Auto, Sound::new(sound).attenuation(BURST_ATTENUATION));
    }
    if let Some(sprite) = &projectile.sprite.as_ref().and_then(|path| world.precache_model(path)) {
        let scale = (projectile.radius / RADIUS_PER_SCALE).max(1.0);
        world.show(Effect::Explosion { at, sprite, scale, frame_rate: 20.0, silent: true });
    }
    if is_explosive(projectile) {
        for player in world.players().filter(|player| player.is_alive()) {
            let nearness = 1.0 - player.eyes().distance(at) / (2.0 * projectile.radius);
            if nearness > 0.0 {
                player.shake(Shake { amplitude: STRONGEST_SHAKE * nearness, frequency: 100.0, seconds: 0.8 });
            }
        }
        world.blast(at, projectile.radius, harm(burst, projectile, DamageKind::Blast));
    }
}

impl Entity for Flight {
    fn spawn(&mut self, me: Edict) {
        if self.launched.is_some() { me.think_in(0.0) } else { me.remove() }
    }

    fn think(&mut self, me: Edict) {
        let left = self.bursts_at - me.world().time();
        if left <= 0.0 {
            return self.burst(me, None);
        }
        // The engine's field would pass to the next player in that slot.
        if self.launched.is_some_and(|(_, holder)| me.world().get(holder).is_none()) {
            me.set_owner(None);
        }
        self.heading = me.velocity().normalize_or(self.heading);
        if me.flags().contains(Flags::ON_GROUND) {
            me.set_velocity(me.velocity() * ROLL_KEEPS);
            me.set_spin(Angles::default());
            me.set_angles(Angles::new(0.0, me.angles().yaw));
        }
        me.think_in(left.clamp(0.001, THINK_SECONDS));
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let Some((weapon, _)) = self.launched.filter(|_| other.solid() != Solid::Trigger) else { return };
        if me.move_type() == MoveType::Bounce {
            self.bounce(me, &me.world().arsenal()[weapon])
        } else {
            self.burst(me, Some(other))
        }
    }
}
