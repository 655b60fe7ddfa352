//! Sweeping a point or a box through the world and its entities.

use engine_abi::*;
use glam::Vec3;

use super::links::Layer;
use super::{Edict, Engine};
use crate::collision::{Bounds, Model, Plane, Shape, Sweep};

/// A missile meets monsters as a box that reaches this far.
const MISSILE_REACH: f32 = 15.0;

/// What is swept, and what it passes through.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe<'a> {
    pub size: Bounds,
    /// A `MOVE_` number, perhaps with `MOVE_IGNORE_GLASS`.
    pub mode: i32,
    /// Passes through this, its owner and what it owns.
    pub skip: Option<&'a Edict>,
    pub hits_monster_clip: bool,
}

impl<'a> Probe<'a> {
    /// The entity itself, on the move.
    pub fn of(ent: &'a Edict, mode: i32) -> Self {
        Self { size: ent.bounds(), mode, skip: Some(ent), hits_monster_clip: ent.has(FL_MONSTERCLIP) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Trace<'a> {
    pub sweep: Sweep,
    pub hit: Option<&'a Edict>,
}

impl std::ops::Deref for Trace<'_> {
    type Target = Sweep;

    fn deref(&self) -> &Sweep {
        &self.sweep
    }
}

impl Trace<'_> {
    pub fn result(&self) -> TraceResult {
        TraceResult {
            fAllSolid: self.all_solid.into(),
            fStartSolid: self.start_solid.into(),
            fInOpen: self.in_open.into(),
            fInWater: self.in_water.into(),
            flFraction: self.fraction,
            vecEndPos: self.end.into(),
            flPlaneDist: self.plane.dist,
            vecPlaneNormal: self.plane.normal.into(),
            pHit: self.hit.map(Edict::as_ptr).unwrap_or_default(),
            iHitgroup: self.hit_group,
        }
    }

    pub fn of_player_move<'a>(trace: &pmtrace_t, hit: &'a Edict) -> Trace<'a> {
        let sweep = Sweep {
            all_solid: trace.allsolid != 0,
            start_solid: trace.startsolid != 0,
            in_open: trace.inopen != 0,
            in_water: trace.inwater != 0,
            fraction: trace.fraction,
            end: trace.endpos.into(),
            plane: Plane { normal: trace.plane.normal.into(), dist: trace.plane.dist },
            hit_group: trace.hitgroup,
        };
        Trace { sweep, hit: Some(hit) }
    }
}

impl Engine {
    pub fn trace(&self, start: Vec3, end: Vec3, probe: Probe) -> Trace<'_> {
        let mut trace = self.trace_model(self.edicts.world(), start, end, probe.size);
        let (world_fraction, end) = (trace.fraction, trace.end);
        if world_fraction == 0.0 {
            return trace;
        }
        // Entities are tested only as far as the world let the probe go.
        trace.sweep.fraction = 1.0;
        let for_monsters =
            if probe.mode == MOVE_MISSILE { Bounds::around(Vec3::ZERO, MISSILE_REACH) } else { probe.size };
        for ent in self.linked_near(Layer::Solid, for_monsters.swept(start, end)) {
            if trace.all_solid {
                break;
            }
            if self.stops(ent, &probe) {
                let size = if ent.has(FL_MONSTER) { for_monsters } else { probe.size };
                if trace.sweep.merge(self.sweep_entity(ent, start, end, size)) {
                    trace.hit = Some(ent);
                }
            }
        }
        trace.sweep.fraction *= world_fraction;
        trace
    }

    fn stops(&self, ent: &Edict, probe: &Probe) -> bool {
        let solid = ent.solid().get();
        let passes_for_mover = probe.skip.is_some_and(|mover| {
            ent.is(mover.as_ptr())
                || ent.is(mover.owner().get())
                || mover.is(ent.owner().get())
                || !self.share_group(ent, mover)
                || (mover.size().get().x != 0.0 && ent.size().get().x == 0.0)
        });
        if solid == SOLID_NOT || passes_for_mover {
            return false;
        }
        if solid == SOLID_TRIGGER {
            self.fatal(
                "Trace",
                format!("{} became a trigger without being linked again; call SetOrigin", self.describe(ent)),
            );
            return false;
        }
        let passes_for_kind = match solid {
            SOLID_BSP => ent.has(FL_MONSTERCLIP) && !probe.hits_monster_clip,
            _ => probe.mode & 0xff == MOVE_NOMONSTERS && ent.movetype().get() != MOVETYPE_PUSHSTEP,
        };
        let is_glass = ent.rendermode().get() != 0 && !ent.has(FL_WORLDBRUSH);
        !(passes_for_kind || (is_glass && probe.mode >= MOVE_IGNORE_GLASS))
            && self.game.should_collide(ent, probe.skip)
    }

    /// Sweeps against one entity, taking a brush model as solid whatever the entity says.
    pub fn trace_model<'a>(&self, ent: &'a Edict, start: Vec3, end: Vec3, size: Bounds) -> Trace<'a> {
        let sweep = match self.model_of(ent).as_deref().and_then(Model::brush) {
            Some(brush) => {
                Shape::brush(brush, ent.origin().get(), ent.angles().get(), size).sweep(start, end)
            }
            None => self.sweep_entity(ent, start, end, size),
        };
        Trace { sweep, hit: (sweep.fraction < 1.0 || sweep.start_solid).then_some(ent) }
    }

    fn sweep_entity(&self, ent: &Edict, start: Vec3, end: Vec3, size: Bounds) -> Sweep {
        let model = self.model_of(ent);
        if let Some(sweep) =
            model.as_ref().and_then(|model| self.sweep_hitboxes(ent, model, [start, end], size))
        {
            return sweep;
        }
        if ent.solid().get() != SOLID_BSP {
            return Shape::upright_box(ent.bounds(), ent.origin().get(), size).sweep(start, end);
        }
        let is_pusher = matches!(ent.movetype().get(), MOVETYPE_PUSH | MOVETYPE_PUSHSTEP);
        match model.as_deref().and_then(Model::brush).filter(|_| is_pusher) {
            Some(brush) => {
                Shape::brush(brush, ent.origin().get(), ent.angles().get(), size).sweep(start, end)
            }
            None => {
                self.fatal(
                    "Trace",
                    format!("{} is SOLID_BSP without a brush model and MOVETYPE_PUSH", self.describe(ent)),
                );
                Sweep::clear(end)
            }
        }
    }

    /// What an entity is stuck in, where it stands.
    pub fn obstacle_around(&self, ent: &Edict) -> Option<&Edict> {
        let trace = self.trace(ent.origin().get(), ent.origin().get(), Probe::of(ent, MOVE_NORMAL));
        trace.hit.filter(|_| trace.start_solid)
    }

    /// Copies a trace to the globals, where a touch function looks for it.
    pub fn publish_trace(&self, trace: &Trace) {
        let globals = &self.globals;
        globals.trace_allsolid().set(trace.all_solid.into());
        globals.trace_startsolid().set(trace.start_solid.into());
        globals.trace_inopen().set(trace.in_open.into());
        globals.trace_inwater().set(trace.in_water.into());
        globals.trace_fraction().set(trace.fraction);
        globals.trace_endpos().set(trace.end);
        globals.trace_plane_normal().set(trace.plane.normal);
        globals.trace_plane_dist().set(trace.plane.dist);
        globals.trace_hitgroup().set(trace.hit_group);
        globals.trace_ent().set(trace.hit.unwrap_or(self.edicts.world()).as_ptr());
    }
}
