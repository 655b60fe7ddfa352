use scene::Scene;

use crate::{printed, range};

#[test]
fn a_bad_argument_gets_the_cause_and_the_usage() {
    let mut scene = range();
    assert_eq!(
        scene.server_command("mt_teleport one 0 0 0"),
        ["mt_teleport: \"one\" is not a whole number in range. Usage: mt_teleport USERID X Y Z [PITCH YAW]"]
    );
}

#[test]
fn players_cannot_cheat_or_use_the_servers_commands() {
    let mut scene = range().set("sv_cheats", 0);
    let ada = scene.join();
    scene.client_command(ada, "give weapon_ak47; mt_players");
    let console = scene.client(ada).console().join("\n");
    assert!(console.contains("give: the server has sv_cheats 0"), "{console}");
    assert!(console.contains("Unknown command: mt_players"), "{console}");
}

#[test]
fn an_unreadable_cvar_is_reported_once_and_its_default_used() {
    let mut scene = range().set("mp_respawndelay", "soon");
    let ada = scene.join();
    for _ in 0..2 {
        scene.client_command(ada, "kill");
        let waited = scene.wait_until(4000, |scene| scene.player(ada).alive);
        assert!((2900..=3100).contains(&waited), "{waited}");
    }
    assert_eq!(printed(&scene, "mp_respawndelay is \"soon\", not a number"), 1);
}

#[test]
fn an_unknown_mode_is_named_and_the_default_played() {
    let mut scene = Scene::range().set("mp_gamemode", "golf");
    scene.join();
    assert_eq!(printed(&scene, "mp_gamemode \"golf\" is none of"), 1);
    assert!(scene.server_command("mt_modes").contains(&"tdm".to_owned()));
}

#[test]
fn a_name_stays_text_in_the_log() {
    let mut scene = range();
    let odd = scene.connect("100 s <1><X>");
    scene.client_command(odd, "join bl");
    assert_eq!(scene.logged("\"100 s (1)(X)<"), 2, "{:?}", scene.log());
}
