//! How a texture lies on a face.

use glam::{DMat3, DVec3, DVec4};

use super::geometry::{Plane, edges, range};
use crate::texture::{Fit, Kind, Texture};

/// Texels between the samples of a lightmap.
pub const LUXEL: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// An index of the texture library.
    pub texture: usize,
    /// For s and t: an axis, then an offset. Already rounded to what the file holds.
    pub axes: [DVec4; 2],
    pub lit: bool,
}

impl Projection {
    /// Upright and unmirrored as seen from the front, so that signs read right in a mirrored group.
    pub fn new(index: usize, texture: &Texture, normal: DVec3, corners: &[DVec3]) -> Self {
        let right = if normal.z.abs() < 0.999 {
            DVec3::Z.cross(normal).normalize()
        } else if texture.fit == Fit::None {
            DVec3::X
        } else {
            let directions =
                edges(corners).map(|(from, to)| (to - from) * (to - from).element_sum().signum());
            let rank = |edge: &DVec3| edge.length() + edge.x.abs() * 1e-3;
            directions.max_by(|a, b| rank(a).total_cmp(&rank(b))).map_or(DVec3::X, DVec3::normalize)
        };
        let axis = |direction: DVec3, texels: u32, fitted: bool| {
            let (low, high) = range(corners.iter().map(|corner| corner.dot(direction)));
            let axis = match fitted {
                true => direction.extend(-low) * f64::from(texels) / (high - low),
                false => direction.extend(0.0) / texture.scale,
            };
            // Adding zero turns -0 into 0, so that equal projections are stored once.
            axis.as_vec4().as_dvec4() + 0.0
        };
        let axes = [
            axis(right, texture.size[0], texture.fit == Fit::Both),
            axis(right.cross(normal), texture.size[1], texture.fit != Fit::None),
        ];
        Self { texture: index, axes, lit: !matches!(texture.kind, Kind::Sky | Kind::Water) }
    }

    /// The first and last luxel on each axis, worked out as engines do it.
    pub fn luxels(&self, corners: &[DVec3]) -> [(i32, i32); 2] {
        self.axes.map(|axis| {
            let (low, high) =
                range(corners.iter().map(|corner| f64::from(axis.dot(corner.extend(1.0)) as f32)));
            ((low / LUXEL).floor() as i32, (high / LUXEL).ceil() as i32)
        })
    }

    /// A function from luxel coordinates to the point of `plane` that has them.
    pub fn inverse(&self, plane: Plane) -> impl Fn(f64, f64) -> DVec3 {
        let [s_axis, t_axis] = self.axes;
        let inverse =
            DMat3::from_cols(s_axis.truncate(), t_axis.truncate(), plane.normal).transpose().inverse();
        move |s, t| inverse * DVec3::new(s * LUXEL - s_axis.w, t * LUXEL - t_axis.w, plane.dist)
    }
}
