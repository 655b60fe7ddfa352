//! Sines and cosines that every platform agrees on.

use glam::DVec2;

/// The unit vector at this many degrees anticlockwise from +x.
///
/// Maths libraries differ in the last bit, and a server and its players need identical maps. Rounding also
/// makes right angles exact.
pub(crate) fn direction(degrees: f64) -> DVec2 {
    const STEPS: f64 = (1_u64 << 40) as f64;
    (DVec2::from_angle(degrees.to_radians()) * STEPS).round() / STEPS
}
