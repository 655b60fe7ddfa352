//! Keeping a player's motion on the grid that the network sends it on.
//!
//! A client predicts from what arrived. If that is a rounded copy of the server's state, the two sooner or
//! later meet a wall on different commands. So both sides round after each command, and nothing is lost.

/// Rounds to the nearest step. `steps_per_unit` is the field's multiplier in `delta.lst`.
pub(crate) fn round(values: &mut [f32], steps_per_unit: f32) {
    for value in values {
        *value = (*value * steps_per_unit).round_ties_even() / steps_per_unit;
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
