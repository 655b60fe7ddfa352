use crate::yard::{Rig, STANDING, block};
use glam::Vec3;
use pmove::*;

#[test]
fn a_rounded_origin_is_nudged_out_of_the_floor_and_a_corner() {
    let mut rig = Rig::new(Profile::Mt);
    rig.yard.walls.push(block([15.95, -99.0, 0.0], [99.0, 99.0, 99.0]));
    rig.yard.walls.push(block([-99.0, -99.0, 0.0], [99.0, -15.95, 99.0]));
    rig.player.origin.z = 35.95;
    let start = rig.player.origin;
    rig.tap(Buttons::empty());
    assert!(!rig.is_stuck() && rig.player.origin.distance(start) < 0.25 && rig.player.ground.is_some());
}

#[test]
fn a_spawn_point_sunk_in_the_floor_works() {
    let mut rig = Rig::new(Profile::Mt);
    rig.player.origin.z -= 5.0;
    rig.wait(200);
    assert!(rig.player.origin.abs_diff_eq(Vec3::Z * STANDING, 0.01), "{}", rig.player.origin);
}

#[test]
fn a_buried_player_stays_put_and_touches_what_holds_them() {
    let mut rig = Rig::new(Profile::Mt);
    rig.player.origin.z = -30.0;
    rig.tap(Buttons::FORWARD | Buttons::JUMP);
    assert_eq!(rig.player.origin, Vec3::Z * -30.0);
    assert_eq!(rig.yard.touched, [EntityIndex::WORLD]);
    let traces = &rig.yard.traces;
    assert!(traces.len() < 60 && (1..traces.len()).all(|index| !traces[..index].contains(&traces[index])));
}

#[test]
fn two_players_on_one_spot_part_when_one_jumps() {
    let mut rig = Rig::new(Profile::Mt);
    rig.yard.bystander = Some(block([-16.0, -16.0, 0.0], [16.0, 16.0, 72.0]));
    rig.yard.walls.push(block([17.0, -99.0, 0.0], [18.0, 99.0, 99.0]));
    rig.hold(Buttons::BACK, 100);
    assert_eq!(rig.player.origin, Vec3::Z * STANDING);
    assert_eq!(rig.yard.touched, [EntityIndex(1)], "the floor must not hide the overlap");
    rig.tap(Buttons::JUMP);
    assert!(!rig.is_stuck());
    assert!(rig.player.origin.x < 0.0, "not through the thin wall");
}

#[test]
fn ducking_escapes_a_low_ceiling() {
    let mut rig = Rig::new(Profile::Mt);
    rig.yard.walls.push(block([-99.0, -99.0, 60.0], [99.0, 99.0, 99.0]));
    rig.tap(Buttons::FORWARD);
    assert!(rig.is_stuck());
    rig.hold(Buttons::FORWARD | Buttons::DUCK, 1000);
    assert!(!rig.is_stuck() && rig.player.origin.x > 30.0, "{:#?}", rig.player);
}
