use scene::{Scene, Vec3};

use super::{BEAM, FIREBALL, fire_and_wait, seen};
use crate::{printed, range, restart_round};

const START: Vec3 = Vec3::new(0.0, -200.0, 40.0);
const END: Vec3 = Vec3::new(0.0, 200.0, 40.0);
const IN_THE_WAY: [f32; 3] = [0.0, 0.0, 37.0];
const LOOK: &str = "texture=sprites/laserbeam.spr; renderamt=200; rendercolor=255 0 9; NoiseAmplitude=7";

fn posts() -> Scene {
    range().point("info_target", START, "targetname=a").point("info_target", END, "targetname=b")
}

fn beam(scene: Scene, keys: &str) -> Scene {
    scene.point("env_beam", [0.0, 0.0, 100.0], &format!("{LOOK}; LightningStart=a; LightningEnd=b; {keys}"))
}

fn laser(scene: Scene, keys: &str) -> Scene {
    scene.point("env_laser", START, &format!("{LOOK}; LaserTarget=b; {keys}"))
}

#[test]
fn a_steady_beam_is_seen_as_the_mapper_set_it_and_switches() {
    let mut scene = beam(posts(), "targetname=zap; BoltWidth=40; TextureScroll=30; spawnflags=176");
    let ada = scene.join();
    assert!(seen(&scene, ada, BEAM).is_empty());
    fire_and_wait(&mut scene, "zap", 300);
    let state = seen(&scene, ada, BEAM)[0].state;
    assert_eq!(
        (state.entityType, state.origin, state.angles),
        (engine_abi::ENTITY_BEAM, START.into(), END.into())
    );
    assert_eq!((state.renderamt, state.rendercolor.b, state.body, state.rendermode), (200, 9, 7, 0x40));
    assert_eq!([state.scale, state.animtime].map(f32::round), [4.0, 3.0]);
    let sparks: Vec<Vec3> = scene.client(ada).temp_effects("SPARKS").iter().map(|it| it.points[0]).collect();
    assert_eq!(sparks, [START, END]);
    fire_and_wait(&mut scene, "zap", 300);
    assert!(seen(&scene, ada, BEAM).is_empty());
    scene.fire("zap");
    restart_round(&mut scene);
    assert!(seen(&scene, ada, BEAM).is_empty());
}

#[test]
fn a_beam_holds_on_to_an_end_with_a_model_and_fades_at_the_end_named() {
    let lamp = format!("targetname=a; model={FIREBALL}");
    let scene = range().point("env_glow", START, &lamp).point("info_target", END, "targetname=b");
    let mut scene = beam(scene, "spawnflags=256");
    let ada = scene.join();
    let (state, lamp) = (seen(&scene, ada, BEAM)[0].state, seen(&scene, ada, FIREBALL)[0].state);
    // It is drawn from the point, so the mapper's end is its start.
    assert_eq!((state.rendermode, state.origin, i32::from(state.skin)), (0x41, END.into(), lamp.number));
}

#[test]
fn steady_beams_and_lasers_hurt_by_the_second_while_on() {
    for place in [beam, laser] {
        let mut scene = place(posts(), "targetname=zap; damage=30");
        let ada = scene.join();
        scene.teleport(ada, IN_THE_WAY);
        assert_eq!(scene.player(ada).entity.vars.health, 100.0);
        fire_and_wait(&mut scene, "zap", 1050);
        fire_and_wait(&mut scene, "zap", 500);
        let health = scene.player(ada).entity.vars.health;
        assert!((68.0..=74.0).contains(&health), "{health}");
    }
}

#[test]
fn a_beam_whose_texture_is_missing_is_still_seen_and_one_without_an_end_is_reported() {
    let mut scene = beam(beam(posts(), "texture=sprites/absent.spr"), "LightningEnd=nowhere");
    let ada = scene.join();
    assert_eq!(seen(&scene, ada, BEAM).len(), 1);
    assert_eq!((printed(&scene, "sprites/absent.spr"), printed(&scene, "\"nowhere\"")), (1, 1));
}

