use scene::{Buttons, Scene, Vec3};

#[test]
fn a_shot_shows_at_once_under_lag() {
    let mut scene = Scene::range().latency_ms(250);
    let ada = scene.join_with("weapon_example");
    scene.press(ada, Buttons::ATTACK, 50);
    assert_eq!(scene.client(ada).ammo().unwrap().loaded, 20);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 21, "the server has yet to hear of it");
    scene.sync(ada);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 20);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn the_third_round_hits_twice_as_hard() {
    let mut scene = Scene::range().set("mp_respawn_immunitytime", 0);
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    scene.give(ada, "weapon_example");
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.teleport(bo, [100.0, 0.0, 37.0]);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 12.0);
    let [first, second, third] = [(); 3].map(|()| {
        scene.set_health(bo, 100.0);
        scene.press(ada, Buttons::ATTACK, 50);
        scene.wait_ms(1500);
        100.0 - scene.player(bo).health
    });
    assert!(first > 0.0 && first == second, "{first}, {second}");
    assert!((third - 2.0 * first).abs() <= 1.0, "{first}, {third}");
}
