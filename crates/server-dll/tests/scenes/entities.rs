//! Entities that misbehave, and the handles that outlive them.

use scene::Scene;
use sdk::{Edict, Entity, Handle, Hull, Keys, MoveType, Obstacles, Solid, Use, Vec3, link_entity, log};

use crate::{printed, range};

/// Does what its `does` key says when it is used.
#[derive(Keys)]
struct Probe {
    #[key]
    does: String,
    #[key(default = 7)]
    number: u32,
    remembered: Option<Handle>,
}

link_entity!(test_probe => Probe);

impl Entity for Probe {
    fn spawn(&mut self, me: Edict) {
        assert_ne!(self.does, "panic on spawn");
        if self.does == "panic on think" {
            me.think_in(0.1);
        }
    }

    fn think(&mut self, me: Edict) {
        if self.does == "push later" {
            return log::info!("{} thinks", me.targetname());
        }
        me.think_in(0.1);
        panic!("out of tea");
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let name = me.targetname();
        match self.does.as_str() {
            "relay" => me.fire_targets(usage.activator),
            "count" => {
                log::info!("{name} is counted");
                me.fire_targets(usage.activator);
            }
            "nag" => log::warn!("{name} nags"),
            "push later" => {
                me.think_in(0.5);
                me.set_move_type(MoveType::Push);
            }
            "remove and panic" => {
                me.remove();
                panic!("too late");
            }
            "report" => {
                log::info!("{name} begins with {}", self.number);
                me.fire_targets(usage.activator);
                log::info!("{name} ends");
                self.does.clear();
            }
            "remove" => {
                me.remove();
                me.trigger(usage);
                log::info!("{name} still exists: {}", me.exists());
            }
            "remember" => {
                let target = me.world().named(&me.target()).next().map(Edict::handle);
                let handle = self.remembered.or(target).or(usage.activator);
                self.remembered = handle;
                log::info!("{name} finds {:?}", handle.and_then(|handle| me.world().get(handle)).is_some());
            }
            _ => log::info!("{name} is used"),
        }
    }

    fn removed(&mut self, me: Edict) {
        log::info!("{} says goodbye", me.targetname());
    }
}

#[derive(Keys)]
struct LoudTarget;

link_entity!(replace info_target => LoudTarget);

impl Entity for LoudTarget {
    fn spawn(&mut self, me: Edict) {
        log::info!("{me} is loud");
    }
}

