//! The engine's traces meet the pose that a client draws.

use formats::mdl::Model;
use glam::Affine3A;
use scene::{Angles, Buttons, Player, Scene, Vec3};
use sdk::studio::{PoseFields, Rig};

#[test]
fn a_strafing_player_is_hit_where_the_networked_fields_put_them() {
    let mut scene = crate::range();
    let ada = scene.join_team("GR");
    let rig = Rig::new(Model::parse(content::file("models/mt/gr.mdl").unwrap()).unwrap());
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.look(ada, Angles::new(25.0, 40.0));
    scene.hold(ada, Buttons::MOVE_LEFT);
    // Until the blend into the run is over.
    scene.wait_ms(500);
    for _ in 0..8 {
        scene.wait_ms(70);
        let entity = scene.player(ada).entity;
        let vars = entity.vars;
        assert!(vars.gaitsequence != 0 && vars.blending[1] > 200, "the legs are not turned");
        let fields = PoseFields {
            sequence: vars.sequence as usize,
            frame: vars.frame,
            animtime: vars.animtime,
            framerate: vars.framerate,
            gaitsequence: vars.gaitsequence as usize,
            gait_phase: vars.fuser1,
            blending: vars.blending,
            ..PoseFields::default()
        };
        let placement = Affine3A::from_translation(entity.origin())
            * Affine3A::from_rotation_z(vars.angles[1].to_radians());
        let bones = rig.pose(&fields, scene.time(), placement);
        for (name, outwards) in
            [("Bip01 Head", Vec3::Z), ("Bip01 L Thigh", Vec3::Y), ("Bip01 R Thigh", -Vec3::Y)]
        {
            let bone = rig.model().find_bone(name).unwrap();
            let hitbox = rig.model().hitboxes().iter().find(|hitbox| hitbox.bone == bone).unwrap();
            let (centre, to_face) =
                (hitbox.mins.midpoint(hitbox.maxs), (hitbox.maxs - hitbox.mins) / 2.0 * outwards);
            let [from, face, to] =
                [2.0, 1.0, 0.0].map(|out| bones[bone].transform_point3(centre + to_face * out));
            let hit = scene.act(|host| host.trace_line(from, to, None)).flatten().expect(name);
            assert_eq!((hit.entity, hit.hit_group), (entity.id, hitbox.group), "{name}");
            // Engines grow a player's hitboxes by up to a unit.
            assert!(hit.point.distance(face) < 1.0, "{name} is hit at {}, not {face}", hit.point);
        }
    }
}

/// Clients show others 100 ms in the past, and their frame comes before the server's in each step of a scene.
const DELAY_FRAMES: usize = 11;

/// Checks each frame of `ms`: every hitbox of `actor` is where `watcher` then draws it. Returns the heads.
#[track_caller]
pub fn watch(scene: &mut Scene, watcher: Player, actor: Player, ms: usize) -> Vec<Vec3> {
    let (id, mut on_server) = (scene.player(actor).entity.id, Vec::new());
    let at_first = scene.posed(id);
    for frame in 0..ms / 10 {
        scene.wait_ms(10);
        on_server.push(scene.posed(id));
        let Some(then) = frame.checked_sub(DELAY_FRAMES) else { continue };
        let drawn = scene.client(watcher).drawn(id);
        assert_eq!(drawn[0].hitboxes.len(), on_server[then].hitboxes.len());
        for (number, (_, drawn)) in drawn[0].hitboxes.iter().enumerate() {
            let earlier = then.checked_sub(1).map_or(&at_first, |at| &on_server[at]);
            let [before, real, after] =
                [earlier, &on_server[then], &on_server[then + 1]].map(|pose| pose.hitboxes[number].1);
            // Times travel as whole milliseconds, which are a tenth of a frame.
            let allowed = 0.1 + 0.15 * real.distance(before).max(real.distance(after));
            assert!(
                real.distance(*drawn) < allowed,
                "in frame {then}, box {number} at {real} is drawn at {drawn}"
            );
        }
    }
    on_server.iter().map(|pose| pose.head().unwrap()).collect()
}

fn sequence_of(scene: &Scene, player: Player) -> String {
    let entity = scene.player(player).entity;
    let model = Model::parse(content::file(&entity.model).unwrap()).unwrap();
    model.sequences()[entity.vars.sequence as usize].name.clone()
}

#[test]
fn spawning_crouching_and_reloading_the_hitboxes_are_where_a_client_draws_them() {
    let mut scene = crate::range().set("mp_respawndelay", 1);
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    scene.client_command(bo, "kill");
    scene.wait_until(9000, |scene| scene.player(bo).alive);
    let standing = *watch(&mut scene, ada, bo, 1000).last().unwrap();
    scene.look(bo, Angles::new(-30.0, 100.0));
    scene.hold(bo, Buttons::DUCK | Buttons::ATTACK);
    let crouched = *watch(&mut scene, ada, bo, 800).last().unwrap();
    assert!(standing.z - crouched.z > 25.0, "{standing} {crouched}");
    scene.release(bo, Buttons::ATTACK);
    scene.hold(bo, Buttons::RELOAD);
    watch(&mut scene, ada, bo, 600);
    assert_eq!(sequence_of(&scene, bo), "crouch_reload_ak47");
    scene.release(bo, Buttons::DUCK);
    watch(&mut scene, ada, bo, 600);
    assert_eq!(sequence_of(&scene, bo), "ref_reload_ak47");
}

#[test]
fn in_mid_blend_and_mid_flinch_the_hitboxes_are_where_a_client_draws_them() {
    let mut scene = crate::range();
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    scene.set_health(bo, 10_000.0);
    scene.hold(ada, Buttons::ATTACK);
    watch(&mut scene, ada, bo, 400);
    assert!(scene.player(bo).health < 10_000.0);
    for buttons in [Buttons::MOVE_LEFT, Buttons::MOVE_RIGHT, Buttons::BACK | Buttons::JUMP, Buttons::DUCK] {
        scene.hold(bo, buttons);
        watch(&mut scene, ada, bo, 500);
        scene.release(bo, buttons);
    }
}

#[test]
fn planting_the_hitboxes_are_where_a_client_draws_them() {
    let mut scene = crate::range().brush("func_bomb_target", [100.0, -100.0, 0.0, 300.0, 100.0, 100.0], "");
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    scene.give(bo, "weapon_c4");
    scene.hold(bo, Buttons::ATTACK);
    watch(&mut scene, ada, bo, 1000);
    assert_eq!(sequence_of(&scene, bo), "ref_shoot_c4");
    scene.hold(bo, Buttons::DUCK);
    watch(&mut scene, ada, bo, 1000);
    assert_eq!(sequence_of(&scene, bo), "crouch_shoot_c4");
    watch(&mut scene, ada, bo, 2000);
    assert_eq!(scene.entities_of_class("planted_c4").len(), 1);
}
