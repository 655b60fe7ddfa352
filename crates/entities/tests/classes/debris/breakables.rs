use scene::{Buttons, Scene};
use sdk::Vec3;

use super::{CRATE, PANE, attack, drawn, enter, put_at_start};
use crate::{printed, range, restart_round};

fn pane(keys: &str) -> Scene {
    range().brush("func_breakable", PANE, &format!("targetname=pane; {keys}"))
}

fn is_whole(scene: &Scene) -> bool {
    scene.entity_named("pane").is_some()
}

#[test]
fn glass_stops_a_player_until_it_is_shot_out_and_is_back_next_round() {
    let mut scene = pane("health=50");
    let ada = enter(&mut scene, "weapon_ak47");
    let gets_through = |scene: &mut Scene| {
        put_at_start(scene, ada);
        scene.press(ada, Buttons::FORWARD, 900);
        scene.player(ada).origin.x > 104.0
    };
    attack(&mut scene, ada);
    assert_eq!(scene.client(ada).sounds_played("debris/glass"), 1);
    assert!(!gets_through(&mut scene));
    attack(&mut scene, ada);
    assert_eq!(scene.client(ada).sounds_played("debris/bustglass"), 1);
    assert!(gets_through(&mut scene));
    restart_round(&mut scene);
    assert!(!gets_through(&mut scene));
    assert_eq!(scene.named("pane").vars.health, 50.0);
}

#[test]
fn each_material_has_its_own_pieces_and_crash() {
    let materials = [
        ("material=0", "glassgibs", "bustglass"),
        ("material=1", "woodgibs", "bustcrate"),
        ("material=2", "metalplategibs", "bustmetal"),
        ("material=3", "fleshgibs", "bustflesh"),
        ("material=4", "cindergibs", "bustconcrete"),
        ("material=5", "ceilinggibs", "bustceiling"),
        ("material=6", "computergibs", "bustmetal"),
        ("material=8", "rockgibs", "bustconcrete"),
        ("material=1; gibmodel=models/hgibs.mdl", "hgibs", "bustcrate"),
        ("material=1; gibmodel=models/missing.mdl", "woodgibs", "bustcrate"),
    ];
    let place = |scene: Scene, (number, (keys, ..)): (usize, &(&str, &str, &str))| {
        scene.brush("func_breakable", CRATE, &format!("targetname=b{number}; {keys}"))
    };
    let mut scene = materials.iter().enumerate().fold(range(), place);
    let ada = enter(&mut scene, "weapon_knife");
    for (number, (keys, model, sound)) in materials.into_iter().enumerate() {
        let heard = scene.client(ada).sounds_played(sound);
        scene.fire(&format!("b{number}"));
        scene.wait_ms(50);
        assert_eq!(
            scene.client(ada).temp_effects("TE_BREAKMODEL")[number].name,
            format!("models/{model}.mdl")
        );
        assert_eq!(scene.client(ada).sounds_played(sound), heard + 1, "{keys}");
    }
}

#[test]
fn shards_bounce_come_to_rest_on_any_floor_and_fade() {
    let mut scene = range()
        .brush("func_wall", [200.0, -500.0, 0.0, 1000.0, 500.0, 32.0], "")
        .brush("func_breakable", [600.0, -24.0, 32.0, 648.0, 24.0, 80.0], "targetname=box; material=1")
        .brush("func_breakable", [-300.0, -64.0, 0.0, -296.0, 64.0, 96.0], "targetname=box");
    let ada = enter(&mut scene, "weapon_knife");
    scene.fire("box");
    scene.wait_ms(2400);
    let resting = drawn(&scene, ada, "gibs");
    for (model, floor) in [("woodgibs", 32.0), ("glassgibs", 0.0)] {
        let pieces = drawn(&scene, ada, model);
        assert!(pieces.len() > 10 && pieces.iter().all(|at| (at.z - floor).abs() < 0.5), "{pieces:?}");
    }
    let bounces = scene.client(ada).effects_shown("bounce sound");
    assert!(bounces >= resting.len());
    scene.wait_ms(500);
    assert_eq!(
        (drawn(&scene, ada, "gibs"), scene.client(ada).effects_shown("bounce sound")),
        (resting, bounces)
    );
    scene.wait_ms(2000);
    assert_eq!(drawn(&scene, ada, "gibs"), []);
}

#[test]
fn directed_pieces_fly_away_from_a_shot_or_along_its_angles() {
    let thrown = |keys: &str, is_shot: bool| {
        let mut scene = pane(keys);
        let ada = enter(&mut scene, "weapon_ak47");
        if !is_shot {
            scene.fire("pane");
        }
        attack(&mut scene, ada);
        scene.client(ada).temp_effects("TE_BREAKMODEL")[0].points[2]
    };
    assert!(thrown("explosion=1; angles=0 90 0", true).distance(Vec3::X * 200.0) < 10.0);
    assert_eq!(thrown("explosion=1; angles=0 90 0", false), Vec3::Y * 200.0);
    assert_eq!(thrown("explosion=0", true), Vec3::ZERO);
}

