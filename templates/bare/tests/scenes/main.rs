//! Scenes: this project's server and clients on the embedded engine.

use scene::{Buttons, Scene};
use {client as _, server as _};

#[test]
fn running_and_shooting_are_predicted() {
    let mut scene = Scene::range().latency_ms(200);
    let ada = scene.join();
    let start = scene.player(ada).origin;
    scene.press(ada, Buttons::FORWARD | Buttons::ATTACK, 450);
    scene.sync(ada);
    assert!(scene.player(ada).origin.distance(start) > 64.0);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 25);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_kill_scores_and_the_victim_starts_again() {
    let mut scene = Scene::range();
    let [ada, bo] = [scene.join(), scene.join()];
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.teleport(bo, [100.0, 0.0, 37.0]);
    scene.look_at(ada, scene.player(bo).origin);
    scene.hold(ada, Buttons::ATTACK);
    scene.wait_until(2000, |scene| scene.player(ada).frags == 1);
    assert_eq!(scene.player(bo).health, 100.0);
    assert!(scene.player(bo).origin.distance(scene.player(ada).origin) > 200.0);
}