#[test]
fn strikes_repeat_hurt_once_each_and_switch_off_only_with_the_toggle_flag() {
    for (flags, strikes) in [(2, 2), (0, 4)] {
        let keys =
            format!("targetname=zap; life=0.2; StrikeTime=0.3; damage=10; framerate=5; spawnflags={flags}");
        let mut scene = beam(posts(), &keys);
        let ada = scene.join();
        scene.teleport(ada, IN_THE_WAY);
        fire_and_wait(&mut scene, "zap", 900);
        fire_and_wait(&mut scene, "zap", 1000);
        let shown = scene.client(ada).temp_effects("TE_BEAMPOINTS");
        assert_eq!((shown.len(), &shown[0].points[..], &*shown[0].name), (strikes, &[START, END][..], BEAM));
        assert_eq!(
            ["life", "noise", "brightness", "frame_rate"].map(|it| shown[0].numbers[it]),
            [2, 7, 200, 5]
        );
        assert_eq!(scene.player(ada).entity.vars.health, 100.0 - 10.0 * strikes as f32);
    }
}

#[test]
fn a_random_pause_is_shorter_than_the_one_given() {
    let [fixed, random] = [0, 4].map(|flags| {
        let mut scene =
            beam(posts(), &format!("targetname=zap; life=0.1; StrikeTime=0.4; spawnflags={flags}"));
        let ada = scene.join();
        fire_and_wait(&mut scene, "zap", 4000);
        scene.client(ada).temp_effects("TE_BEAMPOINTS").len()
    });
    assert!(fixed == 8 && random > 10, "{fixed} and {random}");
}

#[test]
fn strikes_without_ends_find_surfaces_within_the_radius() {
    let middle = Vec3::new(-980.0, 980.0, 40.0);
    for start in ["", "LightningStart=corner"] {
        let keys = format!("{LOOK}; targetname=zap; life=0.1; Radius=200; {start}");
        let mut scene =
            range().point("info_target", middle, "targetname=corner").point("env_beam", middle, &keys);
        let ada = scene.join();
        fire_and_wait(&mut scene, "zap", 1500);
        let ends: Vec<Vec3> =
            scene.client(ada).temp_effects("TE_BEAMPOINTS").iter().map(|it| it.points[1]).collect();
        assert!(ends.len() > 5 && ends[0] != ends[1]);
        let on_a_surface = |end: &Vec3| end.z < 1.0 || end.x < -1023.0 || end.y > 1023.0;
        assert!(ends.iter().all(|end| on_a_surface(end) && end.distance(middle) <= 201.0), "{ends:?}");
    }
}

#[test]
fn a_lasting_ring_reaches_a_player_who_joins_late() {
    let lamp = |name| format!("targetname={name}; model={FIREBALL}");
    let scene = range().point("env_glow", START, &lamp("a")).point("env_glow", END, &lamp("b"));
    let mut scene = beam(scene, "spawnflags=8");
    scene.wait_ms(2000);
    let ada = scene.join();
    scene.wait_ms(1100);
    let lamps: Vec<usize> = seen(&scene, ada, FIREBALL).iter().map(|it| it.state.number as usize).collect();
    assert_eq!(scene.client(ada).temp_effects("TE_BEAMRING")[0].entities, lamps);
}

#[test]
fn a_laser_stops_at_a_wall_with_its_glow_its_sparks_and_one_mark() {
    let scene = posts().brush("func_wall", [-64.0, 100.0, 0.0, 64.0, 116.0, 128.0], "");
    let keys = format!("targetname=zap; EndSprite={FIREBALL}; width=50; spawnflags=96");
    let mut scene = laser(scene, &keys).point("trigger_relay", END, "targetname=cut; killtarget=zap");
    let ada = scene.join();
    assert!(seen(&scene, ada, FIREBALL).is_empty());
    fire_and_wait(&mut scene, "zap", 600);
    let at_the_wall = |point: Vec3| point.distance(Vec3::new(0.0, 100.0, 40.0)) < 1.0;
    let state = seen(&scene, ada, BEAM)[0].state;
    assert!(at_the_wall(state.angles.into()) && state.scale.round() == 5.0);
    assert!(at_the_wall(seen(&scene, ada, FIREBALL)[0].origin));
    assert!(at_the_wall(scene.client(ada).temp_effects("SPARKS")[0].points[0]));
    assert_eq!(scene.client(ada).temp_effects("TE_DECAL").len(), 1);
    fire_and_wait(&mut scene, "cut", 200);
    assert!(seen(&scene, ada, BEAM).is_empty() && seen(&scene, ada, FIREBALL).is_empty());
}

#[test]
fn rounds_do_not_multiply_a_lasers_glow() {
    let mut scene = laser(posts(), &format!("targetname=zap; spawnflags=1; EndSprite={FIREBALL}"));
    let ada = scene.join();
    (0..3).for_each(|_| restart_round(&mut scene));
    scene.wait_ms(200);
    assert_eq!((seen(&scene, ada, BEAM).len(), seen(&scene, ada, FIREBALL).len()), (1, 1));
}
