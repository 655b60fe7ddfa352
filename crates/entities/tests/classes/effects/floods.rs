//! Maps that ask for more than a connection carries, or for nonsense.

use scene::Scene;

use super::{BEAM, FIREBALL, HUM, fire_and_wait};
use crate::{printed, range, restart_round};

fn crowd(scene: Scene, count: usize, class: &str, keys: &str) -> Scene {
    (0..count).fold(scene, |scene, index| scene.point(class, [index as f32, 0.0, 1.0], keys))
}

#[test]
fn hundreds_of_loops_and_decals_all_reach_a_slow_client_once() {
    let scene = crowd(range().latency_ms(250).loss(0.05), 300, "ambient_generic", &format!("message={HUM}"));
    let mut scene = crowd(scene, 400, "infodecal", "texture={shot1");
    let ada = scene.join();
    scene.wait_until(6000, |scene| scene.client(ada).temp_effects("TE_BSPDECAL").len() == 400);
    assert_eq!(scene.client(ada).loops_playing(HUM).len(), 300);
    restart_round(&mut scene);
    scene.wait_until(8000, |scene| scene.client(ada).sounds_played(HUM) == 600);
    assert_eq!(
        (scene.client(ada).loops_playing(HUM).len(), scene.client(ada).record().disconnected),
        (300, None)
    );
}

#[test]
fn a_storm_of_sparks_and_text_drops_nobody_and_leaves_room_for_other_effects() {
    let scene = crowd(range().latency_ms(200), 400, "env_spark", "MaxDelay=0.001");
    let text = format!("targetname=t; spawnflags=1; holdtime=1; message={}", "x".repeat(480));
    let mut scene = crowd(scene, 20, "game_text", &text).point("env_funnel", [0.0; 3], "targetname=f");
    let ada = scene.join();
    (0..100).for_each(|_| fire_and_wait(&mut scene, "t", 10));
    fire_and_wait(&mut scene, "f", 300);
    let client = scene.client(ada);
    assert_eq!((client.temp_effects("FUNNEL").len(), client.record().disconnected), (1, None));
    assert!(client.temp_effects("SPARKS").len() > 100 && !client.temp_effects("TEXT").is_empty());
    assert_eq!(printed(&scene, "were dropped"), 0);
}

#[test]
fn no_number_in_any_key_is_a_fault() {
    let is_ours = |name: &str| {
        let others = ["env_explosion", "env_shooter", "env_global", "env_bubbles"];
        let ours = ["env_", "cycler", "ambient_generic", "game_text", "infodecal"];
        ours.iter().any(|start| name.starts_with(start)) && !others.contains(&name)
    };
    let names = format!(
        "targetname=x; LightningStart=x; LightningEnd=x; LaserTarget=x; texture={BEAM}; model={FIREBALL}; message={HUM}"
    );
    for (value, flags) in [("0", 0), ("-1", 0x7ff), ("1e30", 1), ("-1e30", 0x7f7), ("1e-30", 3)] {
        let mut scene = range();
        for class in sdk::keys::classes().into_iter().filter(|class| is_ours(class.name)) {
            let numbers = class.keys.iter().filter(|key| key.kind == sdk::keys::KeyKind::Number);
            let keys: String = numbers.map(|key| format!("; {}={value}", key.name)).collect();
            scene = scene.point(class.name, [0.0, 0.0, 200.0], &format!("{names}; spawnflags={flags}{keys}"));
        }
        let ada = scene.join();
        (0..3).for_each(|_| fire_and_wait(&mut scene, "x", 400));
        assert_eq!(scene.client(ada).record().disconnected, None);
    }
}
