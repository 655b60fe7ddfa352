//! What must hold of any baked map.

use std::collections::BTreeMap;

use formats::bsp::{Bsp, Face, TexInfo};
use glam::{Vec3, Vec4};

use super::{along, is_open, random_point};

pub fn assert_sound(bsp: &Bsp) {
    assert_watertight(bsp);
    assert_faces_front_their_leaves(bsp);
    assert_lightmaps_fit(bsp);
}

/// A hole or a T-junction leaves an edge that no face walks the other way.
fn assert_watertight(bsp: &Bsp) {
    let mut balance = BTreeMap::new();
    for face in &bsp.faces[bsp.models[0].faces()] {
        for &edge in &bsp.surfedges[face.surfedges()] {
            let [a, b] = bsp.edges[edge.unsigned_abs() as usize];
            *balance.entry([a.min(b), a.max(b)]).or_insert(0) +=
                if a < b { edge.signum() } else { -edge.signum() };
        }
    }
    let unmatched = balance.iter().filter(|(_, balance)| **balance != 0);
    let cracks: Vec<_> = unmatched.map(|(ends, _)| ends.map(|end| bsp.vertices[usize::from(end)])).collect();
    assert!(cracks.is_empty(), "cracks along {cracks:?}");
}

fn assert_faces_front_their_leaves(bsp: &Bsp) {
    for (index, face) in bsp.faces[bsp.models[0].faces()].iter().enumerate() {
        let normal =
            Vec3::from(bsp.planes[usize::from(face.plane)].normal) * if face.back { -1.0 } else { 1.0 };
        let corners: Vec<Vec3> = bsp.corners(face).map(Vec3::from).collect();
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let area: f32 = corners
            .windows(2)
            .map(|edge| (edge[1] - corners[0]).cross(edge[0] - corners[0]).dot(normal))
            .sum();
        // Snapping moves a sliver's corners too much to say which side it is on.
        if area.abs() < 16.0 {
            continue;
        }
        assert!(area > 0.0, "the face at {centre} is not clockwise");
        let inside = centre.lerp(corners[0], 0.0137).lerp(corners[1], 0.0071) + normal * 0.01;
        let listed = &bsp.marksurfaces[bsp.leaves[bsp.leaf_at(inside.to_array())].marksurfaces()];
        assert!(listed.contains(&(index as u16)), "the face at {centre} is not in the leaf before it");
    }
}

/// The first and last luxel on each axis.
pub fn luxels(bsp: &Bsp, face: &Face) -> [(i32, i32); 2] {
    bsp.texinfo[usize::from(face.texinfo)].axes.map(|axis| {
        let texel =
            |corner| Vec4::from(axis).as_dvec4().dot(Vec3::from(corner).as_dvec3().extend(1.0)) as f32;
        let luxels = || bsp.corners(face).map(|corner| texel(corner) / 16.0);
        (luxels().fold(f32::MAX, f32::min).floor() as i32, luxels().fold(f32::MIN, f32::max).ceil() as i32)
    })
}

fn assert_lightmaps_fit(bsp: &Bsp) {
    let mut end = 0;
    for face in
        bsp.faces.iter().filter(|face| bsp.texinfo[usize::from(face.texinfo)].flags != TexInfo::SPECIAL)
    {
        let [wide, high] = luxels(bsp, face).map(|(first, last)| (last - first) as u32);
        assert!(wide <= 16 && high <= 16, "GoldSrc would stop with bad surface extents");
        assert_eq!(face.lightmap, Some(end));
        end += (wide + 1) * (high + 1) * 3;
    }
    assert_eq!(end as usize, bsp.lighting.len());
}

/// Checks that every leaf along clear lines is visible from their start. Returns the share of pairs of points culled.
pub fn check_visibility(bsp: &Bsp, min: Vec3, max: Vec3) -> f32 {
    const LINES: u16 = 4000;
    let mut random = fastrand::Rng::with_seed(7);
    let mut open_points = std::iter::repeat_with(|| random_point(&mut random, min, max))
        .filter(|&point| is_open(bsp, 0, point));
    let mut culled = 0_u16;
    for _ in 0..LINES {
        let (from, to) = (open_points.next().unwrap(), open_points.next().unwrap());
        let visible = bsp.visible_leaves(bsp.leaf_at(from.to_array()));
        let sees = |point: Vec3| visible.contains(bsp.leaf_at(point.to_array()));
        culled += u16::from(!sees(to));
        if let Some(hidden) =
            along(from, to).take_while(|&point| is_open(bsp, 0, point)).find(|&point| !sees(point))
        {
            // The line may have nicked a corner between two steps.
            let mut closely = (0..100_000).map(|step| from.lerp(hidden, step as f32 / 100_000.0));
            assert!(closely.any(|point| !is_open(bsp, 0, point)), "{from} sees {hidden}, which is culled");
        }
    }
    f32::from(culled) / f32::from(LINES)
}
