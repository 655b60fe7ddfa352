//! The score, the objective, the waits and the banner.

use scene::{Buttons, Player, Scene};
use sdk::client::ui::Rect;

use super::{AMBER, BL, GR, count, ink, join, place, range, shoot_dead, stand, words};

const SITE: [f32; 6] = [100.0, 200.0, 0.0, 300.0, 400.0, 100.0];

fn with_zones(mode: &str) -> Scene {
    range(mode).brush("func_bomb_target", SITE, "").brush("func_escapezone", SITE, "")
}

/// How many pixels of the progress bar are filled.
fn progress(scene: &Scene, player: Player) -> usize {
    count(scene, player, Rect { y: place("Progress").y + 19.0, height: 1.0, ..place("Progress") }, AMBER)
}

#[test]
fn the_score_shows_the_goal_and_the_clock_and_the_banner_the_winner() {
    let mut scene = range("tdm").set("mp_fraglimit", 2).set("mp_timelimit", 3);
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    shoot_dead(&mut scene, ada, bo, 12.0);
    let score = words(&scene, bo, "Score");
    assert_eq!(score[..5], ["1", "GR", "0", "BL", "GOAL 2"]);
    assert!(score[5].starts_with("2:5"), "{score:?}");
    assert_eq!(scene.client(ada).text("ACE").style.color, sdk::client::Color(255, 200, 60, 255));
    assert_eq!(words(&scene, bo, "Progress"), ["Respawning"]);
    scene.wait_ms(1400);
    assert!((70..80).contains(&progress(&scene, bo)), "{}", progress(&scene, bo));
    scene.wait_ms(2500);
    assert_eq!((words(&scene, bo, "Progress").len(), words(&scene, bo, "Banner").len()), (0, 0));
    shoot_dead(&mut scene, ada, bo, 12.0);
    assert_eq!(words(&scene, bo, "Banner"), ["Global Risk", "wins the round"]);
    scene.wait_until(10_000, |scene| scene.logged("Match_End") > 0);
    scene.wait_ms(100);
    assert!(scene.client(bo).shows("wins the match"));
    assert_eq!(ink(&scene.client(bo).picture(), place("Radar").split_top(80.0).0), 0);
}

#[test]
fn without_teams_the_score_is_yours_against_the_best_of_the_rest() {
    let mut scene = range("ffa").set("mp_fraglimit", 1);
    let [ada, bo] = ["GR", "GR"].map(|team| join(&mut scene, team));
    shoot_dead(&mut scene, ada, bo, 12.0);
    assert_eq!(words(&scene, ada, "Score")[..4], ["1", "YOU", "0", "RIVAL"]);
    assert_eq!(words(&scene, bo, "Score")[..4], ["0", "YOU", "1", "RIVAL"]);
    assert_eq!(words(&scene, bo, "Banner"), ["Ada", "wins the round"]);
}

#[test]
fn with_one_life_a_pip_is_lit_for_each_living_player() {
    let mut scene = range("elimination");
    let ada = join(&mut scene, "GR");
    let others = ["Bo", "Cy"].map(|name| scene.connect(name));
    others.iter().for_each(|&player| scene.client_command(player, "join bl"));
    scene.set_cvar("sv_restartround", 1);
    scene.wait_ms(2000);
    let row = Rect { y: place("Score").bottom() - 2.0, height: 1.0, ..place("Score") };
    let pips = |scene: &Scene| [GR, BL].map(|color| count(scene, ada, row, color) / 6);
    assert_eq!(pips(&scene), [1, 2]);
    scene.client_command(others[0], "kill");
    scene.wait_ms(200);
    assert_eq!(pips(&scene), [1, 1]);
    assert!(scene.client(others[0]).shows("You play again next round"));
    scene.wait_ms(6000);
    assert!(!scene.client(others[0]).shows("You play again"));
}

#[test]
fn planting_and_defusing_have_bars_and_the_clock_counts_the_fuse() {
    let mut scene = with_zones("bomb");
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    stand(&mut scene, bo, [200.0, 300.0], 0.0);
    scene.client_command(bo, "slot5");
    scene.wait_ms(1000);
    assert!(words(&scene, bo, "Zones").contains(&"BOMB SITE".into()));
    scene.hold(bo, Buttons::ATTACK);
    scene.wait_ms(1500);
    assert_eq!(words(&scene, bo, "Progress"), ["Planting the bomb"]);
    assert!((70..80).contains(&progress(&scene, bo)), "{}", progress(&scene, bo));
    scene.wait_ms(2000);
    assert_eq!(
        (words(&scene, bo, "Progress").len(), &words(&scene, ada, "Score")[4..]),
        (0, &["PLANTED".into(), "0:40".into()][..])
    );
    stand(&mut scene, ada, [160.0, 300.0], 0.0);
    scene.look_at(ada, [200.0, 300.0, 2.0]);
    scene.hold(ada, Buttons::USE);
    scene.wait_ms(500);
    assert_eq!(words(&scene, ada, "Progress"), ["Defusing the bomb"]);
    scene.release(ada, Buttons::USE);
    scene.wait_ms(300);
    assert_eq!(words(&scene, ada, "Progress"), ["Hold the use key to defuse the bomb"]);
}