#[test]
fn a_knife_does_double_damage_or_breaks_a_brittle_one_at_once() {
    for (flags, left) in [(0, Some(430.0)), (256, None), (1, Some(500.0))] {
        let mut scene = pane(&format!("health=500; spawnflags={flags}"));
        let ada = enter(&mut scene, "weapon_knife");
        scene.teleport(ada, [70.0, 0.0, 37.0]);
        attack(&mut scene, ada);
        assert_eq!(scene.entity_named("pane").map(|pane| pane.vars.health), left, "{flags}");
    }
}

#[test]
fn unbreakable_glass_turns_bullets_and_ignores_triggers_and_a_computer_sparks() {
    for (keys, effect) in [("material=7", "TE_ARMOR_RICOCHET"), ("material=6; health=99", "TE_SPARKS")] {
        let mut scene = pane(keys);
        let ada = enter(&mut scene, "weapon_ak47");
        attack(&mut scene, ada);
        assert!((scene.client(ada).temp_effects(effect)[0].points[0].x - 100.0).abs() < 0.5);
        assert!(is_whole(&scene));
        scene.fire("pane");
        assert_eq!(is_whole(&scene), keys == "material=7");
    }
}

#[test]
fn running_into_weak_glass_breaks_it_and_cuts() {
    for (keys, breaks) in
        [("spawnflags=2; health=2", true), ("spawnflags=2; health=3", false), ("spawnflags=3", false)]
    {
        let mut scene = pane(keys);
        let ada = enter(&mut scene, "weapon_knife");
        scene.press(ada, Buttons::FORWARD, 1200);
        assert_eq!(scene.player(ada).origin.x > 104.0, breaks, "{keys}");
    }
    let mut scene = pane("spawnflags=2; health=3");
    let ada = enter(&mut scene, "weapon_knife");
    scene.push(ada, [1000.0, 0.0, 250.0]);
    scene.wait_ms(300);
    assert_eq!((is_whole(&scene), scene.player(ada).health), (false, 98.0));
}

#[test]
fn a_floor_gives_way_under_a_player_after_its_delay_but_not_when_leant_on() {
    let mut scene =
        range().brush("func_breakable", CRATE, "targetname=pane; material=1; spawnflags=4; delay=1");
    let ada = enter(&mut scene, "weapon_knife");
    scene.press(ada, Buttons::FORWARD, 1500);
    assert!(is_whole(&scene));
    scene.act(|host| host.set_origin(host.clients()[0].entity, Vec3::new(64.0, 0.0, 85.0)));
    let held = scene.wait_until(2000, |scene| !is_whole(scene));
    assert!((1000..1100).contains(&held), "{held}");
    assert_eq!(scene.client(ada).sounds_played("debris/wood"), 1);
    scene.wait_ms(600);
    assert!(scene.player(ada).origin.z < 37.0);
}

#[test]
fn breaking_fires_targets_leaves_loot_and_drops_what_was_on_top() {
    let mut scene = range()
        .brush("func_breakable", CRATE, "targetname=box; target=bell; delay=0.5; spawnobject=2")
        .point("weapon_ak47", [64.0, 0.0, 60.0], "targetname=gun")
        .point("test_tally", [0.0, 0.0, 300.0], "targetname=bell");
    let ada = enter(&mut scene, "weapon_knife");
    scene.wait_ms(500);
    assert!(scene.named("gun").origin().z > 47.0);
    scene.fire("box");
    let waited = scene.wait_until(1000, |scene| printed(scene, "bell counts 1") == 1);
    assert!((500..=520).contains(&waited), "{waited}");
    assert!(scene.named("gun").origin().z < 1.0);
    assert_eq!(drawn(&scene, ada, "w_medkit").len(), 1);
}

#[test]
fn two_hundred_rounds_of_dropped_guns_and_broken_glass_leave_the_edict_count_level() {
    let mut scene = pane("explodemagnitude=100; target=mess; spawnobject=1").point(
        "gibshooter",
        [0.0, 0.0, 200.0],
        "targetname=mess; m_iGibs=5; delay=0.01",
    );
    let ada = scene.join();
    let mut peaks = Vec::new();
    for _ in 0..200 {
        scene.client_command(ada, "kill");
        scene.fire("pane");
        scene.wait_ms(60);
        assert!(
            !scene.entities_of_class("weaponbox").is_empty() && !scene.entities_of_class("gib").is_empty()
        );
        let restarts = scene.logged("Restart_Round");
        scene.set_cvar("sv_restartround", 0.01);
        scene.wait_until(1500, |scene| scene.logged("Restart_Round") > restarts && is_whole(scene));
        peaks.push(scene.host().edicts_peak());
    }
    assert_eq!(peaks[40], peaks[199], "{peaks:?}");
}
