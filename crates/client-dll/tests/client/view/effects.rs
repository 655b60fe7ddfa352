use scene::{Angles, Buttons, Player, Scene, Vec3};

use super::{camera, click, drawn, duel, range, stand};

fn calls(scene: &Scene, player: Player, call: &str) -> Vec<Vec3> {
    let effects = scene.client(player).record().effects;
    effects.iter().filter(|it| it.call == call).map(|it| it.at.unwrap_or_default()).collect()
}

fn blood(scene: &Scene, viewer: Player) -> Vec<Vec3> {
    let puffs = drawn(scene, viewer, "puff").into_iter();
    puffs.filter(|it| it.state.rendercolor.r / 4 > it.state.rendercolor.g).map(|it| it.origin).collect()
}

#[test]
fn n9_the_shooter_sees_a_brief_flash_at_the_view_models_muzzle_at_once() {
    let mut scene = range().latency_ms(200);
    let ada = scene.join();
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    scene.press(ada, Buttons::ATTACK, 20);
    let [flash] = &drawn(&scene, ada, "muzzleflash")[..] else { panic!("not one flash") };
    let offset = flash.origin - camera(&scene, ada);
    assert!(offset.x > 30.0 && offset.x < 50.0 && offset.y < -2.0 && offset.z < 0.0, "{offset}");
    assert_eq!(scene.client(ada).effects_shown("CL_AllocDlight"), 1);
    scene.look(ada, Angles::new(0.0, 90.0));
    scene.wait_ms(10);
    assert!(drawn(&scene, ada, "muzzleflash")[0].origin.y > 30.0, "it stays on the muzzle");
    scene.wait_ms(50);
    for _ in 0..40 {
        assert!(drawn(&scene, ada, "muzzleflash").is_empty());
        scene.wait_ms(10);
    }
}

#[test]
fn n10_others_see_the_flash_at_the_held_gun_with_a_light() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 300.0);
    scene.give(ada, "weapon_awp");
    scene.look(ada, Angles::new(0.0, 90.0));
    scene.wait_ms(300);
    let held = scene.client(bo).drawn(scene.player(ada).entity.id).pop().unwrap();
    scene.hold(ada, Buttons::ATTACK);
    scene.wait_until(100, |scene| !drawn(scene, bo, "muzzleflash").is_empty());
    let from_hand = drawn(&scene, bo, "muzzleflash")[0].origin - Vec3::from(held.bones[0].1.translation);
    assert!(from_hand.abs_diff_eq(Vec3::new(0.0, 35.2, 3.5), 2.0), "{from_hand}");
    assert_eq!(scene.client(bo).effects_shown("CL_AllocDlight"), 1);
}

#[test]
fn n29_each_shot_has_one_tracer_light_shell_and_hole_however_it_is_replayed() {
    let mut scene = range().latency_ms(150).jitter_ms(40).loss(0.05).seed(3);
    let ada = scene.join();
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    scene.press(ada, Buttons::ATTACK, 3300);
    for call in ["R_UserTracerParticle", "CL_AllocDlight", "R_TempModel", "R_DecalShoot"] {
        assert_eq!(scene.client(ada).effects_shown(call), 30, "{call}");
    }
    assert!(calls(&scene, ada, "R_UserTracerParticle").iter().all(|from| from.x > 25.0 && from.y < 0.0));
    assert!(drawn(&scene, ada, "shell").iter().all(|shell| shell.origin.y < -20.0), "they fly to the right");
}

#[test]
fn the_table_says_whether_a_gun_has_tracers_and_when_its_shell_leaves() {
    let table = "format = 1\n[weapons.weapon_ak47.gun]\ntracer = false\ncasing = \"none\"";
    let mut scene = range().file("config/weapons.toml", table);
    let ada = scene.join();
    let counts =
        |scene: &Scene| ["R_UserTracerParticle", "R_TempModel"].map(|it| scene.client(ada).effects_shown(it));
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    click(&mut scene, ada, Buttons::ATTACK);
    assert_eq!((counts(&scene), scene.client(ada).effects_shown("R_DecalShoot")), ([0, 0], 1));
    scene.give(ada, "weapon_m3");
    click(&mut scene, ada, Buttons::ATTACK);
    assert_eq!(counts(&scene), [3, 0]);
    scene.wait_ms(450);
    assert_eq!((counts(&scene), drawn(&scene, ada, "shell")[0].state.body), ([3, 1], 2));
}

#[test]
fn n27_a_wound_bleeds_once_for_everyone_and_a_harmless_hit_does_not() {
    let mut scene = range().brush("func_wall", [250.0, -64.0, 0.0, 260.0, 64.0, 128.0], "");
    let [ada, bo] = duel(&mut scene, 200.0);
    let cy = scene.join_team("GR");
    stand(&mut scene, cy, [0.0, 200.0], 0.0);
    scene.look_at(ada, scene.player(cy).origin);
    click(&mut scene, ada, Buttons::ATTACK);
    assert_eq!((blood(&scene, ada), scene.client(ada).record().decals), (vec![], vec![]));

    scene.wait_ms(500);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 12.0);
    click(&mut scene, ada, Buttons::ATTACK);
    for viewer in [ada, cy] {
        let [puff] = blood(&scene, viewer)[..] else { panic!("not one puff") };
        assert!(puff.distance(scene.player(bo).origin) < 32.0, "{puff}");
        let [stain] = calls(&scene, viewer, "R_DecalShoot")[..] else { panic!("not one stain") };
        assert!((stain.x - 250.0).abs() < 0.1, "{stain}");
    }
    scene.wait_ms(700);
    assert!(blood(&scene, ada).is_empty());
}

