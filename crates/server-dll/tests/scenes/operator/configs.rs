//! `game.cfg`.

use game::messages::RoundState;

use super::faults;
use crate::{printed, range};

#[test]
fn game_cfg_chooses_the_first_maps_mode_and_yields_to_later_settings() {
    let config =
        "mp_gamemode elimination // a; comment\nmp_fraglimit 7; hostname \"a; b // c\"\nmp_armor 9\necho ran";
    let mut scene = range().file("game.cfg", config).set("mp_armor", 50);
    let ada = scene.join();
    assert!(scene.client(ada).messages::<RoundState>().iter().all(|round| round.one_life));
    let values = |scene: &scene::Scene| {
        ["mp_fraglimit", "hostname", "mp_armor"].map(|it| scene.host().cvar(it).unwrap())
    };
    assert_eq!(values(&scene), ["7", "a; b // c", "50"]);
    assert_eq!(printed(&scene, "ran"), 1);
    scene.server_command("mt_exec");
    assert_eq!(values(&scene)[2], "9");
}

#[test]
fn each_mistake_is_told_with_its_line_and_the_rest_still_runs() {
    let scene = range().file(
        "game.cfg",
        "mp_fraglimt 5\n\nmp_fraglimit many\nmp_bag1 awp knife\nmp_armor=5\nmp_timelimit 3",
    );
    let faults = faults(&scene, "game.cfg");
    let wanted = [
        "game.cfg:1: there is no cvar mp_fraglimt; check its spelling",
        "game.cfg:3: mp_fraglimit cannot be \"many\"; write a value like its default, \"40\"",
        "game.cfg:4: mp_bag1 takes one value; write `mp_bag1 \"value\"`",
        "game.cfg:5: there is no cvar mp_armor=5; check its spelling, and write `name value`",
    ];
    assert!(
        faults.len() == 4 && faults.iter().zip(wanted).all(|(fault, it)| fault.contains(it)),
        "{faults:?}"
    );
    assert_eq!(["mp_fraglimit", "mp_timelimit"].map(|name| scene.host().cvar(name).unwrap()), ["40", "3"]);
}

#[test]
fn the_shipped_configs_set_nothing_and_each_line_of_game_cfg_works_when_switched_on() {
    for path in ["game.cfg", "server.cfg", "listenserver.cfg"] {
        // GoldSrc ends a command at a semicolon even inside a comment.
        let is_inert = |line: &str| line.is_empty() || line.starts_with("//") && !line.contains(';');
        assert!(str::from_utf8(content::file(path).unwrap()).unwrap().lines().all(is_inert), "{path}");
    }
    let shipped = str::from_utf8(content::file("game.cfg").unwrap()).unwrap();
    let switched_on = shipped.replace("\n//mp_", "\nmp_").replace("\n//bot_", "\nbot_");
    let mut scene = range().file("game.cfg", switched_on).set("mp_fraglimit", 1);
    scene.server_command("mt_exec");
    assert_eq!((faults(&scene, ".cfg"), scene.host().cvar("mp_fraglimit").unwrap()), (vec![], "40".into()));
}
