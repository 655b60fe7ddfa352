//! A model's shape, for drawing a picture of it.

use glam::Vec3;

use super::{Controls, Corner, Geometry, MAX_BONES, Model, Pose};
use crate::contract::HAND;

/// The triangles of a model's first frame. One that a player holds is the right way up, as its hand sees it.
pub fn triangles_at_rest(file: &[u8]) -> Option<Vec<[Vec3; 3]>> {
    let (model, geometry) = (Model::parse(file).ok()?, Geometry::parse(file).ok()?);
    let (mut pose, mut bones) = (Pose::default(), [Default::default(); MAX_BONES]);
    model.sample(0, 0.0, &Controls::default(), &mut pose);
    model.concatenate(&pose, Default::default(), &mut bones);
    let to_hand = model.find_bone(HAND).map(|hand| bones[hand].inverse()).unwrap_or_default();
    let mut triangles = Vec::new();
    for part in geometry.parts.iter().filter_map(|alternatives| alternatives.first()) {
        let place = |corner: Corner| {
            let vertex = part.vertices[corner.vertex];
            Some(to_hand.transform_point3(bones.get(vertex.bone)?.transform_point3(vertex.vector)))
        };
        for corners in part.meshes.iter().flat_map(|mesh| &mesh.triangles) {
            triangles.push([place(corners[0])?, place(corners[1])?, place(corners[2])?]);
        }
    }
    Some(triangles)
}
