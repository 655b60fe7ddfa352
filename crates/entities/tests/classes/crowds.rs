//! Hundreds of entities that act together, which random maps are too small to have.

use scene::{Scene, Vec3};

use crate::{printed, range, restart_round};

fn crowd(scene: Scene, count: usize, class: &str, keys: impl Fn(usize) -> String) -> Scene {
    (0..count).fold(scene, |scene, index| scene.point(class, Vec3::Z, &keys(index)))
}

#[test]
fn lights_that_are_switched_in_every_frame_drop_nobody_and_end_as_they_were_left() {
    let pattern = "z".repeat(60);
    let lamp = |index| format!("targetname=lamp; style={}; pattern={pattern}", 32 + index % 32);
    let mut scene = crowd(range().latency_ms(200), 200, "light", lamp);
    let ada = scene.join();
    for _ in 0..51 {
        scene.fire("lamp");
        scene.wait_ms(10);
    }
    let all_are = |scene: &Scene, wanted: &str| {
        (32..64).all(|style| scene.host().light_style(style).as_deref() == Some(wanted))
    };
    scene.wait_until(500, |scene| all_are(scene, "a"));
    restart_round(&mut scene);
    scene.wait_until(3000, |scene| all_are(scene, &pattern));
    assert_eq!(scene.client(ada).record().disconnected, None);
}

#[test]
fn counters_that_all_count_down_at_once_drop_nobody() {
    let mut scene = crowd(range(), 400, "trigger_counter", |_| "targetname=counter; count=4".into());
    let ada = scene.join();
    (0..3).for_each(|_| scene.fire("counter"));
    scene.sync(ada);
    let record = scene.client(ada).record();
    assert!(record.disconnected.is_none() && record.console.contains("3 more to go"));
}

#[test]
fn a_flood_is_never_blamed_on_the_player_or_the_rules() {
    // Each relay makes a hundred uses, so the one too many is the game's own, of the last relay.
    let scene = crowd(range(), 101, "trigger_relay", |_| "targetname=game_playerspawn; target=many".into());
    let mut scene = crowd(scene, 99, "info_target", |_| "targetname=many".into());
    let ada = scene.join();
    scene.wait_ms(200);
    assert_eq!((printed(&scene, "is disabled"), printed(&scene, "are dropped")), (0, 1));
    assert_eq!(scene.client(ada).record().disconnected, None);
}

#[test]
fn searching_for_names_that_nothing_has_counts_towards_a_flood() {
    let steps: String = (0..250).map(|step| format!("; absent{step}=0")).collect();
    let mut scene = crowd(range(), 100, "multi_manager", |_| format!("targetname=manager{steps}"));
    scene.fire("manager");
    scene.wait_ms(20);
    assert_ne!(printed(&scene, "is disabled"), 0);
}

#[test]
fn solids_past_the_engines_list_are_left_out_in_every_round_and_brushes_are_kept() {
    let scene = crowd(range(), 700, "cycler", |_| "model=models/w_medkit.mdl".into());
    let mut scene = scene.brush("func_wall", [0.0, 0.0, 0.0, 8.0, 8.0, 8.0], "targetname=wall");
    for _ in 0..2 {
        scene.wait_ms(20);
        let props = scene.entities_of_class("cycler").len();
        assert!((500..560).contains(&props), "{props}");
        scene.named("wall");
        restart_round(&mut scene);
    }
    assert_eq!(printed(&scene, "entities are left out, starting with cycler"), 1);
}
