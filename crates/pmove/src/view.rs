//! The view: its directions, its lean and the fading of a jolt.

use crate::Physics;
use glam::{Vec2, Vec3};

/// The directions in which a player's keys push.
#[derive(Clone, Copy)]
pub(crate) struct Facing {
    pub forward: Vec3,
    pub right: Vec3,
    /// `forward` and `right` laid level, at unit length.
    pub ahead: Vec2,
    pub aside: Vec2,
}

impl Facing {
    #[inline]
    pub fn new(angles: Vec3) -> Self {
        let (sin_pitch, cos_pitch) = sin_cos(angles.x);
        let (sin_yaw, cos_yaw) = sin_cos(angles.y);
        let heading = Vec2::new(cos_yaw, sin_yaw);
        let level_right = Vec2::new(sin_yaw, -cos_yaw);
        let mut facing = Self {
            forward: (heading * cos_pitch).extend(-sin_pitch),
            right: level_right.extend(0.0),
            ahead: if cos_pitch < 0.0 { -heading } else { heading },
            aside: level_right,
        };
        if angles.z != 0.0 {
            let (sin_roll, cos_roll) = sin_cos(angles.z);
            let up = (heading * sin_pitch).extend(cos_pitch);
            facing.right = facing.right * cos_roll - up * sin_roll;
            facing.aside = facing.right.truncate().normalize_or_zero();
        }
        facing
    }

    /// The velocity that `wish` asks for on foot.
    #[inline]
    pub fn level(&self, wish: Vec3) -> Vec3 {
        (self.ahead * wish.x + self.aside * wish.y).extend(0.0)
    }

    /// The velocity that `wish` asks for when swimming or flying.
    #[inline]
    pub fn free(&self, wish: Vec3) -> Vec3 {
        self.forward * wish.x + self.right * wish.y + Vec3::new(0.0, 0.0, wish.z)
    }
}

/// The body's angles for this view: leaning into a sidestep, with the yaw at most 180.
#[inline]
pub(crate) fn body_angles(view: Vec3, velocity: Vec3, physics: &Physics) -> Vec3 {
    let mut roll = 0.0;
    if physics.roll_angle != 0.0 {
        let sideways = velocity.dot(Facing::new(view).right);
        let share = if sideways.abs() < physics.roll_speed {
            sideways / physics.roll_speed
        } else {
            sideways.signum()
        };
        roll = 4.0 * physics.roll_angle * share;
    }
    Vec3::new(view.x, if view.y > 180.0 { view.y - 360.0 } else { view.y }, roll)
}

/// What is left of a jolt after `seconds`.
#[inline]
pub(crate) fn fade_punch(punch: Vec3, seconds: f32) -> Vec3 {
    if punch == Vec3::ZERO {
        return punch;
    }
    let size = punch.length();
    let left = size - (10.0 + size * 0.5) * seconds;
    if left > 0.0 { punch * (left / size) } else { Vec3::ZERO }
}

/// Sine and cosine of degrees. C libraries round theirs differently, and a Windows client must predict
/// a Linux server.
#[inline]
fn sin_cos(degrees: f32) -> (f32, f32) {
    let quarters = (degrees / 90.0 + 0.5_f32.copysign(degrees)) as i32;
    let x = (f64::from(degrees) - f64::from(quarters) * 90.0).to_radians();
    let xx = x * x;
    // Taylor series, which within 45 degrees are as exact as an `f32`.
    let sin =
        x * (1.0 + xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0)))));
    let cos = 1.0
        + xx * (-0.5
            + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0 - xx * (1.0 / 3_628_800.0)))));
    let (sin, cos) = (sin as f32, cos as f32);
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_are_as_exact_as_the_type() {
        for tenths in -7200..7200 {
            let degrees = tenths as f32 / 10.0;
            let (sin, cos) = sin_cos(degrees);
            let exact = f64::from(degrees).to_radians().sin_cos();
            assert!((f64::from(sin) - exact.0).abs() < 4e-8, "sine of {degrees}");
            assert!((f64::from(cos) - exact.1).abs() < 4e-8, "cosine of {degrees}");
        }
    }
}
