//! Maps, models, sprites, archives and pictures.

use formats::bsp::Bsp;
use formats::contract::Role;
use formats::loading::{self, Family, Server};
use formats::mdl::{Controls, Geometry, MAX_BONES, Model, Pose};
use formats::spr::Sprite;
use formats::wad::Wad;
use glam::{Affine3A, Vec3};

use crate::keep;

pub fn map(file: &[u8]) {
    let Ok(map) = Bsp::parse(file) else { return };
    for point in [[0.0; 3], [100.0, -70.0, 40.0], [f32::MAX; 3], [f32::NAN; 3]] {
        keep(map.visible_leaves(map.leaf_at(point)).contains(1));
        for model in map.models.iter().take(4) {
            (0..4).for_each(|hull| keep(map.contents_at(model, hull, point)));
        }
    }
    for face in &map.faces {
        keep((map.corners(face).last(), map.texture(face)));
    }
    keep(formats::map_cameras::has_room(&map, Vec3::ZERO, Vec3::splat(64.0)));
    for family in [Family::GoldSrc, Family::Xash] {
        keep(loading::check(file, Server::with_players(family, 32), |_| Some(Ok(Vec::new()))));
    }
}

pub fn model(file: &[u8]) {
    let Ok(mut model) = Model::parse(file) else { return };
    if model.group_count() > 1 {
        keep(model.load_group(1, &[b"IDSQ", &file[4..]].concat()));
    }
    keep((model.event_sounds(), Role::ALL.map(|(role, _)| role.check(&model))));
    let [mut pose, mut last] = [Pose::default(), Pose::default()];
    let mut bones = [Affine3A::IDENTITY; MAX_BONES];
    for number in (0..model.sequences().len().min(6)).chain([usize::MAX]) {
        for cycle in [0.0, 0.37, 1.0, f32::NAN] {
            let sequence = model.sequences().get(number);
            keep(sequence.map(|it| it.duration()));
            let controls = Controls { blend: [cycle; 2], controllers: [0, 9, 128, 255], mouth: 70 };
            model.sample(number, sequence.map_or(f32::MAX, |it| it.frame_at(cycle)), &controls, &mut pose);
            model.mix(&mut last, &pose, 0.5);
            model.concatenate(&last, Affine3A::IDENTITY, &mut bones);
            model.hitboxes().iter().for_each(|it| keep(bones[it.bone]));
            model.attachments().iter().for_each(|it| keep(bones[it.bone]));
        }
    }
}

pub fn geometry(file: &[u8]) {
    let Ok(Geometry { parts, textures, skins }) = Geometry::parse(file) else { return };
    let bones = [Affine3A::IDENTITY; MAX_BONES];
    for part in parts.iter().flatten() {
        for corner in part.meshes.iter().flat_map(|mesh| mesh.triangles.as_flattened()) {
            keep((bones[part.vertices[corner.vertex].bone], bones[part.normals[corner.normal].bone]));
        }
    }
    skins.iter().flatten().for_each(|&slot| keep(&textures[slot]));
    assert!(textures.iter().all(|it| it.pixels.len() == it.width * it.height));
}

pub fn sprite(file: &[u8]) {
    let Ok(sprite) = Sprite::parse(file) else { return };
    assert_eq!(Sprite::parse(&sprite.to_bytes()), Ok(sprite));
    picture(file);
}

pub fn archive(file: &[u8]) {
    let Ok(archive) = Wad::parse(file) else { return };
    archive.lumps.iter().for_each(|lump| keep(lump.texture()));
    keep(archive.find("sky"));
    keep(loading::wad_textures(file));
}

pub fn picture(file: &[u8]) {
    if let Ok(([width, height], pixels)) = formats::picture::named("picture", |_| Some(file.to_vec())) {
        assert_eq!(pixels.len(), width * height);
    }
}
