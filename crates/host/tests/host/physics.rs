//! Each movetype.

use engine_abi::*;
use glam::Vec3;

use crate::rig::{Rig, assert_near};

/// A box the size of a ducked player, set going after the map has settled.
fn with_cube(movetype: i32, origin: [f32; 3], velocity: [f32; 3]) -> Rig {
    let mut rig = Rig::with(&["targetname=cube, maxs=16 16 18, solid=2, friction=0.5"]);
    rig.edit("cube", |vars| (vars.movetype, vars.velocity) = (movetype, velocity));
    rig.host.set_origin(rig.named("cube").id, origin.into()).unwrap();
    rig
}

#[test]
fn a_tossed_thing_follows_a_parabola_and_stays_where_it_lands() {
    let mut rig = with_cube(MOVETYPE_TOSS, [-400.0, 0.0, 218.0], [100.0, 0.0, 0.0]);
    rig.host.run_for(0.5).unwrap();
    assert_near(rig.named("cube").origin(), [-350.0, 0.0, 118.0], 2.1);
    rig.host.run_for(1.0).unwrap();
    assert_near(rig.named("cube").origin(), [-400.0 + 100.0 * 0.5_f32.sqrt(), 0.0, 18.0], 1.0);
    assert_eq!(rig.calls(), ["touch cube by worldspawn", "touch worldspawn by cube"]);
}

#[test]
fn a_bounce_keeps_what_friction_leaves_and_dies_away() {
    let mut rig = with_cube(MOVETYPE_BOUNCE, [0.0, 0.0, 218.0], [0.0; 3]);
    rig.host.run_for(0.71 + 0.35).unwrap();
    // Half the speed reaches a quarter of the height.
    assert_near(rig.named("cube").origin(), [0.0, 0.0, 68.0], 4.0);
    rig.host.run_for(3.0).unwrap();
    assert_eq!((rig.named("cube").velocity(), rig.named("cube").vars.flags), (Vec3::ZERO, FL_ONGROUND));
}

#[test]
fn flying_stops_at_a_wall_and_noclip_does_not() {
    for (movetype, x) in [(MOVETYPE_FLY, 112.0), (MOVETYPE_NOCLIP, 250.0)] {
        let mut rig = with_cube(movetype, [0.0, 0.0, 64.0], [250.0, 0.0, 0.0]);
        rig.host.run_for(1.0).unwrap();
        assert_near(rig.named("cube").origin(), [x, 0.0, 64.0], 0.05);
    }
}

#[test]
fn a_follower_keeps_to_its_leader() {
    let mut rig = with_cube(MOVETYPE_FOLLOW, [0.0; 3], [0.0; 3]);
    let leader = rig.edict("far");
    rig.edit("cube", |vars| vars.aiment = leader);
    rig.host.step().unwrap();
    assert_eq!(rig.named("cube").origin(), rig.named("far").origin());
}

#[test]
fn a_monster_falls_walks_and_keeps_off_walls_and_ledges() {
    let mut rig = with_cube(MOVETYPE_STEP, [160.0, 0.0, 200.0], [0.0; 3]);
    rig.host.run_for(1.0).unwrap();
    assert_near(rig.named("cube").origin(), [160.0, 0.0, 146.0], 0.05);
    let cube = rig.edict("cube");
    let stride =
        move |yaw| (0..10).map(|_| engine!(pfnWalkMove(cube, yaw, 10.0, WALKMOVE_NORMAL))).sum::<i32>();
    assert_eq!(rig.inside(move || stride(90.0)), 4);

    rig.host.set_origin(rig.named("cube").id, Vec3::new(55.0, 0.0, 100.0)).unwrap();
    assert_eq!(rig.inside(move || (engine!(pfnDropToFloor(cube)), stride(0.0))), (1, 5));
}

#[test]
fn moving_into_a_trigger_touches_it() {
    let mut rig = with_cube(MOVETYPE_FLY, [200.0, -350.0, 50.0], [100.0, 0.0, 0.0]);
    rig.host.run_for(0.83).unwrap();
    assert!(rig.calls().is_empty());
    rig.host.run_for(0.02).unwrap();
    assert_eq!(rig.calls().last().unwrap(), "touch tripwire by cube");
}

fn start_pusher(rig: &Rig, name: &str, velocity: [f32; 3], avelocity: [f32; 3], seconds: f32) {
    rig.edit(name, |vars| {
        (vars.velocity, vars.avelocity, vars.nextthink) = (velocity, avelocity, vars.ltime + seconds)
    });
}

#[test]
fn a_lift_carries_its_load_and_stops_on_time() {
    let mut rig = with_cube(MOVETYPE_TOSS, [-300.0, -300.0, 40.0], [0.0; 3]);
    rig.host.run_for(0.5).unwrap();
    start_pusher(&rig, "lift", [0.0, 0.0, 100.0], [0.0; 3], 0.755);
    rig.host.run_for(2.0).unwrap();
    assert_near(rig.named("lift").origin(), [-300.0, -300.0, 75.5], 0.01);
    assert_near(rig.named("cube").origin(), [-300.0, -300.0, 109.5], 0.1);
    assert_eq!(rig.calls().iter().filter(|call| call.starts_with("think lift")).count(), 1);
}

#[test]
fn a_blocked_lift_waits_and_then_goes_on() {
    let mut rig = with_cube(MOVETYPE_TOSS, [-300.0, -300.0, 40.0], [0.0; 3]);
    start_pusher(&rig, "lift", [0.0, 0.0, 100.0], [0.0; 3], 2.3);
    rig.host.run_for(4.0).unwrap();
    assert_near(rig.named("lift").origin(), [-300.0, -300.0, 256.0 - 36.0 - 16.0], 1.1);
    assert!(rig.calls().contains(&"blocked lift by cube".into()));
    rig.host.remove_entity(rig.named("cube").id).unwrap();
    rig.host.run_for(1.0).unwrap();
    assert_near(rig.named("lift").origin(), [-300.0, -300.0, 230.0], 0.01);
}

#[test]
fn a_turntable_takes_its_load_round() {
    let mut rig = with_cube(MOVETYPE_TOSS, [-260.0, -300.0, 35.0], [0.0; 3]);
    rig.host.run_for(0.5).unwrap();
    start_pusher(&rig, "lift", [0.0; 3], [0.0, 90.0, 0.0], 1.0);
    rig.host.run_for(1.5).unwrap();
    assert_near(rig.named("cube").origin(), [-300.0, -260.0, 34.0], 0.1);
    assert_near(rig.named("cube").vars.angles, [0.0, 90.0, 0.0], 0.01);
}
