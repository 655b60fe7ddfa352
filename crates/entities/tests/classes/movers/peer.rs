//! The same entities under Half-Life's own libraries and under ours.

use std::path::PathBuf;

use super::*;

fn location(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}; see docs/testing.md")).into()
}

/// Ours, then theirs.
fn both() -> [Scene; 2] {
    let theirs = Scene::range().libraries(location("MINDTEAM_HLSDK"), location("MINDTEAM_HLSDK_CLIENT"));
    // They send -1 in fields that cannot hold it.
    [crate::range(), theirs.folder(location("MINDTEAM_HLSDK_MOD")).expect_fault("does not fit")]
}

/// One test, because their libraries keep their state in statics and cannot play two scenes at once.
#[test]
#[ignore = "needs hlsdk-portable's libraries"]
fn movers_behave_as_half_lifes_do() {
    movers_keep_to_half_lifes_positions_and_timings();
    a_damped_pendulum_comes_to_rest_when_and_where_half_lifes_does();
    a_ride_is_no_rougher_than_in_half_life();
}

enum Act {
    /// Use it, and again after so many milliseconds.
    Use(u32),
    /// Use it while a player stands here.
    Block([f32; 3]),
    /// Hold the use key on it for so many milliseconds.
    Wind(u32),
}

/// The origins and angles of `it` and `gate`, every 10 ms for five seconds, and the player's health at the end.
fn record(scene: Scene, class: &str, corners: [f32; 6], keys: &str, act: &Act) -> (Vec<[Vec3; 4]>, f32) {
    let scene = scene.brush(class, corners, &format!("targetname=it; {keys}"));
    let mut scene =
        scene.brush("momentary_door", [300.0, 0.0, 0.0, 308.0, 64.0, 128.0], "targetname=gate; angle=-1");
    let ada = scene.join();
    let spot = match act {
        Act::Use(_) => [-300.0, 0.0, 37.0],
        Act::Block(spot) => *spot,
        Act::Wind(_) => [0.0, 0.0, 37.0],
    };
    stand(&mut scene, ada, spot, 0.0);
    scene.wait_ms(100);
    let mut poses = Vec::new();
    for ms in (0..5000).step_by(10) {
        match *act {
            Act::Wind(_) if ms == 0 => scene.hold(ada, Buttons::USE),
            Act::Wind(end) if ms == end => scene.release(ada, Buttons::USE),
            Act::Use(again) if ms == again => scene.fire("it"),
            _ if ms == 0 => scene.fire("it"),
            _ => {}
        }
        scene.wait_ms(10);
        let [it, gate] = ["it", "gate"].map(|name| scene.named(name).vars);
        poses.push([it.origin, it.angles, gate.origin, gate.angles].map(Vec3::from));
    }
    (poses, scene.player(ada).health)
}

