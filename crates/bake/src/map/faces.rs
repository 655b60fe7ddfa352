//! Finds the parts of brushes' sides that can be seen.

use std::collections::BTreeMap;

use glam::DVec3;

use super::geometry::{Bounds, EPSILON, Plane, Polygon, edges, range, rim};
use super::layout::Brush;
use super::planes::Planes;
use super::projection::{LUXEL, Projection};
use super::tree::{Contents, Kind, Tree};

/// Engines allow a lit face 256 texels. This leaves a luxel at each end for rounding.
const MAX_TEXELS: f64 = 224.0;

pub struct Face {
    /// The cell whose splitting plane it lies in.
    pub split: usize,
    /// Whether it faces against that plane.
    pub back: bool,
    /// Facing the way that the face does.
    pub plane: Plane,
    pub corners: Polygon,
    pub projection: Projection,
    /// The leaves that it is seen from.
    pub leaves: Vec<usize>,
}

/// A brush's side that may cover part of a portal.
struct Cover<'a> {
    corners: &'a Polygon,
    bounds: Bounds,
    contents: Contents,
    projection: Option<Projection>,
}

/// The faces of a tree, in order of their splits.
pub fn find(tree: &Tree, brushes: &[&Brush], planes: &mut Planes) -> Vec<Face> {
    let mut covers: BTreeMap<(usize, bool), Vec<Cover>> = BTreeMap::new();
    // Where sides lie in one plane, the later brush is the one seen.
    for brush in brushes.iter().rev() {
        for side in &brush.shape.sides {
            let plane = planes.index_of(side.plane);
            covers.entry((plane, planes[plane].normal.dot(side.plane.normal) < 0.0)).or_default().push(
                Cover {
                    corners: &side.corners,
                    bounds: Bounds::of(&side.corners),
                    contents: brush.contents,
                    projection: side.tag.and_then(|tag| brush.projections[tag]),
                },
            );
        }
    }

    let mut faces = Vec::new();
    for portals in tree.portals(planes, |_| false).chunk_by(|a, b| a.split == b.split) {
        let split = portals[0].split;
        let Kind::Split { plane: index, children, .. } = tree.cells[split].kind else { continue };
        let mut patches = Vec::new();
        for portal in portals {
            let [Some(front), Some(behind)] = portal.cells.map(|cell| tree.contents(cell)) else { continue };
            if front == behind || !front.min(behind).is_open() {
                continue;
            }
            let (back, inner) = (front > behind, front.max(behind));
            let covers =
                covers.get(&(index, back)).into_iter().flatten().filter(|cover| cover.contents == inner);
            let outwards = if back { -planes[index].normal } else { planes[index].normal };
            for (projection, corners) in share_out(portal.corners.clone(), outwards, covers) {
                // Water is seen from below as well.
                let sides = if inner.is_open() { vec![false, true] } else { vec![back] };
                sides
                    .into_iter()
                    .for_each(|back| add_patch(&mut patches, (back, projection), corners.clone()));
            }
        }
        for ((back, projection), polygons) in patches {
            for mut corners in
                merge(polygons, planes[index].normal).into_iter().flat_map(|p| dice(p, &projection))
            {
                let touched = tree.scatter(children[usize::from(back)], corners.clone(), planes, |_| false);
                let leaves =
                    touched.into_iter().map(|(leaf, _)| leaf).filter(|&leaf| tree.is_open(leaf)).collect();
                let plane = if back { planes[index].flipped() } else { planes[index] };
                if back {
                    corners.reverse();
                }
                faces.push(Face { split, back, plane, corners, projection, leaves });
            }
        }
    }
    faces
}

fn add_patch<K: PartialEq>(patches: &mut Vec<(K, Vec<Polygon>)>, key: K, corners: Polygon) {
    match patches.iter_mut().find(|patch| patch.0 == key) {
        Some((_, polygons)) => polygons.push(corners),
        None => patches.push((key, vec![corners])),
    }
}

/// Gives each cover in turn what it overlaps of what is left of `portal`.
fn share_out<'a>(
    portal: Polygon,
    normal: DVec3,
    covers: impl Iterator<Item = &'a Cover<'a>>,
) -> Vec<(Projection, Polygon)> {
    let bounds = Bounds::of(&portal);
    let (mut bare, mut shares) = (vec![portal], Vec::new());
    for cover in covers.filter(|cover| cover.bounds.touches(&bounds)) {
        for polygon in std::mem::take(&mut bare) {
            let mut outside = Vec::new();
            let inside = rim(cover.corners, normal).try_fold(polygon.clone(), |rest, edge| {
                let [outer, inner] = edge.split(rest);
                outside.extend(outer);
                inner
            });
            match inside {
                Some(inside) => {
                    shares.extend(cover.projection.map(|projection| (projection, inside)));
                    bare.extend(outside);
                }
                None => bare.push(polygon),
            }
        }
    }
    shares
}

/// Joins neighbours for as long as the result is convex.
fn merge(polygons: Vec<Polygon>, normal: DVec3) -> Vec<Polygon> {
    let mut merged: Vec<Polygon> = Vec::new();
    for mut polygon in polygons {
        while let Some((index, joined)) =
            merged.iter().enumerate().find_map(|(index, other)| Some((index, join(&polygon, other, normal)?)))
        {
            merged.swap_remove(index);
            polygon = joined;
        }
        merged.push(polygon);
    }
    merged
}

fn join(a: &[DVec3], b: &[DVec3], normal: DVec3) -> Option<Polygon> {
    let same = |p: DVec3, q: DVec3| p.abs_diff_eq(q, EPSILON);
    let (in_a, in_b) = edges(a).enumerate().find_map(|(index, (from, to))| {
        Some((index, edges(b).position(|(start, end)| same(start, to) && same(end, from))?))
    })?;
    let after = |polygon: &[DVec3], edge: usize| -> Polygon {
        (1..polygon.len()).map(|step| polygon[(edge + step) % polygon.len()]).collect()
    };
    let ring = [after(a, in_a), after(b, in_b)].concat();
    let mut corners = Vec::new();
    for (index, (corner, next)) in edges(&ring).enumerate() {
        let previous = ring[(index + ring.len() - 1) % ring.len()];
        let turn = normal.cross(corner - previous).normalize().dot(next - corner);
        if turn < -EPSILON {
            return None;
        }
        corners.extend((turn > EPSILON).then_some(corner));
    }
    (corners.len() >= 3).then_some(corners)
}

/// Cuts a polygon into pieces small enough to have a lightmap.
fn dice(polygon: Polygon, projection: &Projection) -> Vec<Polygon> {
    let (mut large, mut small) = (vec![polygon], Vec::new());
    while let Some(polygon) = large.pop() {
        let cut = projection.axes.iter().filter(|_| projection.lit).find_map(|axis| {
            let (low, high) = range(polygon.iter().map(|corner| axis.dot(corner.extend(1.0))));
            let limit = ((low + EPSILON) / LUXEL).floor() * LUXEL + MAX_TEXELS;
            let density = axis.truncate().length();
            let plane = Plane { normal: axis.truncate() / density, dist: (limit - axis.w) / density };
            (high > limit && plane.sides(&polygon) == [true; 2]).then_some(plane)
        });
        match cut {
            Some(plane) => large.extend(plane.split(polygon).into_iter().flatten()),
            None => small.push(polygon),
        }
    }
    small
}
