use scene::{Buttons, Player, Scene, Vec3};

use crate::{range, restart_round};

const DECK: [f32; 6] = [-64.0, -64.0, 0.0, 64.0, 64.0, 16.0];

/// A lamp that shows, by its frame, whether it has been used an odd number of times.
fn with_lamp(scene: Scene) -> Scene {
    scene.brush("func_wall", [900.0, 0.0, 300.0, 908.0, 8.0, 308.0], "targetname=lamp")
}

fn is_lit(scene: &Scene) -> bool {
    scene.named("lamp").vars.frame != 0.0
}

fn middle(scene: &Scene) -> Vec3 {
    scene.named("train").center()
}

fn board(scene: &mut Scene) -> Player {
    let ada = scene.join();
    scene.teleport(ada, middle(scene) + Vec3::Z * 46.0);
    ada
}

/// A train at `a`, with `b` 200 units east and `c` 200 north of that.
fn route(train: &str, b: &str, c: &str) -> Scene {
    with_lamp(range())
        .brush("func_train", DECK, &format!("targetname=train; target=a; speed=200; {train}"))
        .point("path_corner", [0.0, 0.0, 20.0], "targetname=a; target=b")
        .point("path_corner", [200.0, 0.0, 20.0], &format!("targetname=b; target=c; {b}"))
        .point("path_corner", [200.0, 200.0, 20.0], &format!("targetname=c; {c}"))
}

#[track_caller]
fn time_to(scene: &mut Scene, [x, y]: [f32; 2]) -> u32 {
    scene.wait_until(6000, |scene| middle(scene).truncate().distance([x, y].into()) < 0.01)
}

#[test]
fn a_train_carries_a_player_and_obeys_each_corner() {
    let mut scene = route("movesnd=1; stopsnd=1", "wait=0.5; speed=100; message=lamp", "");
    let ada = board(&mut scene);
    assert_eq!(middle(&scene), Vec3::new(0.0, 0.0, 20.0));
    scene.fire("train");
    assert!(time_to(&mut scene, [200.0, 0.0]).abs_diff(1000) <= 20);
    scene.wait_ms(100);
    assert!(is_lit(&scene));
    assert_eq!(scene.client(ada).sounds_played("bigstop1"), 1);
    assert!(time_to(&mut scene, [200.0, 200.0]).abs_diff(2400) <= 30);
    assert!(scene.player(ada).origin.truncate().distance([200.0, 200.0].into()) < 8.0);
    assert!(scene.client(ada).sounds_played("bigmove1") >= 2);
}

#[test]
fn a_train_stops_and_goes_on_when_it_is_used() {
    for stop in ["spawnflags=1", "wait=-1"] {
        let mut scene = route("", stop, "");
        scene.fire("train");
        scene.wait_ms(500);
        scene.fire("train");
        scene.wait_ms(500);
        assert!((middle(&scene).x - 100.0).abs() < 3.0);
        scene.fire("train");
        scene.wait_ms(2000);
        assert_eq!(middle(&scene), Vec3::new(200.0, 0.0, 20.0));
        scene.fire("train");
        time_to(&mut scene, [200.0, 200.0]);
    }
}

#[test]
fn a_train_with_no_name_runs_by_itself_and_a_corner_can_fire_once() {
    let mut scene = with_lamp(range())
        .brush("func_train", DECK, "target=a; speed=1000")
        .point("path_corner", [0.0, 0.0, 20.0], "targetname=a; target=b")
        .point("path_corner", [200.0, 0.0, 20.0], "targetname=b; target=a; message=lamp; spawnflags=4");
    restart_round(&mut scene);
    let x = |scene: &Scene| scene.entities_of_class("func_train")[0].center().x;
    for _ in 0..2 {
        scene.wait_until(1000, |scene| x(scene) > 199.0);
        scene.wait_until(1000, |scene| x(scene) < 1.0);
        assert!(is_lit(&scene));
    }
}

#[test]
fn a_train_jumps_to_a_corner_and_a_ring_of_jumps_hangs_nothing() {
    let mut scene = route("", "spawnflags=2; wait=0.2", "spawnflags=2; target=c");
    scene.fire("train");
    assert!(time_to(&mut scene, [200.0, 0.0]) <= 10);
    assert!(time_to(&mut scene, [200.0, 200.0]).abs_diff(200) <= 20);
    scene.wait_ms(200);
}

#[test]
fn a_train_crushes_what_is_in_its_way_unless_it_is_passable() {
    for (flags, health) in [(0, 70.0), (8, 100.0)] {
        let wall = [150.0, -64.0, 0.0, 166.0, 64.0, 128.0];
        let mut scene = route(&format!("dmg=10; spawnflags={flags}"), "", "").brush("func_wall", wall, "");
        let ada = scene.join();
        scene.teleport(ada, [130.0, 0.0, 37.0]);
        scene.fire("train");
        scene.wait_ms(1500);
        assert_eq!(scene.player(ada).health, health);
    }
}

/// A railway from `a` 200 units east to `b`, and on to `c` in the north or by a branch to `d` in the east.
fn railway(train: &str, b: &str, c: &str) -> Scene {
    let train = format!("targetname=train; target=a; origin=0 0 8; height=20; speed=200; wheels=32; {train}");
    with_lamp(range())
        .brush("func_tracktrain", DECK, &train)
        .point("path_track", [0.0, 0.0, 0.0], "targetname=a; target=b")
        .point("path_track", [200.0, 0.0, 0.0], &format!("targetname=b; target=c; {b}"))
        .point("path_track", [200.0, 200.0, 0.0], &format!("targetname=c; {c}"))
        .point("path_track", [400.0, 0.0, 0.0], "targetname=d")
}

