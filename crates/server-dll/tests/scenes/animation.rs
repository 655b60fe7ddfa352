//! What a soldier's body does, as the server poses it and as others see it.

use formats::mdl::Model;
use game::pose::BLEND_SECONDS;
use glam::Quat;
use scene::host::PosedModel;
use scene::{Buttons, Player, Scene, Vec3};

use crate::{duel, kill, range};

const BLEND_FRAMES: usize = (BLEND_SECONDS * 100.0 + 0.5) as usize;

fn soldier() -> Model {
    Model::parse(content::file("models/mt/bl.mdl").unwrap()).unwrap()
}

fn gait(scene: &Scene, player: Player) -> i32 {
    scene.player(player).entity.vars.gaitsequence
}

/// The player's pose in this frame and in each of the next `count`.
fn film(scene: &mut Scene, player: Player, count: usize) -> Vec<PosedModel> {
    let id = scene.player(player).entity.id;
    let mut frames = vec![scene.posed(id)];
    for _ in 0..count {
        scene.wait_ms(10);
        frames.push(scene.posed(id));
    }
    frames
}

fn joint(pose: &PosedModel, parent: &str, child: &str) -> Quat {
    Quat::from_affine3(&(pose.bone(parent).unwrap().inverse() * pose.bone(child).unwrap())).normalize()
}

fn knee(pose: &PosedModel) -> Quat {
    joint(pose, "Bip01 R Thigh", "Bip01 R Calf")
}

fn degrees(from: Quat, to: Quat) -> f32 {
    from.angle_between(to).to_degrees()
}

#[test]
fn a_change_of_gait_blends_evenly_to_its_first_frame_and_then_plays_it() {
    let model = soldier();
    let calf = model.find_bone("Bip01 R Calf").unwrap();
    for (buttons, name) in [(Buttons::DUCK, "crouchrun"), (Buttons::JUMP, "jump")] {
        let mut scene = range();
        let bo = scene.join_team("BL");
        let sequence = model.find_sequence(name).unwrap();
        scene.hold(bo, Buttons::FORWARD);
        scene.wait_ms(700);
        scene.hold(bo, buttons);
        let mut before = film(&mut scene, bo, 0).remove(0);
        for _ in 0..100 {
            let [last, _] = film(&mut scene, bo, 1).try_into().unwrap();
            before = last;
            if gait(&scene, bo) == sequence as i32 {
                break;
            }
        }
        let frames = film(&mut scene, bo, BLEND_FRAMES + 10);
        let (from, to) =
            (knee(&before), model.sample_bone(sequence, 0.0, &Default::default(), calf).rotation);
        assert!(degrees(from, to) > 10.0, "{name} starts too near to tell");
        for (frame, pose) in frames.iter().enumerate().take(BLEND_FRAMES + 1) {
            let off = degrees(knee(pose), from.slerp(to, frame as f32 / BLEND_FRAMES as f32));
            assert!(off < 0.5, "{name} is {off} degrees off the line in frame {frame}");
        }
        assert!(degrees(knee(frames.last().unwrap()), to) > 3.0, "{name} does not play");
    }
}

#[test]
fn a_blend_takes_as_long_at_any_frame_rate() {
    for command_ms in [2, 4, 10, 20] {
        let mut scene = range().command_ms(command_ms);
        let bo = scene.join();
        let idle = gait(&scene, bo);
        scene.hold(bo, Buttons::JUMP);
        scene.wait_until(100, |scene| gait(scene, bo) != idle);
        let held = scene.wait_until(500, |scene| scene.player(bo).entity.vars.fuser1 > 0.0);
        let late = held as f32 - BLEND_SECONDS * 1000.0;
        assert!((-10.0..=20.0).contains(&late), "{held} ms with commands of {command_ms}");
    }
}

