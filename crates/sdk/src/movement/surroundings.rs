//! The world, as the callbacks in `playermove_t` describe it.
//!
//! Every block here relies on the promise made to [`Surroundings::new`]. An engine that lacks a callback
//! gets the answer of an empty world.

use super::Movement;
use super::fields::hull_number;
use engine_abi::*;
use glam::Vec3;
use pmove::{Channel, Contents, EntityIndex, Hull, Material, Sound, Trace, World};
use std::ffi::CStr;

/// How far below a player's centre the ground's texture is looked for.
const TEXTURE_REACH: f32 = 64.0;

pub struct Surroundings<'a> {
    pm: *mut playermove_t,
    movement: &'a Movement,
}

impl<'a> Surroundings<'a> {
    /// # Safety
    ///
    /// `pm` is the block of a running `PM_Move`, and nothing refers into it while the result is in use.
    pub unsafe fn new(pm: *mut playermove_t, movement: &'a Movement) -> Self {
        Self { pm, movement }
    }

    /// Entry `index` of the entities that are not solid, such as ladders.
    fn volume(&self, index: EntityIndex) -> *mut physent_t {
        // SAFETY: the block is valid, and the index is checked against the array.
        unsafe { &raw mut (*self.pm).moveents[usize::from(index.0)] }
    }

    fn is_on_ladder(&self, volume: *mut physent_t, at: Vec3) -> Option<bool> {
        // SAFETY: the block and its entity are valid. The engine returns null or a hull of its own, and
        // the offset of that hull's space.
        unsafe {
            let (pm, model) = (self.pm, (*volume).model);
            if (*volume).skin != CONTENTS_LADDER
                || model.is_null()
                || (*pm).PM_GetModelType?(model) != mod_brush
            {
                return None;
            }
            let mut offset = [0.0; 3];
            let tree = (*pm).PM_HullForBsp?(volume, offset.as_mut_ptr());
            let root = tree.as_ref()?.firstclipnode;
            let local = (at - Vec3::from(offset)).to_array();
            Some((*pm).PM_HullPointContents?(tree, root, local.as_ptr()) != CONTENTS_EMPTY)
        }
    }
}

fn entity(index: i32) -> Option<EntityIndex> {
    u16::try_from(index).ok().map(EntityIndex)
}

