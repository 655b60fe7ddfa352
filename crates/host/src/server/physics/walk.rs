//! The steps that a game asks the engine to take for a monster.

use engine_abi::*;
use glam::{Vec2, Vec3};

use crate::collision::Bounds;
use crate::server::{Edict, Engine, Probe};

impl Engine {
    pub(super) fn corners_under(&self, ent: &Edict) -> [Vec3; 4] {
        let Bounds { mins, maxs } = ent.bounds();
        [mins, mins.with_x(maxs.x), mins.with_y(maxs.y), maxs.with_z(mins.z)]
            .map(|corner| ent.origin().get() + corner)
    }

    /// Whether the ground under every corner is within a step of that under the middle.
    pub fn has_footing(&self, ent: &Edict) -> bool {
        let corners = self.corners_under(ent);
        if corners.iter().all(|&corner| self.contents(corner - Vec3::Z) == CONTENTS_SOLID) {
            return true;
        }
        let step = self.movevars().stepsize;
        let ground_under = |point: Vec3| {
            let probe = Probe { size: Bounds::POINT, ..Probe::of(ent, MOVE_NOMONSTERS) };
            let trace = self.trace(point + Vec3::Z * step, point - Vec3::Z * step, probe);
            (trace.fraction < 1.0).then_some(trace.end.z)
        };
        ground_under(corners[0].midpoint(corners[3])).is_some_and(|middle| {
            corners
                .into_iter()
                .all(|corner| ground_under(corner).is_some_and(|height| middle - height <= step))
        })
    }

    /// `DropToFloor`: 1 if it landed, 0 if there is no floor within reach, -1 if it is stuck.
    pub fn drop_to_floor(&self, ent: &Edict) -> i32 {
        const REACH: f32 = 256.0;
        let origin = ent.origin().get();
        let trace = self.trace(origin, origin - Vec3::Z * REACH, Probe::of(ent, MOVE_NORMAL));
        match trace.hit {
            _ if trace.all_solid => -1,
            Some(ground) if trace.fraction < 1.0 => {
                self.set_origin(ent, trace.end);
                ent.land_on(ground);
                1
            }
            _ => 0,
        }
    }

    /// `WalkMove`. `mode` is a `WALKMOVE_` number.
    pub fn walk(&self, ent: &Edict, yaw: f32, distance: f32, mode: i32) -> bool {
        self.walk_by(ent, (Vec2::from_angle(yaw.to_radians()) * distance).extend(0.0), mode)
    }

    fn walk_by(&self, ent: &Edict, by: Vec3, mode: i32) -> bool {
        let probe = Probe::of(ent, if mode == WALKMOVE_WORLDONLY { MOVE_NOMONSTERS } else { MOVE_NORMAL });
        let moved = if ent.has(FL_FLY | FL_SWIM) {
            self.glide(ent, by, probe)
        } else {
            ent.has(FL_ONGROUND) && self.stride(ent, by, probe)
        };
        if moved && mode == WALKMOVE_NORMAL {
            self.link_and_touch(ent);
        }
        moved
    }

    /// Flies or swims, drifting towards a little above the enemy.
    fn glide(&self, ent: &Edict, by: Vec3, probe: Probe) -> bool {
        let origin = ent.origin().get();
        let climb = match self.edicts.at(ent.enemy().get()).map(|enemy| origin.z - enemy.origin().get().z) {
            Some(above) if above > 40.0 => -8.0,
            Some(above) if above < 30.0 => 8.0,
            _ => 0.0,
        };
        let mut ends = [climb, 0.0].into_iter().map(|climb| origin + by + Vec3::Z * climb);
        let end = ends.find(|&end| self.trace(origin, end, probe).fraction == 1.0);
        let end = end.filter(|&end| !ent.has(FL_SWIM) || self.contents(end) != CONTENTS_EMPTY);
        end.map(|end| ent.origin().set(end)).is_some()
    }

    /// Walks, going up or down by at most a step, and never off a ledge.
    fn stride(&self, ent: &Edict, by: Vec3, probe: Probe) -> bool {
        let (origin, step) = (ent.origin().get(), Vec3::Z * self.movevars().stepsize);
        let goal = origin + by;
        let mut trace = self.trace(goal + step, goal - step, probe);
        if trace.start_solid && !trace.all_solid {
            trace = self.trace(goal, goal - step, probe);
        }
        self.publish_trace(&trace);
        let is_slipping = ent.has(FL_PARTIALGROUND);
        match trace.hit {
            _ if trace.start_solid || trace.all_solid => return false,
            None if is_slipping => {
                ent.origin().set(goal);
                ent.set_flags(FL_ONGROUND, false);
            }
            None => return false,
            Some(ground) => {
                ent.origin().set(trace.end);
                if self.has_footing(ent) {
                    ent.set_flags(FL_PARTIALGROUND, false);
                    ent.land_on(ground);
                } else if !is_slipping {
                    ent.origin().set(origin);
                    return false;
                }
            }
        }
        true
    }

    /// `MoveToOrigin`: straight at `goal` if `strafing`, else along `ideal_yaw` or the nearest way round.
    pub fn walk_towards(&self, ent: &Edict, goal: Vec3, distance: f32, strafing: bool) {
        if strafing {
            let way = goal - ent.origin().get();
            let way = if ent.has(FL_FLY | FL_SWIM) { way } else { way.with_z(0.0) };
            self.walk_by(ent, way.normalize_or_zero() * distance, WALKMOVE_NORMAL);
            return;
        }
        let mut yaws = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0]
            .map(|turn| ent.ideal_yaw().get() + turn)
            .into_iter();
        match yaws.find(|&yaw| self.walk(ent, yaw, distance, WALKMOVE_NORMAL)) {
            Some(yaw) => ent.ideal_yaw().set(yaw.rem_euclid(360.0)),
            None => ent.set_flags(FL_PARTIALGROUND, !self.has_footing(ent)),
        }
    }
}
