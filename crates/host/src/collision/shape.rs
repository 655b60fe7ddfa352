//! One obstacle in the world, as a mover of some size meets it.

use engine_abi::CONTENTS_SOLID;
use formats::bsp::HULL_SIZES;
use glam::{Affine3A, Mat3, Vec3};

use super::hull::{BoxTree, Sweep, Tree};
use super::{Brush, Studio};
use crate::angles;

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub mins: Vec3,
    pub maxs: Vec3,
}

impl Bounds {
    pub const POINT: Self = Self { mins: Vec3::ZERO, maxs: Vec3::ZERO };

    pub fn new(mins: impl Into<Vec3>, maxs: impl Into<Vec3>) -> Self {
        Self { mins: mins.into(), maxs: maxs.into() }
    }

    /// The mover that a map's hull of this number was compiled for. Any other number is a point.
    pub fn of_hull(hull: usize) -> Self {
        HULL_SIZES.get(hull).map_or(Self::POINT, |&[mins, maxs]| Self::new(mins, maxs))
    }

    /// Reaches `reach` from `centre` along each axis.
    pub fn around(centre: Vec3, reach: f32) -> Self {
        Self::new(centre - reach, centre + reach)
    }

    pub fn size(&self) -> Vec3 {
        self.maxs - self.mins
    }

    pub fn centre(&self) -> Vec3 {
        (self.mins + self.maxs) * 0.5
    }

    /// All that this box passes through between two places, and one unit more.
    pub fn swept(&self, start: Vec3, end: Vec3) -> Self {
        Self::new(start.min(end) + self.mins - 1.0, start.max(end) + self.maxs + 1.0)
    }

    /// Whether they overlap or touch.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.mins.cmple(other.maxs).all() && self.maxs.cmpge(other.mins).all()
    }

    /// Whether they share some volume.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.mins.cmplt(other.maxs).all() && self.maxs.cmpgt(other.mins).all()
    }

    /// The hull of a brush model that stands in for a mover of this size.
    pub fn nearest_hull(&self) -> usize {
        match self.size() {
            size if size.x <= 8.0 => 0,
            size if size.x > 36.0 => 2,
            size if size.z <= 36.0 => 3,
            _ => 1,
        }
    }
}

/// An obstacle grown by the size of a mover, so that the mover's origin alone is swept.
pub(crate) enum Shape<'a> {
    Brush { tree: Tree<'a>, offset: Vec3, rotation: Option<Mat3> },
    Box { grown: Bounds, origin: Vec3 },
    Hitboxes { studio: &'a Studio, bones: &'a [Affine3A], margin: Vec3 },
}

impl<'a> Shape<'a> {
    pub fn brush(brush: &'a Brush, origin: Vec3, angles: Vec3, mover: Bounds) -> Self {
        let (hull, offset) = brush.hull_for(mover);
        let rotation = (angles != Vec3::ZERO).then(|| angles::rotation(angles));
        Self::Brush { tree: hull.tree(), offset: offset + origin, rotation }
    }

    pub fn upright_box(bounds: Bounds, origin: Vec3, mover: Bounds) -> Self {
        Self::Box { grown: Bounds::new(bounds.mins - mover.maxs, bounds.maxs - mover.mins), origin }
    }

    pub fn sweep(&self, start: Vec3, end: Vec3) -> Sweep {
        let mut sweep = match *self {
            Self::Brush { tree, offset, rotation: None } => tree.sweep(start - offset, end - offset),
            Self::Brush { tree, offset, rotation: Some(rotation) } => {
                let inverse = rotation.transpose();
                let mut sweep = tree.sweep(inverse * (start - offset), inverse * (end - offset));
                sweep.plane.normal = rotation * sweep.plane.normal;
                sweep
            }
            Self::Box { grown, origin } => {
                BoxTree::upright(grown.mins, grown.maxs).tree().sweep(start - origin, end - origin)
            }
            Self::Hitboxes { studio, bones, margin } => {
                let mut nearest = Sweep::clear(end);
                for (tree, hit_group) in studio.hitboxes(bones, margin) {
                    nearest.merge(Sweep { hit_group, ..tree.tree().sweep(start, end) });
                }
                nearest
            }
        };
        sweep.end = if sweep.fraction == 1.0 { end } else { start + (end - start) * sweep.fraction };
        sweep
    }

    pub fn contents(&self, point: Vec3) -> i32 {
        match *self {
            Self::Brush { tree, offset, rotation } => tree.contents(
                rotation.map_or(point - offset, |rotation| rotation.transpose() * (point - offset)),
            ),
            _ if self.sweep(point, point).start_solid => CONTENTS_SOLID,
            _ => engine_abi::CONTENTS_EMPTY,
        }
    }
}
