//! Where a camera is at each moment.

use glam::Vec3;

use crate::Angles;

/// A place, and a way to face there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Pose {
    pub origin: Vec3,
    pub angles: Angles,
}

impl Pose {
    /// At `origin`, facing `subject`.
    pub fn looking_at(origin: Vec3, subject: Vec3) -> Self {
        Self { origin, angles: Angles::towards(subject - origin) }
    }

    /// Facing `subject` at these angles, from `distance` away.
    pub fn backed_from(subject: Vec3, angles: Angles, distance: f32) -> Self {
        Self { origin: subject - angles.forward() * distance, angles }
    }

    /// Part of the way to another, turning the short way round.
    pub fn lerp(self, to: Self, share: f32) -> Self {
        let turn = Angles::from(<[f32; 3]>::from(to.angles - self.angles).map(Angles::wrap));
        Self { origin: self.origin.lerp(to.origin, share), angles: self.angles + turn * share }
    }

    /// Whether every part of it is a real number.
    pub fn is_finite(self) -> bool {
        self.origin.is_finite() && <[f32; 3]>::from(self.angles).iter().all(|degrees| degrees.is_finite())
    }
}

/// A share from 0 to 1 that starts and stops gently.
pub fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// A camera's motion. A [`Pose`] is a rig that stays fixed.
pub trait Rig {
    /// Where it is so many seconds into its scene.
    fn at(&self, seconds: f32) -> Pose;
}

impl Rig for Pose {
    fn at(&self, _: f32) -> Pose {
        *self
    }
}

/// Goes through some poses in straight lines, in equal times. It starts and stops gently, and stays at the last.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Path {
    pub poses: Vec<Pose>,
    pub seconds: f32,
}

impl Rig for Path {
    fn at(&self, seconds: f32) -> Pose {
        let share = ease((seconds / self.seconds.max(f32::EPSILON)).clamp(0.0, 1.0));
        let along = share * self.poses.len().saturating_sub(1) as f32;
        match self.poses.get(along as usize..).unwrap_or_default() {
            [from, to, ..] => from.lerp(*to, along.fract()),
            rest => rest.first().copied().unwrap_or_default(),
        }
    }
}

/// Circles a point, facing it.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// What it looks at.
    pub centre: Vec3,
    /// How far from that it is.
    pub distance: f32,
    /// Which way it looks at first.
    pub angles: Angles,
    /// Positive is anticlockwise from above.
    pub degrees_a_second: f32,
}

impl Rig for Orbit {
    fn at(&self, seconds: f32) -> Pose {
        let yaw = Angles::wrap(self.angles.yaw + self.degrees_a_second * seconds);
        Pose::backed_from(self.centre, Angles { yaw, ..self.angles }, self.distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_passes_its_poses_turns_the_short_way_and_stays_at_its_end() {
        let pose = |x: f32, yaw: f32| Pose { origin: Vec3::X * x, angles: Angles::new(0.0, yaw) };
        let path = Path { poses: vec![pose(0.0, 350.0), pose(100.0, 10.0), pose(50.0, 20.0)], seconds: 4.0 };
        assert_eq!([-1.0, 2.0, 4.0, 9.0].map(|seconds| path.at(seconds).origin.x), [0.0, 100.0, 50.0, 50.0]);
        assert!((350.0..370.0).contains(&path.at(1.0).angles.yaw) && path.at(0.1).origin.x < 1.0);
        assert_eq!(Path { poses: vec![], seconds: 0.0 }.at(1.0), Pose::default());
        assert_eq!(pose(5.0, 6.0).at(7.0), pose(5.0, 6.0));
    }

    #[test]
    fn an_orbit_keeps_its_distance_and_faces_its_centre() {
        let orbit = Orbit {
            centre: Vec3::ONE,
            distance: 80.0,
            angles: Angles::new(30.0, 0.0),
            degrees_a_second: 90.0,
        };
        for pose in [0.0, 0.3, 1.0, 77.7].map(|seconds| orbit.at(seconds)) {
            assert!((pose.origin + pose.angles.forward() * 80.0).distance(Vec3::ONE) < 0.01);
        }
        assert!(orbit.at(0.0).origin.x < -60.0 && orbit.at(1.0).origin.y < -60.0);
    }
}
