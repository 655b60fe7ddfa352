use super::*;

/// It turns about the middle of the range, at the height of a player's chest.
const BLADE: [f32; 6] = [-100.0, -4.0, 30.0, 100.0, 4.0, 50.0];

fn fan(keys: &str) -> Scene {
    range().brush("func_rotating", BLADE, &format!("targetname=it; origin=0 0 40; speed=200; {keys}"))
}

fn pendulum(keys: &str) -> Scene {
    range().brush(
        "func_pendulum",
        BLADE,
        &format!("targetname=it; origin=0 0 40; speed=400; distance=90; {keys}"),
    )
}

fn spin(scene: &Scene) -> Vec3 {
    scene.named("it").vars.avelocity.into()
}

fn yaw(scene: &Scene) -> f32 {
    scene.named("it").vars.angles[1]
}

/// The least and the greatest yaw over some time.
fn sweep(scene: &mut Scene, ms: u32) -> (f32, f32) {
    (0..ms / 10).fold((f32::MAX, f32::MIN), |(low, high), _| {
        scene.wait_ms(10);
        (low.min(yaw(scene)), high.max(yaw(scene)))
    })
}

#[test]
fn a_fan_starts_by_itself_about_the_axis_that_its_flags_give_and_keeps_going() {
    for (flags, way) in [(1, Vec3::Y), (3, Vec3::NEG_Y), (5, Vec3::Z), (9, Vec3::X)] {
        let mut scene = fan(&format!("spawnflags={flags}; spawnorigin=0 0 200"));
        scene.wait_until(1600, |scene| spin(scene) != Vec3::ZERO);
        scene.wait_ms(12_000);
        let before = angles(&scene, "func_rotating");
        scene.wait_ms(100);
        assert_near((angles(&scene, "func_rotating") - before).distance(way * 20.0), 0.0, 2.1);
        assert_eq!(scene.named("it").origin().z, 200.0);
    }
}

#[test]
fn a_fan_gathers_and_loses_speed_and_its_sound_follows() {
    let mut scene = fan("spawnflags=144; fanfriction=20; sounds=2; volume=5");
    let ada = scene.join();
    scene.fire("it");
    assert_near(scene.wait_until(1000, |scene| spin(scene).y == 200.0) as f32, 500.0, 50.0);
    scene.fire("it");
    assert_near(scene.wait_until(1000, |scene| spin(scene).y == 0.0) as f32, 500.0, 50.0);
    scene.sync(ada);
    let sounds = scene.client(ada).record().sounds;
    let first = sounds.iter().find(|sound| sound.path == "fans/fan2.wav").unwrap();
    assert_near(first.volume, 0.1, 0.01);
    assert!(first.pitch < 50 && first.attenuation == 2.0);
}

#[test]
fn a_fan_can_play_the_mappers_own_sound() {
    let mut scene = fan("spawnflags=256; sounds=2; message=plats/ttrain1.wav");
    let ada = scene.join();
    scene.fire("it");
    scene.sync(ada);
    let sound = scene.client(ada).record().sounds.pop().unwrap();
    assert_eq!((sound.path.as_str(), sound.volume, sound.attenuation), ("plats/ttrain1.wav", 1.0, 1.25));
}

#[test]
fn blades_hurt_whoever_walks_into_them_only_if_they_are_set_to() {
    let disc = [-100.0, -100.0, 0.0, 100.0, 100.0, 60.0];
    for (class, keys, is_hurt, is_passable) in [
        ("func_rotating", "spawnflags=32", true, false),
        ("func_rotating", "", false, false),
        ("func_rotating", "spawnflags=96", false, true),
        ("func_pendulum", "dmg=20", true, false),
        ("func_pendulum", "", false, false),
        ("func_pendulum", "dmg=20; spawnflags=8", false, true),
    ] {
        let mut scene = range().brush(class, disc, &format!("targetname=it; speed=50; distance=90; {keys}"));
        let ada = scene.join();
        stand(&mut scene, ada, [-200.0, 0.0, 37.0], 0.0);
        scene.fire("it");
        scene.press(ada, Buttons::FORWARD, 800);
        let ada = scene.player(ada);
        assert_eq!(
            (ada.health < 100.0, ada.origin.truncate().length() < 80.0),
            (is_hurt, is_passable),
            "{class} {keys}"
        );
    }
}

#[test]
fn a_fan_crushes_whoever_it_traps() {
    let mut scene = fan("dmg=10").brush("func_wall", [-20.0, 0.0, 0.0, 20.0, 200.0, 100.0], "");
    let ada = scene.join();
    stand(&mut scene, ada, [37.0, 60.0, 37.0], 0.0);
    scene.fire("it");
    scene.wait_until(1000, |scene| !scene.player(ada).alive);
}

#[test]
fn a_pendulum_keeps_its_sweep_and_period_and_stops_dead() {
    let mut scene = pendulum("spawnflags=1");
    scene.wait_ms(20_000);
    let (low, high) = sweep(&mut scene, 3000);
    assert!((0.0..2.0).contains(&low) && (88.0..=90.0).contains(&high), "{low} to {high}");
    let mut rise = || {
        scene.wait_until(2000, |scene| yaw(scene) < 45.0) + scene.wait_until(2000, |scene| yaw(scene) > 45.0)
    };
    rise();
    assert_near(rise() as f32, 1273.0, 30.0);
    scene.fire("it");
    let (low, high) = sweep(&mut scene, 500);
    assert!(low == high && low > 45.0);
}

#[test]
fn a_pendulum_can_go_back_to_its_start() {
    let mut scene = pendulum("spawnflags=80");
    scene.fire("it");
    scene.wait_until(1000, |scene| angles(scene, "func_pendulum").z > 60.0);
    scene.fire("it");
    scene.wait_ms(500);
    assert_eq!((angles(&scene, "func_pendulum"), spin(&scene)), (Vec3::ZERO, Vec3::ZERO));
}

#[test]
fn a_damped_pendulum_dies_down_to_the_middle_and_can_be_started_again() {
    let mut scene = pendulum("damp=1000");
    for _ in 0..2 {
        scene.fire("it");
        assert!(sweep(&mut scene, 3000).1 > 60.0);
        assert_eq!(sweep(&mut scene, 500), (45.0, 45.0));
    }
}
