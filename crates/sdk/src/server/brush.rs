//! Tracing against a brush where it once stood.

use engine_abi::{TraceResult, head_hull, human_hull, point_hull};
use glam::Vec3;

use super::{Edict, HitGroup, Hull, Trace, World};
use crate::Angles;

/// An entity's brush model as it stood at one moment. It holds for the whole map, whatever becomes of the
/// entity: a door can be traced as if shut, and a crate as if whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    /// The engine's number for the model.
    pub model: i32,
    /// Where the entity was.
    pub origin: Vec3,
    /// How it was turned.
    pub angles: Angles,
    /// The low and high corners of a box round it.
    pub bounds: (Vec3, Vec3),
}

impl Edict<'_> {
    /// Its brush model as it stands now, if it has one. The world's is the map without its entities.
    pub fn brush(self) -> Option<Brush> {
        (self.is_world() || self.has_brush_model()).then(|| Brush {
            model: self.read(|vars| vars.modelindex),
            origin: self.origin(),
            angles: self.angles(),
            bounds: self.bounds(),
        })
    }
}

impl World {
    /// Sweeps a shape against one brush alone, be that solid or not. The answer names no entity.
    pub fn trace_brush(&self, brush: &Brush, from: Vec3, to: Vec3, hull: Hull) -> Trace<'_> {
        let number = match hull {
            Hull::Point => point_hull,
            Hull::Standing => human_hull,
            Hull::Crouching => head_hull,
        };
        let mut result = TraceResult { fStartSolid: 1, vecEndPos: from.into(), ..TraceResult::default() };
        if let Some(stand_in) = self.at_index(0).filter(|_| from.is_finite() && to.is_finite()) {
            // The engine traces only edicts, so the world's wears the brush for the length of the call.
            let wear = |(model, origin, angles)| {
                stand_in.write(|vars| (vars.modelindex, vars.origin, vars.angles) = (model, origin, angles));
            };
            let own = stand_in.read(|vars| (vars.modelindex, vars.origin, vars.angles));
            wear((brush.model, brush.origin.into(), brush.angles.into()));
            self.engine.trace_model(from, to, number, stand_in.raw, &mut result);
            wear(own);
        }
        Trace {
            fraction: result.flFraction,
            end: result.vecEndPos.into(),
            normal: result.vecPlaneNormal.into(),
            started_solid: result.fStartSolid != 0 || result.fAllSolid != 0,
            hit: None,
            hit_group: HitGroup::from_number(0),
        }
    }
}
