use super::*;

/// It goes in 20 units in a fifth of a second.
fn button(keys: &str) -> Scene {
    range().brush("func_button", PANEL, &format!("targetname=button; target=ear; speed=100; {keys}"))
}

fn depth(scene: &Scene) -> f32 {
    scene.named("button").origin().x
}

fn frame(scene: &Scene) -> f32 {
    scene.named("button").vars.frame
}

#[test]
fn a_button_goes_in_acts_lights_up_and_comes_out() {
    let mut scene = button("wait=0.5; sounds=14");
    let ada = enter(&mut scene);
    tap(&mut scene, ada, Buttons::USE);
    assert_near(scene.wait_until(500, |scene| heard(scene) == 1) as f32, 150.0, 20.0);
    assert_eq!((depth(&scene), frame(&scene)), (20.0, 1.0));
    tap(&mut scene, ada, Buttons::USE);
    assert_near(scene.wait_until(1000, |scene| depth(scene) == 0.0) as f32, 640.0, 20.0);
    assert_eq!((heard(&scene), frame(&scene), scene.client(ada).sounds_played("lightswitch")), (1, 0.0, 1));
}

#[test]
fn a_fixed_toggle_acts_at_each_press_and_one_that_never_returns_only_once() {
    for (keys, acts, lit) in [
        ("spawnflags=33; wait=0.05", 2, 0.0),
        ("spawnflags=33; wait=-1", 1, 1.0),
        ("spawnflags=1; wait=-1", 1, 1.0),
    ] {
        let mut scene = button(keys);
        scene.fire("button");
        scene.wait_ms(300);
        assert_eq!((heard(&scene), depth(&scene), frame(&scene)), (1, 0.0, 1.0), "{keys}");
        scene.fire("button");
        scene.wait_ms(300);
        assert_eq!((heard(&scene), frame(&scene)), (acts, lit), "{keys}");
    }
}

#[test]
fn each_kind_of_button_answers_only_its_own_way_of_pressing() {
    let ways = [Buttons::USE, Buttons::ATTACK, Buttons::FORWARD];
    for (keys, own) in ["spawnflags=1", "spawnflags=1; health=500", "spawnflags=257"].into_iter().zip(ways) {
        let mut scene = button(&format!("{keys}; wait=1"));
        let ada = enter(&mut scene);
        for way in ways {
            let before = heard(&scene);
            scene.press(ada, way, 300);
            scene.wait_ms(1100);
            assert_eq!(heard(&scene) - before, usize::from(way == own), "{keys}, {way:?}");
        }
    }
}

#[test]
fn a_locked_button_says_so_and_one_locked_on_its_way_in_still_answers_later() {
    let mut scene = button("master=latch; locked_sound=2; unlocked_sound=3");
    let ada = enter(&mut scene);
    let sounds = |scene: &Scene| ["button2", "button3"].map(|sound| scene.client(ada).sounds_played(sound));
    tap(&mut scene, ada, Buttons::USE);
    assert_eq!((depth(&scene), sounds(&scene)), (0.0, [1, 0]));
    scene.fire("latch");
    tap(&mut scene, ada, Buttons::USE);
    scene.fire("latch");
    scene.wait_ms(500);
    assert_eq!((heard(&scene), depth(&scene), sounds(&scene)), (0, 0.0, [1, 1]));
    scene.fire("latch");
    tap(&mut scene, ada, Buttons::USE);
    scene.wait_until(300, |scene| heard(scene) == 1);
}

#[test]
fn a_button_sparks_only_while_it_is_out() {
    let mut scene = button("spawnflags=65; wait=2");
    let ada = enter(&mut scene);
    let sparks = |scene: &Scene| scene.client(ada).sounds_played("buttons/spark");
    scene.wait_until(1700, |scene| sparks(scene) > 0);
    tap(&mut scene, ada, Buttons::USE);
    let before = sparks(&scene);
    scene.wait_ms(2000);
    assert_eq!(sparks(&scene), before);
    scene.wait_until(600, |scene| sparks(scene) > before);
}

#[test]
fn a_lever_turns_as_its_flags_say_and_may_be_walked_through() {
    for (flags, turn, is_passable) in [(0, Vec3::Y, false), (67, Vec3::NEG_Z, true), (128, Vec3::X, false)] {
        let keys =
            format!("origin=52 0 56; distance=45; speed=180; wait=0.2; target=ear; spawnflags={flags}");
        let mut scene = range().brush("func_rot_button", PANEL, &keys);
        let ada = enter(&mut scene);
        tap(&mut scene, ada, Buttons::USE);
        scene.wait_until(300, |scene| heard(scene) == 1);
        assert_eq!(angles(&scene, "func_rot_button"), turn * 45.0);
        scene.wait_until(500, |scene| angles(scene, "func_rot_button") == Vec3::ZERO);
        scene.press(ada, Buttons::FORWARD, 700);
        assert_eq!(scene.player(ada).origin.x > 64.0, is_passable);
    }
}

#[test]
fn a_target_flips_when_shot_and_for_the_use_key_if_it_is_set_to() {
    for (keys, expected) in
        [("spawnflags=0", &["On"][..]), ("spawnflags=3", &["Off", "On"]), ("spawnflags=1; master=latch", &[])]
    {
        let mut scene =
            range().brush("button_target", PANEL, &format!("targetname=button; target=ear; {keys}"));
        let ada = enter(&mut scene);
        tap(&mut scene, ada, Buttons::ATTACK);
        tap(&mut scene, ada, Buttons::USE);
        let console = scene.console();
        let told: Vec<&str> =
            console.iter().filter_map(|line| Some(line.split_once("ear hears ")?.1)).collect();
        assert_eq!(told, expected);
        assert_eq!(frame(&scene) == 1.0, !expected.is_empty());
    }
}

#[test]
fn a_multisource_opens_only_while_all_of_its_buttons_are_in() {
    let mut scene = range()
        .point("multisource", OVERHEAD, "targetname=both")
        .brush("func_button", PANEL, "targetname=timed; target=both; spawnflags=1; wait=0.5")
        .brush("func_button", PANEL, "targetname=switch; target=both; spawnflags=33")
        .brush("func_door", LEAF, "targetname=door; master=both; angle=-1; speed=2000; wait=0.05");
    let opens_after = |scene: &mut Scene, buttons: &[&str]| {
        scene.wait_ms(600);
        buttons.iter().for_each(|button| scene.fire(button));
        scene.wait_ms(50);
        scene.fire("door");
        scene.wait_ms(50);
        scene.named("door").origin().z > 0.0
    };
    let presses: [&[&str]; 5] = [&["timed"], &["switch"], &["timed"], &[], &["switch", "timed"]];
    assert_eq!(presses.map(|buttons| opens_after(&mut scene, buttons)), [false, false, true, false, false]);
}
