//! The map's table of planes.

use std::collections::BTreeMap;

use formats::bsp;

use super::geometry::{EPSILON, Plane};

/// Gives planes that are equal but for rounding or direction the same index.
#[derive(Default)]
pub struct Planes {
    planes: Vec<Plane>,
    by_distance: BTreeMap<i64, Vec<usize>>,
}

impl Planes {
    pub fn index_of(&mut self, plane: Plane) -> usize {
        let plane = canonical(plane);
        let key = plane.dist.round() as i64;
        let same = |known: &Plane| {
            known.normal.abs_diff_eq(plane.normal, 1e-8) && (known.dist - plane.dist).abs() < EPSILON / 2.0
        };
        let mut near = self.by_distance.range(key - 1..=key + 1).flat_map(|(_, indices)| indices);
        near.find(|&&index| same(&self.planes[index])).copied().unwrap_or_else(|| {
            self.by_distance.entry(key).or_default().push(self.planes.len());
            self.planes.push(plane);
            self.planes.len() - 1
        })
    }
}

impl std::ops::Index<usize> for Planes {
    type Output = Plane;

    fn index(&self, index: usize) -> &Plane {
        &self.planes[index]
    }
}

/// Engines take it that a plane along an axis faces the positive way.
fn canonical(plane: Plane) -> Plane {
    let leading = plane.normal.to_array().into_iter().find(|part| part.abs() > 1e-6).unwrap_or(1.0);
    let Plane { normal, dist } = if leading < 0.0 { plane.flipped() } else { plane };
    let axial = normal.abs_diff_eq(normal.round(), 1e-9);
    Plane { normal: if axial { normal.round().abs() } else { normal }, dist }
}

/// A plane of the table as the file holds it.
pub fn stored(plane: &Plane) -> bsp::Plane {
    let kind = plane.axis().unwrap_or(3 + plane.normal.abs().max_position());
    bsp::Plane { normal: plane.normal.as_vec3().to_array(), dist: plane.dist as f32, kind: kind as u8 }
}
