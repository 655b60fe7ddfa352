//! Looking through a trigger_camera, and getting the view back.

use scene::{Buttons, Player, Scene};
use sdk::{Angles, Vec3};

use crate::logic::{INSIDE, NOWHERE, range_with_bells, rung};
use crate::restart_round;

const PERCH: [f32; 3] = [200.0, 0.0, 200.0];

/// The camera is called `camera`, and looks at the bell `subject`.
fn studio(keys: &str) -> Scene {
    range_with_bells(&["subject", "passed"])
        .point("trigger_camera", PERCH, &format!("targetname=camera; target=subject; {keys}"))
        .point("trigger_relay", NOWHERE, "targetname=wreck; killtarget=camera")
}

fn view_from(scene: &Scene, player: Player) -> Vec3 {
    scene.client(player).screen().origin.to_array().into()
}

fn looks_at(scene: &Scene, player: Player, point: Vec3) -> bool {
    let facing = Angles::from(scene.client(player).screen().angles.to_array()).forward();
    facing.dot((point - view_from(scene, player)).normalize()) > 0.995
}

fn has_own_view(scene: &Scene, player: Player) -> bool {
    view_from(scene, player).distance(scene.client(player).eyes()) < 20.0
}

fn can_walk(scene: &mut Scene, player: Player) -> bool {
    let from = scene.player(player).origin;
    scene.press(player, Buttons::FORWARD, 200);
    scene.player(player).origin.distance(from) > 5.0
}

#[test]
fn a_camera_shows_its_target_for_its_time_and_then_fires_it() {
    for (flags, walks) in [(0, true), (4, false)] {
        let mut scene = studio(&format!("wait=1; spawnflags={flags}"));
        let (ada, bo) = (scene.join(), scene.join());
        scene.fire("camera");
        scene.wait_ms(300);
        assert_eq!(view_from(&scene, ada), PERCH.into());
        assert!(looks_at(&scene, ada, NOWHERE.into()) && has_own_view(&scene, bo));
        assert_eq!(scene.client(ada).screen().view_model, None);
        assert_eq!(can_walk(&mut scene, ada), walks);
        scene.wait_ms(450);
        assert!(!has_own_view(&scene, ada) && rung(&scene, "subject") == 0);
        scene.wait_ms(150);
        assert!(has_own_view(&scene, ada) && can_walk(&mut scene, ada));
        assert_eq!(rung(&scene, "subject"), 1);
    }
}

#[test]
fn the_view_and_control_always_come_back() {
    type Ending = fn(&mut Scene, Player) -> Player;
    let endings: [(&str, Ending); 6] = [
        ("a second use", |scene, ada| (scene.fire("camera"), ada).1),
        ("a kill target", |scene, ada| (scene.fire("wreck"), ada).1),
        ("a plugin", |scene, ada| (scene.remove_entity(scene.named("camera").id), ada).1),
        ("a new round", |scene, ada| (restart_round(scene), ada).1),
        ("death", |scene, ada| (scene.client_command(ada, "kill"), ada).1),
        ("leaving", |scene, ada| (scene.leave(ada), scene.join()).1),
    ];
    for (name, end) in endings {
        let mut scene = studio("wait=1e30; spawnflags=4").set("mp_respawndelay", 0);
        let ada = scene.join();
        scene.fire("camera");
        scene.wait_ms(200);
        assert!(!has_own_view(&scene, ada));
        let player = end(&mut scene, ada);
        scene.wait_ms(400);
        assert!(has_own_view(&scene, player) && can_walk(&mut scene, player), "after {name}");
    }
}

#[test]
fn a_second_camera_takes_over_and_the_first_does_not_cut_it_short() {
    let mut scene = studio("wait=0.4; spawnflags=4").point(
        "trigger_camera",
        [0.0, 300.0, 99.0],
        "targetname=next; wait=1",
    );
    let ada = scene.join();
    scene.fire("camera");
    scene.wait_ms(200);
    scene.fire("next");
    scene.wait_ms(500);
    assert_eq!(view_from(&scene, ada), Vec3::new(0.0, 300.0, 99.0));
    assert!(can_walk(&mut scene, ada));
    scene.wait_ms(400);
    assert!(has_own_view(&scene, ada));
}

#[test]
fn a_camera_that_no_player_fired_shows_everyone() {
    let mut scene = studio("wait=1").point("trigger_auto", NOWHERE, "target=camera; triggerstate=1");
    let players = [scene.join(), scene.join()];
    scene.wait_ms(1000);
    scene.set_cvar("sv_restartround", 0.01);
    scene.wait_ms(600);
    assert_eq!(players.map(|player| view_from(&scene, player)), [PERCH.into(); 2]);
}

#[test]
fn a_camera_can_start_at_the_player_and_follow_them() {
    let mut scene = studio("spawnflags=3");
    let ada = scene.join();
    scene.teleport(ada, INSIDE);
    let eyes = scene.player(ada).eyes;
    scene.fire("camera");
    scene.press(ada, Buttons::MOVE_LEFT, 800);
    scene.wait_ms(800);
    assert!(view_from(&scene, ada).distance(eyes) < 0.1);
    assert!(looks_at(&scene, ada, scene.player(ada).origin));
}

#[test]
fn a_camera_travels_its_corners_and_waits_where_they_say() {
    let mut scene = studio("moveto=a; speed=400; acceleration=9000; deceleration=9000")
        .point("path_corner", PERCH, "targetname=a; target=b")
        .point(
            "path_corner",
            [200.0, 400.0, 200.0],
            "targetname=b; target=c; wait=0.5; speed=200; message=passed",
        )
        .point("path_corner", [0.0, 400.0, 200.0], "targetname=c");
    let ada = scene.join();
    scene.fire("camera");
    for (ms, place, passed) in
        [(550, [200.0, 200.0], 0), (800, [200.0, 400.0], 1), (750, [100.0, 400.0], 1), (900, [0.0, 400.0], 1)]
    {
        scene.wait_ms(ms);
        let view = view_from(&scene, ada);
        assert!(view.truncate().distance(place.into()) < 30.0, "{view} is not at {place:?}");
        assert_eq!(rung(&scene, "passed"), passed);
    }
    assert!(looks_at(&scene, ada, NOWHERE.into()));
}

#[test]
fn a_ring_of_corners_in_one_place_and_a_camera_that_targets_itself_still_end() {
    let mut scene =
        studio("target=camera; moveto=a; speed=1e30; acceleration=1e30; deceleration=1e38; wait=0.3")
            .point("path_corner", PERCH, "targetname=a; target=b")
            .point("path_corner", PERCH, "targetname=b; target=a; speed=1e38");
    let ada = scene.join();
    scene.fire("camera");
    scene.wait_ms(200);
    assert_eq!(view_from(&scene, ada), PERCH.into());
    scene.wait_ms(300);
    assert!(has_own_view(&scene, ada));
}
