//! Doors, lifts and trains: brush models that carry what stands on them and shove what is in the way.

use engine_abi::*;
use glam::Vec3;

use crate::angles;
use crate::server::{Edict, Engine};

/// One frame's movement of a pusher.
#[derive(Clone, Copy)]
enum Motion {
    Slide(Vec3),
    Turn(Vec3),
}

impl Engine {
    /// A pusher has its own clock, `ltime`, which stands still while it is blocked or has no think to reach.
    pub(super) fn run_pusher(&self, pusher: &Edict) {
        let (due, before) = (pusher.nextthink().get(), pusher.ltime().get());
        let seconds = if due < before + self.seconds() { (due - before).max(0.0) } else { self.seconds() };
        if seconds > 0.0 {
            let (turn, slide) = (pusher.avelocity().get() * seconds, pusher.velocity().get() * seconds);
            let turned = turn != Vec3::ZERO && self.push(pusher, Motion::Turn(turn));
            let may_slide = turned || turn == Vec3::ZERO;
            if may_slide && (slide == Vec3::ZERO || self.push(pusher, Motion::Slide(slide)) || turned) {
                // Rounding must not leave the clock just short of a think that it was meant to reach.
                pusher.ltime().set(if seconds < self.seconds() { due } else { before + seconds });
            }
            pusher.angles().update(|angles| angles % 3600.0);
        }
        let is_due = due > before && (pusher.has(FL_ALWAYSTHINK) || due <= pusher.ltime().get());
        if is_due && !pusher.has(FL_KILLME) && !pusher.is_free() {
            pusher.nextthink().set(0.0);
            self.sync_time();
            self.game.think(pusher);
        }
    }

    /// Whether the pusher moved. If it is blocked, everything goes back to where it was.
    fn push(&self, pusher: &Edict, motion: Motion) -> bool {
        let (origin, old_angles) = (pusher.origin().get(), pusher.angles().get());
        match motion {
            Motion::Slide(by) => pusher.origin().set(origin + by),
            Motion::Turn(by) => pusher.angles().set(old_angles + by),
        }
        self.link(pusher);
        if pusher.solid().get() == SOLID_NOT {
            return true;
        }
        let mut moved = Vec::new();
        for ent in self.edicts.live_from(1).filter(|ent| self.is_in_the_way(ent, pusher)) {
            let was = ent.origin().get();
            moved.push((ent, was));
            let by = match motion {
                Motion::Slide(by) => by,
                Motion::Turn(by) => {
                    turn_rider(ent, by.y);
                    let is_brush = ent.movetype().get() == MOVETYPE_PUSHSTEP;
                    let arm =
                        if is_brush { ent.world_bounds().centre() } else { ent.origin().get() } - origin;
                    angles::rotation(old_angles + by) * (angles::rotation(old_angles).transpose() * arm) - arm
                }
            };
            if self.carry(ent, pusher, by) {
                continue;
            }
            pusher.angles().set(old_angles);
            self.set_origin(ent, was);
            self.set_origin(pusher, origin);
            // Riders go back only afterwards, which undoes any move that the game gives them here.
            self.game.blocked(pusher, ent);
            for (rider, was) in moved.into_iter().filter(|(rider, _)| !rider.is_free()) {
                if let Motion::Turn(by) = motion {
                    turn_rider(rider, -by.y);
                }
                self.set_origin(rider, was);
            }
            return false;
        }
        true
    }

    fn is_in_the_way(&self, ent: &Edict, pusher: &Edict) -> bool {
        if matches!(ent.movetype().get(), MOVETYPE_NONE | MOVETYPE_PUSH | MOVETYPE_FOLLOW | MOVETYPE_NOCLIP) {
            return false;
        }
        let rides = ent.has(FL_ONGROUND) && pusher.is(ent.groundentity().get());
        rides || (ent.world_bounds().overlaps(&pusher.world_bounds()) && self.obstacle_around(ent).is_some())
    }

    /// Moves `ent` with the pusher, and says whether it is out of the way.
    fn carry(&self, ent: &Edict, pusher: &Edict, by: Vec3) -> bool {
        if ent.movetype().get() != MOVETYPE_WALK {
            ent.set_flags(FL_ONGROUND, false);
        }
        let solid = pusher.solid().replace(SOLID_NOT);
        self.shove(ent, by);
        pusher.solid().set(solid);
        let bounds = ent.bounds();
        if ent.is_free() || bounds.size().x == 0.0 || self.obstacle_around(ent).is_none() {
            return true;
        }
        // What is not solid is squashed to a point instead of blocking.
        let is_soft = matches!(ent.solid().get(), SOLID_NOT | SOLID_TRIGGER);
        if is_soft {
            ent.mins().set(Vec3::Z * bounds.mins.z);
            ent.maxs().set(Vec3::Z * bounds.mins.z);
        }
        is_soft
    }
}

fn turn_rider(ent: &Edict, yaw: f32) {
    if ent.has(FL_CLIENT) {
        // A player's angles are the client's, which is told to add this much.
        ent.fixangle().set(2);
        ent.avelocity().update(|turn| turn + Vec3::Y * yaw);
    } else if ent.movetype().get() != MOVETYPE_PUSHSTEP {
        ent.angles().update(|angles| angles + Vec3::Y * yaw);
    }
}
