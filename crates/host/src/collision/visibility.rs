//! Which leaves of a map can be seen and heard from which.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use engine_abi::CONTENTS_SOLID;
use formats::bsp::{Bsp, Child, LeafSet};
use glam::Vec3;

use super::{Bounds, Map};

#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// The potentially visible set.
    Sight,
    /// The potentially audible set: all that can be seen from anywhere in sight.
    Hearing,
}

/// For each leaf, its set for each [`Reach`], worked out when first needed.
pub(super) struct Rows(Vec<[OnceCell<LeafSet>; 2]>);

impl Rows {
    pub fn new(bsp: &Bsp) -> Self {
        Self(vec![Default::default(); bsp.leaves.len()])
    }
}

fn unite(bits: &mut [u8], other: &LeafSet) {
    bits.iter_mut().zip(&other.bits).for_each(|(byte, other)| *byte |= other);
}

impl Map {
    pub fn reached_from(&self, point: Vec3, reach: Reach) -> &LeafSet {
        self.row(self.bsp.leaf_at(point.into()), reach)
    }

    fn row(&self, leaf: usize, reach: Reach) -> &LeafSet {
        self.rows.0[leaf][reach as usize].get_or_init(|| {
            let mut set = self.bsp.visible_leaves(leaf);
            if let Reach::Hearing = reach {
                let seen = self.row(leaf, Reach::Sight);
                for other in (1..self.rows.0.len()).filter(|&other| seen.contains(other)) {
                    unite(&mut set.bits, self.row(other, Reach::Sight));
                }
            }
            set
        })
    }

    /// Fills `bits` with all that is reached from near `point`, so that a bobbing view misses nothing.
    pub fn fat_set(&self, point: Vec3, reach: Reach, bits: &mut Vec<u8>) {
        bits.clear();
        bits.resize(self.bsp.leaves.len().div_ceil(8), 0);
        let _ = self.visit_leaves(&Bounds::around(point, 8.0), &mut |leaf| {
            unite(bits, self.row(leaf, reach));
            ControlFlow::Continue(())
        });
    }

    /// Whether `wanted` holds for any open leaf that `bounds` reaches into.
    pub fn any_leaf(&self, bounds: &Bounds, wanted: impl Fn(usize) -> bool) -> bool {
        let mut visit = |leaf| if wanted(leaf) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.visit_leaves(bounds, &mut visit).is_break()
    }

    /// Visits each open leaf that `bounds` reaches into.
    pub fn visit_leaves(
        &self,
        bounds: &Bounds,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_under(self.bsp.models[0].root, bounds.centre(), bounds.size() * 0.5, visit)
    }

    fn visit_under(
        &self,
        mut at: Child,
        centre: Vec3,
        half: Vec3,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        loop {
            let index = match at {
                Child::Node(index) => index,
                Child::Leaf(leaf)
                    if leaf == 0 || self.bsp.leaves[usize::from(leaf)].contents == CONTENTS_SOLID =>
                {
                    return ControlFlow::Continue(());
                }
                Child::Leaf(leaf) => return visit(leaf.into()),
            };
            let (plane, [front, back]) =
                (self.node_plane(index), self.bsp.nodes[usize::from(index)].children);
            let (distance, radius) = (plane.distance(centre), plane.normal.abs().dot(half));
            if distance.abs() < radius {
                self.visit_under(front, centre, half, visit)?;
            }
            at = if distance >= radius { front } else { back };
        }
    }
}
