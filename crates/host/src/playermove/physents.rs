//! Traces and contents over a list of physents.

use engine_abi::*;
use glam::Vec3;

use super::{PlayerMove, player_hull};
use crate::collision::{Bounds, Brush, Model, Pose, Shape, Sweep};

#[derive(Clone, Copy)]
pub(crate) enum List {
    Solid,
    Visible,
}

/// Which physents a trace passes through.
#[derive(Clone, Copy)]
pub(crate) enum Skip {
    Index(i32),
    Chosen(physent_filter_t),
}

/// A physent in a [`PlayerMove`], seen between two calls into the library.
#[derive(Clone, Copy)]
pub(super) struct Physent<'a>(pub &'a physent_t);

impl<'a> Physent<'a> {
    pub fn brush(self) -> Option<&'a Brush> {
        // SAFETY: promised by whoever added the physent through `PlayerMove::edit`.
        unsafe { Model::from_ptr(self.0.model) }?.brush()
    }

    /// Water and the like: it has contents, and stops nothing.
    fn is_volume(self) -> bool {
        !self.0.model.is_null() && self.0.solid == SOLID_NOT && self.0.skin != 0
    }

    fn with_shape<R>(self, mover: Bounds, flags: i32, test: impl FnOnce(&Shape) -> R) -> Option<R> {
        let (pe, origin) = (self.0, Vec3::from(self.0.origin));
        if let Some(brush) = self.brush() {
            let angles = if pe.solid == SOLID_BSP { pe.angles.into() } else { Vec3::ZERO };
            return Some(test(&Shape::brush(brush, origin, angles, mover)));
        }
        // SAFETY: promised by whoever added the physent through `PlayerMove::edit`.
        if let Some(studio) = unsafe { Model::from_ptr(pe.studiomodel) }.and_then(Model::studio) {
            if flags & PM_STUDIO_IGNORE != 0 {
                return None;
            }
            if studio.always_uses_hitboxes() || (mover == Bounds::POINT && flags & PM_STUDIO_BOX == 0) {
                let bones = studio.bones(&Pose {
                    sequence: pe.sequence,
                    frame: pe.frame,
                    origin,
                    angles: Vec3::from(pe.angles) * Vec3::new(-1.0, 1.0, 1.0),
                    controllers: pe.controller,
                    blending: pe.blending,
                });
                return Some(test(&Shape::Hitboxes { studio, bones: &bones, margin: mover.size() * 0.5 }));
            }
        }
        Some(test(&Shape::upright_box(Bounds::new(pe.mins, pe.maxs), origin, mover)))
    }
}

impl PlayerMove {
    pub(super) fn hull(&self) -> Bounds {
        // SAFETY: a read by value from our own structure.
        player_hull(unsafe { (*self.raw.get()).usehull })
    }

    /// Each physent of `list` that `skip` leaves, with its index.
    pub(super) fn physents(&self, list: List, skip: Skip) -> impl Iterator<Item = (i32, Physent<'_>)> {
        let pm = self.raw.get();
        // SAFETY: places inside our own structure.
        let (first, count) = unsafe {
            match list {
                List::Solid => ((&raw mut (*pm).physents).cast::<physent_t>(), (*pm).numphysent),
                List::Visible => ((&raw mut (*pm).visents).cast::<physent_t>(), (*pm).numvisent),
            }
        };
        (0..count.min(MAX_PHYSENTS as i32)).filter_map(move |index| {
            // SAFETY: the index is inside the array. The filter is the library's, takes a physent, and
            // returns before the reference is made.
            unsafe {
                let physent = first.add(index as usize);
                let skipped = match skip {
                    Skip::Index(skipped) => index == skipped,
                    Skip::Chosen(filter) => filter.is_some_and(|filter| filter(physent) != 0),
                };
                (!skipped).then(|| (index, Physent(&*physent)))
            }
        })
    }

