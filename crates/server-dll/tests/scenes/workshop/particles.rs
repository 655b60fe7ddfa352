use scene::{Player, Scene, Vec3};
use tempfile::TempDir;

use super::write;
use crate::printed;

const TABLE: &str = "config/particles.toml";
const SOURCE: Vec3 = Vec3::new(300.0, 0.0, 20.0);

fn jet(keys: &str) -> String {
    format!(
        "format = 1\n[emitters.jet]\nsprite = 'sprites/mt/puff.spr'\nseconds = 1\nspeed = 100\nspread = 0\n{keys}"
    )
}

fn watching(folder: &TempDir, keys: &str, frame_ms: u8) -> (Scene, Player) {
    let scene = crate::range().folder(folder.path()).command_ms(frame_ms);
    let mut scene = scene.point("env_particles", SOURCE, &format!("targetname=jet; emitter=jet{keys}"));
    let ada = scene.join();
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.look_at(ada, SOURCE);
    scene.wait_ms(1500);
    (scene, ada)
}

/// The middle of each, from the source.
fn drawn(scene: &Scene, player: Player) -> Vec<Vec3> {
    scene
        .client(player)
        .screen()
        .corners
        .chunks(4)
        .map(|corners| corners.iter().sum::<Vec3>() / 4.0 - SOURCE)
        .collect()
}

#[test]
fn a_stream_has_its_rate_and_reach_at_any_frame_rate_and_follows_its_entitys_angles() {
    let folder = TempDir::new().unwrap();
    write(&folder, TABLE, jet("rate = 50"));
    for (frame_ms, keys, way) in [(4, "", Vec3::Z), (40, "; angles=90 90 0", Vec3::Y)] {
        let (scene, ada) = watching(&folder, keys, frame_ms);
        let particles = drawn(&scene, ada);
        assert!((49..=51).contains(&particles.len()), "{}", particles.len());
        assert!(particles.iter().all(|it| it.reject_from(way).length() < 0.5), "{particles:?}");
        assert!((97.0..=100.5).contains(&particles.iter().map(|it| it.dot(way)).fold(0.0, f32::max)));
    }
}

#[test]
fn it_is_switched_sprayed_limited_and_retuned_while_someone_watches() {
    let folder = TempDir::new().unwrap();
    write(&folder, TABLE, jet("rate = 50\ncount = 7"));
    let (mut scene, ada) = watching(&folder, "", 10);
    // A name that sorts first must not take the jet's number.
    write(&folder, TABLE, jet("rate = 200\n[emitters.a]\nsprite = 'sprites/mt/puff.spr'"));
    scene.server_command("mt_reload");
    scene.wait_ms(1200);
    assert!((199..=201).contains(&drawn(&scene, ada).len()));
    scene.type_command(ada, "cl_particles 30");
    scene.wait_ms(50);
    assert_eq!(drawn(&scene, ada).len(), 30);
    scene.fire("jet");
    scene.wait_ms(1200);
    assert_eq!(drawn(&scene, ada), []);

    write(&folder, TABLE, jet("count = 7"));
    let (mut scene, ada) = watching(&folder, "; spawnflags=2", 10);
    assert_eq!(drawn(&scene, ada), []);
    scene.fire("jet");
    scene.wait_ms(200);
    assert_eq!(drawn(&scene, ada).len(), 7);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("rate = 0", ":7: jet.rate is 0; write a number from"),
        ("size = [1, 2, 3]", ":7: jet.size is of the wrong kind"),
        ("color = [1, 2, 300]", ":7: jet.color is of the wrong kind"),
        ("opacity = [1, nan]", ":7: jet.opacity is NaN"),
        ("gravty = 1", ":7: jet.gravty is not a key; did you mean `gravity`?"),
        ("[emitters.b]\nsprite = 'models/player.mdl'", ":8: b.sprite names"),
    ];
    for (keys, fault) in cases {
        let scene = crate::range().file(TABLE, jet(keys));
        assert_eq!(printed(&scene, &format!("{TABLE}{fault}")), 1, "{:?}", scene.console());
    }
}
