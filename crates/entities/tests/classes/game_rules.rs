//! The game_ classes, and the names that the game fires.

use scene::{Buttons, Player, Scene};

use crate::logic::{INSIDE, MIDDLE, NOWHERE, OUTSIDE, range_with_bells, rung};
use crate::{printed, range};

/// The view models that the player can bring up, by the stem of their names.
pub fn weapons(scene: &mut Scene, player: Player) -> Vec<&'static str> {
    let mut seen = Vec::new();
    for slot in 1..=3 {
        scene.client_command(player, &format!("slot{slot}"));
        scene.wait_ms(50);
        let model = scene.client(player).screen().view_model.unwrap_or_default();
        seen.extend(["ak47", "knife"].into_iter().find(|name| model.contains(name) && !seen.contains(name)));
    }
    seen.sort_unstable();
    seen
}

#[test]
fn a_game_counter_fires_at_its_limit_as_its_flags_say() {
    let names = ["plain", "once", "resets", "over"];
    let counters = names.iter().zip([0, 1 + 2, 2, 4]).map(|(name, flags)| {
        format!("targetname=count; frags=1; health=3; target={name}; spawnflags={flags}")
    });
    let mut scene = counters
        .fold(range_with_bells(&names), |scene, keys| scene.point("game_counter", NOWHERE, &keys))
        .point("game_counter_set", NOWHERE, "targetname=set; target=count; frags=2; spawnflags=1");
    (0..4).for_each(|_| scene.fire("count"));
    assert_eq!(names.map(|name| rung(&scene, name)), [1, 1, 2, 3]);
    scene.fire("set");
    scene.fire("count");
    assert_eq!(names.map(|name| rung(&scene, name)), [2, 1, 3, 4]);
    assert!(scene.entity_named("set").is_none());
}

#[test]
fn a_shut_master_stops_each_class_that_names_it() {
    let mut scene = range_with_bells(&["bell"])
        .point("game_team_master", NOWHERE, "targetname=lock")
        .point("game_counter", NOWHERE, "targetname=go; health=1; target=bell; master=lock")
        .point("game_counter_set", NOWHERE, "targetname=go; target=bell; master=lock")
        .point("game_team_set", NOWHERE, "targetname=go; target=bell; master=lock")
        .point("game_team_master", NOWHERE, "targetname=go; target=bell; master=lock; spawnflags=2")
        .point("trigger_counter", NOWHERE, "targetname=go; count=1; target=bell; master=lock")
        .point("game_player_equip", NOWHERE, "targetname=go; item_kevlar=1; master=lock")
        .brush("trigger_once", MIDDLE, "target=bell; master=lock");
    let ada = scene.join();
    scene.fire("go");
    scene.teleport(ada, INSIDE);
    assert_eq!((rung(&scene, "bell"), scene.player(ada).entity.vars.armorvalue), (0, 0.0));
}

#[test]
fn a_team_master_admits_the_team_that_it_is_given() {
    let mut scene = range()
        .brush("trigger_teleport", MIDDLE, "target=far; master=lock")
        .point("info_teleport_destination", [300.0, 0.0, 0.0], "targetname=far")
        .point("game_team_master", NOWHERE, "targetname=lock; teamindex=1; spawnflags=2")
        .point("game_team_set", NOWHERE, "targetname=mine; target=lock")
        .point("game_team_set", NOWHERE, "targetname=attackers; target=lock; team=1")
        .point("game_team_set", NOWHERE, "targetname=clear; target=lock; spawnflags=3");
    let players = [scene.join_team("GR"), scene.join_team("BL")];
    let admitted = |scene: &mut Scene| {
        players.map(|player| {
            let home = scene.player(player).origin;
            scene.teleport(player, INSIDE);
            let through = scene.player(player).origin.x == 300.0;
            scene.teleport(player, home);
            through
        })
    };
    assert_eq!(admitted(&mut scene), [false, true]);
    for (setter, expected) in [("mine", [true, false]), ("attackers", [false, true]), ("clear", [true, true])]
    {
        scene.fire(setter);
        assert_eq!(admitted(&mut scene), expected, "{setter}");
    }
    assert!(scene.entity_named("clear").is_none());
}

#[test]
fn a_team_master_relays_for_its_own_team_only() {
    let names = ["attackers", "defenders", "once", "nobody"];
    let mut scene = range_with_bells(&names)
        .point("game_team_master", NOWHERE, "targetname=go; teamindex=1; target=attackers")
        .point("game_team_master", NOWHERE, "targetname=go; teamindex=2; target=defenders")
        .point("game_team_master", NOWHERE, "targetname=go; teamindex=2; target=once; spawnflags=1")
        .point("game_team_master", NOWHERE, "targetname=go; teamindex=-1; target=nobody");
    scene.join_team("GR");
    scene.fire("go");
    scene.fire("go");
    assert_eq!(names.map(|name| rung(&scene, name)), [0, 2, 1, 0]);
}

