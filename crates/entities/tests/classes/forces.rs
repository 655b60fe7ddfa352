//! Volumes that move players: pushes, teleporters, gravity and friction.

use scene::{Buttons, Player, Scene};
use sdk::{Angles, Vec3};

use crate::logic::{INSIDE, MIDDLE, OUTSIDE, drop_at};
use crate::{range, restart_round};

const HALL: [f32; 6] = [-400.0, -700.0, 0.0, 400.0, 700.0, 380.0];

/// The mispredictions that `play` adds, once the client has had time to learn of the volume that it is in.
fn mispredictions_during(scene: &mut Scene, player: Player, play: impl FnOnce(&mut Scene)) -> usize {
    scene.wait_ms(350);
    let before = scene.client(player).predictions();
    play(scene);
    let after = scene.client(player).predictions();
    assert!(after.compared > before.compared + 20);
    after.wrong.len() - before.wrong.len()
}

#[test]
fn a_push_carries_a_player_at_its_speed_and_is_predicted() {
    let mut scene = range().latency_ms(100).brush(
        "trigger_push",
        HALL,
        "targetname=wind; speed=123.4; angles=0 60 0; spawnflags=2",
    );
    let ada = scene.join();
    scene.teleport(ada, INSIDE);
    assert_eq!(scene.player(ada).origin.x, 0.0);
    scene.fire("wind");
    let wrong = mispredictions_during(&mut scene, ada, |scene| {
        let from = scene.player(ada).origin;
        scene.wait_ms(1000);
        let moved = scene.player(ada).origin - from;
        assert!(moved.abs_diff_eq(Angles::new(0.0, 60.0).forward() * 123.4, 2.0), "{moved}");
    });
    assert_eq!(wrong, 0);
    scene.fire("wind");
    scene.wait_ms(1000);
    assert_eq!(scene.player(ada).velocity, Vec3::ZERO);
}

#[test]
fn an_updraught_lifts_a_player_and_is_predicted() {
    let mut scene = range().latency_ms(100).brush("trigger_push", HALL, "speed=900; angles=-90 0 0");
    let ada = scene.join();
    drop_at(&mut scene, ada, [0.0, 0.0, 100.0]);
    assert_eq!(mispredictions_during(&mut scene, ada, |scene| scene.wait_ms(1200)), 0);
    assert!(scene.player(ada).origin.z > 180.0, "{}", scene.player(ada).origin);
}

#[test]
fn overlapping_pushes_add_up() {
    let mut scene =
        range().brush("trigger_push", HALL, "speed=0").brush("trigger_push", HALL, "angles=0 90 0");
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(1000);
    assert!(scene.player(ada).origin.truncate().abs_diff_eq([100.0; 2].into(), 3.0));
}

#[test]
fn a_single_push_throws_one_player_a_round() {
    let mut scene = range().brush("trigger_push", MIDDLE, "speed=500; angle=-1; spawnflags=1");
    let ada = scene.join();
    let is_thrown = |scene: &mut Scene| {
        drop_at(scene, ada, INSIDE);
        scene.wait_ms(600);
        let height = scene.player(ada).origin.z;
        scene.teleport(ada, OUTSIDE);
        height > 150.0
    };
    assert!(is_thrown(&mut scene) && !is_thrown(&mut scene));
    restart_round(&mut scene);
    assert!(is_thrown(&mut scene));
}

#[test]
fn absurd_strengths_still_fit_the_network() {
    for (class, keys) in [
        ("trigger_push", "speed=1e30; angles=-40 30 0"),
        ("trigger_push", "speed=-1e30"),
        ("trigger_push", "speed=1e30; spawnflags=1"),
        ("trigger_gravity", "gravity=-1e30"),
        ("func_friction", "modifier=1e30"),
    ] {
        let mut scene = range().brush(class, [-2000.0, -2000.0, -200.0, 2000.0, 2000.0, 500.0], keys);
        let ada = scene.join();
        scene.hold(ada, Buttons::FORWARD | Buttons::JUMP);
        scene.wait_ms(1000);
        assert!(scene.player(ada).origin.abs().max_element() < 1024.0, "{class} {keys}");
    }
}

#[test]
fn low_gravity_is_predicted_and_lasts_until_the_next_life() {
    let mut scene = range().latency_ms(100).brush("trigger_gravity", MIDDLE, "gravity=0.3");
    let ada = scene.join();
    let jump = |scene: &mut Scene| {
        scene.teleport(ada, OUTSIDE);
        scene.press(ada, Buttons::JUMP, 50);
        (0..30).fold(0.0, |top: f32, _| {
            scene.wait_ms(50);
            top.max(scene.player(ada).origin.z - 36.0)
        })
    };
    scene.teleport(ada, INSIDE);
    assert!((jump(&mut scene) - 45.0 / 0.3).abs() < 3.0);
    assert_eq!(scene.client(ada).mispredictions(), 0);
    restart_round(&mut scene);
    assert!(jump(&mut scene) < 46.0);
}

