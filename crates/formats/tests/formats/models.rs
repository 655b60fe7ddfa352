//! Studio models and sprites by other people, whole and damaged.

use formats::mdl::{self, Controls, Geometry, MAX_BONES, Model, Pose};
use formats::spr::{self, Sprite};
use glam::{Affine3A, Vec3};

use crate::shared_files;

fn shared_model(name: &str) -> Option<Vec<u8>> {
    shared_files("models").into_iter().find(|(found, _)| found == name).map(|(_, bytes)| bytes)
}

fn posed(model: &Model, sequence: usize, frame: f32, controls: &Controls) -> [Affine3A; MAX_BONES] {
    let (mut pose, mut bones) = (Pose::default(), [Affine3A::IDENTITY; MAX_BONES]);
    model.sample(sequence, frame, controls, &mut pose);
    model.concatenate(&pose, Affine3A::IDENTITY, &mut bones);
    bones
}

#[test]
fn real_models_parse_or_are_refused_for_what_they_are() {
    for (name, bytes) in shared_files("models") {
        match name.as_str() {
            "man01.mdl" => assert_eq!(Model::parse(&bytes).unwrap_err(), mdl::Error::SequenceGroup),
            "manT.mdl" | "cube-texT.mdl" => {
                assert_eq!(Model::parse(&bytes).unwrap_err(), mdl::Error::TexturesOnly);
                assert!(!Geometry::parse(&bytes).unwrap().textures.is_empty());
            }
            _ => {
                let resident = &bytes[..Model::resident_len(&bytes[..mdl::HEADER_LEN]).unwrap()];
                let model = Model::parse(resident).unwrap_or_else(|error| panic!("{name}: {error}"));
                assert_eq!(model.has_external_textures(), ["man.mdl", "cube-tex.mdl"].contains(&&*name));
            }
        }
    }
}

/// The compiler that made these files measured each sequence's box with its own pose code.
#[test]
fn posed_vertices_fill_the_box_that_the_file_declares() {
    // cube-tex.mdl has the frames of cube.mdl, but its boxes lack their quarter turn.
    for (name, bytes) in shared_files("models").into_iter().filter(|(name, _)| name != "cube-tex.mdl") {
        let Ok(model) = Model::parse(&bytes) else { continue };
        // The boxes were measured with no controller applied.
        let mut controllers = [0; 4];
        for mdl::Controller { channel, start, end, .. } in
            model.controllers().iter().filter(|c| c.channel < 4)
        {
            controllers[*channel] = (255.0 * start / (start - end)).round() as u8;
        }
        let parts = Geometry::parse(&bytes).unwrap().parts;
        let vertices: Vec<_> = parts.iter().flatten().flat_map(|part| &part.vertices).collect();
        for (number, sequence) in model.sequences().iter().enumerate().filter(|_| !vertices.is_empty()) {
            let (mut mins, mut maxs) = (Vec3::MAX, Vec3::MIN);
            let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
            for (frame, blend) in (0..sequence.frames).flat_map(|frame| corners.map(|blend| (frame, blend))) {
                let controls = Controls { blend, controllers, mouth: 0 };
                let bones = posed(&model, number, frame as f32, &controls);
                for point in vertices.iter().map(|vertex| bones[vertex.bone].transform_point3(vertex.vector))
                {
                    (mins, maxs) = (mins.min(point), maxs.max(point));
                }
            }
            let fits = mins.abs_diff_eq(sequence.mins, 0.05) && maxs.abs_diff_eq(sequence.maxs, 0.05);
            assert!(fits, "{name} {}: {mins} {maxs}, not {} {}", sequence.name, sequence.mins, sequence.maxs);
        }
    }
}

#[test]
fn a_sequence_group_must_be_one_that_the_model_names() {
    let (Some(man), Some(group)) = (shared_model("man.mdl"), shared_model("man01.mdl")) else { return };
    let mut model = Model::parse(&man).unwrap();
    assert_eq!(model.group_count(), 2);
    assert!(model.group_files().all(|(group, path)| group == 1 && path.ends_with("man01.mdl")));
    assert_eq!(model.load_group(1, &group), Ok(()));
    assert!(model.load_group(2, &group).is_err());
    assert!(model.load_group(1, &man).is_err());
}

#[test]
fn angles_turn_about_x_then_y_then_z() {
    let expected = glam::Quat::from_rotation_z(2.5)
        * glam::Quat::from_rotation_y(-1.1)
        * glam::Quat::from_rotation_x(0.3);
    assert!(mdl::rotation_from_angles(Vec3::new(0.3, -1.1, 2.5)).abs_diff_eq(expected, 1e-6));
}

#[test]
fn damaged_models_are_refused_or_can_still_be_posed() {
    let mut random = fastrand::Rng::with_seed(10);
    for (name, bytes) in shared_files("models") {
        let Ok(len) = Model::parse(&bytes).and_then(|_| Model::resident_len(&bytes)) else { continue };
        assert!(Model::parse(&bytes[..len - 1]).is_err(), "{name} was cut off");
        let mut refused = 0;
        for _ in 0..200 {
            let mut damaged = bytes[..len].to_vec();
            for _ in 0..12 {
                damaged[random.usize(..len)] = random.u8(..);
            }
            refused += usize::from(Geometry::parse(&damaged).is_err());
            let Ok(model) = Model::parse(&damaged) else { continue };
            for frame in [f32::NAN, -1.0, 0.5, f32::INFINITY] {
                posed(
                    &model,
                    random.usize(..12),
                    frame,
                    &Controls { blend: [frame; 2], ..Controls::default() },
                );
            }
        }
        assert!(refused > 0, "no damage to {name} was noticed");
    }
}

#[test]
fn real_sprites_survive_writing_and_notice_being_cut_off() {
    for (name, bytes) in shared_files("sprites") {
        if name.starts_with("quake") {
            assert_eq!(Sprite::parse(&bytes), Err(spr::Error::Version(1)));
            continue;
        }
        let sprite = Sprite::parse(&bytes).unwrap();
        assert_eq!(sprite.size(), (64, 64), "{name}");
        assert_eq!(Sprite::parse(&sprite.to_bytes()).as_ref(), Ok(&sprite));
        assert!((4..bytes.len()).all(|len| Sprite::parse(&bytes[..len]) == Err(spr::Error::CutOff)));
    }
}
