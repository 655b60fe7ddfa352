//! Managers, relays, counters and masters.

use scene::{Player, Scene};

use crate::{printed, range, restart_round};

pub const NOWHERE: [f32; 3] = [0.0, 0.0, 300.0];
/// A volume in the bare middle of the range, and a place to stand in it.
pub const MIDDLE: [f32; 6] = [-64.0, -64.0, 0.0, 64.0, 64.0, 96.0];
pub const INSIDE: [f32; 3] = [0.0, 0.0, 37.0];
pub const OUTSIDE: [f32; 3] = [-300.0, 300.0, 37.0];

/// The range with a bell of each name, whose firings [`rung`] counts.
pub fn range_with_bells(names: &[&str]) -> Scene {
    names
        .iter()
        .fold(range(), |scene, name| scene.point("test_tally", NOWHERE, &format!("targetname={name}")))
}

/// How often a bell has been fired.
pub fn rung(scene: &Scene, name: &str) -> usize {
    printed(scene, &format!("{name} counts"))
}

/// Puts a player somewhere, without waiting for them to come to rest.
pub fn drop_at(scene: &mut Scene, player: Player, place: [f32; 3]) {
    let entity = scene.player(player).entity.id;
    scene.act(|host| host.set_origin(entity, place.into()));
}

#[test]
fn a_manager_turns_a_trap_on_and_off_again_on_time() {
    let mut scene = range().brush("trigger_hurt", MIDDLE, "targetname=trap; dmg=20; spawnflags=2").point(
        "multi_manager",
        NOWHERE,
        "targetname=timer; trap#2=1.7; trap=0.5; angles=0 90 0; wait=3; _light=9 9 9",
    );
    let ada = scene.join();
    scene.teleport(ada, INSIDE);
    scene.fire("timer");
    scene.wait_ms(470);
    assert_eq!(scene.player(ada).health, 100.0);
    scene.wait_ms(60);
    assert_eq!(scene.player(ada).health, 90.0);
    scene.wait_ms(2500);
    assert_eq!((scene.player(ada).health, printed(&scene, "_light")), (70.0, 0));
}

#[test]
fn a_busy_manager_is_deaf_unless_it_is_threaded() {
    let mut scene = range_with_bells(&["plain", "threaded"])
        .point("multi_manager", NOWHERE, "targetname=go; plain=0.5")
        .point("multi_manager", NOWHERE, "targetname=go; threaded=0.5; spawnflags=1");
    for _ in 0..4 {
        scene.fire("go");
        scene.wait_ms(200);
    }
    scene.wait_ms(600);
    assert_eq!((rung(&scene, "plain"), rung(&scene, "threaded")), (2, 4));
}

#[test]
fn only_a_threaded_manager_repeats_by_firing_itself() {
    let mut scene = range_with_bells(&["plain", "threaded"])
        .point("multi_manager", NOWHERE, "targetname=one; plain=0; one=0.2")
        .point("multi_manager", NOWHERE, "targetname=two; threaded=0; two=0.2; spawnflags=1");
    scene.fire("one");
    scene.fire("two");
    scene.wait_ms(950);
    assert_eq!((rung(&scene, "plain"), rung(&scene, "threaded")), (1, 5));
    restart_round(&mut scene);
    let before = rung(&scene, "threaded");
    scene.wait_ms(500);
    assert_eq!(rung(&scene, "threaded"), before);
}

#[test]
fn a_relay_waits_kills_and_can_work_once() {
    let mut scene =
        range_with_bells(&["bell"]).brush("trigger_hurt", MIDDLE, "targetname=trap; dmg=10").point(
            "trigger_relay",
            NOWHERE,
            "targetname=relay; target=bell; killtarget=trap; delay=0.7; spawnflags=1",
        );
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.fire("relay");
    assert!(scene.entity_named("relay").is_none());
    scene.wait_ms(2000);
    assert_eq!((scene.player(ada).health, rung(&scene, "bell")), (90.0, 1));
}

#[test]
fn a_relay_asks_for_off_unless_told_otherwise() {
    let mut scene = range_with_bells(&["below", "above"])
        .point("game_counter", NOWHERE, "targetname=count; health=-1; target=below")
        .point("game_counter", NOWHERE, "targetname=count; health=1; target=above")
        .point("trigger_relay", NOWHERE, "targetname=down; target=count")
        .point("trigger_relay", NOWHERE, "targetname=up; target=count; triggerstate=1");
    scene.fire("down");
    assert_eq!((rung(&scene, "below"), rung(&scene, "above")), (1, 0));
    scene.fire("up");
    scene.fire("up");
    assert_eq!((rung(&scene, "below"), rung(&scene, "above")), (1, 1));
}

#[test]
fn an_auto_fires_in_every_round_unless_it_is_not_reset() {
    let mut scene = range_with_bells(&["always", "first", "never"])
        .point("trigger_auto", NOWHERE, "target=always; spawnflags=1")
        .point("trigger_auto", NOWHERE, "target=first; spawnflags=3")
        .point("trigger_auto", NOWHERE, "target=never; globalstate=power")
        .point("trigger_auto", NOWHERE, "target=always; globalstate=mains")
        .point("env_global", NOWHERE, "globalstate=mains; initialstate=1; spawnflags=1");
    scene.join();
    restart_round(&mut scene);
    scene.wait_ms(300);
    assert_eq!(["always", "first", "never"].map(|name| rung(&scene, name)), [4, 1, 0]);
}

