use scene::{Angles, Buttons, Vec3};

use super::{harm, props, summon, victim};

const TABLE: &str = "config/enemies.toml";

#[test]
fn ten_thousand_shots_leave_the_edict_count_level_and_its_bolts_go_with_it() {
    let rapid =
        "format = 1\n[enemies.gunner]\nspeed = 0\nmagazine = 32\ncycle = 0.02\nreload = 0\nbolt_speed = 2000";
    let mut scene =
        crate::range().file(TABLE, rapid).set("mp_timelimit", 0).command_ms(20).server_frame_ms(20);
    let ada = victim(&mut scene, [0.0, 0.0]);
    let without = scene.host().entities().len();
    let gunner = summon(&mut scene, "npc_gunner", [400.0, 0.0], &[("angles", "0 180 0")]);
    scene.wait_until(3000, |scene| !props(scene, "bolt").is_empty());
    let (with, peak) = (scene.host().entities().len(), scene.host().edicts_peak());
    assert_eq!(with, without + 33);
    while scene.client(ada).sounds_played("bolt_fire") < 10_000 {
        scene.wait_ms(10_000);
        assert_eq!((scene.host().entities().len(), scene.host().edicts_peak()), (with, peak));
        assert!(scene.time() < 1000.0 && harm(&scene, ada) > 0.0);
    }
    scene.wait_until(3000, |scene| props(scene, "bolt").len() > 3);
    scene.remove_entity(gunner);
    scene.wait_ms(40);
    assert_eq!(scene.host().entities().len(), without);
}

#[test]
fn bolts_face_their_flight_stay_in_the_sphere_and_go_when_it_is_killed() {
    let mut scene = crate::range().brush("func_wall", [-40.0, -40.0, 0.0, 40.0, 40.0, 200.0], "");
    let ada = victim(&mut scene, [30.0, 30.0]);
    scene.teleport(ada, [30.0, 30.0, 237.0]);
    let gunner = summon(&mut scene, "npc_gunner", [700.0, 500.0], &[("angles", "0 215 0"), ("health", "1")]);
    scene.wait_until(5000, |scene| props(scene, "bolt").len() >= 4);
    let bolts = props(&scene, "bolt");
    for bolt in &bolts {
        let ([pitch, yaw, _], way) = (bolt.vars.angles, bolt.velocity().normalize());
        assert!(Angles::new(-pitch, yaw).forward().dot(way) > 0.9999 && way.z > 0.1, "{way}");
        let line = scene.player(ada).origin + Vec3::Z * 7.0
            - scene.entity(gunner).unwrap().origin()
            - Vec3::Z * 16.0;
        assert!(way.angle_between(line) < (36.0_f32 / 500.0).asin() + 0.015);
    }
    assert!(bolts[0].velocity() != bolts[1].velocity());
    scene.look_at(ada, scene.entity(gunner).unwrap().origin() + Vec3::Z * 10.0);
    scene.tap(ada, Buttons::ATTACK, 600);
    assert!(scene.entity(gunner).is_none() && scene.entities_of_class("mt_prop").is_empty());
}

#[test]
fn its_art_comes_from_the_table_and_a_wrong_path_is_named() {
    for (path, expected, faults) in
        [("models/mt/bl.mdl", "models/mt/bl.mdl", 0), ("models/none.mdl", "models/mt/gunner.mdl", 1)]
    {
        let mut scene =
            crate::range().file(TABLE, format!("format = 1\n[enemies.gunner]\nmodel = \"{path}\""));
        let gunner = summon(&mut scene, "npc_gunner", [0.0, 0.0], &[]);
        assert_eq!(scene.entity(gunner).unwrap().model, expected);
        assert_eq!(crate::printed(&scene, "config/enemies.toml:3: gunner.model names"), faults);
    }
}
