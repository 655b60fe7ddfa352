//! Enemies get about as bots do, and are seen and shot as players are.

use scene::{Buttons, Scene, Vec3};

use super::{harm, place, summon, victim};
use crate::paths::{DOORWAY, SLIDES_UP, parted};

#[track_caller]
fn is_reached(mut scene: Scene, at: [f32; 3]) {
    let ada = victim(&mut scene, [-700.0, 0.0]);
    scene.teleport(ada, at);
    summon(&mut scene, "npc_grunt", [700.0, 0.0], &[("type", "brute"), ("spawnflags", "1")]);
    scene.wait_until(40_000, |scene| harm(scene, ada) > 0.0);
}

#[test]
fn a_hunter_climbs_ladders_stairs_and_crates() {
    for at in [[-560.0, -900.0, 229.0], [-250.0, 900.0, 165.0], [512.0, 900.0, 93.0]] {
        is_reached(crate::range(), at);
    }
}

#[test]
fn a_hunter_opens_a_door_presses_a_button_breaks_a_crate_and_crawls() {
    let walled = || parted().set("mp_gamemode", "tdm");
    let locked = walled().brush("func_door", DOORWAY, &format!("{SLIDES_UP}; targetname=gate"));
    for scene in [
        walled().brush("func_door", DOORWAY, SLIDES_UP),
        locked.brush("func_button", [8.0, 300.0, 40.0, 12.0, 316.0, 56.0], "target=gate; spawnflags=1"),
        walled().brush("func_breakable", DOORWAY, "health=100"),
        walled().brush("func_wall", [-8.0, -48.0, 48.0, 8.0, 48.0, 96.0], ""),
    ] {
        is_reached(scene, [-300.0, 260.0, 37.0]);
    }
}

#[test]
fn under_lag_a_runner_is_drawn_smoothly_and_is_hit_where_it_is_drawn() {
    let mut scene = crate::range().latency_ms(200).file(super::GRUNTS, "type,reaction\nbrute,10");
    let (ada, bait) = (victim(&mut scene, [0.0, -300.0]), scene.join_team("GR"));
    scene.teleport(bait, [-300.0, 0.0, 37.0]);
    scene.give(ada, "weapon_deagle");
    let runner = summon(&mut scene, "npc_grunt", [-300.0, 700.0], &[("type", "brute"), ("spawnflags", "1")]);
    scene.wait_until(10_000, |scene| place(scene, runner).y < 500.0);
    let head = |scene: &Scene| scene.client(ada).drawn(runner)[0].head().unwrap();
    let heads = [(); 20].map(|()| (scene.wait_ms(10), head(&scene)).1);
    assert!(heads.windows(2).all(|pair| (1.2..3.5).contains(&pair[0].distance(pair[1]))), "{heads:?}");
    assert_eq!(scene.client(ada).drawn(runner).len(), 2, "it holds no knife");

    let (drawn, health) = (head(&scene), scene.entity(runner).unwrap().vars.health);
    assert!(drawn.truncate().distance(place(&scene, runner).truncate()) > 36.0);
    scene.look_at(ada, drawn - Vec3::Z * 14.0);
    scene.press(ada, Buttons::ATTACK, 10);
    scene.sync(ada);
    assert!(scene.entity(runner).is_none_or(|it| it.vars.health < health));
}
