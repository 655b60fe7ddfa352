//! A model's bones, as a library has placed them.

use engine_abi::bone_matrix_t;
use glam::{Affine3A, Vec3};

use super::Model;

/// A studio model as the server's traces meet it, or as a client draws it.
#[derive(Clone, Debug)]
pub struct PosedModel {
    /// Its file.
    pub model: String,
    /// Each bone's name and place in the world.
    pub bones: Vec<(String, Affine3A)>,
    /// Each hitbox's hit group and centre.
    pub hitboxes: Vec<(i32, Vec3)>,
}

impl PosedModel {
    pub(crate) fn new(model: &Model, bones: &[Affine3A]) -> Option<Self> {
        let studio = &model.studio()?.model;
        let centre = |it: &formats::mdl::Hitbox| bones[it.bone].transform_point3(it.mins.midpoint(it.maxs));
        Some(Self {
            model: model.name.clone(),
            bones: studio.bones().iter().map(|bone| bone.name.clone()).zip(bones.iter().copied()).collect(),
            hitboxes: studio.hitboxes().iter().map(|hitbox| (hitbox.group, centre(hitbox))).collect(),
        })
    }

    /// The place of the bone called `name`.
    pub fn bone(&self, name: &str) -> Option<Affine3A> {
        self.bones.iter().find(|(known, _)| known == name).map(|(_, bone)| *bone)
    }

    /// The centre of its first hitbox of hit group 1.
    pub fn head(&self) -> Option<Vec3> {
        self.hitboxes.iter().find(|(group, _)| *group == 1).map(|(_, centre)| *centre)
    }
}

pub(crate) fn bone_from_rows(rows: bone_matrix_t) -> Affine3A {
    Affine3A::from_cols_array_2d(&std::array::from_fn(|column| rows.map(|row| row[column])))
}