#[test]
fn each_mode_tells_each_side_its_objective_as_each_round_begins() {
    for (mode, parts) in [
        ("tdm", ["Outscore"; 2]),
        ("special", ["special rules"; 2]),
        ("ffa", ["Everyone"; 2]),
        ("elimination", ["One life"; 2]),
        ("bomb", ["Defend", "Plant"]),
        ("ghost", ["Listen", "Keep still"]),
        ("escape", ["Let nobody", "Break through"]),
    ] {
        let mut scene = with_zones(mode);
        let players = ["GR", "BL"].map(|team| join(&mut scene, team));
        let told = |scene: &Scene| {
            [0, 1].map(|side| words(scene, players[side], "Objective").concat().contains(parts[side]))
        };
        assert_eq!(told(&scene), [true; 2], "{mode}");
        scene.wait_ms(6000);
        assert_eq!(told(&scene), [false; 2], "{mode}");
        scene.set_cvar("sv_restartround", 1);
        scene.wait_ms(1500);
        assert_eq!(told(&scene), [true; 2], "{mode}");
    }
}

#[test]
fn the_dead_are_told_who_killed_them_until_they_play_again() {
    let mut scene = range("tdm");
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    shoot_dead(&mut scene, ada, bo, 12.0);
    scene.client(bo).text("Killed by Ada  ·  AK-47");
    assert!(!scene.client(ada).shows("Killed by"));
    scene.wait_until(3500, |scene| scene.player(bo).alive);
    scene.wait_ms(100);
    assert!(!scene.client(bo).shows("Killed by"));
    scene.client_command(bo, "kill");
    scene.wait_ms(100);
    assert!(!scene.player(bo).alive && !scene.client(bo).shows("Killed by"));
}

#[test]
fn whoever_could_plant_or_defuse_is_told_how_and_the_bomb_blinks_until_it_is_defused() {
    let mut scene = with_zones("bomb");
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    let told = |scene: &Scene, what: &str| [ada, bo].map(|player| scene.client(player).shows(what));
    let lit_frames = |scene: &mut Scene| {
        let is_lit = |_: &u8| {
            scene.wait_ms(50);
            scene.client(ada).screen().entities.iter().any(|it| it.state.rendercolor.r == 255)
        };
        (0..30).filter(is_lit).count()
    };
    assert_eq!(told(&scene, "hold fire to plant"), [false; 2]);
    stand(&mut scene, ada, [280.0, 380.0], 0.0);
    stand(&mut scene, bo, [200.0, 300.0], 0.0);
    scene.wait_ms(500);
    assert_eq!(told(&scene, "then hold fire to plant"), [false, true]);
    scene.client_command(bo, "slot5");
    scene.wait_ms(1000);
    assert_eq!(told(&scene, "Hold fire to plant"), [false, true]);
    scene.hold(bo, Buttons::ATTACK);
    scene.wait_ms(1000);
    assert_eq!(told(&scene, "fire to plant"), [false; 2]);
    scene.wait_ms(2100);
    assert_eq!(told(&scene, "The bomb has been planted"), [true; 2]);
    scene.release(bo, Buttons::ATTACK);
    assert!((5..20).contains(&lit_frames(&mut scene)));
    assert_eq!(told(&scene, "to defuse"), [false; 2]);
    stand(&mut scene, ada, [142.0, 300.0], 0.0);
    scene.wait_ms(200);
    assert_eq!(told(&scene, "to defuse"), [true, false]);
    scene.hold(ada, Buttons::USE);
    scene.wait_ms(300);
    assert_eq!((told(&scene, "to defuse"), told(&scene, "Defusing")), ([false; 2], [true, false]));
    scene.wait_ms(7600);
    assert_eq!(told(&scene, "The bomb was defused"), [true; 2]);
    assert_eq!((scene.logged("Defused_The_Bomb"), lit_frames(&mut scene)), (1, 0));
}

#[test]
fn half_time_tells_each_player_their_new_side() {
    let mut scene = with_zones("bomb").set("mp_maxrounds", 2);
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    assert!(!scene.client(ada).shows("your side"));
    scene.client_command(bo, "kill");
    scene.wait_ms(500);
    scene.wait_until(10_000, |scene| scene.player(bo).alive);
    scene.wait_ms(300);
    assert_eq!(words(&scene, ada, "Banner"), ["Black List", "is now your side"]);
    assert_eq!(words(&scene, bo, "Banner"), ["Global Risk", "is now your side"]);
    scene.wait_ms(4000);
    assert_eq!(words(&scene, ada, "Banner"), [""; 0]);
}
