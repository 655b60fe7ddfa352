//! The packed libraries for the platform that the test runs on, loaded from their files by the host.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use host::{Config, Files, Host, LoadedLibrary, RemoteConfig};
use scene::{Buttons, Scene};

use crate::support::{packed, packed_libraries, project};

pub const ENDING: &str = match (cfg!(windows), cfg!(target_arch = "x86")) {
    (true, _) => ".dll",
    (false, true) => ".so",
    (false, false) => "_amd64.so",
};

/// The packed client loads MT, of which a process has only one.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load(path: &Path) -> Box<LoadedLibrary> {
    Box::new(LoadedLibrary::open(path).unwrap())
}

#[test]
fn a_person_and_bots_play_a_match_into_the_next_map() {
    let Some([server, client]) = packed_libraries(ENDING) else { return };
    let _turn = take_turn();
    let mut host = Host::new(load(&server), Config::new(Files::default().with_folder(packed()))).unwrap();
    host.command("bot_quota 0; mp_fraglimit 8; mp_freezetime 0").unwrap();
    host.load_map("mt_depot").unwrap();
    let ada = host.connect_remote(load(&client), &RemoteConfig::named("Ada")).unwrap();
    // The match opens with its intro.
    host.run_for(7.0).unwrap();

    let eyes = |host: &Host| host.remote(ada).unwrap().record().screen.origin;
    let start = eyes(&host);
    host.remote(ada).unwrap().command("+forward; +attack");
    host.run_for(1.0).unwrap();
    host.remote(ada).unwrap().command("-forward; -attack");
    assert!(eyes(&host).distance(start) > 64.0, "the view did not move");
    let record = host.remote(ada).unwrap().record();
    assert!(record.events.iter().any(|event| event.predicted), "the client predicted no shot");
    assert!(record.screen.view_model.is_some() && !record.screen.rectangles.is_empty());
    drop(record);

    host.command("bot_quota 7").unwrap();
    while host.maps_started() == 1 {
        assert!(host.elapsed() < 600.0, "the match did not end");
        host.run_for(1.0).unwrap();
    }
    host.run_for(2.0).unwrap();

    let log = host.log().join("\n");
    assert!(log.matches(" killed ").count() >= 8 && log.contains("triggered \"kill_goal\""), "{log}");
    assert!(host.errors().is_empty(), "{:?}", host.errors());
    assert_eq!(host.missing_files(), [""; 0]);
    let ada = host.remote(ada).unwrap();
    assert!(ada.is_active(), "the client did not follow the change of map");
    assert_eq!(ada.record().errors, [""; 0]);
    let consoles = host.console().join("\n") + &ada.record().console;
    assert!(!consoles.contains("error: "), "{consoles}");
}

#[test]
fn a_projects_own_weapon_fires_and_is_predicted() {
    let Some([server, client]) = project("mymod").and_then(|_| packed_libraries(ENDING)) else { return };
    let _turn = take_turn();
    let mut scene = Scene::range().folder(packed()).libraries(server, client).latency_ms(250);
    let ada = scene.join_with("weapon_example");
    scene.press(ada, Buttons::ATTACK, 50);
    let loaded =
        |scene: &Scene| [scene.client(ada).ammo(), scene.player(ada).ammo].map(|it| it.unwrap().loaded);
    assert_eq!(loaded(&scene), [20, 21], "the client is ahead of the server");
    scene.press(ada, Buttons::ATTACK, 400);
    scene.sync(ada);
    assert_eq!(loaded(&scene), [16, 16]);
    assert_eq!(scene.client(ada).sounds_played("ak47_fire"), 5);
    assert!(scene.client(ada).predictions().compared > 40);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_projects_client_is_refused_by_a_server_that_lacks_its_weapons() {
    let Some([_, client]) = project("mymod").and_then(|_| packed_libraries(ENDING)) else { return };
    let _turn = take_turn();
    let config = Config::new(Files::default().with_folder(packed()));
    let mut host = Host::new(sdk::embed::server().unwrap(), config).unwrap();
    host.command("mt_gameurl example.org/game").unwrap();
    host.load_map("mt_range").unwrap();
    let ada = host.connect_remote(load(&client), &RemoteConfig::named("Ada")).unwrap();
    host.run_for(1.0).unwrap();
    let record = host.remote(ada).unwrap().record().clone();
    let refusal = "Your game has other weapons than this server's. Get the server's from example.org/game";
    assert!(record.disconnected.unwrap().contains(refusal) && record.errors.is_empty());
}

#[test]
fn the_client_loads_mt_which_leaves_an_unknown_engine_alone() {
    let Some([server, client]) = packed_libraries(ENDING) else { return };
    let _turn = take_turn();
    let mut host = Host::new(load(&server), Config::new(Files::default().with_folder(packed()))).unwrap();
    host.load_map("mt_depot").unwrap();
    let ada = host.connect_remote(load(&client), &RemoteConfig::named("Ada")).unwrap();
    host.run_for(1.0).unwrap();
    host.remote(ada).unwrap().command("mt_hooks; mt_skin 1 * gfx/absent");
    host.run_for(0.1).unwrap();
    let console = host.remote(ada).unwrap().record().console.clone();
    for line in [
        "on GoldSrc, loaded by the client library: 0 of 33 hooks are on",
        "Key_Event: off (on this engine detours need -mtdetours and -insecure), calls: 0",
        "mt_skin: gfx/absent: no such image",
    ] {
        assert!(console.contains(line), "{console}");
    }
}
