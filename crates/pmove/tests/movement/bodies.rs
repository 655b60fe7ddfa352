//! Observers, frozen players, corpses and other ways of being moved.

use crate::yard::{Rig, STANDING, block};
use glam::Vec3;
use pmove::*;

#[test]
fn a_roaming_observer_flies_where_they_look_through_walls() {
    let mut rig = Rig::new(Profile::Mt);
    rig.player.role = Role::Roaming;
    rig.view.x = 45.0;
    rig.hold(Buttons::FORWARD, 2000);
    let Player { origin, velocity, ground, .. } = rig.player;
    assert!(origin.x > 300.0 && (origin.x - (STANDING - origin.z)).abs() < 0.1, "{origin}");
    assert!(velocity.length() > rig.player.max_speed && ground.is_none());
    assert!(rig.yard.traces.is_empty() && rig.heard().is_empty());

    rig.wait(1000);
    assert_eq!(rig.player.velocity, Vec3::ZERO);
    assert!(rig.player.origin.x > origin.x + 10.0, "it glides to a halt");
}

#[test]
fn a_watching_observer_only_looks_around() {
    let mut rig = Rig::new(Profile::Mt);
    let start = Vec3::Z * 500.0;
    rig.player = Player { role: Role::Watching, origin: start, velocity: Vec3::X, ..rig.player };
    rig.view = Vec3::new(10.0, 270.0, 0.0);
    rig.hold(Buttons::all() - Buttons::BACK, 500);
    assert_eq!((rig.player.origin, rig.player.velocity), (start, Vec3::ZERO));
    assert_eq!(rig.player.angles, Vec3::new(10.0, -90.0, 0.0));
}

#[test]
fn a_frozen_player_ignores_every_key_even_in_the_air() {
    for height in [STANDING, 200.0] {
        let mut rig = Rig::new(Profile::Mt);
        rig.player = Player { frozen: true, origin: Vec3::Z * height, ..rig.player };
        rig.view.y = 90.0;
        rig.hold(Buttons::FORWARD | Buttons::JUMP | Buttons::DUCK, 1000);
        assert_eq!(
            (rig.player.origin, rig.player.ducked, rig.player.angles.y),
            (Vec3::Z * height, false, 90.0)
        );
    }
}

#[test]
fn a_train_driver_does_not_walk() {
    let mut rig = Rig::new(Profile::Hl);
    rig.player.driving = true;
    rig.hold(Buttons::FORWARD, 500);
    assert_eq!(rig.player.origin, Vec3::Z * STANDING);
}

#[test]
fn a_corpse_comes_to_rest_and_a_bouncing_one_goes_further() {
    let [tossed, bounced] = [Motion::Toss, Motion::Bounce].map(|motion| {
        let mut rig = Rig::new(Profile::Mt);
        rig.player = Player { role: Role::Dead, motion, friction: 0.5, ..rig.player };
        (rig.player.origin.z, rig.player.velocity.x, rig.view.y) = (200.0, 20.0, 90.0);
        rig.hold(Buttons::FORWARD | Buttons::JUMP, 4000);
        assert_eq!((rig.player.velocity, rig.player.angles), (Vec3::ZERO, Vec3::ZERO));
        assert!(rig.player.ground.is_some() && rig.player.eye_height < 0.0 && rig.heard().is_empty());
        rig.player.origin.x
    });
    assert!(tossed > 10.0 && bounced > 2.0 * tossed, "{tossed} and {bounced}");
}

#[test]
fn another_player_is_touched_when_run_into_or_stood_on() {
    for (start, buttons) in
        [(Vec3::Z * STANDING, Buttons::FORWARD), (Vec3::new(66.0, 0.0, 150.0), Buttons::empty())]
    {
        let mut rig = Rig::new(Profile::Mt);
        rig.yard.bystander = Some(block([50.0, -16.0, 0.0], [82.0, 16.0, 72.0]));
        rig.player.origin = start;
        rig.hold(buttons, 1000);
        assert!(rig.yard.touched.contains(&EntityIndex(1)));
    }
}

#[test]
fn a_current_carries_a_swimmer() {
    const NORTHWARD: Contents = Contents(-10);
    let mut rig = Rig::new(Profile::Mt);
    rig.flood(500.0, NORTHWARD);
    rig.tap(Buttons::empty());
    assert_eq!((rig.player.water, rig.player.water_level), (Contents::WATER, 3));
    assert!(rig.player.origin.y > 1.0 && rig.player.origin.x == 0.0);
}

#[test]
fn only_half_life_has_the_long_jump() {
    for profile in Profile::ALL {
        let mut rig = Rig::new(profile);
        rig.player.long_jump = true;
        rig.hold(Buttons::FORWARD, 500);
        rig.tap(Buttons::FORWARD | Buttons::DUCK | Buttons::JUMP);
        assert_eq!(rig.player.velocity.x == 560.0, profile == Profile::Hl);
    }
}

#[test]
fn a_sidestep_leans_the_body() {
    for (key, roll) in [(Buttons::RIGHT, 8.0), (Buttons::LEFT, -8.0)] {
        let mut rig = Rig::new(Profile::Hl);
        (rig.physics.roll_angle, rig.physics.roll_speed) = (2.0, 200.0);
        rig.hold(key, 1000);
        assert_eq!(rig.player.angles.z, roll);
    }
}