    pub(super) fn physent(&self, index: i32) -> Option<Physent<'_>> {
        self.physents(List::Solid, Skip::Index(-1)).nth(usize::try_from(index).ok()?).map(|found| found.1)
    }

    /// Sweeps the hull that `usehull` names through the solid physents.
    pub fn player_trace(&self, line: [Vec3; 2], flags: i32, skip: i32) -> pmtrace_t {
        self.trace(line, self.hull(), flags, List::Solid, Skip::Index(skip))
    }

    /// Sweeps `mover` through a list. `flags` are the `PM_` trace flags.
    pub fn trace(
        &self,
        [start, end]: [Vec3; 2],
        mover: Bounds,
        flags: i32,
        list: List,
        skip: Skip,
    ) -> pmtrace_t {
        let (mut nearest, mut hit) = (Sweep::clear(end), -1);
        let path = mover.swept(start, end);
        for (index, physent) in self.physents(list, skip) {
            if index > 0 && flags & PM_WORLD_ONLY != 0 {
                break;
            }
            let pe = physent.0;
            let origin = Vec3::from(pe.origin);
            let is_distant_box = pe.model.is_null()
                && pe.studiomodel.is_null()
                && !path.meets(&Bounds::new(origin + Vec3::from(pe.mins), origin + Vec3::from(pe.maxs)));
            if is_distant_box || physent.is_volume() || (flags & PM_GLASS_IGNORE != 0 && pe.rendermode != 0) {
                continue;
            }
            let Some(mut sweep) = physent.with_shape(mover, flags, |shape| shape.sweep(start, end)) else {
                continue;
            };
            if sweep.start_solid || sweep.all_solid {
                sweep = Sweep { start_solid: true, fraction: 0.0, end: start, ..sweep };
            }
            if sweep.fraction < nearest.fraction {
                (nearest, hit) = (sweep, index);
            }
        }
        pmtrace_t {
            allsolid: nearest.all_solid.into(),
            startsolid: nearest.start_solid.into(),
            inopen: nearest.in_open.into(),
            inwater: nearest.in_water.into(),
            fraction: nearest.fraction,
            endpos: nearest.end.into(),
            plane: pmplane_t { normal: nearest.plane.normal.into(), dist: nearest.plane.dist },
            ent: hit,
            deltavelocity: [0.0; 3],
            hitgroup: nearest.hit_group,
        }
    }

    /// The index of the first physent that the player would be inside at `point`, or -1.
    pub fn obstacle_at(&self, point: Vec3, skip: Skip) -> i32 {
        let mover = self.hull();
        let mut solids = self.physents(List::Solid, skip).filter(|(_, physent)| !physent.is_volume());
        let holds_point = |shape: &Shape| shape.contents(point) == CONTENTS_SOLID;
        let found =
            solids.find(|(_, physent)| physent.with_shape(mover, PM_NORMAL, holds_point) == Some(true));
        found.map_or(-1, |found| found.0)
    }

    /// The world's contents at `point`, with currents as they are.
    pub fn world_contents(&self, point: Vec3) -> i32 {
        let world = self.physent(0).and_then(Physent::brush);
        world.map_or(CONTENTS_EMPTY, |world| world.hull_for(Bounds::POINT).0.tree().contents(point))
    }

    /// The contents at `point`, with volumes such as `func_water`, and currents as plain water.
    pub fn contents(&self, point: Vec3) -> i32 {
        let world = match self.world_contents(point) {
            CONTENTS_SOLID => return CONTENTS_SOLID,
            CONTENTS_CURRENT_DOWN..=CONTENTS_CURRENT_0 => CONTENTS_WATER,
            other => other,
        };
        self.volume_at(point)
            .map(|volume| volume.skin)
            .filter(|&skin| skin != CONTENTS_EMPTY)
            .unwrap_or(world)
    }

    /// The first volume that holds `point`.
    pub fn volume_at(&self, point: Vec3) -> Option<&physent_t> {
        let holds_point = |physent: &Physent| {
            physent.is_volume()
                && physent.with_shape(Bounds::POINT, PM_NORMAL, |shape| shape.contents(point))
                    != Some(CONTENTS_EMPTY)
        };
        let volume = self.physents(List::Solid, Skip::Index(0)).map(|found| found.1).find(holds_point);
        volume.map(|volume| volume.0)
    }
}
