use super::*;
use crate::restart_round;

/// It rises 100 units in half a second.
const RISING: &str = "angle=-1; lip=28; speed=200";
/// Arriving, ending a wait and setting off can each cost one.
const FRAME_MS: f32 = 10.0;
const HINGED: &str = "origin=104 64 0; distance=90; speed=300";

fn door(keys: &str) -> Scene {
    range().brush("func_door", LEAF, &format!("{RISING}; {keys}"))
}

fn height(scene: &Scene) -> f32 {
    last(scene, "func_door").origin().z
}

#[test]
fn a_door_opens_to_a_touch_waits_and_closes_with_its_sounds() {
    let mut scene = door("wait=1; movesnd=2; stopsnd=4; unlocked_sound=3; unlocked_sentence=2");
    let ada = enter(&mut scene);
    scene.hold(ada, Buttons::FORWARD);
    scene.wait_until(1000, |scene| height(scene) > 0.0);
    assert_near(scene.wait_until(1000, |scene| height(scene) == 100.0) as f32, 500.0, 20.0);
    assert_near(scene.wait_until(2000, |scene| height(scene) < 100.0) as f32, 1000.0, 3.0 * FRAME_MS);
    scene.wait_ms(600);
    assert_eq!(height(&scene), 0.0);
    assert!(scene.player(ada).origin.x > 200.0);
    let played = ["doormove2", "doorstop4", "button3"].map(|sound| scene.client(ada).sounds_played(sound));
    assert_eq!(played, [2, 2, 1]);
    assert_eq!(printed(&scene, "sentence"), 0);
}

#[test]
fn a_named_door_rattles_at_a_touch_and_opens_when_used() {
    let mut scene = door("targetname=door; locked_sound=12; movesnd=1; spawnflags=2147483648");
    let ada = enter(&mut scene);
    scene.press(ada, Buttons::FORWARD, 1000);
    tap(&mut scene, ada, Buttons::USE);
    assert_eq!((height(&scene), scene.client(ada).sounds_played("latchlocked")), (0.0, 1));
    scene.fire("door");
    scene.wait_ms(2000);
    assert_eq!((height(&scene), scene.client(ada).sounds_played("doormove")), (100.0, 0));
}

#[test]
fn a_use_only_toggling_door_obeys_its_master_and_heals() {
    let mut scene = door("spawnflags=288; lip=48; wait=0.1; master=latch; locked_sound=2; healthvalue=30");
    let ada = enter(&mut scene);
    scene.set_health(ada, 50.0);
    let try_it = |scene: &mut Scene| {
        scene.look_at(ada, last(scene, "func_door").center());
        tap(scene, ada, Buttons::USE);
        scene.wait_ms(800);
        height(scene)
    };
    scene.press(ada, Buttons::FORWARD, 400);
    scene.wait_ms(400);
    assert_eq!((try_it(&mut scene), scene.client(ada).sounds_played("button2")), (0.0, 1));
    scene.fire("latch");
    scene.press(ada, Buttons::FORWARD, 300);
    assert_eq!(height(&scene), 0.0);
    stand(&mut scene, ada, [80.0, 0.0, 37.0], 0.0);
    assert_eq!([try_it(&mut scene), try_it(&mut scene)], [80.0, 0.0]);
    assert_eq!(scene.player(ada).health, 80.0);
}

#[test]
fn a_door_acts_at_both_ends_and_has_a_target_for_closing() {
    for (flags, start, closings) in [(0, 0.0, [0, 1]), (1, 100.0, [1, 1])] {
        let keys =
            format!("targetname=door; spawnflags={flags}; wait=0.5; target=ear; delay=0.2; netname=shut");
        let mut scene =
            door(&format!("{keys}; killtarget=latch")).point("test_listener", OVERHEAD, "targetname=shut");
        assert_eq!(height(&scene), start);
        scene.fire("door");
        assert_near(scene.wait_until(1000, |scene| heard(scene) == 1) as f32, 700.0, 30.0);
        let at_far_end = printed(&scene, "shut hears");
        assert!(scene.entity_named("latch").is_none());
        scene.wait_until(1100, |scene| heard(scene) == 2);
        assert_eq!(([at_far_end, printed(&scene, "shut hears")], height(&scene)), (closings, start));
    }
}

#[test]
fn a_passable_door_stops_nobody() {
    let mut scene =
        door("spawnflags=8").brush("func_door_rotating", LEAF, &format!("{HINGED}; spawnflags=8"));
    let ada = enter(&mut scene);
    scene.press(ada, Buttons::FORWARD, 1000);
    assert!(scene.player(ada).origin.x > 150.0 && height(&scene) == 0.0);
}

/// A solid thing that flies east.
#[derive(Keys)]
struct Missile;

link_entity!(test_missile => Missile);

impl Entity for Missile {
    fn spawn(&mut self, me: Edict) {
        me.set_move_type(sdk::MoveType::Toss);
        me.set_solid(sdk::Solid::Box);
        me.set_velocity(Vec3::X * 500.0);
    }
}

#[test]
fn a_thrown_thing_opens_a_door_that_is_not_for_players_only() {
    for (flags, opens) in [(0, true), (1024, false)] {
        let mut scene = door(&format!("spawnflags={flags}"));
        scene.create_entity("test_missile", &[("origin", "50 0 60")]);
        scene.wait_ms(300);
        assert_eq!(height(&scene) > 0.0, opens);
    }
}

