//! Odd, broken and borrowed maps on real servers.

use std::time::Duration;
use std::{env, fs};

use formats::loading::Family;
use tempfile::TempDir;

use super::process::bare_engine;
use super::server::Server;
use super::{REHLDS, XASH_64};
use crate::odd_maps::{self, OddMap};
use crate::tools::write;

const ENGINES: [(&str, Family); 2] = [(REHLDS, Family::GoldSrc), (XASH_64, Family::Xash)];

fn engine_with<'a>(variable: &str, maps: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> TempDir {
    let folder = bare_engine(variable);
    for (name, bytes) in maps {
        write(&folder.path().join(format!("mindteam/maps/{name}.bsp")), bytes);
    }
    for (name, bytes) in odd_maps::wads() {
        write(&folder.path().join("valve").join(name), bytes);
    }
    folder
}

/// Changes map, and waits for a bot to come to life there.
fn play(server: &mut Server, map: &str) {
    // Xash ignores a change in a map's first frames.
    server.console.run_for(Duration::from_millis(500));
    server.console.type_line(&format!("mt_map {map}"));
    server.console.wait_for(&format!("Started map \"{map}\""));
    server.wait_for_player(&format!("a bot is alive on {map}"), |player| player.is_alive);
}

#[test]
#[ignore = "needs real engines"]
fn odd_maps_load() {
    for (engine, _) in ENGINES {
        let maps = odd_maps::ordinary();
        let folder = engine_with(engine, maps.iter().map(|(name, map)| (*name, map.bytes())));
        let mut server = Server::start_in(folder, 2, &[], &[]);
        maps.iter().rev().for_each(|(name, _)| play(&mut server, name));
        server.console.type_line("mt_entities info_target; echo listed");
        let listed = server.console.wait_for("listed").concat();
        for name in ["twice", "keys", "slashes", "accents", "long"] {
            assert!(listed.contains(&format!("info_target \"{name}\"")), "{engine}: {listed}");
        }
    }
}

#[test]
#[ignore = "needs real engines"]
fn each_map_that_the_game_refuses_would_have_stopped_the_engine() {
    let mut survived = Vec::new();
    for (engine, family) in ENGINES {
        for fatal in odd_maps::fatal().into_iter().filter(|fatal| fatal.stops == family) {
            let mut server =
                Server::start_in(engine_with(engine, [(fatal.name, fatal.map.bytes())]), 0, &[], &[]);
            server.console.run_for(Duration::from_millis(500));
            server.console.type_line(&format!("mt_map {}", fatal.name));
            server.console.wait_for(fatal.cause);
            server.console.type_line(&format!("changelevel {}", fatal.name));
            // ReHLDS may linger after an error, so its words count as well as its end.
            let ending = |line: &String| {
                ["Host_Error", "FATAL ERROR", "is invalid or not supported"]
                    .iter()
                    .any(|it| line.contains(it))
            };
            let started = server.console.lives_to_say(&format!("Started map \"{}\"", fatal.name), ending);
            survived.extend(started.then_some(fatal.name));
        }
    }
    assert!(survived.is_empty(), "{survived:?}");
}

#[test]
#[ignore = "needs ReHLDS"]
fn the_cycle_passes_over_maps_that_would_stop_rehlds() {
    let maps =
        [("bare", OddMap::needing("lost.wad").bytes()), ("cut", OddMap::range().bytes()[..5000].to_vec())];
    let folder = engine_with(REHLDS, maps);
    write(&folder.path().join("mindteam/ours.txt"), "mt_depot\r\nbare\r\ncut\r\nmt_range\r\n");
    let mut server =
        Server::start_in(folder, 2, &[], &["+mapcyclefile", "ours.txt", "+mp_timelimit", "0.01"]);
    let said = server.console.wait_for("Started map \"mt_range\"").concat();
    assert!(said.contains("bare: GoldSrc cannot load it without lost.wad"), "{said}");
    assert!(said.contains("cut: the map is cut off"), "{said}");
}

#[test]
#[ignore = "needs ReHLDS"]
fn a_real_wad_installed_later_wins_over_its_stand_in() {
    let folder = engine_with(REHLDS, [("bare", OddMap::needing("Lost.wad").bytes())]);
    let mut server = Server::start_in(folder, 2, &["--stand-in-textures"], &[]);
    play(&mut server, "bare");
    // Unlike the stand-in it is empty, which the engine remarks on.
    write(&server.folder.path().join("valve/LOST.WAD"), odd_maps::wad_of(&[], 16));
    assert!(!server.console.lines.concat().contains("texture lump"));
    play(&mut server, "bare");
    assert!(server.console.lines.concat().contains("texture lump"));
}

#[test]
#[ignore = "needs ReHLDS and a folder of maps"]
fn every_map_of_a_folder_loads_on_rehlds_with_stand_in_textures() {
    let folder = env::var_os("MINDTEAM_MAPS").expect("set MINDTEAM_MAPS to a folder of maps");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "bsp")).collect();
    paths.sort();
    let names: Vec<_> = paths.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()).collect();
    assert!(!names.is_empty());
    let folder =
        engine_with(REHLDS, names.iter().copied().zip(paths.iter().map(|path| fs::read(path).unwrap())));
    let mut server = Server::start_in(folder, 2, &["--stand-in-textures"], &[]);
    names.iter().for_each(|name| play(&mut server, name));
    let panics: Vec<_> = server.console.lines.iter().filter(|line| line.contains("panic in")).collect();
    assert!(panics.is_empty(), "{panics:#?}");
}
