//! Planes, convex polygons and convex solids.

use glam::{DAffine3, DVec3};

/// Points this near a plane are on it.
pub const EPSILON: f64 = 1e-4;

/// Larger than any map.
const HUGE: f64 = 65536.0;

/// Convex, and anticlockwise as seen from the front.
pub type Polygon = Vec<DVec3>;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: DVec3,
    pub dist: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        let normal = normal.normalize();
        Self { normal, dist: normal.dot(point) }
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.dist
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, dist: -self.dist }
    }

    /// For a transform that does not scale.
    pub fn transformed(self, transform: &DAffine3) -> Self {
        let point = transform.transform_point3(self.normal * self.dist);
        Self::through(point, transform.transform_vector3(self.normal))
    }

    /// The axis that the normal lies along, if it does.
    pub fn axis(&self) -> Option<usize> {
        (0..3).find(|&axis| self.normal[axis].abs() == 1.0)
    }

    /// Whether any of the points is in front, and whether any is behind.
    pub fn sides<'a>(&self, points: impl IntoIterator<Item = &'a DVec3>) -> [bool; 2] {
        points.into_iter().map(|&point| self.distance(point)).fold([false; 2], |[front, back], distance| {
            [front || distance > EPSILON, back || distance < -EPSILON]
        })
    }

    /// The part of `polygon` in front. A polygon that lies in the plane has none.
    pub fn clip(&self, polygon: Polygon) -> Option<Polygon> {
        match self.sides(&polygon) {
            [false, _] => return None,
            [true, false] => return Some(polygon),
            [true, true] => {}
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(&polygon) {
            let (near, far) = (self.distance(from), self.distance(to));
            if near >= -EPSILON {
                kept.push(from);
            }
            if near.min(far) < -EPSILON && near.max(far) > EPSILON {
                kept.push(from + (to - from) * (near / (near - far)));
            }
        }
        Some(kept)
    }

    /// The parts of `polygon` in front and behind.
    pub fn split(&self, polygon: Polygon) -> [Option<Polygon>; 2] {
        match self.sides(&polygon) {
            [true, true] => [self.clip(polygon.clone()), self.flipped().clip(polygon)],
            [false, true] => [None, Some(polygon)],
            [_, false] => [Some(polygon), None],
        }
    }

    /// The part of this plane that is behind all of `walls`.
    fn within(&self, walls: impl IntoIterator<Item = Self>) -> Option<Polygon> {
        let (u, v) = self.normal.any_orthonormal_pair();
        let square = [u + v, v - u, -u - v, u - v].map(|corner| self.normal * self.dist + corner * HUGE);
        walls.into_iter().try_fold(square.to_vec(), |polygon, wall| wall.flipped().clip(polygon))
    }
}

pub fn edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    (0..polygon.len()).map(|index| (polygon[index], polygon[(index + 1) % polygon.len()]))
}

/// Planes through a polygon's edges that face away from it.
pub fn rim(polygon: &[DVec3], normal: DVec3) -> impl Iterator<Item = Plane> {
    edges(polygon).map(move |(from, to)| Plane::through(from, (to - from).cross(normal)))
}

pub fn centre(polygon: &[DVec3]) -> DVec3 {
    polygon.iter().sum::<DVec3>() / polygon.len() as f64
}

/// The least and greatest of the numbers.
pub fn range(numbers: impl IntoIterator<Item = f64>) -> (f64, f64) {
    numbers.into_iter().fold((f64::MAX, f64::MIN), |(low, high), number| (low.min(number), high.max(number)))
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn of<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> Self {
        let nothing = Self { min: DVec3::MAX, max: DVec3::MIN };
        points
            .into_iter()
            .fold(nothing, |all, &point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max + EPSILON).all() && other.min.cmple(self.max + EPSILON).all()
    }

    /// Facing outwards: top, bottom, then the four walls.
    pub fn planes(&self) -> Vec<Plane> {
        let pair = |axis: &DVec3| [Plane::through(self.max, *axis), Plane::through(self.min, -*axis)];
        DVec3::AXES.iter().rev().flat_map(pair).collect()
    }
}