#[test]
fn equipment_replaces_the_loadout_but_never_with_nothing() {
    for (keys, expected) in [
        ("weapon_knife=1", &["knife"][..]),
        ("weapon_ak47=1; ammo_762nato=3", &["ak47"]),
        ("weapon_knife=1; spawnflags=1", &["ak47", "knife"]),
        ("item_kevlar=1", &["ak47", "knife"]),
        ("weapon_unheard_of=value", &["ak47"]),
    ] {
        let mut scene = range().point("game_player_equip", NOWHERE, keys);
        let ada = scene.join();
        assert_eq!(weapons(&mut scene, ada), expected, "{keys}");
        assert_eq!(printed(&scene, "which this game lacks"), usize::from(keys.contains("unheard")));
    }
}

#[test]
fn a_strip_disarms_and_fired_equipment_adds_or_replaces() {
    let mut scene = range()
        .point("player_weaponstrip", NOWHERE, "targetname=strip")
        .point("game_player_equip", NOWHERE, "targetname=blade; weapon_knife=1; item_battery=2; spawnflags=1")
        .point("game_player_equip", NOWHERE, "targetname=rifle; weapon_ak47=1; spawnflags=1")
        .point("game_player_equip", NOWHERE, "targetname=swap; weapon_knife=1; spawnflags=3");
    let ada = scene.join();
    for (name, expected) in
        [("strip", &[][..]), ("blade", &["knife"]), ("rifle", &["ak47", "knife"]), ("swap", &["knife"])]
    {
        scene.fire(name);
        assert_eq!(weapons(&mut scene, ada), expected, "{name}");
    }
    assert_eq!(scene.player(ada).entity.vars.armorvalue, 30.0);
}

#[test]
fn a_strip_on_spawning_spares_the_maps_equipment_and_reaches_everyone() {
    let mut scene = range()
        .point("multi_manager", NOWHERE, "targetname=game_playerspawn; blade=0; strip=0")
        .point("game_player_equip", NOWHERE, "targetname=blade; weapon_knife=1; spawnflags=1")
        .point("player_weaponstrip", NOWHERE, "targetname=strip");
    let players = [scene.join(), scene.join()];
    crate::restart_round(&mut scene);
    assert_eq!(players.map(|player| weapons(&mut scene, player)), [["knife"]; 2]);
}

#[test]
fn the_game_fires_a_name_at_each_moment_of_a_players_life() {
    let names = entities::PlayerEvent::ALL.map(entities::PlayerEvent::name);
    let mut scene = range_with_bells(&names).set("mp_respawndelay", 1).point(
        "game_player_equip",
        NOWHERE,
        "targetname=game_playerkill; item_battery=1; spawnflags=1",
    );
    let (ada, bo) = (scene.join_team("GR"), scene.join_team("BL"));
    scene.teleport(ada, OUTSIDE);
    scene.teleport(bo, INSIDE);
    scene.set_health(bo, 1.0);
    scene.look_at(ada, INSIDE);
    scene.press(ada, Buttons::ATTACK, 300);
    assert_eq!(names.map(|name| rung(&scene, name)), [2, 2, 1, 1, 0]);
    assert_eq!(scene.player(ada).entity.vars.armorvalue, 15.0);
    scene.client_command(ada, "kill");
    scene.wait_ms(1200);
    scene.leave(bo);
    assert_eq!(names.map(|name| rung(&scene, name)), [2, 4, 2, 1, 1]);
}

#[test]
fn a_real_maps_team_masters_answer_the_team_that_its_setters_name() {
    let path =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/maps/game_team_test.bsp");
    let Ok(map) = std::fs::read(&path) else {
        assert!(std::env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(), "{} is missing", path.display());
        return eprintln!("{} is missing", path.display());
    };
    // The map's lights for terrorists, for counter-terrorists, and for whichever team has been set.
    let lights = ["tl1", "ctl1", "lg"];
    let scene = Scene::on("teams").file("maps/teams.bsp", map);
    let mut scene = lights
        .iter()
        .fold(scene, |scene, name| scene.point("test_tally", NOWHERE, &format!("targetname={name}")));
    scene.join_team("BL");
    scene.fire("team_rele");
    assert_eq!(lights.map(|name| rung(&scene, name)), [1, 0, 0]);
    for (setter, lit) in [("team_set_ct", 0), ("team_set_t", 1), ("team_set_all", 1), ("team_set_act", 2)] {
        scene.fire(setter);
        scene.fire("team_rele3");
        assert_eq!(rung(&scene, "lg"), lit, "{setter}");
    }
}