impl World for Surroundings<'_> {
    #[inline]
    fn trace(&mut self, hull: Hull, from: Vec3, to: Vec3) -> Trace {
        // SAFETY: the block is valid, and the engine reads three floats at each pointer.
        let found = unsafe {
            let Some(sweep) = (*self.pm).PM_PlayerTrace else { return Trace::clear(to) };
            (*self.pm).usehull = hull_number(hull);
            sweep(from.as_ref().as_ptr(), to.as_ref().as_ptr(), PM_NORMAL, -1)
        };
        Trace {
            fraction: found.fraction,
            end: found.endpos.into(),
            normal: found.plane.normal.into(),
            distance: found.plane.dist,
            hit: entity(found.ent),
            starts_solid: found.startsolid != 0,
            all_solid: found.allsolid != 0,
        }
    }

    fn obstacle(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex> {
        // SAFETY: the block is valid. The engine reads three floats, and takes null for "no details".
        unsafe {
            (*self.pm).usehull = hull_number(hull);
            entity((*self.pm).PM_TestPlayerPosition?(at.as_ref().as_ptr(), std::ptr::null_mut()))
        }
    }

    #[inline]
    fn has_solid_entities(&self) -> bool {
        // SAFETY: the block is valid.
        unsafe { (*self.pm).numphysent > 1 }
    }

    fn is_player(&self, solid: EntityIndex) -> bool {
        // SAFETY: the block is valid, and the reference ends here.
        let solids = unsafe { &(*self.pm).physents };
        solids.get(usize::from(solid.0)).is_some_and(|solid| solid.player != 0)
    }

    #[inline]
    fn contents(&mut self, at: Vec3) -> Contents {
        let mut with_currents = CONTENTS_EMPTY;
        // SAFETY: the block is valid. The engine reads three floats and writes one integer.
        let plain = unsafe {
            let Some(contents) = (*self.pm).PM_PointContents else { return Contents::EMPTY };
            Contents(contents(at.as_ref().as_ptr(), &mut with_currents))
        };
        // Only the first answer includes entities, and only the second tells currents from still water.
        let map = Contents(with_currents);
        if plain == Contents::WATER && map.current().is_some() { map } else { plain }
    }

    #[inline]
    fn ladder(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex> {
        // SAFETY: the block is valid.
        let count = unsafe {
            (*self.pm).usehull = hull_number(hull);
            (*self.pm).nummoveent.clamp(0, MAX_MOVEENTS as i32)
        };
        (0..count).filter_map(entity).find(|&index| self.is_on_ladder(self.volume(index), at) == Some(true))
    }

    fn ladder_face(&mut self, ladder: EntityIndex, from: Vec3) -> Option<Vec3> {
        let ladder = self.volume(ladder);
        let (mut mins, mut maxs) = ([0.0; 3], [0.0; 3]);
        // SAFETY: the block is valid, and `ladder` has a model. Each vector has room for three floats.
        unsafe {
            (*self.pm).PM_GetModelBounds?((*ladder).model, mins.as_mut_ptr(), maxs.as_mut_ptr());
            let middle = ((Vec3::from(mins) + Vec3::from(maxs)) * 0.5).to_array();
            // GoldSrc fills in only what its trace changes.
            let mut trace = trace_t { allsolid: 1, fraction: 1.0, endpos: middle, ..trace_t::default() };
            (*self.pm).PM_TraceModel?(ladder, from.as_ref().as_ptr(), middle.as_ptr(), &mut trace);
            (trace.fraction != 1.0).then(|| trace.plane.normal.into())
        }
    }

    fn touch(&mut self, trace: &Trace, velocity: Vec3) {
        let Some(solid) = trace.hit else { return };
        // SAFETY: the block is valid, and the reference ends before the next callback.
        let pm = unsafe { &mut *self.pm };
        let (touched, spare) = pm.touchindex.split_at_mut((pm.numtouch as usize).min(MAX_PHYSENTS));
        if let Some(slot) = spare.first_mut()
            && touched.iter().all(|old| old.ent != i32::from(solid.0))
        {
            *slot = pmtrace_t {
                allsolid: trace.all_solid.into(),
                startsolid: trace.starts_solid.into(),
                fraction: trace.fraction,
                endpos: trace.end.into(),
                plane: pmplane_t { normal: trace.normal.into(), dist: trace.distance },
                ent: solid.0.into(),
                deltavelocity: velocity.into(),
                ..pmtrace_t::default()
            };
            pm.numtouch += 1;
        }
    }

    fn is_audible(&self) -> bool {
        // SAFETY: the block is valid.
        unsafe { (*self.pm).runfuncs != 0 }
    }

    fn material(&mut self, ground: EntityIndex, above: Vec3) -> Material {
        let below = above - Vec3::Z * TEXTURE_REACH;
        // SAFETY: the block is valid. The engine returns null or a name that lasts as long as the map.
        let texture = unsafe {
            let Some(find) = (*self.pm).PM_TraceTexture else { return Material::default() };
            let name = find(ground.0.into(), above.as_ref().as_ptr(), below.as_ref().as_ptr());
            if name.is_null() {
                return Material::default();
            }
            CStr::from_ptr(name)
        };
        self.movement.material(texture.to_bytes())
    }

    fn pick(&mut self, count: usize) -> usize {
        // SAFETY: the block is valid.
        unsafe { (*self.pm).RandomLong.map_or(0, |random| random(0, count as i32 - 1) as usize % count) }
    }

    fn play(&mut self, sound: Sound) {
        let channel = match sound.channel {
            Channel::Body => CHAN_BODY,
            Channel::Voice => CHAN_VOICE,
        };
        // SAFETY: the block is valid, and the path is a static C string.
        unsafe {
            if let Some(play) = (*self.pm).PM_PlaySound {
                play(channel, sound.path.as_ptr(), sound.volume, ATTN_NORM, 0, PITCH_NORM);
            }
        }
    }
}
