use super::{Run, sim};

#[test]
fn over_ten_seeds_four_bots_reach_the_boss_and_both_win_and_lose() {
    let runs = Vec::from_iter(
        (1..=10).map(|seed| Run::of(&mut sim(&format!("--mode challenge --bots 4 --seed {seed}")))),
    );
    let won = |winner: &str| runs.iter().filter(|run| run.report["rounds"][0]["winner"] == winner).count();
    let at_the_boss = runs.iter().filter(|run| run.log.contains(r#""Wave_Start" (wave "5")"#)).count();
    println!("{at_the_boss} reached the boss; GR won {}, and BL {}", won("GR"), won("BL"));
    assert!(at_the_boss > 5 && won("GR") > 0 && won("BL") > 0 && won("GR") + won("BL") == 10);
    for run in &runs {
        assert_eq!(run.report["rounds"][0]["winner"] == "GR", run.log.contains(r#"(enemy "boss")"#));
        assert_eq!(run.kills_of("GR") as usize, run.log.matches("Killed_Enemy").count());
    }
}
