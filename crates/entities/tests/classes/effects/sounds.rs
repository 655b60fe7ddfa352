use scene::{Buttons, Player, Scene};

use super::{BANG, HUM, distinct, fire_and_wait, watch};
use crate::{printed, range, restart_round};

const HERE: [f32; 3] = [100.0, 50.0, 40.0];

fn ambient(keys: &str) -> (Scene, Player) {
    let mut scene = range().point("ambient_generic", HERE, &format!("targetname=a; message={HUM}; {keys}"));
    let ada = scene.join();
    (scene, ada)
}

/// The volume and the pitch, both in percent, of each hum that a player hears.
fn hums(scene: &Scene, player: Player) -> Vec<(i32, i32)> {
    let playing = scene.client(player).loops_playing(HUM);
    playing.iter().map(|sound| ((sound.volume * 100.0).round() as i32, sound.pitch)).collect()
}

fn changes(scene: &mut Scene, player: Player, ms: u32) -> Vec<(i32, i32)> {
    distinct(watch(scene, ms, |scene| hums(scene, player)).concat())
}

#[test]
fn a_loop_is_heard_from_its_place_as_far_as_its_radius() {
    for (flags, attenuation) in [(0, 1.25), (1, 0.0), (2, 2.0), (4, 1.25), (8, 0.8)] {
        let (scene, ada) = ambient(&format!("health=6; pitch=120; spawnflags={flags}"));
        let sound = &scene.client(ada).loops_playing(HUM)[0];
        assert_eq!(
            (hums(&scene, ada), sound.origin, sound.attenuation),
            (vec![(60, 120)], HERE.into(), attenuation)
        );
    }
}

#[test]
fn a_loop_switches_reaches_late_joiners_and_ends_with_the_round() {
    let (mut scene, ada) = ambient("spawnflags=16");
    assert_eq!(hums(&scene, ada), []);
    scene.fire("a");
    let bo = scene.join();
    assert_eq!([ada, bo].map(|player| hums(&scene, player).len()), [1, 1]);
    fire_and_wait(&mut scene, "a", 100);
    assert_eq!(hums(&scene, bo), []);
    fire_and_wait(&mut scene, "a", 100);
    restart_round(&mut scene);
    assert_eq!((hums(&scene, ada), scene.client(ada).sounds_played(HUM)), (vec![], 2));
}

#[test]
fn a_loop_neither_doubles_with_rounds_nor_outlives_its_entity() {
    let (mut scene, ada) = ambient("");
    (0..2).for_each(|_| restart_round(&mut scene));
    assert_eq!(hums(&scene, ada).len(), 1);
    scene.remove_entity(scene.named("a").id);
    scene.wait_ms(100);
    assert_eq!(hums(&scene, ada), []);
}

#[test]
fn a_sound_that_has_been_and_gone_is_not_played_to_a_late_joiner() {
    for (flags, plays) in [(32, 2), (16, 1)] {
        let (mut scene, ada) = ambient(&format!("message={BANG}; spawnflags={flags}"));
        fire_and_wait(&mut scene, "a", 100);
        let bo = scene.join();
        assert_eq!(scene.client(bo).sounds_played(BANG), 0);
        fire_and_wait(&mut scene, "a", 100);
        assert_eq!(scene.client(ada).sounds_played(BANG), plays);
    }
}

#[test]
fn a_loop_fades_and_spins_up_and_then_down_to_silence() {
    let (mut scene, ada) = ambient(
        "spawnflags=16; volstart=2; fadein=21; fadeout=21; pitch=150; pitchstart=50; spinup=1; spindown=61",
    );
    scene.fire("a");
    assert_eq!(changes(&mut scene, ada, 1200), [(20, 50), (40, 75), (60, 101), (80, 125), (100, 150)]);
    fire_and_wait(&mut scene, "a", 20);
    assert_eq!(changes(&mut scene, ada, 1200), [(80, 140), (60, 130), (40, 120), (20, 110)]);
    assert_eq!((hums(&scene, ada), scene.client(ada).sounds_played(HUM)), (vec![], 1));
}

