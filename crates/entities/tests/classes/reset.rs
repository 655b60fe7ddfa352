//! A new round's map, with a class that knows nothing of rounds.

use scene::Buttons;
use sdk::{Edict, Entity, Keys, Targets, Usable, Use, UseKind, link_entity, log};

use crate::{printed, range, restart_round};

/// Says how often it has been used, and fires its targets.
#[derive(Keys)]
struct Tally {
    #[key]
    count: u32,
    #[key(flatten)]
    targets: Targets,
}

link_entity!(test_tally => Tally);

impl Entity for Tally {
    fn spawn(&mut self, me: Edict) {
        me.set_origin(me.origin());
        me.set_usable(Usable::Press);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.count += 1;
        log::info!("{} counts {}", me.targetname(), self.count);
        self.targets.fire(me, usage.activator, UseKind::Toggle);
    }
}

#[test]
fn a_modders_entity_is_rebuilt_from_its_keys_on_the_same_edict() {
    let mut scene = range().point("test_tally", [0.0, 0.0, 0.0], "targetname=tally; count=5");
    let id = scene.named("tally").id;
    scene.fire("tally");
    scene.fire("tally");
    restart_round(&mut scene);
    scene.fire("tally");
    assert_eq!((printed(&scene, "tally counts 6"), printed(&scene, "tally counts 7")), (2, 1));
    assert_eq!(scene.named("tally").id, id);
}

#[test]
fn a_killed_wall_lets_players_through_until_the_next_round() {
    let mut scene = range()
        .brush("func_wall", [100.0, -64.0, 0.0, 116.0, 64.0, 128.0], "targetname=wall")
        .point("test_tally", [0.0, 0.0, 300.0], "targetname=wrecker; killtarget=wall");
    let ada = scene.join();
    let walk = |scene: &mut scene::Scene| {
        scene.teleport(ada, [0.0, 0.0, 37.0]);
        scene.look_at(ada, [500.0, 0.0, 50.0]);
        scene.press(ada, Buttons::FORWARD, 1000);
        scene.player(ada).origin.x
    };
    assert!((83.0..84.0).contains(&walk(&mut scene)));
    scene.fire("wrecker");
    assert!(walk(&mut scene) > 150.0);
    restart_round(&mut scene);
    assert!((83.0..84.0).contains(&walk(&mut scene)));
}

#[test]
fn a_pending_delay_dies_with_the_round() {
    let mut scene = range()
        .point("test_tally", [0.0, 0.0, 0.0], "targetname=fuse; target=bang; delay=1")
        .point("test_tally", [0.0, 0.0, 0.0], "targetname=bang");
    scene.fire("fuse");
    let waited = scene.wait_until(2000, |scene| printed(scene, "bang counts") == 1);
    assert!((1000..=1020).contains(&waited), "{waited}");
    scene.fire("fuse");
    restart_round(&mut scene);
    scene.wait_ms(2000);
    assert_eq!(printed(&scene, "bang counts"), 1);
}

#[test]
fn a_bad_value_is_reported_once_however_many_rounds_pass() {
    let mut scene = range().point("test_tally", [0.0, 0.0, 0.0], "targetname=tally; count=few");
    restart_round(&mut scene);
    scene.fire("tally");
    assert_eq!(printed(&scene, r#"test_tally "tally": key "count" is "few""#), 1);
    assert_eq!(printed(&scene, "tally counts 1"), 1);
}

#[test]
fn the_use_key_reaches_what_is_near_and_looked_at_once_a_press() {
    let mut scene = range().point("test_tally", [50.0, 0.0, 50.0], "targetname=near").point(
        "test_tally",
        [0.0, 90.0, 50.0],
        "targetname=far",
    );
    let ada = scene.join();
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    for name in ["far", "near"] {
        scene.look_at(ada, scene.named(name).origin());
        scene.press(ada, Buttons::USE, 200);
        scene.wait_ms(50);
    }
    assert_eq!((printed(&scene, "near counts"), printed(&scene, "far counts")), (1, 0));
}
