//! Makes neighbouring faces share their corners exactly, so that no crack shows between them.

use glam::DVec3;

use super::faces::Face;
use super::geometry::{Bounds, EPSILON, edges};

/// Corners go on a grid this fine, which 32-bit floats hold exactly.
const STEPS_PER_UNIT: f64 = 256.0;

pub fn weld(faces: &mut Vec<Face>) {
    let sorted = [0, 1, 2].map(|axis| {
        let mut corners: Vec<DVec3> = faces.iter().flat_map(|face| face.corners.iter().copied()).collect();
        corners.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        corners
    });
    for face in faces.iter_mut() {
        // Snapping comes second, as it moves a corner off the edges that it lay on.
        let corners = edges(&face.corners).flat_map(|(from, to)| corners_along(from, to, &sorted));
        let snapped: Vec<DVec3> = corners.map(snap).collect();
        face.corners = edges(&snapped).filter(|(from, to)| from != to).map(|(from, _)| from).collect();
    }
    faces.retain(|face| face.corners.len() >= 3);
}

/// Rounding just off the half keeps a corner that falls exactly between two steps from going both ways.
fn snap(corner: DVec3) -> DVec3 {
    (corner * STEPS_PER_UNIT + 0.501).floor() / STEPS_PER_UNIT
}

/// `from`, then each corner of any face that lies on the way to `to`.
fn corners_along(from: DVec3, to: DVec3, sorted: &[Vec<DVec3>; 3]) -> Vec<DVec3> {
    let bounds = Bounds::of([&from, &to]).grown(EPSILON);
    let slab = |axis: usize| {
        let before = |limit: DVec3| sorted[axis].partition_point(|corner| corner[axis] < limit[axis]);
        &sorted[axis][before(bounds.min)..before(bounds.max)]
    };
    let nearby = (0..3).map(slab).min_by_key(|slab| slab.len()).unwrap_or_default();
    let (direction, length) = (to - from).normalize_and_length();
    let along = |corner: &DVec3| (*corner - from).dot(direction);
    let on_edge = |corner: &&DVec3| {
        (EPSILON..length - EPSILON).contains(&along(corner))
            && corner.distance_squared(from + direction * along(corner)) < EPSILON * EPSILON
    };
    let mut corners: Vec<DVec3> = nearby.iter().filter(on_edge).copied().chain([from]).collect();
    corners.sort_by(|a, b| along(a).total_cmp(&along(b)));
    corners
}
