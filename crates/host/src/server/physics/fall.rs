//! Things that fly, fall, bounce and slide.

use engine_abi::*;
use glam::Vec3;

use super::GROUND_NORMAL;
use crate::server::trace::Trace;
use crate::server::{Edict, Engine, Probe};

/// A bouncing thing that is slower than this comes to rest.
const RESTING_SPEED: f32 = 30.0;
const MAX_SLIDES: usize = 4;

/// Takes `bounce` times the part of `velocity` that goes into a surface out of it.
fn deflect(velocity: Vec3, normal: Vec3, bounce: f32) -> Vec3 {
    (velocity - normal * velocity.dot(normal) * bounce).map(|part| if part.abs() < 0.1 { 0.0 } else { part })
}

/// The part of `velocity` that goes into none of the surfaces.
fn along_surfaces(velocity: Vec3, normals: &[Vec3]) -> Vec3 {
    let slides = normals.iter().map(|&normal| (normal, deflect(velocity, normal, 1.0)));
    let mut clear =
        slides.filter(|&(own, slide)| normals.iter().all(|&other| other == own || slide.dot(other) >= 0.0));
    match (clear.next(), normals) {
        (Some((_, slide)), _) => slide,
        (None, &[one, other]) => one.cross(other) * one.cross(other).dot(velocity),
        (None, _) => Vec3::ZERO,
    }
}

impl Engine {
    fn limit_velocity(&self, ent: &Edict) {
        if ent.velocity().get().is_nan() || ent.origin().get().is_nan() {
            self.fault("Physics", format!("{} has NaN in its origin or velocity", self.describe(ent)));
            for field in [ent.velocity(), ent.origin()] {
                field.update(|vector| vector.map(|part| if part.is_nan() { 0.0 } else { part }));
            }
        }
        let limit = Vec3::splat(self.movevars().maxvelocity);
        ent.velocity().update(|velocity| velocity.clamp(-limit, limit));
    }

    fn gravity_on(&self, ent: &Edict) -> f32 {
        self.movevars().gravity * if ent.gravity().get() == 0.0 { 1.0 } else { ent.gravity().get() }
    }

    fn accelerate_down(&self, ent: &Edict) {
        let base = ent.basevelocity().replace(ent.basevelocity().get().with_z(0.0));
        ent.velocity()
            .update(|velocity| velocity + Vec3::Z * (base.z - self.gravity_on(ent)) * self.seconds());
    }

    pub(super) fn toss(&self, ent: &Edict) {
        self.measure_water(ent);
        if !self.think(ent) {
            return;
        }
        let ground = self.edicts.at(ent.groundentity().get());
        if ent.velocity().get().z > 0.0 || ground.is_none_or(|ground| ground.has(FL_MONSTER | FL_CLIENT)) {
            ent.set_flags(FL_ONGROUND, false);
        }
        if ent.has(FL_ONGROUND) && ent.velocity().get() == Vec3::ZERO {
            ent.avelocity().take();
            if ent.basevelocity().get() == Vec3::ZERO {
                return;
            }
        }
        if matches!(ent.movetype().get(), MOVETYPE_TOSS | MOVETYPE_BOUNCE) {
            self.accelerate_down(ent);
        }
        self.limit_velocity(ent);
        self.spin(ent);
        let was_dry = ent.waterlevel().get() == 0;
        let trace = self.shove(ent, (ent.velocity().get() + ent.basevelocity().get()) * self.seconds());
        if trace.all_solid {
            ent.velocity().take();
            ent.avelocity().take();
        } else if trace.fraction < 1.0 && !ent.is_free() {
            self.rebound(ent, &trace);
        }
        self.splash(ent, was_dry);
    }

    fn rebound(&self, ent: &Edict, trace: &Trace) {
        let bounce = match ent.movetype().get() {
            MOVETYPE_BOUNCE => Some(2.0 - ent.friction().get()),
            MOVETYPE_BOUNCEMISSILE => Some(2.0),
            _ => None,
        };
        ent.velocity().update(|velocity| deflect(velocity, trace.plane.normal, bounce.unwrap_or(1.0)));
        let Some(ground) = trace.hit.filter(|_| trace.plane.normal.z > GROUND_NORMAL) else { return };
        let whole = ent.velocity().get() + ent.basevelocity().get();
        if bounce.is_none() || whole.length() < RESTING_SPEED {
            ent.land_on(ground);
            ent.velocity().take();
            ent.avelocity().take();
            return;
        }
        if whole.z < self.movevars().gravity * self.seconds() {
            ent.land_on(ground);
            ent.velocity().update(|velocity| velocity.with_z(0.0));
        }
        let time_left = (1.0 - trace.fraction) * self.seconds() * 0.9;
        self.shove(ent, (ent.velocity().get() + ent.basevelocity().get()) * time_left);
    }