#[test]
fn each_wave_moves_the_pitch_in_its_own_way() {
    let [square, triangle, random] = [1, 2, 3].map(|wave| {
        let (mut scene, ada) = ambient(&format!("lfotype={wave}; lforate=100; lfomodpitch=20"));
        let mut pitches: Vec<i32> = changes(&mut scene, ada, 3000).iter().map(|(_, pitch)| *pitch).collect();
        pitches.sort();
        distinct(pitches)
    });
    assert_eq!((square, triangle), (vec![74, 125], vec![74, 85, 94, 105, 114, 125]));
    assert!(random.len() > 1 && random.iter().all(|pitch| (74..=125).contains(pitch)));
}

#[test]
fn a_preset_replaces_the_mappers_settings() {
    let (mut scene, ada) = ambient("preset=9; pitch=200");
    scene.wait_ms(800);
    let mut heard = changes(&mut scene, ada, 1000);
    heard.sort();
    assert_eq!(distinct(heard), [(37, 100), (63, 100)]);
}

#[test]
fn a_stepped_sound_rises_with_each_use() {
    let (mut scene, ada) = ambient("spawnflags=16; cspinup=2; pitchstart=55");
    let mut after_use = || {
        fire_and_wait(&mut scene, "a", 100);
        hums(&scene, ada)[0].1
    };
    assert_eq!([after_use(), after_use(), after_use()], [155, 255, 255]);
}

#[test]
fn a_wheel_bends_a_loops_pitch() {
    let wheel = "target=a; origin=52 0 56; spawnflags=64; distance=90; speed=180";
    let mut scene = range().brush("momentary_rot_button", [48.0, -8.0, 48.0, 56.0, 8.0, 64.0], wheel).point(
        "ambient_generic",
        HERE,
        &format!("targetname=a; message={HUM}"),
    );
    let ada = scene.join();
    scene.teleport(ada, [10.0, 0.0, 37.0]);
    scene.look_at(ada, [52.0, 0.0, 56.0]);
    scene.hold(ada, Buttons::USE);
    let pitches: Vec<i32> = changes(&mut scene, ada, 700).iter().map(|(_, pitch)| *pitch).collect();
    assert!(pitches.len() > 5 && pitches[1..].is_sorted() && pitches.last() == Some(&255), "{pitches:?}");
}

#[test]
fn a_missing_sound_is_reported_once_and_survived() {
    let (mut scene, ada) = ambient("message=ambience/absent.wav");
    restart_round(&mut scene);
    assert_eq!((printed(&scene, "ambience/absent.wav"), scene.client(ada).sounds_played("absent")), (1, 0));
}

#[test]
fn the_nearest_room_in_sight_gives_its_echo_until_the_next_round() {
    let mut scene = range()
        .point("env_sound", [0.0, 0.0, 60.0], "radius=300; roomtype=5")
        .point("env_sound", [200.0, 0.0, 60.0], "radius=300; roomtype=23")
        .point("env_sound", [150.0, 60.0, 60.0], "radius=300; roomtype=9")
        .brush("func_wall", [-200.0, 30.0, 0.0, 400.0, 40.0, 200.0], "");
    let ada = scene.join();
    let echo = |scene: &mut Scene| distinct(watch(scene, 600, |scene| scene.client(ada).record().room_type));
    assert_eq!(echo(&mut scene), [0]);
    for (place, room) in [([50.0, -50.0, 37.0], 5), ([150.0, 10.0, 37.0], 23), ([0.0, -600.0, 37.0], 23)] {
        scene.teleport(ada, place);
        scene.wait_ms(300);
        assert_eq!(echo(&mut scene), [room]);
    }
    restart_round(&mut scene);
    assert_eq!(echo(&mut scene), [0]);
}
