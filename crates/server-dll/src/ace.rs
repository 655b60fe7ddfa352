//! Who is the ACE.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use game::messages::{Aces, ScoreInfo};
use sdk::Handle;

/// Silver is given while gold has this many kills, to everyone within the margin.
const KILLS_FOR_SILVER: i16 = 10;
const SILVER_MARGIN: i16 = 3;

/// Ranks by most kills, then fewest deaths, then who reached that score first. Each line has the time it was reached.
pub fn rank(lines: &BTreeMap<Handle, (ScoreInfo, f32)>) -> Aces {
    let playing = || lines.values().filter(|(line, _)| line.team != 0);
    let order = |line: &ScoreInfo| (Reverse(line.frags), line.deaths);
    let first = playing().min_by(|(a, a_at), (b, b_at)| order(a).cmp(&order(b)).then(a_at.total_cmp(b_at)));
    let Some((gold, _)) = first.filter(|(line, _)| line.frags > 0) else { return Aces::default() };
    let is_silver = |line: &ScoreInfo| {
        gold.frags >= KILLS_FOR_SILVER
            && line.player != gold.player
            && line.frags >= gold.frags - SILVER_MARGIN
    };
    let silver = playing().filter(|(line, _)| is_silver(line)).map(|(line, _)| 1 << (line.player - 1)).sum();
    Aces { gold: gold.player, silver }
}
