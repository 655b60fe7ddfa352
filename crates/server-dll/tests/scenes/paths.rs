//! A bot runs for a portal that only one kind of move leads to.

use scene::{Player, Scene, Vec3};

const LIMIT_MS: u32 = 40_000;
/// In the west half of the range. BL starts in the east.
const WEST_SITE: [f32; 6] = [-360.0, 200.0, 0.0, -240.0, 320.0, 80.0];
pub const DOORWAY: [f32; 6] = [-8.0, -48.0, 0.0, 8.0, 48.0, 96.0];
pub const SLIDES_UP: &str = "angles=-90 0 0; wait=4";

/// The range with one portal, and a cell in its corner that keeps the defender out of sight.
fn with_site(site: [f32; 6]) -> Scene {
    let scene = crate::range().set("mp_gamemode", "escape").set("bot_stop", 1);
    scene
        .brush("func_escapezone", site, "")
        .brush("func_wall", [-1024.0, 900.0, 0.0, -900.0, 908.0, 384.0], "")
        .brush("func_wall", [-908.0, 900.0, 0.0, -900.0, 1024.0, 384.0], "")
}

/// A wall across the range, with one doorway.
pub fn parted() -> Scene {
    with_site(WEST_SITE)
        .brush("func_wall", [-8.0, -1024.0, 0.0, 8.0, -48.0, 384.0], "")
        .brush("func_wall", [-8.0, 48.0, 0.0, 8.0, 1024.0, 384.0], "")
        .brush("func_wall", [-8.0, -48.0, 96.0, 8.0, 48.0, 384.0], "")
}

/// It is stopped until the survey is done.
fn attacker(scene: &mut Scene) -> Player {
    let ada = scene.join_team("GR");
    scene.set_cvar("bot_quota", 2);
    scene.wait_until(5000, |scene| scene.players().len() == 2);
    // The round starts afresh once it has two sides.
    for _ in 0..50 {
        scene.teleport(ada, [-970.0, 970.0, 37.0]);
        scene.wait_ms(100);
    }
    assert_eq!(crate::printed(scene, "Bots found"), 1);
    scene.set_cvar("bot_stop", 0);
    scene.players().into_iter().find(|&player| player != ada).unwrap()
}

#[track_caller]
fn escapes_unhurt(scene: &mut Scene, bot: Player) {
    scene.wait_until(LIMIT_MS, |scene| {
        let has_escaped = scene.logged("Escaped") > 0;
        assert!(has_escaped || scene.player(bot).health == 100.0, "hurt at {}", scene.player(bot).origin);
        has_escaped
    });
}

#[track_caller]
fn is_reached(mut scene: Scene) {
    let bot = attacker(&mut scene);
    escapes_unhurt(&mut scene, bot);
}

#[test]
fn a_bot_climbs_a_ladder() {
    is_reached(with_site([-600.0, -1000.0, 192.0, -500.0, -850.0, 260.0]));
}

#[test]
fn a_bot_climbs_down_a_ladder_where_a_fall_would_hurt() {
    let mut scene = with_site(WEST_SITE)
        .brush("func_wall", [700.0, 500.0, 0.0, 900.0, 700.0, 290.0], "")
        .brush("func_ladder", [696.0, 584.0, 0.0, 700.0, 616.0, 290.0], "");
    let bot = attacker(&mut scene);
    scene.teleport(bot, [800.0, 600.0, 327.0]);
    escapes_unhurt(&mut scene, bot);
}

#[test]
fn a_bot_opens_doors_by_touch_and_by_hand() {
    is_reached(parted().brush("func_door", DOORWAY, SLIDES_UP));
    is_reached(parted().brush(
        "func_door_rotating",
        DOORWAY,
        "origin=0 -48 48; distance=90; wait=4; spawnflags=256",
    ));
}

#[test]
fn a_bot_presses_the_button_on_its_own_side_of_a_door() {
    let scene = parted().brush("func_door", DOORWAY, &format!("{SLIDES_UP}; targetname=gate"));
    let button = |scene: Scene, x: f32, y: f32| {
        scene.brush("func_button", [x, y, 40.0, x + 4.0, y + 16.0, 56.0], "target=gate; spawnflags=1")
    };
    is_reached(button(button(scene, 8.0, 300.0), -100.0, 64.0));
}

