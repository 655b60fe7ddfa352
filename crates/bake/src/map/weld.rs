//! Makes neighbouring faces share their corners exactly, so that no crack shows between them.

use glam::DVec3;

use super::faces::Face;
use super::geometry::{Bounds, edges};

/// Corners go on a grid this fine, which 32-bit floats hold exactly.
const STEPS_PER_UNIT: f64 = 256.0;

/// How far snapping can move a corner off an edge that it lay on.
const SLACK: f64 = 2.0 / STEPS_PER_UNIT;

pub fn weld(faces: &mut Vec<Face>) {
    for face in faces.iter_mut() {
        // Rounding just off the half keeps a corner that falls exactly between two steps from going both ways.
        let snap = |corner: &mut DVec3| *corner = (*corner * STEPS_PER_UNIT + 0.501).floor() / STEPS_PER_UNIT;
        face.corners.iter_mut().for_each(snap);
        face.corners = edges(&face.corners).filter(|(from, to)| from != to).map(|(from, _)| from).collect();
    }
    faces.retain(|face| face.corners.len() >= 3);

    let sorted = [0, 1, 2].map(|axis| {
        let mut corners: Vec<DVec3> = faces.iter().flat_map(|face| face.corners.iter().copied()).collect();
        let key = |corner: &DVec3| [axis, 0, 1, 2].map(|axis| (corner[axis] * STEPS_PER_UNIT) as i64);
        corners.sort_unstable_by_key(key);
        corners.dedup();
        corners
    });
    for face in faces {
        face.corners = edges(&face.corners).flat_map(|(from, to)| corners_along(from, to, &sorted)).collect();
    }
}

/// `from`, then each corner of any face that lies on the way to `to`.
fn corners_along(from: DVec3, to: DVec3, sorted: &[Vec<DVec3>; 3]) -> Vec<DVec3> {
    let bounds = Bounds::of([&from, &to]).grown(SLACK);
    let slab = |axis: usize| {
        let before = |limit: DVec3| sorted[axis].partition_point(|corner| corner[axis] < limit[axis]);
        &sorted[axis][before(bounds.min)..before(bounds.max)]
    };
    let nearby = (0..3).map(slab).min_by_key(|slab| slab.len()).unwrap_or_default();
    let (direction, length) = (to - from).normalize_and_length();
    let along = |corner: &DVec3| (*corner - from).dot(direction);
    let on_edge = |corner: &&DVec3| {
        (SLACK..length - SLACK).contains(&along(corner))
            && corner.distance_squared(from + direction * along(corner)) < SLACK * SLACK
    };
    let mut corners: Vec<DVec3> = nearby.iter().filter(on_edge).copied().chain([from]).collect();
    corners.sort_by(|a, b| along(a).total_cmp(&along(b)));
    corners
}
