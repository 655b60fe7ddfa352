//! Lightmaps: sun, sky, lamps, and an ambient light that corners shade.

use glam::{DVec3, Vec3};

use super::faces::Face;
use super::geometry::{Plane, centre, edges, rim};
use super::projection::LUXEL;
use super::rays::{Hit, Occluders};
use crate::angle;
use crate::sky::Daylight;

/// Samples float this far off their face.
const LIFT: f64 = 0.25;
/// Longer than any map.
const FAR: f32 = 16384.0;
/// Walls nearer than this shade the ambient light.
const OCCLUSION_REACH: f32 = 96.0;
/// Sky and ambient light change slowly, so they are sampled about this many units apart.
const SOFT_SPACING: f64 = 20.0;
const SOFT_RAYS: usize = 40;
/// The sun's apparent radius in radians, and a lamp's in units. They soften shadows.
const SUN_RADIUS: f32 = 0.02;
const LAMP_RADIUS: f32 = 6.0;
/// The stored value for a light of 1, at which engines show a texture about as it was painted.
const WHITE: f32 = 180.0;
/// Places within a luxel from which shadows are tested.
const SPOTS: [(f64, f64); 5] = [(0.0, 0.0), (-0.2, -0.45), (0.45, -0.2), (0.2, 0.45), (-0.45, 0.2)];

pub struct Lamp {
    pub at: Vec3,
    pub colour: Vec3,
    pub reach: f32,
}

pub struct Lighting<'a> {
    pub occluders: Occluders,
    pub daylight: Option<Daylight>,
    pub ambient: Vec3,
    pub lamps: &'a [Lamp],
}

impl Lighting<'_> {
    /// The RGB samples of a face whose model stands at `origin`.
    pub fn lightmap(&self, face: &Face, origin: DVec3) -> Vec<u8> {
        let surface = Surface::new(face, origin, &self.occluders);
        let normal = face.plane.normal.as_vec3();
        let point_at = face.projection.inverse(face.plane);
        let [(s_first, s_last), (t_first, t_last)] = face.projection.luxels(&face.corners);

        // The coarse grid is fixed in texture space, so that neighbouring faces agree along their edge.
        let stride =
            |axis: glam::DVec4| (SOFT_SPACING * axis.truncate().length() / LUXEL).round().max(1.0) as i32;
        let [s_stride, t_stride] = face.projection.axes.map(stride);
        let directions = hemisphere(normal);
        let mut coarse = std::collections::BTreeMap::new();
        let mut soft_at = |s: i32, t: i32| {
            let light = || self.soft(surface.reachable(point_at(s.into(), t.into())), &directions);
            *coarse.entry((s, t)).or_insert_with(light)
        };

        let mut samples = Vec::new();
        for t in t_first..=t_last {
            for s in s_first..=s_last {
                let spots =
                    SPOTS.map(|(ds, dt)| surface.reachable(point_at(f64::from(s) + ds, f64::from(t) + dt)));
                let mut light = self.sun(&spots, normal);
                light += self.lamps.iter().map(|lamp| self.lamp(lamp, &spots, normal)).sum::<Vec3>();
                for (t, t_weight) in neighbours(t, t_stride) {
                    for (s, s_weight) in neighbours(s, s_stride) {
                        light += soft_at(s, t) * s_weight * t_weight;
                    }
                }
                samples.extend(light.to_array().map(|channel| (channel.sqrt() * WHITE).round() as u8));
            }
        }
        samples
    }

    fn sun(&self, spots: &[Vec3], normal: Vec3) -> Vec3 {
        let Some(day) = self.daylight.filter(|day| day.to_sun.dot(normal) > 0.0) else { return Vec3::ZERO };
        let (across, up) = day.to_sun.any_orthonormal_pair();
        let lit = spots.iter().zip(SPOTS.iter().rev()).filter(|(spot, (a, b))| {
            let direction = day.to_sun + (across * *a as f32 + up * *b as f32) * 2.0 * SUN_RADIUS;
            matches!(self.occluders.cast(**spot, direction.normalize(), FAR), Hit::Sky)
        });
        day.sun * day.to_sun.dot(normal) * lit.count() as f32 / spots.len() as f32
    }

    fn lamp(&self, lamp: &Lamp, spots: &[Vec3], normal: Vec3) -> Vec3 {
        let (towards, distance) = (lamp.at - spots[0]).normalize_and_length();
        if distance >= lamp.reach || towards.dot(normal) <= 0.0 {
            return Vec3::ZERO;
        }
        let lit = spots.iter().zip(SPOTS.iter().rev()).filter(|(spot, (a, b))| {
            let bulb = lamp.at + Vec3::new(*a as f32, *b as f32, 0.0) * 2.0 * LAMP_RADIUS;
            let (direction, length) = (bulb - **spot).normalize_and_length();
            matches!(self.occluders.cast(**spot, direction, length), Hit::Nothing)
        });
        let fade = 1.0 - distance / lamp.reach;
        lamp.colour * fade * fade * towards.dot(normal) * lit.count() as f32 / spots.len() as f32
    }

    fn soft(&self, spot: Vec3, directions: &[Vec3]) -> Vec3 {
        let (sky, reach) = self.daylight.map_or((Vec3::ZERO, OCCLUSION_REACH), |day| (day.sky, FAR));
        let incoming = |&direction: &Vec3| match self.occluders.cast(spot, direction, reach) {
            Hit::Sky => self.ambient + sky,
            Hit::Nothing => self.ambient,
            Hit::Wall(distance) => self.ambient * (0.25 + 0.75 * (distance / OCCLUSION_REACH).min(1.0)),
        };
        directions.iter().map(incoming).sum::<Vec3>() / directions.len() as f32
    }
}