#[test]
fn a_bot_waits_for_a_locked_door_without_pushing_at_it() {
    let mut scene = parted().brush("func_door", DOORWAY, "angles=-90 0 0; wait=-1; targetname=gate");
    let bot = attacker(&mut scene);
    scene.wait_ms(20_000);
    assert!(scene.player(bot).origin.x > 0.0);
    assert!(scene.host().clients().into_iter().all(|client| client.stuck_seconds < 1.0));
    scene.fire("gate");
    escapes_unhurt(&mut scene, bot);
}

#[test]
fn a_bot_gives_up_on_a_door_that_opens_too_little() {
    let mut scene = parted().brush("func_door", DOORWAY, "angles=-90 0 0; wait=-1; lip=80");
    let bot = attacker(&mut scene);
    scene.wait_until(LIMIT_MS, |scene| scene.player(bot).origin.x < 40.0);
    scene.wait_ms(20_000);
    assert!(scene.player(bot).origin.x > 0.0);
    assert!(scene.host().clients().into_iter().all(|client| client.stuck_seconds < 2.0));
}

#[test]
fn a_survey_is_the_same_after_play_has_changed_the_map() {
    let survey = |is_changed: bool| {
        let mut scene =
            parted().brush("func_door", DOORWAY, "angles=0 0 0; lip=-200; wait=-1; targetname=it");
        scene = scene.brush("func_breakable", [200.0, 200.0, 0.0, 300.0, 300.0, 40.0], "targetname=it");
        scene.wait_ms(200);
        if is_changed {
            scene.fire("it");
        }
        scene.set_cvar("bot_stop", 1);
        scene.set_cvar("bot_quota", 1);
        scene.wait_ms(6000);
        assert_eq!(scene.entities_of_class("func_breakable").is_empty(), is_changed);
        scene.console().into_iter().find(|line| line.contains("Bots found")).unwrap()
    };
    assert_eq!(survey(true), survey(false));
}

#[test]
fn a_bot_shoots_its_way_through_a_breakable() {
    is_reached(parted().brush("func_breakable", DOORWAY, "health=150; material=1"));
}

#[test]
fn a_bot_takes_a_teleporter() {
    let scene = parted().brush("func_wall", DOORWAY, "");
    let scene = scene.brush("trigger_teleport", [900.0, 600.0, 0.0, 940.0, 640.0, 80.0], "target=out");
    is_reached(scene.point("info_teleport_destination", [-200.0, -300.0, 8.0], "targetname=out"));
}

#[test]
fn a_bot_rides_a_lift() {
    let scene = with_site([760.0, 560.0, 200.0, 900.0, 700.0, 280.0]);
    let scene = scene.brush("func_wall", [700.0, 500.0, 0.0, 900.0, 700.0, 200.0], "");
    is_reached(scene.brush("func_plat", [600.0, 550.0, 192.0, 700.0, 650.0, 200.0], "height=192"));
}

#[test]
fn a_bot_leaps_a_gap() {
    // The only floor so high is the landing at the top of the stairs, 80 units to the north.
    let scene = with_site([-340.0, 600.0, 128.0, -170.0, 700.0, 200.0]);
    is_reached(scene.brush("func_wall", [-384.0, 560.0, 0.0, -128.0, 756.0, 128.0], ""));
}

#[test]
fn a_bot_dives_and_climbs_out_of_a_pool() {
    is_reached(with_site([280.0, -980.0, -128.0, 360.0, -900.0, -100.0]));
    let mut scene = with_site(WEST_SITE).brush("func_wall", [500.0, -1000.0, -128.0, 640.0, -800.0, 0.0], "");
    let bot = attacker(&mut scene);
    scene.teleport(bot, Vec3::new(350.0, -900.0, -90.0));
    escapes_unhurt(&mut scene, bot);
}

#[test]
fn a_bot_goes_round_fire_and_lava() {
    let strip = [-40.0, -700.0, 0.0, 40.0, 800.0, 12.0];
    for (class, keys) in [("trigger_hurt", "dmg=100"), ("trigger_hurt", "dmg=10"), ("func_water", "skin=-5")]
    {
        is_reached(with_site(WEST_SITE).brush(class, strip, keys));
    }
}
