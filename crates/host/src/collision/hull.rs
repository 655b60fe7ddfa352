//! Hulls: trees of planes through which a point is swept.

use engine_abi::{CONTENTS_EMPTY, CONTENTS_SOLID, CONTENTS_TRANSLUCENT};
use glam::{Affine3A, Vec3};

/// How far short of a plane a sweep stops.
const SKIN: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub dist: f32,
}

impl Plane {
    #[inline(always)]
    pub fn distance(&self, point: Vec3) -> f32 {
        let normal = &self.normal;
        normal.x * point.x + normal.y * point.y + normal.z * point.z - self.dist
    }
}

/// A plane and what lies in front of and behind it: another node, or contents if negative.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub plane: Plane,
    pub children: [i32; 2],
}

/// How far a sweep got, and what stopped it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub all_solid: bool,
    pub start_solid: bool,
    pub in_open: bool,
    pub in_water: bool,
    pub fraction: f32,
    pub end: Vec3,
    pub plane: Plane,
    pub hit_group: i32,
}

impl Sweep {
    /// A sweep that reached `end` and met nothing.
    pub fn clear(end: Vec3) -> Self {
        Self {
            all_solid: false,
            start_solid: false,
            in_open: false,
            in_water: false,
            fraction: 1.0,
            end,
            plane: Plane::default(),
            hit_group: 0,
        }
    }

    /// Takes `other` if it stopped sooner or began in something solid, and says whether it did.
    pub fn merge(&mut self, other: Self) -> bool {
        let wins = other.all_solid || other.start_solid || other.fraction < self.fraction;
        if wins {
            *self = Self { start_solid: self.start_solid || other.start_solid, ..other };
        }
        wins
    }
}

/// A stretch of a sweep: its ends, and the fractions of the whole at which they lie.
#[derive(Clone, Copy)]
struct Span {
    from: (f32, Vec3),
    to: (f32, Vec3),
}

impl Span {
    #[inline(always)]
    fn at(&self, part: f32) -> (f32, Vec3) {
        (self.from.0 + (self.to.0 - self.from.0) * part, self.from.1 + (self.to.1 - self.from.1) * part)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub nodes: &'a [Node],
    pub root: i32,
}

impl Tree<'_> {
    pub fn contents(&self, point: Vec3) -> i32 {
        self.contents_under(self.root, point)
    }

    pub fn contents_under(&self, mut index: i32, point: Vec3) -> i32 {
        while index >= 0 {
            let node = &self.nodes[index as usize];
            index = node.children[usize::from(node.plane.distance(point) < 0.0)];
        }
        index
    }

    pub fn sweep(&self, start: Vec3, end: Vec3) -> Sweep {
        let mut sweep = Sweep { all_solid: true, ..Sweep::clear(end) };
        self.advance(self.root, Span { from: (0.0, start), to: (1.0, end) }, &mut sweep);
        sweep
    }

    /// Carries `sweep` along `span`, and says whether it got to the end.
    fn advance(&self, mut index: i32, mut span: Span, sweep: &mut Sweep) -> bool {
        while index >= 0 {
            let node = &self.nodes[index as usize];
            let (near, far) = (node.plane.distance(span.from.1), node.plane.distance(span.to.1));
            let behind = near < 0.0;
            if behind == (far < 0.0) {
                index = node.children[usize::from(behind)];
                continue;
            }
            let part = ((if behind { near + SKIN } else { near - SKIN }) / (near - far)).clamp(0.0, 1.0);
            let crossing = span.at(part);
            if part.is_nan()
                || !self.advance(node.children[usize::from(behind)], Span { to: crossing, ..span }, sweep)
            {
                return false;
            }
            index = node.children[usize::from(!behind)];
            if self.contents_under(index, crossing.1) == CONTENTS_SOLID {
                if !sweep.all_solid {
                    let Plane { normal, dist } = node.plane;
                    sweep.plane = if behind { Plane { normal: -normal, dist: -dist } } else { node.plane };
                    (sweep.fraction, sweep.end) = self.last_open_point(span, part);
                }
                return false;
            }
            span.from = crossing;
        }
        sweep.start_solid |= index == CONTENTS_SOLID;
        sweep.all_solid &= index == CONTENTS_SOLID;
        sweep.in_open |= index == CONTENTS_EMPTY;
        sweep.in_water |= !matches!(index, CONTENTS_SOLID | CONTENTS_EMPTY | CONTENTS_TRANSLUCENT);
        true
    }

    /// Rounding can leave a crossing inside a neighbouring brush; engines then retreat by tenths.
    fn last_open_point(&self, span: Span, mut part: f32) -> (f32, Vec3) {
        while part >= 0.1 && self.contents(span.at(part).1) == CONTENTS_SOLID {
            part -= 0.1;
        }
        span.at(part)
    }
}

/// A box as a tree, so that it stops a sweep exactly as a brush does.
pub(crate) struct BoxTree([Node; 6]);

impl BoxTree {
    pub fn upright(mins: Vec3, maxs: Vec3) -> Self {
        Self::of_slabs(|axis| (Vec3::AXES[axis], mins[axis], maxs[axis]))
    }

    /// A box in the space of `bone`, grown to meet an upright box that reaches `margin` from its centre.
    pub fn on_bone(bone: &Affine3A, mins: Vec3, maxs: Vec3, margin: Vec3) -> Self {
        Self::of_slabs(|axis| {
            let normal = Vec3::from(bone.matrix3.col(axis));
            let (centre, growth) = (normal.dot(bone.translation.into()), normal.abs().dot(margin));
            (normal, centre + mins[axis] - growth, centre + maxs[axis] + growth)
        })
    }

    fn of_slabs(slab: impl Fn(usize) -> (Vec3, f32, f32)) -> Self {
        let [x, y, z] = [slab(0), slab(1), slab(2)];
        let under = |(normal, _, dist), next| Node {
            plane: Plane { normal, dist },
            children: [CONTENTS_EMPTY, next],
        };
        let over = |(normal, dist, _), next| Node {
            plane: Plane { normal, dist },
            children: [next, CONTENTS_EMPTY],
        };
        Self([under(x, 1), over(x, 2), under(y, 3), over(y, 4), under(z, 5), over(z, CONTENTS_SOLID)])
    }

    pub fn tree(&self) -> Tree<'_> {
        Tree { nodes: &self.0, root: 0 }
    }
}
