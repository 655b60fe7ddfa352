//! Other people's maps.

use std::{env, fs};

use super::{Run, sim};
use crate::support::shared;

#[test]
fn every_shared_map_plays_without_a_fault() {
    let Some(folder) = shared("data/maps") else { return };
    let seconds = env::var("MINDTEAM_MAP_SECONDS").unwrap_or("15".into());
    let maps: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!maps.is_empty());
    for map in maps {
        let run = Run::of(sim(&format!("--bots 6 --seconds {seconds} --map")).arg(&map));
        assert_eq!([&run.report["panics"], &run.report["engine_errors"]], [0, 0], "{map:?}");
        assert!(run.total("distance") > 1000, "nobody gets about on {map:?}:\n{}", run.scoreboard);
    }
}