    /// Monsters and pushables: the game walks them, and the engine makes them fall and slide.
    pub(super) fn step(&self, ent: &Edict) {
        let was_on_ground = ent.has(FL_ONGROUND);
        self.measure_water(ent);
        let depth = ent.waterlevel().get();
        ent.velocity().update(|velocity| velocity * (1.0 - 0.8 * depth as f32 * self.seconds()));
        if ent.has(FL_FLOAT) && depth > 0 {
            // A floating thing keeps its buoyancy in `skin`.
            let lift = self.submerged_height(ent) * ent.skin().get() as f32 * self.seconds();
            self.accelerate_down(ent);
            ent.velocity().update(|velocity| velocity + Vec3::Z * lift);
        }
        let is_held_up = was_on_ground || ent.has(FL_FLY) || depth > if ent.has(FL_SWIM) { 0 } else { 1 };
        if !is_held_up {
            self.accelerate_down(ent);
        }
        self.limit_velocity(ent);
        if ent.velocity().get() != Vec3::ZERO || ent.basevelocity().get() != Vec3::ZERO {
            ent.set_flags(FL_ONGROUND, false);
            if was_on_ground && (ent.health().get() > 0.0 || self.has_footing(ent)) {
                self.brake(ent);
            }
            ent.velocity().update(|velocity| velocity + ent.basevelocity().get());
            self.slide(ent);
            ent.velocity().update(|velocity| velocity - ent.basevelocity().get());
            if self.corners_under(ent).iter().any(|&corner| self.contents(corner - Vec3::Z) == CONTENTS_SOLID)
            {
                ent.set_flags(FL_ONGROUND, true);
            }
            self.link_and_touch(ent);
        }
        if self.think(ent) {
            self.splash(ent, depth == 0);
        }
    }

    fn brake(&self, ent: &Edict) {
        let (velocity, movevars) = (ent.velocity().get(), self.movevars());
        let speed = velocity.truncate().length();
        if speed > 0.0 {
            let loss = self.seconds()
                * speed.max(movevars.stopspeed)
                * movevars.friction
                * ent.friction().replace(1.0);
            ent.velocity().set((velocity * (speed - loss).max(0.0) / speed).with_z(velocity.z));
        }
    }

    /// Moves for one frame, along whatever it meets.
    fn slide(&self, ent: &Edict) {
        let (heading, mut time_left) = (ent.velocity().get(), self.seconds());
        let (mut normals, mut count) = ([Vec3::ZERO; MAX_SLIDES], 0);
        for _ in 0..MAX_SLIDES {
            let trace = self.trace_move(ent, ent.velocity().get() * time_left);
            if trace.all_solid {
                return ent.velocity().set(Vec3::ZERO);
            }
            if trace.fraction > 0.0 {
                ent.origin().set(trace.end);
                count = 0;
            }
            let Some(hit) = trace.hit.filter(|_| trace.fraction < 1.0) else { return };
            let can_carry = matches!(hit.solid().get(), SOLID_BSP | SOLID_SLIDEBOX)
                || hit.movetype().get() == MOVETYPE_PUSHSTEP;
            if can_carry && trace.plane.normal.z > GROUND_NORMAL {
                ent.land_on(hit);
            }
            self.impact(ent, hit, &trace);
            time_left *= 1.0 - trace.fraction;
            normals[count] = trace.plane.normal;
            count += 1;
            let velocity = along_surfaces(ent.velocity().get(), &normals[..count]);
            // Turning back would make it shiver in a corner.
            if ent.is_free() || velocity.dot(heading) <= 0.0 {
                return ent.velocity().set(Vec3::ZERO);
            }
            ent.velocity().set(velocity);
        }
    }

    /// `TraceToss`: where an entity would come down.
    pub fn trace_toss(&self, ent: &Edict, skip: Option<&Edict>) -> Trace<'_> {
        const STEP_SECONDS: f32 = 0.05;
        const MAX_STEPS: usize = 400;
        let mut velocity = ent.velocity().get();
        let mut trace = self.trace_move(ent, Vec3::ZERO);
        for _ in 0..MAX_STEPS {
            velocity.z -= self.gravity_on(ent) * STEP_SECONDS;
            trace = self.trace(trace.end, trace.end + velocity * STEP_SECONDS, Probe::of(ent, MOVE_NORMAL));
            if trace.hit.is_some_and(|hit| skip.is_none_or(|skip| !skip.is(hit.as_ptr()))) {
                break;
            }
        }
        trace
    }
}