#[test]
fn changes_in_mid_blend_never_make_the_skeleton_jump() {
    let mut scene = range();
    let bo = scene.join();
    let (mut gaits, mut longest_step) = (std::collections::BTreeSet::new(), 0.0_f32);
    let moves = [Buttons::FORWARD, Buttons::BACK, Buttons::empty(), Buttons::MOVE_LEFT, Buttons::MOVE_RIGHT];
    for (turn, buttons) in moves.into_iter().cycle().take(60).enumerate() {
        scene.release(bo, !Buttons::DUCK);
        scene.hold(bo, buttons);
        match turn % 12 {
            4 => scene.hold(bo, Buttons::DUCK),
            10 => scene.release(bo, Buttons::DUCK),
            _ => {}
        }
        for pair in film(&mut scene, bo, 7 + turn * 7 % 19).windows(2) {
            for name in ["Bip01 Head", "Bip01 Pelvis"] {
                let [from, to] = [0, 1].map(|at| pair[at].bone(name).unwrap().translation.z);
                longest_step = longest_step.max((to - from).abs());
            }
        }
        gaits.insert(gait(&scene, bo));
    }
    assert!(gaits.len() >= 4, "{gaits:?}");
    // Crouching lowers the head by about 35 units, and the origin by 18 in one step.
    assert!(longest_step < 40.0 / BLEND_FRAMES as f32, "{longest_step}");
}

#[test]
fn a_hit_plays_a_flinch_on_the_upper_body_while_the_legs_run_on() {
    let run = |aim: Option<Vec3>| {
        let mut scene = range();
        let [ada, bo] = duel(&mut scene, 150.0);
        scene.set_health(bo, 10_000.0);
        scene.hold(bo, Buttons::BACK);
        scene.wait_ms(600);
        let head = scene.client(ada).drawn(scene.player(bo).entity.id)[0].head().unwrap();
        scene.look_at(ada, head + aim.unwrap_or(Vec3::Z * 100.0));
        scene.press(ada, Buttons::ATTACK, 10);
        film(&mut scene, bo, 40)
    };
    let unhurt = run(None);
    for (aim, parent, child) in
        [(Vec3::ZERO, "Bip01 Neck", "Bip01 Head"), (Vec3::NEG_Z * 22.0, "Bip01 Spine", "Bip01 Spine1")]
    {
        let hit = run(Some(aim));
        let bends: Vec<_> = hit
            .iter()
            .zip(&unhurt)
            .map(|(a, b)| degrees(joint(a, parent, child), joint(b, parent, child)))
            .collect();
        assert!(bends[8] > 8.0 && bends[40] < 0.2, "{child}: {bends:?}");
        assert!(hit.iter().zip(&unhurt).all(|(a, b)| degrees(knee(a), knee(b)) < 0.2));
        assert!(hit.iter().any(|pose| degrees(knee(pose), knee(&hit[0])) > 20.0));
    }
}

#[test]
fn a_player_is_drawn_and_hit_as_their_model_index_says() {
    let mut scene = range().set("mp_respawndelay", 1);
    let [ada, bo] = duel(&mut scene, 200.0);
    let id = scene.player(bo).entity.id;
    // Half-Life's renderer would draw this instead.
    scene.client_command(bo, "model gr");
    let models = |scene: &mut Scene| {
        scene.wait_ms(300);
        let drawn = scene.client(ada).drawn(id).into_iter().map(|drawn| drawn.model);
        drawn.chain([scene.posed(id).model]).collect::<Vec<_>>()
    };
    assert_eq!(models(&mut scene), ["models/mt/bl.mdl", "models/mt/p_ak47.mdl", "models/mt/bl.mdl"]);
    scene.client_command(bo, "join gr");
    scene.wait_until(9000, |scene| scene.player(bo).alive);
    assert_eq!(models(&mut scene), ["models/mt/gr.mdl", "models/mt/p_ak47.mdl", "models/mt/gr.mdl"]);
}

#[test]
fn the_death_animation_plays_on_a_corpse_and_the_player_is_not_drawn() {
    let mut scene = range().set("mp_respawndelay", 10);
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    let (player, corpse) = (scene.player(bo).entity, scene.entities_of_class("mt_corpse").remove(0));
    let names = [&player, &corpse].map(|it| soldier().sequences()[it.vars.sequence as usize].name.clone());
    assert!(names[0].starts_with("ref_aim") && names[1].starts_with("death"), "{names:?}");
    let heights = [(); 4].map(|()| {
        assert!(scene.client(ada).drawn(player.id).is_empty());
        let height = scene.client(ada).drawn(corpse.id)[0].head().unwrap().z;
        scene.wait_ms(500);
        height
    });
    assert!(heights[0] > 55.0 && heights[1] < heights[0] && heights[3] < 15.0, "{heights:?}");
}
