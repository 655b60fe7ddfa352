//! Joints, and the two-bone limbs that reach for them.

use formats::mdl::BoneTransform;
use glam::{Affine3A, Mat3, Quat, Vec3};

use super::rotation;

/// A bone, or a handle that only the animations know of. At rest every joint has the model's axes.
pub struct Joint {
    pub id: String,
    /// The name in the file. A handle has none.
    pub name: Option<String>,
    pub parent: Option<usize>,
    /// In model space.
    pub rest: Vec3,
}

/// A chain of three bones whose last takes the place and direction of `target`.
pub struct Limb {
    pub bones: [usize; 3],
    pub target: usize,
    /// What the elbow or knee points at.
    pub pole: usize,
}

/// How far a joint is from rest, along its parent's axes.
#[derive(Clone, Copy, Default)]
pub struct Offset {
    pub shift: Vec3,
    pub turn: Vec3,
}

/// Parents come before their children.
#[derive(Default)]
pub struct Skeleton {
    pub joints: Vec<Joint>,
    pub limbs: Vec<Limb>,
}

impl Skeleton {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.id == id)
    }

    /// The joints that go into the file, in its order.
    pub fn bones(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.joints.len()).filter(|&joint| self.joints[joint].name.is_some())
    }

    /// A bone's number in the file.
    pub fn bone_number(&self, joint: usize) -> usize {
        self.bones().take_while(|&bone| bone < joint).count()
    }

    /// A joint's place relative to its parent, at rest.
    pub fn rest_offset(&self, joint: usize) -> Vec3 {
        let joint = &self.joints[joint];
        joint.rest - joint.parent.map_or(Vec3::ZERO, |parent| self.joints[parent].rest)
    }

    /// Every joint's transform relative to its parent, with the limbs solved.
    pub fn solve(&self, offsets: &[Offset]) -> Vec<BoneTransform> {
        let local = |(joint, offset): (usize, &Offset)| BoneTransform {
            position: self.rest_offset(joint) + offset.shift,
            rotation: rotation(offset.turn),
        };
        let mut pose: Vec<_> = offsets.iter().enumerate().map(local).collect();
        for limb in &self.limbs {
            self.reach(limb, &mut pose);
        }
        pose
    }

    /// Every joint's transform in model space.
    pub fn concatenate(&self, pose: &[BoneTransform]) -> Vec<Affine3A> {
        let mut world = Vec::with_capacity(pose.len());
        for (joint, local) in self.joints.iter().zip(pose) {
            world.push(joint.parent.map_or(Affine3A::IDENTITY, |parent| world[parent]) * local.to_affine());
        }
        world
    }

    fn reach(&self, limb: &Limb, pose: &mut [BoneTransform]) {
        let world = self.concatenate(pose);
        let [upper, lower, end] = limb.bones;
        let [root, target, pole] =
            [upper, limb.target, limb.pole].map(|joint| Vec3::from(world[joint].translation));
        let (upper_rest, lower_rest) = (self.rest_offset(lower), self.rest_offset(end));
        let (a, b) = (upper_rest.length(), lower_rest.length());

        let toward = (target - root).normalize_or(Vec3::X);
        let distance = root.distance(target).min(a + b).max((a - b).abs() + 1e-3);
        let hinge = toward.cross(pole - root).normalize_or(toward.any_orthonormal_vector());
        let along = (a * a - b * b + distance * distance) / (2.0 * distance);
        let elbow = toward * along + hinge.cross(toward) * (a * a - along * along).max(0.0).sqrt();

        let rest_hinge =
            (upper_rest + lower_rest).cross(self.joints[limb.pole].rest - self.joints[upper].rest);
        let swing = |rest, now| frame(now, hinge) * frame(rest, rest_hinge).inverse();
        let facing = |joint: usize| Quat::from_mat3a(&world[joint].matrix3).normalize();
        let turned =
            [swing(upper_rest, elbow), swing(lower_rest, toward * distance - elbow), facing(limb.target)];
        let mut parent = self.joints[upper].parent.map_or(Quat::IDENTITY, facing);
        for (bone, turned) in limb.bones.into_iter().zip(turned) {
            pose[bone].rotation = parent.inverse() * turned;
            parent = turned;
        }
    }
}

/// The rotation that takes x to `direction`, and y as near to `hinge` as it can.
fn frame(direction: Vec3, hinge: Vec3) -> Quat {
    let x = direction.normalize_or(Vec3::X);
    let z = x.cross(hinge).normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z))
}
