//! Keeping a player's motion on the grid that the network sends it on.
//!
//! A client predicts from what arrived. If that is a rounded copy of the server's state, the two sooner or
//! later meet a wall on different commands. So both sides round after each command, and nothing is lost.

/// `round_ties_even`, which on i686 is a slow call.
#[inline]
pub(crate) fn nearest(value: f32) -> f32 {
    // From here up a float has no fraction, so adding this rounds one away.
    const ALL_WHOLE: f32 = 8_388_608.0;
    if value.abs() < ALL_WHOLE { (value.abs() + ALL_WHOLE - ALL_WHOLE).copysign(value) } else { value }
}

/// Rounds to the nearest step. `steps_per_unit` is the field's multiplier in `delta.lst`.
#[inline]
pub(crate) fn round(values: &mut [f32], steps_per_unit: f32) {
    for value in values {
        *value = nearest(*value * steps_per_unit) / steps_per_unit;
    }
}

/// Rounds all that movement carries from one command to the next.
///
/// A client keeps it in an entity state and in client data. On the server both are the same `entvars_t`.
macro_rules! round_motion {
    ($entity:expr, $data:expr) => {{
        use std::slice::from_mut;
        use $crate::rounding::round;
        round(&mut $entity.origin, 131_072.0);
        round(from_mut(&mut $entity.flFallVelocity), 256.0);
        round(&mut $data.velocity, 256.0);
        round(&mut $data.view_ofs, 256.0);
        round(&mut $data.punchangle, 8192.0);
        round(from_mut(&mut $data.fuser2), 1024.0);
        round(from_mut(&mut $data.fuser3), 256.0);
        round(from_mut(&mut $data.fuser4), 256.0);
    }};
}
pub(crate) use round_motion;

#[cfg(test)]
mod tests {
    #[test]
    fn nearest_has_the_bits_of_the_standard_rounding() {
        let spread = (0..=u32::MAX).step_by(40_961).map(f32::from_bits).filter(|value| !value.is_nan());
        for value in spread.chain([-0.3, 0.5, 1.5, -2.5, 8_388_607.5, f32::INFINITY]) {
            assert_eq!(super::nearest(value).to_bits(), value.round_ties_even().to_bits(), "{value}");
        }
    }
}
