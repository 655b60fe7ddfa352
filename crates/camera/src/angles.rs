use glam::Vec3;

/// An orientation in degrees. Positive is down, left and clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles {
    /// Positive looks down. A model's pitch has the opposite sign.
    pub pitch: f32,
    /// Positive turns left; zero faces along +x.
    pub yaw: f32,
    /// Positive tilts clockwise.
    pub roll: f32,
}

impl Angles {
    /// A view with no roll.
    pub const fn new(pitch: f32, yaw: f32) -> Self {
        Self { pitch, yaw, roll: 0.0 }
    }

    /// The view that looks along `direction`.
    pub fn towards(direction: Vec3) -> Self {
        let pitch = -direction.z.atan2(direction.truncate().length());
        Self::new(pitch.to_degrees(), direction.y.atan2(direction.x).to_degrees())
    }

    /// The unit vector that this view looks along.
    pub fn forward(self) -> Vec3 {
        let (sin_pitch, cos_pitch) = self.pitch.to_radians().sin_cos();
        let (sin_yaw, cos_yaw) = self.yaw.to_radians().sin_cos();
        Vec3::new(cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch)
    }

    /// The unit vectors forward, right and up.
    pub fn axes(self) -> [Vec3; 3] {
        let forward = self.forward();
        let level_right = Self::new(0.0, self.yaw - 90.0).forward();
        let (sin_roll, cos_roll) = self.roll.to_radians().sin_cos();
        let right = level_right * cos_roll - level_right.cross(forward) * sin_roll;
        [forward, right, right.cross(forward)]
    }

    /// The same turn as `degrees`, between -180 and 180.
    pub fn wrap(degrees: f32) -> f32 {
        // On i686 rounding is a slow call, and most angles need none.
        if degrees.abs() < 179.0 { degrees } else { degrees - 360.0 * (degrees / 360.0).round() }
    }
}

impl std::ops::Add for Angles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { pitch: self.pitch + other.pitch, yaw: self.yaw + other.yaw, roll: self.roll + other.roll }
    }
}

impl std::ops::Sub for Angles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl std::ops::Mul<f32> for Angles {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        <[f32; 3]>::from(self).map(|degrees| degrees * factor).into()
    }
}

impl From<[f32; 3]> for Angles {
    fn from([pitch, yaw, roll]: [f32; 3]) -> Self {
        Self { pitch, yaw, roll }
    }
}

impl From<Angles> for [f32; 3] {
    fn from(angles: Angles) -> Self {
        [angles.pitch, angles.yaw, angles.roll]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positive_is_down_left_and_clockwise() {
        assert!(Angles::new(90.0, 0.0).forward().abs_diff_eq(Vec3::NEG_Z, 1e-6));
        assert!(Angles::new(0.0, 90.0).forward().abs_diff_eq(Vec3::Y, 1e-6));
        let [_, right, up] = Angles { roll: 90.0, ..Angles::default() }.axes();
        assert!(right.abs_diff_eq(Vec3::NEG_Z, 1e-6) && up.abs_diff_eq(Vec3::NEG_Y, 1e-6));
    }

    #[test]
    fn towards_undoes_forward() {
        let found = Angles::towards(Angles::new(-30.0, 135.0).forward() * 7.0);
        assert!((found.pitch + 30.0).abs() < 1e-3 && (found.yaw - 135.0).abs() < 1e-3);
    }
}
