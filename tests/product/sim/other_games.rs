//! Somebody else's game on our host.

use super::{Run, sim};

/// Names hlsdk-portable's server library, built for the same platform as these tests.
const LIBRARY_VARIABLE: &str = "MINDTEAM_HLSDK";

#[test]
#[ignore = "needs hlsdk-portable's server library, named by MINDTEAM_HLSDK"]
fn half_life_players_move_and_hurt_each_other() {
    let library = std::env::var_os(LIBRARY_VARIABLE).unwrap_or_else(|| panic!("set {LIBRARY_VARIABLE}"));
    let play = || {
        Run::of(sim("--map mt_range --bots 4 --seconds 150 --set mp_timelimit=1 --server-lib").arg(&library))
    };
    let run = play();
    assert_eq!((run.players().len(), &run.report["engine_errors"]), (4, &0.into()));
    for player in run.players() {
        assert!(player["distance"].as_u64().unwrap() > 5000, "{player}");
    }
    // Half-Life also kills for standing on a spawn point, so only gunshots prove a hit.
    let maps: Vec<_> = run.log.split("Started map").skip(1).collect();
    assert!(
        maps.len() >= 2 && maps[..2].iter().all(|log| log.contains("with \"9mmhandgun\"")),
        "{}",
        run.log
    );
    assert_eq!(run.report_text, play().report_text);
}
