use scene::{Angles, Buttons, Scene};

use crate::{delta_list_with, play};

fn a_lone_minute_at(latency_ms: u32) {
    let mut scene = Scene::on("mt_depot").latency_ms(latency_ms).loss(0.05).seed(latency_ms.into());
    let ada = scene.join_with("weapon_ak47");
    let start = scene.player(ada).origin;
    play(&mut scene, &[ada], latency_ms.into(), 60.0);

    let client = scene.client(ada);
    let predictions = client.predictions();
    println!(
        "{} compared, {} lost, {} set aside",
        predictions.compared, predictions.lost, predictions.set_aside
    );
    assert_eq!(client.mispredictions(), 0);
    assert!(predictions.compared > 5000);
    assert!(client.engine().sent().lost > 200 && client.engine().received().lost > 200);
    assert!(scene.player(ada).origin.distance(start) > 100.0);
    assert!(client.sounds_played("ak47") > 30 && client.animations_played("reload") > 0);
    assert!(client.animations_played("draw") > 5);
}

#[test]
fn a_lone_minute_without_latency() {
    a_lone_minute_at(0);
}

#[test]
fn a_lone_minute_at_100_ms() {
    a_lone_minute_at(100);
}

#[test]
fn a_lone_minute_at_250_ms() {
    a_lone_minute_at(250);
}

/// Two copies of a state that differ by a rounding part ways only about once in ten minutes.
#[test]
#[ignore = "plays for an hour and a half of game time"]
fn ninety_lone_minutes() {
    for seed in 0..90 {
        let mut scene =
            Scene::on("mt_depot").latency_ms([0, 100, 250][seed as usize % 3]).loss(0.05).seed(seed);
        let ada = scene.join_with("weapon_ak47");
        play(&mut scene, &[ada], seed, 60.0);
        assert!(scene.client(ada).predictions().compared > 5000);
        assert_eq!(scene.client(ada).mispredictions(), 0, "with seed {seed}");
    }
}

#[test]
fn a_push_that_only_the_server_knows_of_is_mispredicted_until_the_client_hears() {
    for latency_ms in [0, 100, 250] {
        let mut scene = Scene::range().latency_ms(latency_ms).loss(0.05);
        let ada = scene.join();
        scene.wait_ms(500);
        assert_eq!(scene.client(ada).mispredictions(), 0);
        scene.push(ada, [0.0, 20.0, 0.0]);
        scene.wait_ms(latency_ms + 100);
        let wrong = scene.client(ada).predictions().wrong;
        assert!(wrong[0].differences.iter().any(|it| it.field == "velocity[1]" && it.actual > it.predicted));
        scene.wait_ms(1000);
        assert_eq!(scene.client(ada).mispredictions(), wrong.len());
    }
}

#[test]
fn a_field_that_is_not_sent_shows_up() {
    let mut scene = Scene::range().latency_ms(100).file("delta.lst", delta_list_with("fuser2", "fuser3"));
    let ada = scene.join();
    scene.press(ada, Buttons::JUMP, 50);
    scene.press(ada, Buttons::FORWARD, 1500);
    assert!(scene.client(ada).mispredictions() > 10);
}

#[test]
fn commands_that_never_arrive_are_counted_apart() {
    let mut scene = Scene::range().latency_ms(100).loss(0.3);
    let ada = scene.join();
    play(&mut scene, &[ada], 1, 10.0);
    let predictions = scene.client(ada).predictions();
    assert!(
        predictions.lost > 5 && predictions.set_aside > 20 && predictions.compared > 200,
        "{predictions:?}"
    );
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn commands_of_any_length_are_predicted_under_jitter() {
    for command_ms in [2, 7, 20, 66] {
        let mut scene = Scene::range().command_ms(command_ms).latency_ms(40).jitter_ms(20);
        let ada = scene.join();
        play(&mut scene, &[ada], command_ms.into(), 4.0);
        assert!(scene.client(ada).predictions().compared > 40);
        assert_eq!(scene.client(ada).mispredictions(), 0, "with commands of {command_ms} ms");
    }
}

#[test]
fn ladders_and_water_are_predicted() {
    let mut scene = Scene::range().latency_ms(100);
    let ada = scene.join();
    scene.teleport(ada, [-340.0, -912.0, 37.0]);
    scene.look(ada, Angles::new(-30.0, 180.0));
    scene.hold(ada, Buttons::FORWARD);
    scene.wait_until(3000, |scene| scene.player(ada).origin.z > 192.0 + 36.0);
    scene.release(ada, Buttons::FORWARD);

    scene.teleport(ada, [400.0, -760.0, 37.0]);
    scene.look(ada, Angles::new(40.0, -90.0));
    scene.hold(ada, Buttons::FORWARD);
    scene.wait_until(3000, |scene| scene.player(ada).entity.vars.waterlevel == 3);
    scene.look(ada, Angles::new(-20.0, 90.0));
    scene.hold(ada, Buttons::JUMP);
    scene.wait_until(5000, |scene| scene.player(ada).origin.y > -760.0);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn tapping_reload_under_lag_reloads_once() {
    let mut scene = Scene::range().latency_ms(250);
    let ada = scene.join_with("weapon_ak47");
    scene.press(ada, Buttons::ATTACK, 10);
    scene.tap(ada, Buttons::RELOAD, 3000);
    assert_eq!(scene.client(ada).animations_played("reload"), 1);
    assert_eq!(scene.client(ada).mispredictions(), 0);
    assert_eq!(scene.client(ada).ammo(), scene.player(ada).ammo);
}

/// Engines do not send a weapon record that has not changed, so nothing but the game can correct it.
#[test]
fn a_shot_that_never_reached_the_server_is_given_back() {
    let mut scene = Scene::range().latency_ms(100);
    let ada = scene.join_with("weapon_ak47");
    let full = scene.player(ada).ammo.unwrap();
    let network = scene::host::Network { latency_ms: 100, ..Default::default() };
    scene.client(ada).engine().set_network(scene::host::Network { loss: 1.0, ..network });
    scene.press(ada, Buttons::ATTACK, 10);
    scene.wait_ms(100);
    assert_eq!(scene.client(ada).ammo().unwrap().loaded, full.loaded - 1);
    scene.client(ada).engine().set_network(network);
    scene.wait_ms(1000);
    assert_eq!([scene.player(ada).ammo, scene.client(ada).ammo()], [Some(full); 2]);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}
