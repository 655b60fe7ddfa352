//! Transforms as engines store them.
#![allow(unsafe_code)]

use engine_abi::bone_matrix_t;
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::Bones;

/// An entity's transform, from angles whose positive pitch tips the model down.
pub(super) fn placement(origin: [f32; 3], [pitch, yaw, roll]: [f32; 3]) -> Affine3A {
    let rotation = formats::mdl::rotation_from_angles(Vec3::new(roll, pitch, yaw).map(f32::to_radians));
    Affine3A::from_rotation_translation(rotation, origin.into())
}

/// # Safety
///
/// `to` is null or has room for all of `transforms`.
pub(super) unsafe fn write(to: *mut bone_matrix_t, transforms: impl IntoIterator<Item = Affine3A>) {
    for (index, transform) in transforms.into_iter().enumerate().filter(|_| !to.is_null()) {
        let matrix = Mat4::from(transform);
        // SAFETY: the caller's promise.
        unsafe { to.add(index).write([0, 1, 2].map(|row| matrix.row(row).to_array())) };
    }
}

/// # Safety
///
/// `from` is null or one of the engine's arrays of bones.
pub(super) unsafe fn read(from: *const bone_matrix_t) -> Option<Bones> {
    // SAFETY: the caller's promise.
    let matrices = unsafe { from.cast::<[bone_matrix_t; _]>().as_ref() }?;
    Some(matrices.map(|[x, y, z]| {
        Affine3A::from_mat4(Mat4::from_cols(x.into(), y.into(), z.into(), Vec4::W).transpose())
    }))
}