/// Leaves a player under the open door, and sets it closing.
fn close_on_player(scene: &mut Scene) -> Player {
    let ada = scene.join();
    stand(scene, ada, [104.0, 0.0, 37.0], 0.0);
    scene.fire("door");
    ada
}

#[test]
fn a_blocked_door_hurts_once_and_turns_back_with_its_partner() {
    let keys = "targetname=door; spawnflags=33; dmg=7; wait=1";
    let mut scene =
        door(keys).brush("func_door", [300.0, -64.0, 0.0, 308.0, 64.0, 128.0], &format!("{RISING}; {keys}"));
    let ada = close_on_player(&mut scene);
    scene.wait_until(200, |scene| height(scene) < 90.0);
    scene.wait_ms(600);
    let heights: Vec<f32> = scene.entities_of_class("func_door").iter().map(|door| door.origin().z).collect();
    assert_eq!((heights, scene.player(ada).health), (vec![100.0; 2], 93.0));
}

#[test]
fn a_door_that_never_returns_crushes_and_then_closes() {
    let mut scene = door("targetname=door; spawnflags=1; dmg=2; wait=-1");
    let ada = close_on_player(&mut scene);
    scene.wait_until(500, |scene| scene.player(ada).health < 100.0);
    assert_near(scene.wait_until(1000, |scene| !scene.player(ada).alive) as f32, 490.0, 20.0);
    scene.wait_until(1000, |scene| height(scene) == 0.0);
}

#[test]
fn a_swinging_door_opens_away_from_either_side_unless_its_flags_say_otherwise() {
    for (flags, from_west, from_east) in
        [(0, 90.0, -90.0), (16, 90.0, 90.0), (18, -90.0, -90.0), (2, -90.0, 90.0)]
    {
        let keys = format!("{HINGED}; targetname=door; wait=0.1; spawnflags={flags}");
        let mut scene = range().brush("func_door_rotating", LEAF, &keys);
        let ada = scene.join();
        for (x, yaw) in [(-100.0, from_west), (300.0, from_east)] {
            stand(&mut scene, ada, [x, 0.0, 37.0], 90.0);
            scene.fire("door");
            scene.wait_ms(350);
            assert_eq!(angles(&scene, "func_door_rotating").y, yaw, "flags {flags}, from {x}");
            scene.wait_ms(450);
        }
    }
}

#[test]
fn a_player_walks_through_a_swinging_door_and_through_a_revolving_one() {
    for (hinge, y) in [("104 64 0", -20.0), ("104 0 0", 40.0), ("104 0 0", -40.0)] {
        let mut scene =
            range().brush("func_door_rotating", LEAF, &format!("origin={hinge}; distance=90; speed=300"));
        let ada = scene.join();
        stand(&mut scene, ada, [0.0, y, 37.0], 0.0);
        scene.press(ada, Buttons::FORWARD, 1500);
        assert!(scene.player(ada).origin.x > 200.0, "{hinge}, {y}");
        assert_eq!(angles(&scene, "func_door_rotating").y, -90.0 * y.signum());
    }
}

#[test]
fn hatches_turn_about_their_axes_and_one_that_starts_open_opens_again() {
    for (flags, open) in [(65, Vec3::Z * 90.0), (129, Vec3::X * 90.0), (1, Vec3::Y * 90.0)] {
        let keys = format!("{HINGED}; targetname=door; wait=0.1; spawnflags={flags}");
        let mut scene = range().brush("func_door_rotating", LEAF, &keys);
        assert_eq!(angles(&scene, "func_door_rotating"), open);
        scene.fire("door");
        scene.wait_until(400, |scene| angles(scene, "func_door_rotating") == Vec3::ZERO);
        scene.wait_until(500, |scene| angles(scene, "func_door_rotating") == open);
    }
}

#[test]
fn water_rises_silently_over_a_player_and_is_gone_next_round() {
    let keys = "targetname=flood; angle=-1; speed=400; wait=-1; movesnd=2; WaveHeight=4";
    let mut scene = range().brush("func_water", [-200.0, -200.0, -200.0, 200.0, 200.0, -8.0], keys);
    let ada = enter(&mut scene);
    let depth = |scene: &Scene| scene.player(ada).entity.vars.waterlevel;
    assert_eq!((depth(&scene), scene.named("flood").vars.scale), (0, 0.5));
    scene.fire("flood");
    scene.wait_ms(600);
    assert_eq!((depth(&scene), scene.client(ada).sounds_played("doormove")), (3, 0));
    restart_round(&mut scene);
    stand(&mut scene, ada, [0.0, 0.0, 37.0], 0.0);
    assert_eq!(depth(&scene), 0);
}

#[test]
fn a_bot_can_tell_which_doors_it_can_open() {
    let mut scene = range().point("test_scout", OVERHEAD, "targetname=scout");
    let cases = [
        ("func_door", "", "Some(Touch)"),
        ("func_door_rotating", "spawnflags=256; targetname=gate", "Some(Use)"),
        ("func_door", "targetname=gate", "None"),
        ("func_door", "master=latch", "None"),
        ("func_wall", "", "None"),
    ];
    for (x, (class, keys, _)) in cases.iter().enumerate() {
        scene = scene.brush(class, LEAF, &format!("origin={x} 0 200; {keys}"));
    }
    scene.join();
    scene.fire("scout");
    for (x, (_, _, answer)) in cases.iter().enumerate() {
        assert_eq!(printed(&scene, &format!("door {x} opens by {answer}")), 1, "door {x}");
    }
}
