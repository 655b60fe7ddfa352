//! Pitch, yaw and roll in degrees, as directions and back.

use glam::{Mat3, Vec3};

/// The rotation whose columns are forward, left and up.
pub(crate) fn rotation(angles: Vec3) -> Mat3 {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.to_array().map(|angle| angle.to_radians().sin_cos());
    Mat3::from_cols(
        Vec3::new(cp * cy, cp * sy, -sp),
        Vec3::new(sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp),
        Vec3::new(cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp),
    )
}

/// Forward, right and up.
pub(crate) fn vectors(angles: Vec3) -> [Vec3; 3] {
    let rotation = rotation(angles);
    [rotation.x_axis, -rotation.y_axis, rotation.z_axis]
}

/// The angles of a model that points along `direction`: pitch is positive upwards, and both are 0 to 360.
pub(crate) fn of_direction(direction: Vec3) -> Vec3 {
    let level = direction.truncate().length();
    if level == 0.0 {
        return Vec3::new(if direction.z > 0.0 { 90.0 } else { 270.0 }, 0.0, 0.0);
    }
    let degrees = |y: f32, x: f32| y.atan2(x).to_degrees().rem_euclid(360.0);
    Vec3::new(degrees(direction.z, level), degrees(direction.y, direction.x), 0.0)
}

/// `current` turned the short way towards `ideal`, by at most `limit`.
pub(crate) fn approach(current: f32, ideal: f32, limit: f32) -> f32 {
    let turn = (ideal - current + 180.0).rem_euclid(360.0) - 180.0;
    (current + turn.min(limit).max(-limit)).rem_euclid(360.0)
}

/// Angles from -180 to 180.
pub(crate) fn centred(angles: Vec3) -> Vec3 {
    angles.map(|angle| if angle.abs() > 180.0 { (angle + 180.0).rem_euclid(360.0) - 180.0 } else { angle })
}
