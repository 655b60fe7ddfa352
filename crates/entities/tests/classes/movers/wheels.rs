use super::*;

const WHEEL: &str = "target=gate; distance=180; speed=180; sounds=21";

/// A whole turn takes a second, and lifts the gate 100 units.
fn works(wheel: &str, gate: &str) -> Scene {
    range()
        .brush("momentary_rot_button", PANEL, &format!("targetname=wheel; origin=52 0 56; {WHEEL}; {wheel}"))
        .brush(
            "momentary_door",
            LEAF,
            &format!("targetname=gate; angle=-1; lip=28; movesnd=1; stopsnd=1; {gate}"),
        )
}

fn height(scene: &Scene) -> f32 {
    scene.named("gate").origin().z
}

fn wind(scene: &mut Scene, player: Player, ms: u32) -> f32 {
    scene.press(player, Buttons::USE, ms);
    scene.wait_ms(500);
    height(scene)
}

#[test]
fn a_gate_follows_its_wheel_which_reverses_at_each_press() {
    let mut scene = works("spawnflags=64", "");
    let ada = enter(&mut scene);
    assert_near(wind(&mut scene, ada, 500), 70.0, 2.0);
    assert_near(scene.named("wheel").vars.angles[2], 1.8 * height(&scene), 0.1);
    let played = ["lever1", "doormove1", "doorstop1"].map(|sound| scene.client(ada).sounds_played(sound));
    assert_eq!(played, [1, 1, 1]);
    assert_near(wind(&mut scene, ada, 100), 40.0, 2.0);
    assert_eq!(wind(&mut scene, ada, 1200), 100.0);
    scene.press(ada, Buttons::FORWARD, 1000);
    assert!(scene.player(ada).origin.x > 150.0);
}

#[test]
fn a_wheel_that_is_let_go_runs_back_and_takes_its_gate_along() {
    let mut scene = works("spawnflags=16; returnspeed=90", "spawnflags=1");
    let ada = enter(&mut scene);
    assert_eq!(height(&scene), 100.0);
    for _ in 0..2 {
        scene.press(ada, Buttons::USE, 1300);
        assert_near(height(&scene), 0.0, 2.0);
        assert_near(scene.wait_until(3000, |scene| height(scene) == 100.0) as f32, 2400.0, 150.0);
    }
}

#[test]
fn a_wheel_that_is_a_door_is_solid_and_turns_only_with_another() {
    let mut scene = works("", "").brush(
        "momentary_rot_button",
        [-64.0, -16.0, 40.0, -40.0, 16.0, 72.0],
        &format!("targetname=twin; origin=-52 0 56; spawnflags=129; {WHEEL}"),
    );
    let ada = enter(&mut scene);
    scene.look(ada, scene::Angles::new(0.0, 180.0));
    scene.press(ada, Buttons::FORWARD | Buttons::USE, 500);
    assert_near(scene.player(ada).origin.x, -24.0, 1.0);
    assert_eq!(height(&scene), 0.0);
    stand(&mut scene, ada, [0.0, 0.0, 37.0], 0.0);
    wind(&mut scene, ada, 1000);
    assert_eq!(scene.named("twin").vars.angles, [180.0, 0.0, 0.0]);
}

#[test]
fn a_locked_wheel_does_not_turn_and_a_gate_ignores_a_plain_use() {
    let mut scene = works("master=latch", "");
    let ada = enter(&mut scene);
    scene.fire("gate");
    assert_eq!(wind(&mut scene, ada, 300), 0.0);
    scene.fire("latch");
    assert!(wind(&mut scene, ada, 300) > 40.0);
}

#[test]
fn a_wheel_with_a_negative_distance_starts_fully_on() {
    let mut scene = works("distance=-180", "");
    let ada = enter(&mut scene);
    assert_near(wind(&mut scene, ada, 100), 70.0, 2.0);
    assert_near(scene.named("wheel").vars.angles[1], -54.0, 4.0);
}