fn probe(name: &str, does: &str, target: &str) -> String {
    format!(r#"{{ "classname" "test_probe" "targetname" "{name}" "does" "{does}" "target" "{target}" }}"#)
}

/// Has Ada use an entity, and returns what the console gains.
fn trigger(scene: &mut Scene, name: &str) -> Vec<String> {
    let ada = scene.players().first().copied().unwrap_or_else(|| scene.join());
    let before = scene.console().len();
    scene.use_entity(scene.entity_named(name).unwrap().id, ada);
    scene.console().split_off(before)
}

fn assert_still_playable(scene: &mut Scene) {
    let players = crate::duel(scene, 200.0);
    crate::kill(scene, players[0], players[1]);
}

#[test]
fn an_entity_that_panics_is_named_and_disabled() {
    let mut scene = range()
        .entities(&probe("kettle", "panic on think", ""))
        .expect_fault("panic in test_probe \"kettle\"");
    scene.wait_ms(1000);
    let errors: Vec<String> = scene.console().into_iter().filter(|line| line.starts_with("error")).collect();
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert!(errors[0].contains("during think") && errors[0].contains("out of tea"));
    assert!(errors[0].contains("entities.rs:"), "the place is given: {}", errors[0]);
    assert_eq!(scene.logged("test_probe \"kettle\""), 1);
    assert_eq!(trigger(&mut scene, "kettle"), [""; 0]);
    assert_still_playable(&mut scene);
}

#[test]
fn a_panic_while_the_map_loads_does_not_stop_it() {
    let mut scene = range().entities(&probe("dud", "panic on spawn", "")).expect_fault("\"dud\"");
    assert_still_playable(&mut scene);
}

#[test]
fn an_entity_can_remove_itself_in_a_callback() {
    let mut scene = range().entities(&probe("fuse", "remove", ""));
    let lines = trigger(&mut scene, "fuse");
    assert!(lines[0].starts_with("test_probe \"fuse\" (#") && lines[0].ends_with("removed itself"));
    assert_eq!(lines[1..], ["fuse still exists: true", "fuse says goodbye"]);
    scene.wait_ms(20);
    assert!(scene.entities_of_class("test_probe").is_empty());
    assert_still_playable(&mut scene);
}

#[test]
fn a_use_that_reaches_a_busy_entity_waits_for_it() {
    let mut scene = range().entities(&probe("a", "report", "b")).entities(&probe("b", "report", "a"));
    assert_eq!(
        trigger(&mut scene, "a"),
        ["a begins with 7", "b begins with 7", "b ends", "a ends", "a is used"]
    );
}

#[test]
fn two_entities_that_use_each_other_for_ever_are_named_and_stopped() {
    let mut scene = range()
        .entities(&probe("ping", "relay", "pong"))
        .entities(&probe("pong", "relay", "ping"))
        .entities(&probe("bystander", "", ""));
    let lines = trigger(&mut scene, "ping");
    let error = lines.iter().find(|line| line.starts_with("error: ")).unwrap();
    assert!(error.contains("test_probe \"ping\"") && error.contains("test_probe \"pong\""), "{error}");
    assert_eq!(scene.logged("without end"), 1);
    assert_eq!(trigger(&mut scene, "bystander"), ["bystander is used"]);
    assert_still_playable(&mut scene);
}

#[test]
fn a_long_chain_reaches_its_end() {
    let links: String =
        (0..400).map(|at| probe(&format!("n{at}"), "relay", &format!("n{}", at + 1))).collect();
    let mut scene = range().entities(&links).entities(&probe("n400", "", ""));
    assert_eq!(trigger(&mut scene, "n0"), ["n400 is used"]);
}

#[test]
fn entities_that_fan_out_cannot_hang_the_server() {
    for (layers, width) in [(25, 2), (60, 2), (30, 20)] {
        let layer = |at: u32| probe(&format!("n{at}"), "count", &format!("n{}", at + 1)).repeat(width);
        let mut scene = range().entities(&(0..layers).map(layer).collect::<String>());
        let lines = trigger(&mut scene, "n0");
        assert_eq!(lines.iter().filter(|line| line.contains("is disabled")).count(), 1);
        assert!((5000..=10_002).contains(&lines.len()), "{}", lines.len());
        assert_still_playable(&mut scene);
    }
}

#[test]
fn hundreds_of_answers_to_a_busy_entity_are_no_loop() {
    let mut scene = range()
        .entities(&probe("hub", "report", "spoke"))
        .entities(&probe("spoke", "relay", "hub").repeat(600));
    let lines = trigger(&mut scene, "hub");
    assert_eq!(lines[2..], ["hub is used"; 600]);
}

#[test]
fn a_removal_survives_a_panic() {
    let mut scene = range().entities(&probe("bomb", "remove and panic", "")).expect_fault("\"bomb\"");
    trigger(&mut scene, "bomb");
    scene.wait_ms(20);
    assert!(scene.entities_of_class("test_probe").is_empty());
}

#[test]
fn warnings_that_take_turns_are_still_thinned_out() {
    let mut scene = range().entities(&probe("a", "nag", "")).entities(&probe("b", "nag", ""));
    let shown: usize = (0..50).map(|_| trigger(&mut scene, "a").len() + trigger(&mut scene, "b").len()).sum();
    assert_eq!(shown, 2 * 4);
}

#[test]
fn a_think_keeps_its_time_when_the_entity_becomes_a_pusher() {
    let mut scene = range().entities(&probe("lift", "push later", ""));
    scene.wait_ms(5000);
    trigger(&mut scene, "lift");
    let waited = scene.wait_until(1000, |scene| printed(scene, "lift thinks") == 1);
    assert!((490..=520).contains(&waited), "{waited}");
}

/// A box that lets only GR's bullets through, and misbehaves while it is asked.
#[derive(Keys)]
struct Screen;

link_entity!(test_screen => Screen);

impl Entity for Screen {
    fn collides(me: Edict, other: Edict) -> bool {
        assert_ne!(me.targetname(), "torn");
        me.world().trace(other.origin(), me.origin(), Hull::Point, Obstacles::AllBut(other));
        me.set_origin(Vec3::splat(900.0));
        other.team() != 1
    }

    fn spawn(&mut self, me: Edict) {
        me.set_size(Vec3::new(-4.0, -64.0, -64.0), Vec3::new(4.0, 64.0, 64.0));
        me.set_solid(Solid::Box);
    }
}

#[test]
fn collides_decides_and_can_change_nothing() {
    let mut scene = range().entities(r#"{ "classname" "test_screen" "origin" "100 0 64" }"#);
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    crate::shoot(&mut scene, bo);
    crate::shoot(&mut scene, ada);
    assert!(scene.player(ada).health == 100.0 && scene.player(bo).health < 100.0);
    assert_eq!(scene.entities_of_class("test_screen")[0].origin().x, 100.0);
}

#[test]
fn a_panic_in_collides_disables_the_entity() {
    let screen = r#"{ "classname" "test_screen" "targetname" "torn" "origin" "100 0 64" }"#;
    let mut scene = range().entities(screen).expect_fault("\"torn\"");
    let [ada, _] = crate::duel(&mut scene, 200.0);
    scene.press(ada, scene::Buttons::ATTACK, 500);
    assert_eq!(printed(&scene, "panic in"), 1);
}

#[test]
fn a_handle_finds_nothing_once_its_edict_is_reused() {
    let mut scene = range().entities(&probe("keeper", "remember", "old")).entities(&probe("old", "", ""));
    assert_eq!(trigger(&mut scene, "keeper"), ["keeper finds true"]);
    let old = scene.entity_named("old").unwrap().id;
    scene.remove_entity(old);
    assert_eq!(printed(&scene, "old says goodbye"), 1);
    scene.wait_ms(1000);
    let reused =
        (0..50).any(|_| scene.create_entity("test_probe", &[("targetname", "old")]).index() == old.index());
    assert!(reused);
    assert_eq!(trigger(&mut scene, "keeper"), ["keeper finds false"]);
}

#[test]
fn a_handle_finds_nothing_once_someone_else_has_the_player_slot() {
    let mut scene = range().entities(&probe("keeper", "remember", ""));
    assert_eq!(trigger(&mut scene, "keeper"), ["keeper finds true"]);
    let ada = scene.players()[0];
    let slot = scene.player(ada).entity.id.index();
    scene.leave(ada);
    let bo = scene.join();
    assert_eq!(scene.player(bo).entity.id.index(), slot);
    assert_eq!(trigger(&mut scene, "keeper"), ["keeper finds false"]);
}

#[test]
fn declared_keys_are_read_and_a_bad_one_is_named() {
    let counter = |name: &str, number: &str| {
        probe(name, "report", "").replace('}', &format!(r#""Number" "{number}" }}"#))
    };
    let mut scene = range().entities(&counter("good", "12")).entities(&counter("bad", "a dozen"));
    assert_eq!(trigger(&mut scene, "good")[0], "good begins with 12");
    assert_eq!(trigger(&mut scene, "bad")[0], "bad begins with 7");
    assert_eq!(printed(&scene, r#"test_probe "bad": key "number" is "a dozen""#), 1);
}

#[test]
fn a_stock_class_can_be_replaced() {
    let scene = range().entities(r#"{ "classname" "info_target" "targetname" "mark" }"#);
    assert_eq!(printed(&scene, "info_target \"mark\""), 1);
}

#[test]
fn unknown_classes_are_listed_once_and_never_looked_up() {
    let scene = range().entities(&r#"{ "classname" "abort" }"#.repeat(2));
    assert_eq!(printed(&scene, "classes that this game lacks: abort (2)"), 1);
    assert_eq!(scene.host().ignored_classes().get("abort"), Some(&2));
}
