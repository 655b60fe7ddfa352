//! The convex solids that each kind of brush is made of.

use glam::{DVec2, DVec3};

use super::geometry::{Bounds, EPSILON, Plane};
use super::source::{Axis, Corners, Part};
use crate::angle;

const ROOM_WALL: f64 = 16.0;
const STEP_HEIGHT: f64 = 16.0;

pub struct Shape {
    pub planes: Vec<Plane>,
    /// For a room's slab, the way that it faces inside, which picks the texture of all its sides.
    pub facing: Option<DVec3>,
}

/// The solids of a part that is a brush.
pub fn of(part: &Part) -> Result<Vec<Shape>, String> {
    let rise =
        || part.rise.map(|heading| heading.vector()).ok_or("say which way it climbs: `rise = \"east\"`");
    let solids = if let Some(corners) = part.room {
        return Ok(room(bounds(corners)?));
    } else if let Some(corners) = part.cuboid {
        vec![bounds(corners)?.planes()]
    } else if let Some(corners) = part.ramp {
        vec![ramp(bounds(corners)?, rise()?)]
    } else if let Some(corners) = part.stairs {
        stairs(bounds(corners)?, rise()?, part.steps)
    } else if let Some(corners) = part.cylinder {
        vec![cylinder(bounds(corners)?, part.axis, part.sides.unwrap_or(8))?]
    } else {
        let span = part.span.ok_or("say where the prism starts and ends: `span = [0, 64]`")?;
        vec![prism(part.prism.iter().flatten().map(|&point| point.into()).collect(), part.axis, span)?]
    };
    Ok(solids.into_iter().map(|planes| Shape { planes, facing: None }).collect())
}

pub fn bounds(corners: Corners) -> Result<Bounds, String> {
    let bounds = Bounds::of(&[DVec3::from_slice(&corners), DVec3::from_slice(&corners[3..])]);
    if !corners.iter().all(|number| number.abs() < 16384.0) || bounds.size().min_element() < 0.1 {
        return Err(format!(
            "{corners:?} is flat or too large; give two opposite corners, as x, y, z, x, y, z"
        ));
    }
    Ok(bounds)
}

fn room(inside: Bounds) -> Vec<Shape> {
    let slab = |(index, wall): (usize, Plane)| {
        let mut planes = inside.grown(ROOM_WALL).planes();
        // Planes come in opposite pairs.
        planes[index ^ 1] = wall.flipped();
        Shape { planes, facing: Some(-wall.normal) }
    };
    inside.planes().into_iter().enumerate().map(slab).collect()
}

/// The bottom of the end that a climb starts from, and the length of the climb.
fn foot(bounds: Bounds, rise: DVec3) -> (DVec3, f64) {
    let corner = if rise.element_sum() > 0.0 { bounds.min } else { bounds.max };
    (corner.with_z(bounds.min.z), bounds.size().dot(rise).abs())
}

fn ramp(bounds: Bounds, rise: DVec3) -> Vec<Plane> {
    let (foot, run) = foot(bounds, rise);
    [bounds.planes(), vec![Plane::through(foot, DVec3::Z * run - rise * bounds.size().z)]].concat()
}

fn stairs(bounds: Bounds, rise: DVec3, steps: Option<u8>) -> Vec<Vec<Plane>> {
    let (foot, run) = foot(bounds, rise);
    let count = steps.map_or((bounds.size().z / STEP_HEIGHT).ceil(), f64::from).max(1.0);
    let across = (DVec3::Z.cross(rise) * bounds.size()).abs() * rise.element_sum();
    let step = |index: u32| {
        let [start, end] = [index, index + 1].map(|edge| f64::from(edge) / count);
        let top = foot + rise * run * end + across + DVec3::Z * bounds.size().z * end;
        Bounds::of([&(foot + rise * run * start), &top]).planes()
    };
    (0..count as u32).map(step).collect()
}

/// The two axes of a prism's outline, then the one that it runs along.
fn frame(axis: Axis) -> [DVec3; 3] {
    match axis {
        Axis::X => [DVec3::Y, DVec3::Z, DVec3::X],
        Axis::Y => [DVec3::X, DVec3::Z, DVec3::Y],
        Axis::Z => DVec3::AXES,
    }
}

fn cylinder(bounds: Bounds, axis: Axis, sides: u8) -> Result<Vec<Plane>, String> {
    let [u, v, along] = frame(axis);
    let flat = |point: DVec3| DVec2::new(point.dot(u), point.dot(v));
    let half_side = 180.0 / f64::from(sides);
    let radius = flat(bounds.size()) / 2.0 / angle::direction(half_side).x;
    let corner = |index: u8| {
        let offset = angle::direction(half_side * (f64::from(index) * 2.0 + 1.0)) * radius;
        // Tidy numbers keep the flat sides exactly on the box.
        flat(bounds.min.midpoint(bounds.max)) + (offset * 16.0).round() / 16.0
    };
    prism((0..sides).map(corner).collect(), axis, [bounds.min.dot(along), bounds.max.dot(along)])
}

fn prism(outline: Vec<DVec2>, axis: Axis, [start, end]: [f64; 2]) -> Result<Vec<Plane>, String> {
    let [u, v, along] = frame(axis);
    let corners: Vec<DVec3> = outline.iter().map(|point| u * point.x + v * point.y).collect();
    let mut planes =
        vec![Plane { normal: along, dist: start.max(end) }, Plane { normal: -along, dist: -start.min(end) }];
    for wall in super::geometry::rim(&corners, along) {
        let wall = match wall.sides(&corners) {
            [false, true] => wall,
            [true, false] => wall.flipped(),
            _ => {
                return Err("the outline is not convex, or repeats a point; make it of several prisms".into());
            }
        };
        if planes.iter().all(|known| !known.normal.abs_diff_eq(wall.normal, EPSILON)) {
            planes.push(wall);
        }
    }
    if corners.len() < 3 {
        return Err("an outline needs at least three corners".into());
    }
    Ok(planes)
}