#[test]
fn metal_throws_sparks_stone_throws_chips_and_the_sky_takes_no_mark() {
    let mut scene = range();
    let ada = scene.join();
    let mut shoot = |from, at: [f32; 3]| {
        stand(&mut scene, ada, from, 0.0);
        scene.wait_ms(700);
        scene.look_at(ada, at);
        let before = scene.client(ada).effects_shown("R_StreakSplash");
        click(&mut scene, ada, Buttons::ATTACK);
        assert!(drawn(&scene, ada, "puff").iter().any(|puff| puff.origin.distance(at.into()) < 16.0));
        (scene.client(ada).effects_shown("R_StreakSplash") > before, !drawn(&scene, ada, "speck").is_empty())
    };
    assert_eq!(shoot([-256.0, 700.0], [-256.0, 836.0, 60.0]), (true, false));
    assert_eq!(shoot([0.0, 0.0], [100.0, 0.0, 0.0]), (false, true));

    let mut scene = Scene::on("mt_depot");
    let ada = scene.join();
    scene.act(|host| host.set_origin(host.client(ada.into()).unwrap().entity, [0.0, 0.0, 800.0].into()));
    scene.sync(ada);
    scene.look(ada, Angles::new(-89.0, 0.0));
    click(&mut scene, ada, Buttons::ATTACK);
    assert_eq!(["CL_AllocDlight", "R_DecalShoot"].map(|it| scene.client(ada).effects_shown(it)), [1, 0]);
}

#[test]
fn n13_a_hole_is_where_the_shot_landed_for_everyone() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, -200.0);
    let aim = Vec3::new(1024.0, 150.0, 90.0);
    scene.look_at(ada, aim);
    click(&mut scene, ada, Buttons::ATTACK);
    let [own, other] = [ada, bo].map(|it| scene.client(it).record().decals[0]);
    assert!(
        own.entity == 0 && own.at.distance(aim) < 5.0 && own.at.distance(other.at) < 0.5,
        "{own:?} {other:?}"
    );
}

#[test]
fn n13_a_hole_in_a_moving_door_is_fixed_to_its_face() {
    let keys = "targetname=gate; angles=0 0 0; speed=200; lip=-400; wait=-1";
    let mut scene = range().latency_ms(100).brush("func_door", [200.0, -64.0, 0.0, 264.0, 64.0, 128.0], keys);
    let ada = scene.join();
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    click(&mut scene, ada, Buttons::ATTACK);
    scene.fire("gate");
    scene.wait_ms(800);
    click(&mut scene, ada, Buttons::ATTACK);
    let door = scene.named("gate");
    assert!(door.velocity().x > 0.0);
    let [at_rest, moving] = scene.client(ada).record().decals[..] else { panic!("not two holes") };
    assert_eq!([at_rest.entity, moving.entity], [door.id.index() as i32; 2]);
    assert!((at_rest.at.x - moving.at.x).abs() < 0.1, "{at_rest:?} {moving:?}");
}

#[test]
fn a_frame_in_which_nobody_fires_allocates_nothing_for_the_view() {
    let mut scene = range();
    let ada = scene.join();
    let eve = super::onlooker(&mut scene, ada);
    scene.press(ada, Buttons::ATTACK, 300);
    scene.wait_ms(100);
    assert!(!drawn(&scene, ada, "puff").is_empty());
    scene.wait_ms(1000);
    for player in [ada, eve] {
        assert!(drawn(&scene, player, "sprites/").is_empty());
        let engine = scene.client(player).engine();
        assert_eq!(allocation_counter::measure(|| engine.recalculate_view()).count_total, 0);
    }
}

#[test]
fn holes_and_scorches_go_with_the_round() {
    let mut scene = range().point("env_explosion", [300.0, 300.0, 8.0], "targetname=boom; iMagnitude=30");
    let ada = scene.join();
    let wiped_by_restart = |scene: &mut Scene| {
        let before = scene.client(ada).effects_shown("R_DecalRemoveAll");
        scene.set_cvar("sv_restartround", 1);
        scene.wait_ms(2500);
        scene.client(ada).effects_shown("R_DecalRemoveAll") - before
    };
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    click(&mut scene, ada, Buttons::ATTACK);
    assert_eq!(wiped_by_restart(&mut scene), 11, "five kinds of hole, and six of stain");
    scene.fire("boom");
    assert_eq!(wiped_by_restart(&mut scene), 1);
    assert_eq!(wiped_by_restart(&mut scene), 0);
}
