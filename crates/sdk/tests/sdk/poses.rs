//! The pose that the server and the client share, on the game's own soldier.

use formats::mdl::Model;
use glam::{Affine3A, Vec3};
use sdk::studio::{FadingPose, Layers, PoseFields, Rig};

fn rig(name: &str) -> Rig {
    Rig::new(Model::parse(content::file(&format!("models/mt/{name}.mdl")).unwrap()).unwrap())
}

fn playing(soldier: &Rig, sequence: &str, gait: &str) -> PoseFields {
    let [sequence, gaitsequence] = [sequence, gait].map(|name| soldier.model().find_sequence(name).unwrap());
    PoseFields { sequence, gaitsequence, blending: [128; 2], ..PoseFields::default() }
}

fn bone(rig: &Rig, name: &str, fields: PoseFields, time: f64) -> Affine3A {
    rig.pose(&fields, time, Affine3A::IDENTITY)[rig.model().find_bone(name).unwrap()]
}

#[test]
fn a_gait_moves_and_turns_the_legs_but_never_the_aim() {
    let soldier = rig("gr");
    let still = bone(&soldier, "Bip01 R Hand", playing(&soldier, "ref_aim_ak47", "dummy"), 0.0);
    for (legs, heading) in [(128, Vec3::X), (0, Vec3::NEG_Y), (255, Vec3::Y)] {
        let running = PoseFields { blending: [128, legs], ..playing(&soldier, "ref_aim_ak47", "run") };
        let at = |name, gait_phase| bone(&soldier, name, PoseFields { gait_phase, ..running }, 0.0);
        let push = at("Bip01 R Foot", 0.0).translation - at("Bip01 R Foot", 0.1).translation;
        assert!(push.normalize().dot(heading.into()) > 0.99, "legs at {legs} push {push}");
        assert!(at("Bip01 R Hand", 0.1).matrix3.abs_diff_eq(still.matrix3, 1e-3));
    }
}

#[test]
fn time_advances_a_sequence_from_its_frame_and_holds_the_end() {
    let soldier = rig("bl");
    let dying = PoseFields { animtime: 10.0, framerate: 2.0, ..playing(&soldier, "death1", "dummy") };
    let seconds = f64::from(soldier.model().sequences()[dying.sequence].duration()) / 2.0;
    let head = |fields, time| bone(&soldier, "Bip01 Head", fields, time).translation;
    let held_at = |frame| head(PoseFields { frame, framerate: 0.0, ..dying }, 99.0);
    assert!(head(dying, 10.0 + seconds / 2.0).abs_diff_eq(held_at(128.0), 0.01));
    assert!(head(dying, 9.0).abs_diff_eq(held_at(0.0), 0.01) && held_at(0.0).z > 20.0);
    assert!(head(dying, 99.0).abs_diff_eq(held_at(256.0), 0.01) && held_at(256.0).z < -25.0);
}

#[test]
fn a_held_rifle_points_from_the_hand_wherever_its_carrier_stands() {
    let (soldier, rifle) = (rig("gr"), rig("p_ak47"));
    let placement =
        Affine3A::from_translation(Vec3::X * 500.0) * Affine3A::from_rotation_z(90_f32.to_radians());
    let bones = soldier.pose(&playing(&soldier, "ref_aim_ak47", "idle1"), 0.0, placement);
    let muzzle = &rifle.model().attachments()[0];
    let muzzle = rifle.pose_on(&soldier, &bones, placement)[muzzle.bone].transform_point3(muzzle.origin);
    assert!(muzzle.distance(Vec3::new(500.0, 36.0, 23.0)) < 6.0, "{muzzle}");
}

#[test]
fn fields_out_of_range_still_give_a_pose() {
    let soldier = rig("gr");
    for (number, figure) in [(usize::MAX, 1.0), (3, f32::NAN), (9, f32::INFINITY), (18, -1e30)] {
        let (frame, framerate, gait_phase) = (figure, figure, figure);
        let fields = PoseFields {
            sequence: number,
            gaitsequence: number,
            frame,
            framerate,
            gait_phase,
            layers: Layers {
                fading: [FadingPose { sequence: 255, gait: number as u8, gait_progress: figure, weight: 0.9 };
                    3],
                flinch: number as u8,
                flinch_progress: figure,
                ..Layers::default()
            },
            ..PoseFields::default()
        };
        assert!(soldier.pose(&fields, 1.0, Affine3A::IDENTITY).iter().all(Affine3A::is_finite));
    }
}