/// One face of a [`Convex`].
#[derive(Clone, Debug)]
pub struct Side {
    pub plane: Plane,
    pub corners: Polygon,
    /// Whatever the solid's owner wants to know about this side. It survives splitting.
    pub tag: Option<usize>,
}

/// A convex solid.
#[derive(Clone, Debug)]
pub struct Convex {
    pub sides: Vec<Side>,
    pub bounds: Bounds,
}

impl Convex {
    /// The space behind all the planes, with each side tagged by its plane's index.
    pub fn new(planes: &[Plane]) -> Option<Self> {
        let side = |(index, plane): (usize, &Plane)| {
            let others = planes.iter().enumerate().filter(|other| other.0 != index).map(|other| *other.1);
            Some(Side { plane: *plane, corners: plane.within(others)?, tag: Some(index) })
        };
        Self::from_sides(planes.iter().enumerate().filter_map(side).collect())
    }

    fn from_sides(sides: Vec<Side>) -> Option<Self> {
        let bounds = Bounds::of(sides.iter().flat_map(|side| &side.corners));
        (sides.len() >= 4).then_some(Self { sides, bounds })
    }

    pub fn corners(&self) -> impl Iterator<Item = &DVec3> {
        self.sides.iter().flat_map(|side| &side.corners)
    }

    /// Whether any of the solid is in front of `plane`, and whether any is behind.
    pub fn sides_of(&self, plane: &Plane) -> [bool; 2] {
        match plane.axis() {
            Some(_) => plane.sides([&self.bounds.min, &self.bounds.max]),
            None => plane.sides(self.corners()),
        }
    }

    /// Where `plane` passes through the solid.
    pub fn section(&self, plane: &Plane) -> Option<Polygon> {
        plane.within(self.sides.iter().map(|side| side.plane))
    }

    /// The parts in front and behind. Their new sides get `tag`.
    pub fn split(self, plane: &Plane, tag: Option<usize>) -> [Option<Self>; 2] {
        match self.sides_of(plane) {
            [_, false] => return [Some(self), None],
            [false, true] => return [None, Some(self)],
            [true, true] => {}
        }
        let mut halves = [Vec::new(), Vec::new()];
        if let Some(corners) = self.section(plane) {
            halves[0].push(Side {
                plane: plane.flipped(),
                corners: corners.iter().rev().copied().collect(),
                tag,
            });
            halves[1].push(Side { plane: *plane, corners, tag });
        }
        for Side { plane: own, corners, tag } in self.sides {
            for (half, part) in halves.iter_mut().zip(plane.split(corners)) {
                half.extend(part.map(|corners| Side { plane: own, corners, tag }));
            }
        }
        halves.map(Self::from_sides)
    }

    /// What is left outside `hole`. New sides get the tags of the hole's.
    pub fn subtract(self, hole: &Self) -> Vec<Self> {
        let mut left = Vec::new();
        let mut inside = self.clone();
        for side in &hole.sides {
            let [outer, Some(inner)] = inside.split(&side.plane, side.tag) else { return vec![self] };
            left.extend(outer);
            inside = inner;
        }
        left
    }

    /// Where the centre of a box of this half size is when the box overlaps the solid.
    pub fn swept_by(&self, half_size: DVec3) -> Option<Self> {
        // Moving the sides out is not enough: a slope would grow spikes at its edges.
        let edges = self.sides.iter().flat_map(|side| edges(&side.corners));
        let bevels = edges.flat_map(|(from, to)| DVec3::AXES.map(|axis| (to - from).normalize().cross(axis)));
        let own = self.bounds.planes().into_iter().chain(self.sides.iter().map(|side| side.plane));
        let mut planes: Vec<Plane> = Vec::new();
        for normal in own.map(|plane| plane.normal).chain(bevels.filter(|bevel| bevel.length() > 1e-3)) {
            let normal = normal.normalize();
            if planes.iter().all(|plane| !plane.normal.abs_diff_eq(normal, 1e-6)) {
                let reach = range(self.corners().map(|corner| corner.dot(normal))).1;
                planes.push(Plane { normal, dist: reach + half_size.dot(normal.abs()) });
            }
        }
        Self::new(&planes)
    }
}
