use game::messages::BarTime;
use scene::{Angles, Buttons, Player, Scene};

use super::in_hand;
use crate::{duel, range};

/// Ada of GR, and Bo of BL who stands in a bomb site with the bomb in his hands.
fn at_the_site(scene: Scene) -> (Scene, [Player; 2]) {
    let mut scene = scene.brush("func_bomb_target", [100.0, -100.0, 0.0, 300.0, 100.0, 100.0], "");
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.give(bo, "weapon_c4");
    (scene, [ada, bo])
}

fn planted(scene: Scene) -> (Scene, [Player; 2]) {
    let (mut scene, players @ [ada, bo]) = at_the_site(scene);
    scene.press(bo, Buttons::ATTACK, 3100);
    scene.teleport(bo, [-900.0, 0.0, 37.0]);
    scene.teleport(ada, [170.0, 0.0, 37.0]);
    (scene, players)
}

#[test]
fn planting_takes_three_unbroken_seconds_in_a_site_and_holds_the_planter_still() {
    let (mut scene, [_, bo]) = at_the_site(range().latency_ms(100));
    scene.press(bo, Buttons::ATTACK, 2900);
    scene.wait_ms(20);
    scene.press(bo, Buttons::ATTACK | Buttons::FORWARD, 2900);
    assert!(scene.entities_of_class("planted_c4").is_empty());
    assert!((scene.player(bo).origin.x - 200.0).abs() < 8.0);
    assert_eq!(scene.client(bo).mispredictions(), 0);

    scene.teleport(bo, [500.0, 0.0, 37.0]);
    scene.press(bo, Buttons::ATTACK, 3500);
    assert!(scene.entities_of_class("planted_c4").is_empty());

    scene.teleport(bo, [200.0, 0.0, 37.0]);
    scene.press(bo, Buttons::ATTACK, 3050);
    scene.wait_ms(1000);
    assert_eq!((scene.entities_of_class("planted_c4").len(), scene.logged("Planted_The_Bomb")), (1, 1));
    assert_eq!((in_hand(&scene, bo), scene.client(bo).mispredictions()), ("ak47".into(), 0));
}

#[test]
fn the_planting_bar_goes_when_the_bomb_leaves_the_hand() {
    for command in ["slot3", "drop", "kill"] {
        let (mut scene, [_, bo]) = at_the_site(range().latency_ms(100));
        let bar = |scene: &Scene| scene.client(bo).messages::<BarTime>().last().unwrap().seconds;
        scene.hold(bo, Buttons::ATTACK);
        scene.wait_ms(500);
        assert_eq!(bar(&scene), 3);
        scene.client_command(bo, command);
        scene.wait_ms(300);
        assert_eq!(bar(&scene), 0, "{command}");
    }
}

#[test]
fn the_bomb_beeps_and_explodes_when_its_fuse_ends() {
    let (mut scene, [ada, bo]) = planted(range().set("mp_c4timer", 10));
    let waited = scene.wait_until(11_000, |scene| !scene.player(ada).alive);
    assert!(waited > 8000 && scene.client(ada).sounds_played("c4_beep") > 10);
    assert!(scene.player(bo).health < 100.0 && scene.player(bo).frags == 0);
}

#[test]
fn defusing_takes_seven_unbroken_seconds_and_is_for_the_other_side() {
    let (mut scene, [ada, bo]) = planted(range());
    scene.teleport(bo, [235.0, 0.0, 37.0]);
    scene.press(bo, Buttons::USE, 7500);
    scene.press(ada, Buttons::USE, 6800);
    scene.wait_ms(100);
    scene.press(ada, Buttons::USE, 6800);
    assert_eq!(scene.logged("Defused_The_Bomb"), 0);
    scene.wait_ms(100);
    scene.press(ada, Buttons::USE, 7200);
    assert_eq!(scene.logged("Defused_The_Bomb"), 1);
    assert_eq!(
        scene.client(ada).messages::<BarTime>().iter().map(|it| it.seconds).collect::<Vec<_>>(),
        [7, 0, 7, 0, 7, 0]
    );
    scene.wait_ms(15_000);
    assert!(scene.player(ada).alive);
}

#[test]
fn whoever_takes_a_defusers_slot_starts_from_nothing() {
    let (mut scene, [ada, _]) = planted(range());
    scene.hold(ada, Buttons::USE);
    scene.wait_ms(6000);
    scene.leave(ada);
    let cy = scene.join_team("GR");
    scene.teleport(cy, [170.0, 0.0, 37.0]);
    scene.look(cy, Angles::new(45.0, 0.0));
    scene.hold(cy, Buttons::USE);
    assert!(scene.wait_until(8000, |scene| scene.logged("Defused_The_Bomb") == 1) >= 7000);
}
