//! Keeping a camera on the visible line from its anchor.

use glam::Vec3;

use crate::Pose;

/// The picture begins 4 units ahead of the camera, and its corners must be clear too.
const CLEARANCE: f32 = 8.0;
/// The share of the whole distance that a boom backs away in a second.
const RETREAT_RATE: f32 = 3.0;
/// Enough to place the edge of the sky within a unit, on a line of 1,000.
const BISECTIONS: usize = 10;

/// What a camera cannot pass. The SDK's `Client` and `World` are both walls.
pub trait Walls {
    /// How much of a line is clear, from 0 to 1.
    fn clear_share(&self, from: Vec3, to: Vec3) -> f32;

    /// Whether a point is in the sky. Lines pass into it, and nothing is drawn from there.
    fn is_sky(&self, _at: Vec3) -> bool {
        false
    }
}

fn room(walls: &impl Walls, from: Vec3, way: Vec3) -> f32 {
    let (mut inside, mut outside) = (0.0, walls.clear_share(from, from + way));
    if !walls.is_sky(from + way * outside) {
        return outside;
    }
    for _ in 0..BISECTIONS {
        let middle = f32::midpoint(inside, outside);
        *if walls.is_sky(from + way * middle) { &mut outside } else { &mut inside } = middle;
    }
    inside
}

/// The share of the way from `anchor` to `wanted` that a camera can go.
fn reach(walls: &impl Walls, anchor: Vec3, wanted: Vec3) -> f32 {
    let Some(way) = (wanted - anchor).try_normalize() else { return 0.0 };
    let (length, (right, up)) = (anchor.distance(wanted), way.any_orthonormal_pair());
    let shares = [Vec3::ZERO, right + up, right - up, up - right, -right - up].map(|corner| {
        // A corner that is in a wall already starts from just outside it.
        let from = anchor + corner * CLEARANCE * room(walls, anchor, corner * CLEARANCE) * 0.9;
        (room(walls, from, way * (length + CLEARANCE)) * (length + CLEARANCE) - CLEARANCE) / length
    });
    shares.into_iter().fold(1.0, f32::min).max(0.0)
}

/// Brings a camera in towards `anchor` until nothing is between them, and it is clear of walls.
pub fn keep_clear(walls: &impl Walls, anchor: Vec3, wanted: Pose) -> Pose {
    Boom::default().hold(walls, anchor, wanted, 0.0)
}

/// As [`keep_clear`], from frame to frame: it comes in at once, and backs out again smoothly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boom {
    /// How much of the distance a wall has taken.
    squeeze: f32,
}

impl Boom {
    /// The camera for a frame that comes `seconds` after the last.
    pub fn hold(&mut self, walls: &impl Walls, anchor: Vec3, wanted: Pose, seconds: f32) -> Pose {
        let needed = 1.0 - reach(walls, anchor, wanted.origin);
        self.squeeze = needed.max(self.squeeze - RETREAT_RATE * seconds);
        Pose { origin: wanted.origin.lerp(anchor, self.squeeze), ..wanted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A wall across x, and the sky from a height of 200.
    struct Yard(f32);

    impl Walls for Yard {
        fn clear_share(&self, from: Vec3, to: Vec3) -> f32 {
            if to.x > self.0 { (self.0 - from.x) / (to.x - from.x) } else { 1.0 }
        }

        fn is_sky(&self, at: Vec3) -> bool {
            at.z > 200.0
        }
    }

    fn at(origin: [f32; 3]) -> Pose {
        Pose { origin: origin.into(), ..Pose::default() }
    }

    #[test]
    fn a_camera_stays_on_its_line_and_clear_of_walls_and_the_sky() {
        let place = |wanted| keep_clear(&Yard(50.0), Vec3::ZERO, at(wanted)).origin;
        assert_eq!(place([-90.0, 3.0, 0.0]), Vec3::new(-90.0, 3.0, 0.0));
        assert!(place([100.0, 0.0, 0.0]).abs_diff_eq(Vec3::X * 42.0, 0.01));
        assert!((190.0..193.0).contains(&place([0.0, 0.0, 600.0]).z));
        let grazing = place([60.0, 600.0, 0.0]);
        assert!(grazing.x < 46.0 && (grazing.y - 10.0 * grazing.x).abs() < 0.01, "{grazing}");
        assert_eq!(place([0.0; 3]), Vec3::ZERO);
    }

    #[test]
    fn a_boom_comes_in_at_once_and_backs_out_gradually() {
        let mut boom = Boom::default();
        let mut x = |wall| boom.hold(&Yard(wall), Vec3::ZERO, at([100.0, 0.0, 0.0]), 0.1).origin.x.round();
        assert_eq!([x(500.0), x(38.0), x(500.0), x(500.0), x(500.0)], [100.0, 30.0, 60.0, 90.0, 100.0]);
    }
}
