//! Which entities may be seen from where.

use std::cell::RefCell;
use std::ops::ControlFlow;

use engine_abi::{FL_NOTARGET, MAX_ENT_LEAFS, MOVETYPE_FOLLOW};
use glam::Vec3;

use super::{Edict, Engine};
use crate::collision::Reach;

/// What `SetFatPVS` and `SetFatPAS` return pointers to.
#[derive(Default)]
pub(super) struct Sets([RefCell<Vec<u8>>; 2]);

impl Engine {
    /// Lists the leaves that an entity is in, or marks it as being in too many to list.
    pub(super) fn find_leaves(&self, ent: &Edict) {
        let bounds = self.leader(ent).world_bounds();
        let (mut leaves, mut count) = ([0; MAX_ENT_LEAFS], 0);
        let mut list = |leaf: usize| {
            let Some(entry) = leaves.get_mut(count) else { return ControlFlow::Break(()) };
            *entry = (leaf - 1) as i16;
            count += 1;
            ControlFlow::Continue(())
        };
        let map = self.level.map().filter(|_| self.leader(ent).modelindex().get() != 0);
        let too_many = map.is_some_and(|map| map.visit_leaves(&bounds, &mut list).is_break());
        ent.leafnums().set(leaves);
        ent.num_leafs().set(if too_many { 0 } else { count as i32 });
        ent.headnode().set(if too_many { 0 } else { -1 });
    }

    /// An entity that follows another is seen wherever that one is.
    fn leader<'a>(&'a self, ent: &'a Edict) -> &'a Edict {
        self.edicts.at(ent.aiment().get()).filter(|_| ent.movetype().get() == MOVETYPE_FOLLOW).unwrap_or(ent)
    }

    pub fn fat_set(&self, point: Vec3, reach: Reach) -> *mut u8 {
        let Some(map) = self.level.map() else { return std::ptr::null_mut() };
        let mut bits = self.sets.0[reach as usize].borrow_mut();
        map.fat_set(point, reach, &mut bits);
        bits.as_mut_ptr()
    }

    /// `CheckVisibility`: 0 if the entity is in none of the leaves of `set`.
    ///
    /// # Safety
    ///
    /// `set` is null or from [`Self::fat_set`] on this map.
    pub unsafe fn check_visibility(&self, ent: &Edict, set: *const u8) -> i32 {
        let Some(map) = self.level.map().filter(|_| !set.is_null()) else { return 1 };
        // SAFETY: by the caller's promise, the set has a bit for every leaf.
        let set = unsafe { std::slice::from_raw_parts(set, map.bsp.leaves.len().div_ceil(8)) };
        let has = |bit: usize| set.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0);
        if ent.headnode().get() < 0 {
            let leaves = ent.leafnums().as_array_of_cells().iter().take(ent.num_leafs().get() as usize);
            leaves.map(|leaf| leaf.get() as usize).any(has).into()
        } else {
            2 * i32::from(map.any_leaf(&self.leader(ent).world_bounds(), |leaf| has(leaf - 1)))
        }
    }

    /// Whether `to` is in the potentially visible or audible set of `from`.
    pub fn reaches(&self, from: Vec3, to: Vec3, reach: Reach) -> bool {
        self.level.map().is_some_and(|map| map.reached_from(from, reach).contains(map.bsp.leaf_at(to.into())))
    }

    /// `EntitiesInPVS`: a list linked through `chain` that ends at the world.
    pub fn chain_visible_entities(&self, viewer: &Edict) -> &Edict {
        let mut head = self.edicts.world();
        let Some(map) = self.level.map() else { return head };
        let seen = map.reached_from(viewer.eye(), Reach::Sight);
        for ent in self.edicts.live_from(1) {
            if map.any_leaf(&self.leader(ent).world_bounds(), |leaf| seen.contains(leaf)) {
                ent.chain().set(head.as_ptr());
                head = ent;
            }
        }
        head
    }

    /// `FindClientInPVS`, which looks at one living player, and a different one each tenth of a second.
    pub fn visible_client(&self, viewer: &Edict) -> &Edict {
        let living = || {
            let players = self.clients.in_game().map(|slot| self.player(slot));
            players.filter(|player| player.health().get() > 0.0 && !player.has(FL_NOTARGET))
        };
        let turn = (self.level.time.get() * 10.0) as usize % living().count().max(1);
        let player =
            living().nth(turn).filter(|player| self.reaches(player.eye(), viewer.eye(), Reach::Sight));
        player.unwrap_or(self.edicts.world())
    }
}