fn yaw(scene: &Scene) -> f32 {
    scene.named("train").vars.angles[1].rem_euclid(360.0)
}

#[test]
fn a_track_train_takes_the_bend_and_stops_at_the_dead_end() {
    let mut scene = railway("sounds=1; bank=10", "", "netname=lamp");
    let ada = board(&mut scene);
    assert_eq!((middle(&scene), yaw(&scene)), (Vec3::new(0.0, 0.0, 20.0), 180.0));
    scene.fire("train");
    scene.wait_ms(1100);
    assert!(scene.named("train").vars.angles[2] > 1.0, "it leans");
    assert!(time_to(&mut scene, [200.0, 200.0]).abs_diff(900) <= 40);
    scene.wait_ms(100);
    assert!((yaw(&scene) - 270.0).abs() < 1.0 && is_lit(&scene));
    assert!(scene.player(ada).origin.truncate().distance([200.0, 200.0].into()) < 32.0);
    for sound in ["ttrain_start1", "ttrain_brake1"] {
        assert_eq!(scene.client(ada).sounds_played(sound), 1);
    }
}

#[test]
fn a_point_is_switched_or_closed_by_using_it() {
    let mut scene = railway("", "altpath=d; message=lamp", "");
    scene.fire("b");
    scene.fire("train");
    time_to(&mut scene, [400.0, 0.0]);
    assert!(is_lit(&scene));

    let mut scene = railway("", "", "spawnflags=1");
    scene.fire("train");
    scene.wait_ms(2500);
    assert_eq!(middle(&scene), Vec3::new(200.0, 0.0, 20.0));
    scene.fire("c");
    scene.fire("train");
    time_to(&mut scene, [200.0, 200.0]);
}

fn tap(scene: &mut Scene, player: Player, button: Buttons) {
    scene.press(player, button, 30);
    scene.wait_ms(30);
}

#[test]
fn a_rider_drives_both_ways_and_lets_go_by_sidestepping() {
    for (flags, reverse_speed) in [(0, -50.0), (4, 0.0)] {
        let mut scene = railway(&format!("spawnflags={flags}"), "", "");
        let ada = board(&mut scene);
        let speed = |scene: &Scene| scene.named("train").velocity().x;
        for button in [Buttons::USE, Buttons::FORWARD, Buttons::FORWARD] {
            tap(&mut scene, ada, button);
        }
        scene.wait_ms(800);
        assert!((speed(&scene) - 100.0).abs() < 1.0, "{}", speed(&scene));
        (0..3).for_each(|_| tap(&mut scene, ada, Buttons::BACK));
        scene.wait_ms(500);
        assert!((speed(&scene) - reverse_speed).abs() < 1.0, "{}", speed(&scene));
        assert!((scene.player(ada).origin - middle(&scene)).truncate().length() < 8.0, "she does not walk");
        scene.press(ada, Buttons::MOVE_LEFT, 700);
        assert!(scene.player(ada).origin.y.abs() > 80.0);
    }
}

#[test]
fn a_point_takes_the_controls_and_sets_the_speed() {
    let mut scene = railway("", "spawnflags=8; speed=50", "");
    let ada = board(&mut scene);
    scene.fire("train");
    scene.wait_ms(1500);
    for button in [Buttons::USE, Buttons::FORWARD] {
        tap(&mut scene, ada, button);
    }
    assert!((scene.named("train").velocity().y - 50.0).abs() < 2.0);
}

#[test]
fn a_track_train_starts_by_itself_pitches_and_runs_people_down() {
    let slope = |train: &str| {
        let keys = format!("targetname=train; target=a; origin=0 0 8; startspeed=100; dmg=1000; {train}");
        let mut scene = range()
            .brush("func_tracktrain", DECK, &keys)
            .brush("func_wall", [240.0, -64.0, 0.0, 256.0, 64.0, 128.0], "")
            .point("path_track", [0.0, 0.0, 100.0], "targetname=a; target=b")
            .point("path_track", [300.0, 0.0, 20.0], "targetname=b");
        let ada = scene.join();
        restart_round(&mut scene);
        scene.teleport(ada, [220.0, 0.0, 37.0]);
        let pitch = scene.named("train").vars.angles[0];
        scene.wait_ms(3000);
        (pitch.round(), scene.logged("committed suicide"))
    };
    assert_eq!(slope(""), (-15.0, 1));
    assert_eq!(slope("spawnflags=9"), (0.0, 0));
}

#[test]
fn railways_that_lead_nowhere_hang_nothing() {
    let mut scene = range()
        .brush("func_tracktrain", DECK, "targetname=train; target=a; speed=1e30; startspeed=-1e30")
        .brush("func_tracktrain", DECK, "targetname=train; target=nothing; startspeed=100")
        .brush("func_train", DECK, "targetname=train; target=train; speed=-5")
        .point("path_track", [0.0, 0.0, 200.0], "targetname=a; target=a; altpath=a; message=train");
    for _ in 0..3 {
        scene.fire("train");
        scene.wait_ms(200);
    }
    assert_eq!(middle(&scene).z, 208.0);
}
