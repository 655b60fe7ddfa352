use scene::Vec3;

use super::fire_and_wait;
use crate::{printed, range, restart_round};

const HERE: Vec3 = Vec3::new(16.0, 32.0, 64.0);
const ON_THE_FLOOR: Vec3 = Vec3::new(64.0, 64.0, 1.0);

#[test]
fn sparks_are_seen_and_heard_as_their_flags_say() {
    for (flags, before, after) in [(0, true, true), (32, false, true), (96, true, false)] {
        let mut scene =
            range().point("env_spark", HERE, &format!("targetname=s; MaxDelay=0.2; spawnflags={flags}"));
        let ada = scene.join();
        scene.wait_ms(400);
        fire_and_wait(&mut scene, "s", 50);
        let so_far = scene.client(ada).temp_effects("TE_SPARKS").len();
        scene.wait_ms(700);
        let sparks = scene.client(ada).temp_effects("TE_SPARKS");
        assert_eq!((so_far > 0, sparks.len() > so_far + 1, sparks[0].points[0]), (before, after, HERE));
        assert_eq!(scene.client(ada).sounds_played("buttons/spark"), sparks.len());
    }
}

#[test]
fn bubbles_rise_through_a_clear_brush_while_on() {
    let keys = "targetname=b; density=6; frequency=20; current=-300; spawnflags=1";
    let mut scene = range().brush("env_bubbles", [0.0, 0.0, 0.0, 64.0, 64.0, 128.0], keys);
    let ada = scene.join();
    scene.wait_ms(2100);
    fire_and_wait(&mut scene, "b", 1300);
    fire_and_wait(&mut scene, "b", 600);
    let bursts = scene.client(ada).temp_effects("TE_FIZZ");
    assert_eq!((bursts.len(), &*bursts[0].name, bursts[0].numbers["density"]), (3, "sprites/bubble.spr", 6));
    let entities = scene.client(ada).screen().entities;
    let brush = entities.iter().find(|it| it.state.number as usize == bursts[0].entities[0]).unwrap().state;
    let current = [brush.rendercolor.r, brush.rendercolor.g, brush.rendercolor.b];
    assert_eq!((brush.solid, brush.rendermode, brush.renderamt, current), (0, 2, 0, [1, 44, 1]));
}

#[test]
fn a_funnel_works_once_a_round() {
    for outward in [0, 1] {
        let mut scene = range().point("env_funnel", HERE, &format!("targetname=f; spawnflags={outward}"));
        let ada = scene.join();
        fire_and_wait(&mut scene, "f", 100);
        assert!(scene.entity_named("f").is_none());
        restart_round(&mut scene);
        fire_and_wait(&mut scene, "f", 100);
        let funnels = scene.client(ada).temp_effects("TE_LARGEFUNNEL");
        assert_eq!((funnels.len(), funnels[0].points[0], funnels[0].numbers["flags"]), (2, HERE, outward));
    }
}

#[test]
fn decals_reach_a_late_joiner_once_and_take_no_edict() {
    let mut scene = range()
        .brush("func_wall", [200.0, 0.0, 0.0, 216.0, 64.0, 64.0], "targetname=wall")
        .point("infodecal", [199.0, 32.0, 32.0], "texture={SHOT2")
        .point("infodecal", ON_THE_FLOOR, "texture={shot1")
        .point("infodecal", ON_THE_FLOOR, "texture={shot3; spawnflags=2048")
        .point("infodecal", ON_THE_FLOOR, "texture={absent")
        .point("infodecal", ON_THE_FLOOR, "texture={absent");
    restart_round(&mut scene);
    let ada = scene.join();
    restart_round(&mut scene);
    let decals = scene.client(ada).temp_effects("TE_BSPDECAL");
    let on_the_world: Vec<_> = decals.iter().map(|decal| (&*decal.name, decal.entities == [0])).collect();
    assert_eq!(on_the_world, [("{shot2", false), ("{shot1", true)]);
    assert_eq!(decals[0].numbers["model"], scene.named("wall").vars.modelindex);
    assert_eq!((scene.entities_of_class("infodecal").len(), printed(&scene, "{absent")), (0, 1));
}

#[test]
fn a_named_decal_appears_when_used_and_goes_with_the_round() {
    let mut scene = range().point("infodecal", ON_THE_FLOOR, "targetname=d; texture={shot1");
    let ada = scene.join();
    assert!(scene.client(ada).temp_effects("DECAL").is_empty());
    fire_and_wait(&mut scene, "d", 100);
    let bo = scene.join();
    restart_round(&mut scene);
    for player in [ada, bo] {
        assert_eq!(scene.client(player).temp_effects("TE_WORLDDECAL")[0].points, [ON_THE_FLOOR]);
        assert_eq!(scene.client(player).effects_shown("R_DecalRemoveAll"), 1);
    }
    let cy = scene.join();
    assert!(scene.client(cy).temp_effects("DECAL").is_empty());
}
