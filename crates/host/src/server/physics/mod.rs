//! Moving everything but players, each by its `movetype`.

mod fall;
mod push;
mod walk;
mod water;

use engine_abi::*;
use glam::Vec3;

use super::trace::Trace;
use super::{Edict, Engine, Probe};

/// A surface whose normal points up more than this is ground.
const GROUND_NORMAL: f32 = 0.7;

impl Engine {
    /// `StartFrame`, then each entity's think and move.
    pub(super) fn simulate(&self) {
        if self.is_stopped() {
            return;
        }
        self.sync_time();
        self.game.start_frame();
        for ent in self.edicts.live_from(0).take_while(|_| !self.is_stopped()) {
            if self.globals.force_retouch().get() != 0.0 {
                self.link_and_touch(ent);
            }
            if self.slot_of(ent).is_none() && !ent.is_free() {
                self.simulate_entity(ent);
            }
        }
        self.globals.force_retouch().update(|frames| (frames - 1.0).max(0.0));
    }

    fn simulate_entity(&self, ent: &Edict) {
        self.ride_conveyor(ent, self.seconds());
        match ent.movetype().get() {
            MOVETYPE_NONE => _ = self.think(ent),
            MOVETYPE_PUSH => self.run_pusher(ent),
            MOVETYPE_FOLLOW => self.follow(ent),
            MOVETYPE_NOCLIP => self.drift(ent),
            MOVETYPE_STEP | MOVETYPE_PUSHSTEP => self.step(ent),
            MOVETYPE_TOSS | MOVETYPE_BOUNCE | MOVETYPE_BOUNCEMISSILE | MOVETYPE_FLY | MOVETYPE_FLYMISSILE => {
                self.toss(ent)
            }
            other => self.fatal(
                "Physics",
                format!("{} has movetype {other}, which only a player may", self.describe(ent)),
            ),
        }
        if ent.has(FL_KILLME) {
            self.free_edict(ent);
        }
    }

    fn seconds(&self) -> f32 {
        self.frame_time.get() as f32
    }

    /// Whether the entity is still there afterwards.
    fn think(&self, ent: &Edict) -> bool {
        self.think_if_due(ent, self.level.time.get(), self.frame_time.get());
        !ent.is_free()
    }

    /// Thinks if it is due within `seconds` of `now`, showing the game the time at which it was due.
    pub(super) fn think_if_due(&self, ent: &Edict, now: f64, seconds: f64) {
        let due = ent.nextthink().get();
        if due > 0.0 && f64::from(due) <= now + seconds && !ent.has(FL_KILLME) {
            ent.nextthink().set(0.0);
            self.globals.time().set(due.max(now as f32));
            self.game.think(ent);
        }
        if ent.has(FL_KILLME) {
            self.free_edict(ent);
        }
    }

    /// Base velocity lasts while something renews it, and then becomes the entity's own.
    pub(super) fn ride_conveyor(&self, ent: &Edict, seconds: f32) {
        let ground = self.edicts.at(ent.groundentity().get()).filter(|_| ent.has(FL_ONGROUND));
        if let Some(belt) = ground.filter(|ground| ground.has(FL_CONVEYOR)) {
            let other = if ent.has(FL_BASEVELOCITY) { ent.basevelocity().get() } else { Vec3::ZERO };
            ent.basevelocity().set(other + belt.movedir().get() * belt.speed().get());
        } else if !ent.has(FL_BASEVELOCITY) {
            ent.velocity().update(|velocity| velocity + ent.basevelocity().take() * (1.0 + seconds * 0.5));
        }
        ent.set_flags(FL_BASEVELOCITY, false);
    }

    /// Tells two entities that they have met.
    pub(super) fn impact(&self, one: &Edict, other: &Edict, trace: &Trace) {
        self.sync_time();
        for (ent, toucher) in [(one, other), (other, one)] {
            let is_going = |ent: &Edict| ent.has(FL_KILLME) || ent.is_free();
            if !is_going(one)
                && !is_going(other)
                && self.share_group(one, other)
                && ent.solid().get() != SOLID_NOT
            {
                self.publish_trace(trace);
                self.game.touch(ent, toucher);
            }
        }
    }

    fn trace_move(&self, ent: &Edict, by: Vec3) -> Trace<'_> {
        let mode = match (ent.movetype().get(), ent.solid().get()) {
            (MOVETYPE_FLYMISSILE, _) => MOVE_MISSILE,
            (_, SOLID_NOT | SOLID_TRIGGER) => MOVE_NOMONSTERS,
            _ => MOVE_NORMAL,
        };
        self.trace(ent.origin().get(), ent.origin().get() + by, Probe::of(ent, mode))
    }

    /// Moves an entity until it meets something, and touches that.
    fn shove(&self, ent: &Edict, by: Vec3) -> Trace<'_> {
        let trace = self.trace_move(ent, by);
        ent.origin().set(trace.end);
        self.link_and_touch(ent);
        if let Some(hit) = trace.hit {
            self.impact(ent, hit, &trace);
        }
        trace
    }

    fn follow(&self, ent: &Edict) {
        if !self.think(ent) {
            return;
        }
        let Some(leader) = self.edicts.at(ent.aiment().get()) else {
            return ent.movetype().set(MOVETYPE_NONE);
        };
        ent.origin().set(leader.origin().get() + ent.v_angle().get());
        ent.angles().set(leader.angles().get());
        self.link_and_touch(ent);
    }

    fn drift(&self, ent: &Edict) {
        if self.think(ent) {
            self.spin(ent);
            self.set_origin(ent, ent.origin().get() + ent.velocity().get() * self.seconds());
        }
    }

    fn spin(&self, ent: &Edict) {
        ent.angles().update(|angles| angles + ent.avelocity().get() * self.seconds());
    }
}
