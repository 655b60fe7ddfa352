//! Turns a sequence and a frame into bone transforms, without allocating.

use glam::{Affine3A, Quat, Vec3};

use super::{Controller, MAX_BONES, Model, Sequence, animation};

/// The rotation that the format's three angles stand for: radians about x, then y, then z.
///
/// An entity's angles are `Vec3::new(roll, -pitch, yaw)`, since a model's pitch is inverted.
pub fn rotation_from_angles(angles: Vec3) -> Quat {
    let [(sx, cx), (sy, cy), (sz, cz)] = (angles * 0.5).to_array().map(f32::sin_cos);
    Quat::from_xyzw(
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )
}

/// A bone's place relative to its parent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BoneTransform {
    pub position: Vec3,
    pub rotation: Quat,
}

impl BoneTransform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY };

    /// The transform `weight` (0 to 1) of the way to `other`.
    pub fn mix(self, other: Self, weight: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, weight),
            rotation: self.rotation.slerp(other.rotation, weight),
        }
    }

    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.position)
    }
}

/// Every bone's place relative to its parent, by bone number. Entries past a model's last bone mean nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Pose(pub [BoneTransform; MAX_BONES]);

impl Default for Pose {
    fn default() -> Self {
        Self([BoneTransform::IDENTITY; MAX_BONES])
    }
}

/// What an entity adds to a sequence and a frame.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// The entity's `blending` bytes, over 255.
    pub blend: [f32; 2],
    /// The entity's `controller` bytes.
    pub controllers: [u8; 4],
    /// How far the mouth is open; 64 is fully.
    pub mouth: u8,
}

impl Controller {
    fn value(&self, controls: &Controls) -> f32 {
        let fraction = match controls.controllers.get(self.channel) {
            Some(&byte) if self.wraps => return self.start + f32::from(byte) * (360.0 / 256.0),
            Some(&byte) => f32::from(byte) / 255.0,
            None => (f32::from(controls.mouth) / 64.0).min(1.0),
        };
        self.start + (self.end - self.start) * fraction
    }
}

/// Splits a position among `count` samples into the sample before it and the way on to the next.
fn locate(position: f32, count: usize) -> (usize, f32) {
    // Unlike `clamp`, this order of `max` and `min` also turns NaN into 0.
    let position = position.max(0.0).min((count - 1) as f32);
    let before = (position as usize).min(count - 1);
    (before, if before + 1 < count { position - before as f32 } else { 0.0 })
}

/// Mixes two neighbouring samples, skipping the second when it has no weight.
fn between((before, weight): (usize, f32), sample: impl Fn(usize) -> BoneTransform) -> BoneTransform {
    if weight > 0.0 { sample(before).mix(sample(before + 1), weight) } else { sample(before) }
}

impl Model {
    /// Poses every bone at `frame` (0 to `frames - 1`; see [`Sequence::frame_at`]) of a sequence.
    ///
    /// As in the engines, a sequence number out of range plays sequence 0.
    pub fn sample(&self, sequence: usize, frame: f32, controls: &Controls, pose: &mut Pose) {
        for (bone, transform) in pose.0.iter_mut().enumerate().take(self.bones.len()) {
            *transform = self.sample_bone(sequence, frame, controls, bone);
        }
    }

    /// As [`Model::sample`], for one of [`Model::bones`].
    pub fn sample_bone(
        &self,
        sequence: usize,
        frame: f32,
        controls: &Controls,
        bone: usize,
    ) -> BoneTransform {
        let Some(sequence) = self.sequences.get(sequence).or(self.sequences.first()) else {
            return self.transform(bone, controls, [0.0; 6]);
        };
        let (columns, rows) = match sequence.blends {
            1 => (1, 1),
            4 => (2, 2),
            9 => (3, 3),
            _ => (2, 1),
        };
        let column = locate(controls.blend[0] * (columns - 1) as f32, columns);
        let row = locate(controls.blend[1] * (rows - 1) as f32, rows);
        let frame = locate(frame, sequence.frames);
        let mut transform = between(row, |row| {
            between(column, |column| self.animate(sequence, row * columns + column, frame, controls, bone))
        });
        if let (motion_bone, axes @ 1..) = sequence.motion
            && motion_bone == bone
        {
            (0..3).filter(|axis| axes & (1 << axis) != 0).for_each(|axis| transform.position[axis] = 0.0);
        }
        transform
    }

    fn animate(
        &self,
        sequence: &Sequence,
        blend: usize,
        (frame, weight): (usize, f32),
        controls: &Controls,
        bone: usize,
    ) -> BoneTransform {
        let slot = blend * self.bones.len() + bone;
        let tracks = animation::tracks(&self.groups[sequence.group], sequence, slot).unwrap_or_default();
        let steps = |frame| tracks.map(|track| animation::value(track, frame));
        let now = steps(frame);
        let transform = self.transform(bone, controls, now);
        match (weight > 0.0).then(|| steps(frame + 1)) {
            Some(next) if next != now => transform.mix(self.transform(bone, controls, next), weight),
            _ => transform,
        }
    }

    fn transform(&self, bone: usize, controls: &Controls, steps: [f32; 6]) -> BoneTransform {
        let bone = &self.bones[bone];
        let [x, y, z, roll, pitch, yaw] = std::array::from_fn(|axis| {
            let control =
                bone.controllers[axis].map_or(0.0, |n| self.controllers[usize::from(n)].value(controls));
            let control = if axis < 3 { control } else { control.to_radians() };
            bone.rest[axis] + steps[axis] * bone.scale[axis] + control
        });
        BoneTransform {
            position: Vec3::new(x, y, z),
            rotation: rotation_from_angles(Vec3::new(roll, pitch, yaw)),
        }
    }

    /// Moves `pose` `weight` (0 to 1) of the way to `other`.
    pub fn mix(&self, pose: &mut Pose, other: &Pose, weight: f32) {
        for (transform, other) in pose.0.iter_mut().zip(&other.0).take(self.bones.len()) {
            *transform = transform.mix(*other, weight);
        }
    }

    /// Chains a pose from `root` down: the identity gives model space, the entity's transform world space.
    pub fn concatenate(&self, pose: &Pose, root: Affine3A, out: &mut [Affine3A; MAX_BONES]) {
        for (number, bone) in self.bones.iter().enumerate() {
            out[number] = bone.parent.map_or(root, |parent| out[parent]) * pose.0[number].to_affine();
        }
    }
}