#[test]
fn a_player_slides_on_ice_as_predicted_and_grips_again_off_it() {
    let mut scene = range().latency_ms(100).brush(
        "func_friction",
        [-400.0, -200.0, 0.0, 900.0, 200.0, 8.0],
        "modifier=15",
    );
    let ada = scene.join();
    let slide = |scene: &mut Scene, y: f32| {
        scene.teleport(ada, [-350.0, y, 37.0]);
        scene.look(ada, Angles::default());
        scene.press(ada, Buttons::FORWARD, 1500);
        scene.sync(ada);
        let from = scene.player(ada).origin.x;
        scene.wait_ms(1500);
        scene.player(ada).origin.x - from
    };
    let (on_ice, on_tiles) = (slide(&mut scene, 0.0), slide(&mut scene, -400.0));
    assert!(on_ice > 150.0 && on_tiles < 50.0, "{on_ice} {on_tiles}");
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

fn teleporter(keys: &str) -> Scene {
    range().brush("trigger_teleport", MIDDLE, &format!("target=far; {keys}")).point(
        "info_teleport_destination",
        [300.0, 300.0, 0.0],
        "targetname=far; angles=0 90 0",
    )
}

#[test]
fn a_teleporter_turns_and_stops_a_player_unless_its_flags_say_otherwise() {
    for (flags, yaw, keeps_speed) in [(0, 90.0, false), (256 + 512, 0.0, true)] {
        let mut scene = teleporter(&format!("spawnflags={flags}"));
        let ada = scene.join();
        scene.teleport(ada, [-200.0, 0.0, 37.0]);
        scene.look(ada, Angles::default());
        scene.hold(ada, Buttons::FORWARD);
        scene.wait_until(1500, |scene| scene.player(ada).origin.y > 200.0);
        assert!(scene.player(ada).origin.distance([300.0, 300.0, 37.0].into()) < 4.0);
        assert_eq!(scene.player(ada).velocity.x > 200.0, keeps_speed);
        scene.wait_ms(100);
        assert!((scene.client(ada).screen().angles.y - yaw).abs() < 0.1);
    }
}

#[test]
fn a_teleporter_that_bars_players_or_leads_nowhere_leaves_them_be() {
    for keys in ["spawnflags=3", "target=nothing"] {
        let mut scene = teleporter(keys);
        let ada = scene.join();
        scene.teleport(ada, INSIDE);
        assert_eq!(scene.player(ada).origin.x, 0.0, "{keys}");
    }
}

#[test]
fn players_who_arrive_together_are_not_stuck_in_each_other() {
    let mut scene = teleporter("").latency_ms(150);
    let players = [(); 4].map(|()| scene.join());
    for (player, x) in players.into_iter().zip([-60.0, -20.0, 20.0, 60.0]) {
        drop_at(&mut scene, player, [x, 0.0, 37.0]);
    }
    scene.wait_ms(600);
    let places = players.map(|player| scene.player(player).origin);
    for (index, place) in places.iter().enumerate() {
        assert!(place.distance([300.0, 300.0, 36.0].into()) < 100.0, "{places:?}");
        assert!(
            places[..index].iter().all(|other| (other - place).abs().max_element() >= 32.0),
            "{places:?}"
        );
    }
}

#[test]
fn teleporters_that_lead_into_each_other_take_a_player_once_for_each_entry() {
    let mut scene = teleporter("")
        .brush("trigger_teleport", [250.0, 250.0, 0.0, 350.0, 350.0, 96.0], "target=near")
        .point("info_teleport_destination", [0.0, 0.0, 0.0], "targetname=near");
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(50);
    for _ in 0..15 {
        scene.wait_ms(10);
        assert_eq!(scene.player(ada).origin.x, 300.0);
    }
    scene.press(ada, Buttons::FORWARD, 600);
    assert!(scene.player(ada).origin.y > 380.0);
    scene.hold(ada, Buttons::BACK);
    scene.wait_until(1500, |scene| scene.player(ada).origin.x < 10.0);
}

#[test]
fn a_chain_of_teleporters_is_followed_to_its_end() {
    let mut scene = teleporter("")
        .brush("trigger_teleport", [250.0, 250.0, 0.0, 350.0, 350.0, 96.0], "target=last")
        .point("info_teleport_destination", [-300.0, 0.0, 0.0], "targetname=last");
    let ada = scene.join();
    scene.teleport(ada, INSIDE);
    assert_eq!(scene.player(ada).origin.x, -300.0);
}