fn movers_keep_to_half_lifes_positions_and_timings() {
    const NEVER: u32 = u32::MAX;
    const SLAB: [f32; 6] = [-128.0, -128.0, 128.0, 128.0, 128.0, 144.0];
    // The last figure is the greatest difference allowed, in units or degrees: what it covers in a frame, for
    // all but the wheel and the pendulum, which work another way.
    let cases = [
        ("func_door", LEAF, "angle=90; lip=8; wait=1", Act::Use(1500), 1.0),
        ("func_door", LEAF, "angles=-30 45 0; speed=70; spawnflags=33", Act::Use(2500), 0.7),
        ("func_door", LEAF, "angle=-1; wait=0", Act::Use(3000), 1.0),
        ("func_door", LEAF, "angle=-1; wait=1; spawnflags=1; dmg=5", Act::Block([104.0, 0.0, 37.0]), 1.0),
        ("func_door", LEAF, "angle=-1; wait=-1; spawnflags=1", Act::Block([104.0, 0.0, 37.0]), 1.0),
        ("func_water", LEAF, "skin=-3; angle=-2; wait=1", Act::Use(NEVER), 1.0),
        ("func_door_rotating", LEAF, "origin=104 64 0; distance=90; wait=1", Act::Use(NEVER), 1.0),
        (
            "func_door_rotating",
            LEAF,
            "origin=104 64 0; distance=90; wait=1; spawnflags=2",
            Act::Use(NEVER),
            1.0,
        ),
        ("func_door_rotating", LEAF, "origin=104 64 0; distance=120; spawnflags=98", Act::Use(2000), 1.0),
        ("func_button", PANEL, "wait=2", Act::Use(1000), 0.4),
        ("func_button", PANEL, "angle=-2; speed=20; spawnflags=32", Act::Use(2000), 0.2),
        ("func_rot_button", PANEL, "origin=52 0 56; distance=45; spawnflags=130", Act::Use(NEVER), 0.4),
        ("func_plat", SLAB, "height=100; spawnflags=1", Act::Use(2000), 1.5),
        ("func_plat", SLAB, "height=128; spawnflags=1", Act::Block([0.0, 0.0, 37.0]), 1.5),
        ("func_plat", SLAB, "height=128", Act::Block([0.0, 0.0, 181.0]), 1.5),
        ("func_rotating", PANEL, "speed=200; fanfriction=20", Act::Use(2000), 2.0),
        ("func_rotating", PANEL, "speed=200; fanfriction=10; spawnflags=22", Act::Use(2500), 2.0),
        ("func_pendulum", PANEL, "distance=90", Act::Use(NEVER), 10.0),
        ("momentary_rot_button", PANEL, "origin=52 0 56; target=gate; distance=180", Act::Wind(1000), 5.0),
        (
            "momentary_rot_button",
            PANEL,
            "origin=52 0 56; target=gate; distance=180; returnspeed=50; spawnflags=16",
            Act::Wind(1000),
            5.0,
        ),
    ];
    let mut too_far = Vec::new();
    for (class, corners, keys, act, allowed) in cases {
        let [(ours, our_health), (theirs, their_health)] =
            both().map(|scene| record(scene, class, corners, keys, &act));
        let pairs = || ours.as_flattened().iter().zip(theirs.as_flattened());
        let worst = pairs().map(|(one, other)| one.distance(*other)).fold(0.0, f32::max);
        let travel = theirs
            .iter()
            .map(|pose| pose[0].distance(theirs[0][0]) + pose[1].distance(theirs[0][1]))
            .fold(0.0, f32::max);
        println!("{worst:7.3} of {travel:4.0}, health {our_health} and {their_health}: {class} {keys}");
        assert!(travel > 10.0, "{class} {keys} does not move");
        too_far.extend((worst > allowed + 0.01 || our_health != their_health).then_some((class, keys)));
    }
    assert_eq!(too_far, []);
}

/// Half-Life's overshoots its distance, by how much the frame rate decides, so the two drift out of phase.
fn a_damped_pendulum_comes_to_rest_when_and_where_half_lifes_does() {
    let [ours, theirs] = both().map(|scene| {
        let (poses, _) =
            record(scene, "func_pendulum", PANEL, "distance=60; speed=150; damp=400", &Act::Use(u32::MAX));
        (poses.windows(2).rposition(|two| two[0] != two[1]).unwrap() as f32 * 10.0, poses.last().unwrap()[1])
    });
    println!("ours rests at {ours:?}, theirs at {theirs:?}");
    assert_eq!(ours.1, theirs.1);
    assert_near(ours.0, theirs.0, 200.0);
}

/// Over a second: the commands mispredicted, and the greatest change in the predicted step between frames.
fn ride(scene: Scene, class: &str, keys: &str) -> (usize, f32) {
    let deck = [-400.0, -400.0, 0.0, 400.0, 400.0, 16.0];
    let mut scene = scene.latency_ms(100).brush(class, deck, &format!("targetname=it; {keys}"));
    let ada = scene.join();
    stand(&mut scene, ada, [100.0, 0.0, 53.0], 0.0);
    scene.fire("it");
    scene.wait_ms(500);
    let missteps = |scene: &Scene| {
        let wrong = scene.client(ada).predictions().wrong;
        wrong.iter().filter(|wrong| wrong.differences.iter().any(|it| it.field.starts_with("origin"))).count()
    };
    let before = missteps(&scene);
    let mut path = Vec::new();
    for _ in 0..100 {
        scene.wait_ms(10);
        path.push(scene.client(ada).origin());
    }
    assert!(path[0].distance(path[99]) > 40.0, "{class} gives no ride");
    let jolt =
        path.windows(3).map(|three| (three[2] - three[1]).distance(three[1] - three[0])).fold(0.0, f32::max);
    (missteps(&scene) - before, jolt)
}

fn a_ride_is_no_rougher_than_in_half_life() {
    let mut rougher = Vec::new();
    for (class, keys) in [
        ("func_door", "angle=-1; lip=-250; speed=100"),
        ("func_door", "angle=90"),
        ("func_conveyor", "speed=77"),
        ("func_rotating", "speed=45"),
    ] {
        let [ours, theirs] = both().map(|scene| ride(scene, class, keys));
        println!("ours {ours:?}, theirs {theirs:?}: {class} {keys}");
        rougher.extend((ours.0 > theirs.0 || ours.1 > theirs.1 + 0.01).then_some((class, keys)));
    }
    assert_eq!(rougher, []);
}
