//! The boxes that players collide as. Maps are compiled for these sizes, so no game changes them.
#![allow(unsafe_code)]

/// Half sizes, as movement numbers them: standing, crouching, a point, and large.
const HULLS: [[f32; 3]; 4] = [[16.0, 16.0, 36.0], [16.0, 16.0, 18.0], [0.0; 3], [32.0; 3]];

/// Answers an engine's `GetHullBounds`.
///
/// # Safety
///
/// `mins` and `maxs` each have room for three floats.
pub(crate) unsafe fn write(hull: i32, mins: *mut f32, maxs: *mut f32) -> i32 {
    let Some(half_size) = HULLS.get(hull as usize) else { return 0 };
    // SAFETY: the caller's promise.
    unsafe {
        mins.cast::<[f32; 3]>().write(half_size.map(|half| -half));
        maxs.cast::<[f32; 3]>().write(*half_size);
    }
    1
}