/// The multiples of `stride` on either side of `index`, and the weight of each.
fn neighbours(index: i32, stride: i32) -> impl Iterator<Item = (i32, f32)> {
    let past = index.rem_euclid(stride);
    let share = past as f32 / stride as f32;
    [(index - past, 1.0 - share), (index - past + stride, share)]
        .into_iter()
        .filter(|(_, weight)| *weight > 0.0)
}

/// Directions round `normal`, denser where light counts for more.
fn hemisphere(normal: Vec3) -> [Vec3; SOFT_RAYS] {
    const GOLDEN_ANGLE: f64 = 137.507_764;
    let (across, up) = normal.any_orthonormal_pair();
    std::array::from_fn(|index| {
        let share = (index as f32 + 0.5) / SOFT_RAYS as f32;
        let flat = angle::direction(index as f64 * GOLDEN_ANGLE).as_vec2() * share.sqrt();
        across * flat.x + up * flat.y + normal * (1.0 - share).sqrt()
    })
}

/// A face as a place to put samples on.
struct Surface<'a> {
    corners: &'a [DVec3],
    rim: Vec<Plane>,
    centre: DVec3,
    offset: DVec3,
    occluders: &'a Occluders,
}

impl<'a> Surface<'a> {
    fn new(face: &'a Face, origin: DVec3, occluders: &'a Occluders) -> Self {
        let (corners, normal) = (&face.corners, face.plane.normal);
        let rim = rim(corners, normal).collect();
        Self { corners, rim, centre: centre(corners), offset: origin + normal * LIFT, occluders }
    }

    /// A lightmap overhangs its face. There a sample stays put, to match the next face, unless a wall is in the way.
    fn reachable(&self, point: DVec3) -> Vec3 {
        let lifted = (point + self.offset).as_vec3();
        if self.rim.iter().all(|edge| edge.distance(point) < -LIFT) {
            return lifted;
        }
        let on_edges = edges(self.corners).map(|(from, to)| {
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
        });
        let nearest = on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        let inside = (nearest.unwrap_or(self.centre).move_towards(self.centre, 1.0) + self.offset).as_vec3();
        let (direction, length) = (lifted - inside).normalize_and_length();
        match self.occluders.cast(inside, direction, length + LIFT as f32) {
            Hit::Nothing => lifted,
            _ => inside,
        }
    }
}