#[test]
fn a_counter_counts_down_to_its_player_and_fires_once() {
    for (flags, told) in [(0, 2), (1, 0)] {
        let mut scene = range_with_bells(&["bell"]).point(
            "trigger_counter",
            NOWHERE,
            &format!("targetname=count; target=bell; count=3; spawnflags={flags}"),
        );
        let ada = scene.join();
        let rings = [(); 5].map(|()| {
            scene.fire("count");
            rung(&scene, "bell")
        });
        scene.sync(ada);
        assert_eq!(rings, [0, 0, 1, 1, 1]);
        assert_eq!(
            scene.client(ada).console().iter().filter(|line| line.contains("more to go")).count(),
            told
        );
    }
}

fn with_locked_teleporter(scene: Scene) -> Scene {
    scene.brush("trigger_teleport", MIDDLE, "target=far; master=lock").point(
        "info_teleport_destination",
        [300.0, 0.0, 0.0],
        "targetname=far",
    )
}

fn gets_through(scene: &mut Scene, player: Player) -> bool {
    scene.teleport(player, INSIDE);
    let through = scene.player(player).origin.x > 200.0;
    scene.teleport(player, OUTSIDE);
    through
}

#[test]
fn a_multisource_opens_while_all_of_its_inputs_are_on() {
    let mut scene = with_locked_teleporter(range_with_bells(&["bell"]))
        .point("multisource", NOWHERE, "targetname=lock; target=bell")
        .point("trigger_relay", NOWHERE, "targetname=left; target=lock; delay=0.05")
        .point("multi_manager", NOWHERE, "targetname=right; lock=0");
    let ada = scene.join();
    let opened = ["left", "lock", "right", "left"].map(|input| {
        scene.fire(input);
        scene.wait_ms(100);
        gets_through(&mut scene, ada)
    });
    assert_eq!((opened, rung(&scene, "bell")), ([false, false, true, false], 1));
}

#[test]
fn a_global_state_opens_a_multisource_until_the_next_round() {
    let mut scene = with_locked_teleporter(range())
        .point("multisource", NOWHERE, "targetname=lock; globalstate=power")
        .point("env_global", NOWHERE, "targetname=off; globalstate=power")
        .point("env_global", NOWHERE, "targetname=on; globalstate=power; triggermode=1")
        .point("env_global", NOWHERE, "targetname=kill; globalstate=power; triggermode=2")
        .point("env_global", NOWHERE, "targetname=flip; globalstate=power; triggermode=3")
        .point("env_global", NOWHERE, "targetname=other; globalstate=water; triggermode=1");
    let ada = scene.join();
    let opened = ["other", "on", "flip", "flip", "off", "kill", "flip", "on"].map(|switch| {
        scene.fire(switch);
        gets_through(&mut scene, ada)
    });
    assert_eq!(opened, [false, true, false, true, false, false, false, true]);
    restart_round(&mut scene);
    assert!(!gets_through(&mut scene, ada));
}

#[test]
fn a_changed_target_sends_a_teleporter_elsewhere_for_the_round() {
    let mut scene = with_locked_teleporter(range())
        .brush("trigger_teleport", [-64.0, 400.0, 0.0, 64.0, 500.0, 96.0], "targetname=gate; target=far")
        .point("info_target", [-300.0, 0.0, 0.0], "targetname=near")
        .point("trigger_changetarget", NOWHERE, "targetname=switch; target=gate; m_iszNewTarget=near");
    let ada = scene.join();
    scene.fire("switch");
    scene.teleport(ada, [0.0, 450.0, 37.0]);
    assert_eq!(scene.player(ada).origin.x, -300.0);
    restart_round(&mut scene);
    scene.teleport(ada, [0.0, 450.0, 37.0]);
    assert_eq!(scene.player(ada).origin.x, 300.0);
}

#[test]
fn five_hundred_entities_that_all_fire_each_other_leave_the_map_working() {
    for (class, keys) in [
        ("trigger_relay", "target=storm"),
        ("trigger_relay", "target=storm; delay=0.001"),
        ("multi_manager", "storm=0; storm#2=0; spawnflags=1"),
        ("game_counter", "target=storm; spawnflags=4"),
        ("multisource", "target=storm"),
    ] {
        let keys = format!("targetname=storm; {keys}");
        let mut scene =
            (0..500).fold(range_with_bells(&["bell"]), |scene, _| scene.point(class, NOWHERE, &keys));
        scene = scene.point("multi_manager", NOWHERE, "targetname=start; storm=0");
        scene = scene.point("multi_manager", NOWHERE, "targetname=calm; bell=0.1");
        let edicts = scene.host().entities().len();
        scene.fire("start");
        scene.wait_ms(2000);
        scene.fire("calm");
        scene.wait_ms(200);
        assert_eq!((rung(&scene, "bell"), scene.host().entities().len()), (1, edicts), "{class} {keys}");
    }
}

#[test]
fn five_hundred_managers_that_each_fire_themselves_run_once_a_frame() {
    let looping = |scene: Scene, number| {
        let bell = if number == 499 { "; bell=0" } else { "" };
        scene.point(
            "multi_manager",
            NOWHERE,
            &format!("targetname=m{number}; m{number}=0; spawnflags=1{bell}"),
        )
    };
    let mut scene = (0..500).fold(range_with_bells(&["bell"]), looping);
    (0..500).for_each(|number| scene.fire(&format!("m{number}")));
    scene.wait_ms(200);
    assert!((15..=201).contains(&rung(&scene, "bell")), "{}", rung(&scene, "bell"));
}
