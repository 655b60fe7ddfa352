use scene::{Buttons, Player, Scene, Vec3};

/// Ada, who has `weapon` and 200 ms of lag, aims at Bo's chest from `distance`.
fn duel(weapon: &str, distance: f32) -> (Scene, Player, Player) {
    let mut scene = Scene::range().latency_ms(200).set("mp_respawn_immunitytime", 0);
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    scene.give(ada, weapon);
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.teleport(bo, [distance, 0.0, 37.0]);
    scene.set_health(bo, 200.0);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 12.0);
    (scene, ada, bo)
}

/// The rounds in the magazine as the client predicts them, and as the server has them.
fn loaded(scene: &Scene, player: Player) -> [i32; 2] {
    [scene.client(player).ammo(), scene.player(player).ammo].map(|ammo| ammo.unwrap().loaded)
}

#[test]
fn one_pull_fires_one_burst() {
    let (mut scene, ada, _) = duel("weapon_burst", 900.0);
    scene.hold(ada, Buttons::ATTACK);
    scene.wait_ms(50);
    assert_eq!(loaded(&scene, ada), [23, 24]);
    scene.wait_ms(1500);
    assert_eq!(loaded(&scene, ada), [21, 21]);
    assert_eq!(scene.client(ada).sounds_played("ak47_fire"), 3);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_full_charge_hits_four_times_as_hard_as_a_tap() {
    let (mut scene, ada, bo) = duel("weapon_charged", 100.0);
    let [tap, full] = [10, 1500].map(|ms| {
        let ([before, _], health) = (loaded(&scene, ada), scene.player(bo).health);
        scene.press(ada, Buttons::ATTACK, ms);
        assert_eq!(loaded(&scene, ada), [before, before]);
        scene.wait_ms(50);
        assert_eq!(loaded(&scene, ada), [before - 1, before]);
        scene.wait_ms(1500);
        health - scene.player(bo).health
    });
    assert!(tap > 0.0 && (full / tap - 4.0).abs() < 0.25, "{tap}, {full}");
    assert_eq!(scene.client(ada).sounds_played("suitchargeok1"), 2);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_charge_is_lost_when_the_weapon_is_put_away() {
    let (mut scene, ada, _) = duel("weapon_charged", 100.0);
    scene.hold(ada, Buttons::ATTACK);
    scene.wait_ms(500);
    scene.client_command(ada, "slot3");
    scene.release(ada, Buttons::ATTACK);
    scene.type_command(ada, "slot1");
    scene.wait_ms(2000);
    assert_eq!(loaded(&scene, ada), [8, 8]);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_shell_takes_time_to_arrive_then_hurts_and_throws_back() {
    let (mut scene, ada, bo) = duel("weapon_launcher", 500.0);
    scene.press(ada, Buttons::ATTACK, 50);
    assert_eq!(loaded(&scene, ada), [3, 4]);
    let flight_ms = scene.wait_until(2000, |scene| scene.player(bo).health < 200.0);
    assert!(flight_ms > 300, "{flight_ms}");
    scene.wait_ms(1000);
    assert!(scene.player(bo).origin.x > 520.0, "{}", scene.player(bo).origin);
    assert_eq!(loaded(&scene, ada), [3, 3]);
    assert_eq!(scene.client(ada).sounds_played("ak47_fire"), 1);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_lob_falls_short() {
    let (mut scene, ada, bo) = duel("weapon_launcher", 700.0);
    scene.press(ada, Buttons::ATTACK2, 50);
    scene.wait_until(3000, |scene| scene.client(ada).sounds_played("explode") == 1);
    assert_eq!(scene.player(bo).health, 200.0);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}
