//! Remembers one command's traces, which are most of what movement costs.

use crate::{Hull, Trace, World};
use glam::Vec3;

/// Enough for the longest command: two ground checks around a duck, the edge check, a walk that is
/// blocked and tried at two heights, and the last ground check.
const CAPACITY: usize = 16;

#[derive(Clone, Copy)]
struct Sweep {
    hull: Hull,
    from: Vec3,
    to: Vec3,
    result: Trace,
}

#[derive(Default)]
pub(crate) struct Tracer {
    made: [Option<Sweep>; CAPACITY],
}

impl Tracer {
    #[inline]
    pub fn trace(&mut self, world: &mut impl World, hull: Hull, from: Vec3, to: Vec3) -> Trace {
        for slot in &mut self.made {
            match slot {
                Some(old) if old.to == to && old.from == from && old.hull == hull => return old.result,
                Some(_) => {}
                None => {
                    return slot.insert(Sweep { hull, from, to, result: world.trace(hull, from, to) }).result;
                }
            }
        }
        world.trace(hull, from, to)
    }
}
