//! What the server tells a HUD, and what it keeps from it.

use std::collections::BTreeSet;

use game::messages::{BombState, Damage, KillKind, Living, Radar};
use scene::{Player, Scene, Vec3};

use crate::modes::{plant, playing};
use crate::{duel, kill, range, shoot};

/// Whom a player's radar is told of in the next second.
fn blips(scene: &mut Scene, viewer: Player) -> Vec<u8> {
    scene.wait_ms(600);
    let before = scene.client(viewer).messages::<Radar>().len();
    scene.wait_ms(1000);
    let told = scene.client(viewer).messages::<Radar>().split_off(before);
    Vec::from_iter(BTreeSet::from_iter(told.iter().map(|blip| blip.player)))
}

fn turn_away(scene: &mut Scene, player: Player) {
    scene.look_at(player, scene.player(player).origin - Vec3::X * 100.0);
}

#[test]
fn the_radar_is_told_of_team_mates_and_of_enemies_while_one_of_them_sees() {
    let mut scene = range();
    let [ada, _] = duel(&mut scene, 300.0);
    let cy = scene.join_team("GR");
    scene.teleport(cy, [-300.0, 0.0, 37.0]);
    turn_away(&mut scene, cy);
    assert_eq!(blips(&mut scene, cy), [1, 2]);
    turn_away(&mut scene, ada);
    assert_eq!(blips(&mut scene, cy), [1]);
    let onlooker = scene.connect("Dee");
    assert_eq!(blips(&mut scene, onlooker), []);
}

#[test]
fn without_teams_the_radar_shows_only_whom_you_see_and_never_a_still_ghost() {
    let mut scene = playing("ffa");
    let [ada, bo] = [(); 2].map(|()| scene.join_team("GR"));
    crate::face_off(&mut scene, [ada, bo], 300.0);
    turn_away(&mut scene, ada);
    assert_eq!([ada, bo].map(|player| blips(&mut scene, player)), [vec![], vec![1]]);

    let mut scene = playing("ghost");
    let players = duel(&mut scene, 300.0);
    assert_eq!(players.map(|player| blips(&mut scene, player)), [vec![], vec![1]]);
}

#[test]
fn defenders_learn_of_the_bomb_only_once_it_is_planted() {
    let mut scene = playing("bomb");
    let [ada, bo] = duel(&mut scene, 300.0);
    let state =
        |scene: &Scene, player| scene.client(player).messages::<BombState>().pop().unwrap_or_default();
    assert_eq!((state(&scene, ada), state(&scene, bo).carrier), (BombState::default(), 2));
    plant(&mut scene, bo);
    scene.wait_ms(300);
    let planted = state(&scene, ada);
    assert_eq!((planted.is_located, planted.x, planted.y), (true, 200, 300));
    assert!((38.0..40.0).contains(&(planted.explodes_at - scene.host().time() as f32)), "{planted:?}");
}

#[test]
fn a_victim_is_told_the_way_to_the_shooter_and_everyone_how_they_died() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 600.0);
    shoot(&mut scene, ada);
    scene.wait_ms(500);
    let [wound] = scene.client(bo).messages::<Damage>()[..] else { panic!("one wound") };
    assert_eq!(f32::from(wound.health), 100.0 - scene.player(bo).health);
    assert!(wound.from.distance(scene.player(bo).origin - Vec3::X * 128.0) < 16.0, "{wound:?}");
    kill(&mut scene, ada, bo);
    scene.wait_ms(200);
    assert_eq!(scene.client(ada).messages::<KillKind>(), [KillKind::default()]);
    assert_eq!(scene.client(ada).messages::<Living>().pop(), Some(Living { players: 0b01 }));
}

#[test]
fn the_log_names_the_entity_that_killed() {
    let mut scene = range().brush("trigger_hurt", [100.0, 200.0, 0.0, 300.0, 400.0, 100.0], "dmg=1000");
    let ada = scene.join();
    scene.server_command("mt_teleport 1 200 300 37");
    scene.wait_until(2000, |scene| !scene.player(ada).alive);
    assert_eq!(scene.logged("committed suicide with \"trigger_hurt\""), 1);
}
