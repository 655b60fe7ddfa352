use super::*;
use crate::restart_round;

/// At the top of its travel. It sinks 128 units in half a second.
const LIFT: [f32; 6] = [-128.0, -128.0, 128.0, 128.0, 128.0, 144.0];

fn lift(keys: &str) -> Scene {
    range().brush("func_plat", LIFT, &format!("height=128; speed=256; {keys}"))
}

fn level(scene: &Scene) -> f32 {
    last(scene, "func_plat").origin().z
}

#[test]
fn a_lift_takes_a_player_up_and_sinks_once_they_have_gone() {
    let mut scene = lift("movesnd=3; stopsnd=8; volume=0.5");
    let ada = scene.join();
    stand(&mut scene, ada, [135.0, 0.0, 53.0], 0.0);
    assert_eq!(level(&scene), -128.0, "it left while she was on its edge");
    stand(&mut scene, ada, [0.0, 0.0, 53.0], 0.0);
    scene.wait_ms(3500);
    assert_near(scene.player(ada).origin.z, 180.0, 0.1);
    let sounds = scene.client(ada).record().sounds;
    let lifts: Vec<_> = sounds.iter().filter(|it| it.path.starts_with("plats/")).collect();
    assert!(lifts[0].path.contains("elevmove1") && lifts.last().unwrap().path.contains("talkstop1"));
    assert_near(lifts[0].volume, 0.5, 0.01);
    scene.hold(ada, Buttons::FORWARD);
    scene.wait_until(1000, |scene| scene.player(ada).origin.x > 120.0);
    assert_near(scene.wait_until(2000, |scene| level(scene) == -128.0) as f32, 1500.0, 30.0);
}

#[test]
fn a_named_lift_waits_at_the_top_for_one_use_in_each_round() {
    let mut scene = lift("targetname=lift");
    let ada = scene.join();
    for _ in 0..2 {
        stand(&mut scene, ada, [0.0, 0.0, 181.0], 0.0);
        stand(&mut scene, ada, [300.0, 0.0, 37.0], 0.0);
        scene.wait_ms(1200);
        assert_eq!(level(&scene), 0.0);
        scene.fire("lift");
        scene.wait_ms(600);
        assert_eq!(level(&scene), -128.0);
        stand(&mut scene, ada, [0.0, 0.0, 53.0], 0.0);
        scene.wait_until(600, |scene| level(scene) == 0.0);
        restart_round(&mut scene);
        scene.wait_ms(20);
        assert_eq!(scene.entities_of_class("func_plat_field").len(), 1);
    }
}

#[test]
fn a_toggling_lift_ignores_riders_and_turns_back_from_a_head() {
    let mut scene = lift("targetname=lift; spawnflags=1");
    let ada = enter(&mut scene);
    scene.fire("lift");
    scene.wait_ms(1000);
    assert_eq!((level(&scene), scene.player(ada).health), (0.0, 99.0));
    stand(&mut scene, ada, [0.0, 0.0, 181.0], 0.0);
    for feet in [16.0, 144.0] {
        scene.fire("lift");
        scene.wait_ms(1200);
        assert_near(scene.player(ada).origin.z, feet + 36.0, 0.1);
    }
}

#[test]
fn a_lift_with_no_height_sinks_by_nearly_its_own() {
    let scene = range().brush("func_plat", [-64.0, -64.0, 0.0, 64.0, 64.0, 100.0], "");
    assert_eq!(level(&scene), -94.0);
}

#[test]
fn a_belt_carries_a_player_smoothly_both_ways_and_is_predicted() {
    let belt = [-400.0, -64.0, 0.0, 400.0, 64.0, 16.0];
    let mut scene =
        range().latency_ms(100).brush("func_conveyor", belt, "targetname=belt; angle=180; speed=50.5");
    let ada = scene.join();
    stand(&mut scene, ada, [0.0, 0.0, 53.0], 0.0);
    let carried = |scene: &mut Scene| {
        let before = scene.player(ada).origin.x;
        scene.wait_ms(1000);
        (scene.player(ada).origin.x - before, scene.named("belt").vars.rendercolor)
    };
    let (way, tint) = carried(&mut scene);
    assert_near(way, -50.5, 0.5);
    assert_eq!((tint, scene.client(ada).mispredictions()), ([0.0, 3.0, 40.0], 0));
    scene.fire("belt");
    let (way, tint) = carried(&mut scene);
    assert_near(way, 50.5, 1.5);
    assert_eq!(tint, [1.0, 3.0, 40.0]);
}

#[test]
fn a_belt_can_be_for_show_or_not_solid() {
    for (flags, feet) in [(1, 16.0), (2, 0.0)] {
        let mut scene = range().brush("func_conveyor", FLOOR, &format!("spawnflags={flags}"));
        let ada = scene.join();
        stand(&mut scene, ada, [0.0, 0.0, 53.0], 0.0);
        assert!(scene.player(ada).origin.abs_diff_eq(Vec3::Z * (feet + 36.0), 0.1));
    }
}

#[test]
fn a_turning_floor_carries_a_player_round_and_turns_their_view() {
    let mut scene = range().brush("func_rotating", FLOOR, "targetname=floor; speed=90");
    let ada = scene.join();
    stand(&mut scene, ada, [100.0, 0.0, 53.0], 0.0);
    scene.fire("floor");
    scene.wait_ms(1000);
    let ada = scene.player(ada);
    assert!(ada.origin.abs_diff_eq(Vec3::new(0.0, 100.0, 52.0), 3.0), "{}", ada.origin);
    assert_near(ada.view.yaw, 90.0, 5.0);
}
