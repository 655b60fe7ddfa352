#![allow(unsafe_code)]

use engine_abi::{MOVE_NOMONSTERS, MOVE_NORMAL, TraceResult, head_hull, human_hull, point_hull};
use glam::Vec3;

use super::engine::RawEdict;
use super::{Edict, HitGroup, World};
use crate::Contents;

/// The shape that a trace sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hull {
    /// A line, which meets players' hitboxes.
    Point,
    /// A standing player: 32 by 32 by 72.
    Standing,
    /// A crouching player: 32 by 32 by 36.
    Crouching,
}

impl Hull {
    /// The player's shape that is nearest to an entity's own in height.
    pub fn of(edict: Edict) -> Self {
        if edict.size().z > 36.0 { Self::Standing } else { Self::Crouching }
    }
}

/// What can stop a trace.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Obstacles<'w> {
    /// The map and its solid brush entities.
    Scenery,
    /// Everything solid.
    All,
    /// Everything solid, except this entity and what it owns.
    AllBut(Edict<'w>),
}

/// How far a trace got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trace<'w> {
    /// The share of the way that was clear: 1 if all of it.
    pub fraction: f32,
    /// Where it stopped.
    pub end: Vec3,
    /// Which way the surface there faces.
    pub normal: Vec3,
    /// It began inside something.
    pub started_solid: bool,
    /// What stopped it; the map itself is an entity too.
    pub hit: Option<Edict<'w>>,
    /// Where on a body it landed.
    pub hit_group: HitGroup,
}

impl World {
    /// Sweeps a shape from one point towards another.
    pub fn trace(&self, from: Vec3, to: Vec3, hull: Hull, obstacles: Obstacles) -> Trace<'_> {
        let (flags, skip) = match obstacles {
            Obstacles::Scenery => (MOVE_NOMONSTERS, None),
            Obstacles::All => (MOVE_NORMAL, None),
            Obstacles::AllBut(edict) => (MOVE_NORMAL, edict.exists().then_some(edict.raw)),
        };
        let mut result = TraceResult { fStartSolid: 1, vecEndPos: from.into(), ..TraceResult::default() };
        match hull {
            _ if !self.has_map() => {}
            // The engine's tree walk need not end on these.
            _ if !from.is_finite() || !to.is_finite() => {}
            Hull::Point if flags == MOVE_NOMONSTERS => {
                self.engine.trace_line(from, to, flags, skip, &mut result)
            }
            Hull::Point => self.with_hitboxes_in_reach(from, to, || {
                self.engine.trace_line(from, to, flags, skip, &mut result)
            }),
            Hull::Standing => self.engine.trace_hull(from, to, flags, human_hull, skip, &mut result),
            Hull::Crouching => self.engine.trace_hull(from, to, flags, head_hull, skip, &mut result),
        }
        let started_solid = result.fStartSolid != 0 || result.fAllSolid != 0;
        // SAFETY: the engine leaves null or one of its edicts there.
        let hit = unsafe { RawEdict::new(result.pHit) }.filter(|_| result.flFraction < 1.0 || started_solid);
        Trace {
            fraction: result.flFraction,
            end: result.vecEndPos.into(),
            normal: result.vecPlaneNormal.into(),
            started_solid,
            hit: hit.and_then(|raw| self.on(raw)),
            hit_group: HitGroup::from_number(result.iHitgroup),
        }
    }

    /// What fills the map at a point.
    pub fn contents(&self, at: Vec3) -> Contents {
        if self.has_map() { self.engine.point_contents(at).into() } else { Contents::Solid }
    }
}

impl Edict<'_> {
    /// Whether a shape centred on `at` reaches into its brush model, be that solid or not.
    pub fn meets(self, at: Vec3, hull: Hull) -> bool {
        let (number, half_size) = match hull {
            Hull::Point => (point_hull, Vec3::ZERO),
            Hull::Standing => (human_hull, Vec3::new(16.0, 16.0, 36.0)),
            Hull::Crouching => (head_hull, Vec3::new(16.0, 16.0, 18.0)),
        };
        let ((low, high), mut result) = (self.bounds(), TraceResult::default());
        if at.cmpge(low - half_size).all() && at.cmple(high + half_size).all() && self.has_brush_model() {
            self.world.engine.trace_model(at, at, number, self.raw, &mut result);
        }
        result.fStartSolid != 0 || result.fAllSolid != 0
    }

    /// Whether `other` reaches into its brush model, as it must to touch a trigger.
    pub fn contains(self, other: Edict) -> bool {
        self.meets(other.center(), Hull::of(other))
    }
}
