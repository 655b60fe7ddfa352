use crate::yard::{Rig, block};
use pmove::*;

/// The sounds of three seconds at a steady speed.
fn steps(rig: &mut Rig, buttons: Buttons) -> Vec<&'static str> {
    rig.hold(buttons, 1000);
    rig.heard();
    rig.hold(buttons, 3000);
    rig.heard()
}

#[track_caller]
fn assert_all(sounds: &[&str], count: usize, stem: &str) {
    assert_eq!(sounds.len(), count, "{sounds:?}");
    assert!(sounds.iter().all(|path| path.starts_with(&format!("player/pl_{stem}"))), "{sounds:?}");
}

#[test]
fn running_sounds_like_the_floor() {
    use Material::*;
    let floors = [(Concrete, "step"), (Wood, "step"), (Metal, "metal"), (Dirt, "dirt"), (Vent, "duct")];
    for (floor, stem) in
        floors.into_iter().chain([(Grate, "grate"), (Tile, "tile"), (Slosh, "slosh"), (Snow, "snow")])
    {
        for profile in Profile::ALL {
            let mut rig = Rig::new(profile);
            rig.yard.floor = floor;
            assert_all(&steps(&mut rig, Buttons::FORWARD), 10, stem);
        }
    }
}

#[test]
fn feet_alternate() {
    let sounds = steps(&mut Rig::new(Profile::Mt), Buttons::FORWARD);
    let is_left = |path: &str| path.ends_with("2.wav") || path.ends_with("4.wav");
    assert!(
        sounds.len() > 1 && sounds.windows(2).all(|pair| is_left(pair[0]) != is_left(pair[1])),
        "{sounds:?}"
    );
}

#[test]
fn walking_and_crawling_are_silent() {
    for profile in Profile::ALL {
        assert!(steps(&mut Rig::new(profile), Buttons::FORWARD | Buttons::DUCK).is_empty());
        let mut rig = Rig::new(profile);
        rig.player.max_speed = 130.0;
        assert!(steps(&mut rig, Buttons::FORWARD).is_empty());
    }
}

#[test]
fn alone_in_half_life_a_walk_is_heard() {
    let mut rig = Rig::new(Profile::Hl);
    rig.physics.multiplayer = false;
    rig.player.max_speed = 130.0;
    rig.hold(Buttons::FORWARD, 4000);
    assert_eq!(rig.yard.sounds.len(), 10);
    assert!(rig.yard.sounds.iter().all(|sound| sound.volume == 0.2));
}

#[test]
fn the_server_can_turn_footsteps_off() {
    let mut rig = Rig::new(Profile::Mt);
    rig.physics.footsteps = false;
    assert!(steps(&mut rig, Buttons::FORWARD).is_empty());
}

#[test]
fn water_is_heard_instead_of_the_floor() {
    for (depth, count, stem) in [(6.0, 10, "slosh"), (24.0, 5, "wade")] {
        let mut rig = Rig::new(Profile::Mt);
        rig.flood(depth, Contents::WATER);
        assert_all(&steps(&mut rig, Buttons::FORWARD), count, stem);
    }
}

#[test]
fn crossing_a_shore_splashes() {
    let mut rig = Rig::new(Profile::Mt);
    rig.player.max_speed = 100.0;
    rig.yard.pool = Some((block([50.0, -50.0, -1.0], [100.0, 50.0, 6.0]), Contents::WATER));
    rig.hold(Buttons::FORWARD, 2000);
    assert_all(&rig.heard(), 2, "wade");
}

#[test]
fn climbing_rings_the_rungs() {
    let mut rig = Rig::new(Profile::Mt);
    rig.yard.ladder = Some(block([15.0, -32.0, 0.0], [19.0, 32.0, 2000.0]));
    rig.hold(Buttons::FORWARD, 4500);
    assert_all(&rig.heard(), 10, "ladder");
}

#[test]
fn a_long_fall_thuds_and_only_half_life_groans() {
    for (profile, groans) in [(Profile::Hl, true), (Profile::Mt, false)] {
        let mut rig = Rig::new(profile);
        rig.physics.multiplayer = false;
        rig.player.origin.z += 400.0;
        rig.wait(1500);
        let on = |channel| {
            rig.yard.sounds.iter().filter(|sound| sound.channel == channel && sound.volume == 1.0).count()
        };
        assert_eq!((on(Channel::Body), on(Channel::Voice)), (1, usize::from(groans)));
        assert!(rig.heard().iter().all(|path| SOUNDS.contains(path)));
    }
}
