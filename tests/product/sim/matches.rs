//! Mind-Team's own matches.

use std::fs;

use tempfile::TempDir;

use super::{OWN_ENDING, Run, sim};
use crate::support::{mindteam, packed_libraries, shared};

#[test]
fn with_no_arguments_one_match_is_played_to_its_end() {
    let folder = TempDir::new().unwrap();
    let picture = folder.path().join("match.png");
    let run = Run::of(mindteam().arg("--picture").arg(&picture));
    let report = &run.report;
    assert_eq!((&report["map"], &report["mode"]), (&"mt_depot".into(), &"tdm".into()));
    assert_eq!(
        [&report["version"], &report["matches"], &report["panics"], &report["engine_errors"]],
        [1, 1, 0, 0]
    );
    assert_eq!(run.players().len(), 10);

    let round = &report["rounds"][0];
    let winner = round["winner"].as_str().unwrap();
    assert_eq!(round["reason"], "kill_goal");
    assert_eq!(round["scores"][winner], 40);
    assert!(run.kills_of(winner) >= 40 && run.kills_of("GR") > 0 && run.kills_of("BL") > 0);
    assert!(run.scoreboard.contains(&format!("{winner} wins by kill goal")), "{}", run.scoreboard);
    assert!(run.log.lines().all(|line| line.starts_with("L 01/01/2000 - ")));

    let picture = image::open(picture).unwrap().into_rgb8();
    for (team, colour) in [("GR", [80, 170, 255]), ("BL", [255, 150, 50])] {
        assert!(picture.pixels().any(|pixel| pixel.0 == colour), "no death of {team} is drawn");
    }
}

#[test]
fn the_seed_decides_the_match() {
    let [one, again, other] = [5, 5, 6].map(|seed| Run::of(&mut sim(&format!("--seconds 25 --seed {seed}"))));
    assert_eq!((&one.report_text, &one.log), (&again.report_text, &again.log));
    assert_ne!(one.players(), other.players());
}

#[test]
fn matches_repeat_and_totals_add_up() {
    let run = Run::of(&mut sim("--map mt_range --bots 4 --seconds 90 --set mp_fraglimit=2"));
    assert_eq!(run.report["seconds"], 90.0);
    assert!(run.report["matches"].as_u64().unwrap() >= 2, "{}", run.report_text);
    assert_eq!(run.total("kills"), run.log.matches("\" killed \"").count());
    assert!(run.total("kills") >= 4);
}

#[test]
fn the_packed_library_plays_the_same_match() {
    let Some([server, _]) = packed_libraries(OWN_ENDING) else { return };
    let packed = Run::of(sim("--seconds 30 --server-lib").arg(server));
    assert!(packed.total("kills") > 0);
    assert_eq!(packed.report_text, Run::of(&mut sim("--seconds 30")).report_text);
}

#[test]
fn a_mod_folder_overrides_files_and_the_command_line_overrides_it() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/Mine.bsp"), content::file("maps/mt_range.bsp").unwrap()).unwrap();
    fs::write(folder.path().join("server.cfg"), "sv_gravity 700\r\nbot_quota 9\r\n").unwrap();
    let run = Run::of(sim("--map mine --bots 2 --seconds 5 --game").arg(folder.path()));
    assert!(run.log.contains("\"sv_gravity\" = \"700\""));
    assert_eq!(run.players().len(), 2);
}

#[test]
fn a_community_map_has_kills_on_both_sides() {
    let Some(map) = shared("data/maps/regamedll_test_map_v8.bsp") else { return };
    let run = Run::of(sim("--seconds 90 --map").arg(map));
    assert!(run.kills_of("GR") > 0 && run.kills_of("BL") > 0, "{}", run.scoreboard);
    assert_eq!(run.report["ignored_classes"]["hostage_entity"], 7);
}
