//! Spawning, finding and freeing entities.

use std::ptr::null_mut;

use engine_abi::*;
use glam::Vec3;
use host::{Config, Error};

use crate::game::{c_vector, read, text};
use crate::rig::{Rig, config};

const STRANGER: &str = r#"{ "angle" "90" "classname" "monster_gman" "targetname" "stranger" }"#;

fn spawn_strangers(hidden: &'static [&'static str]) -> (Rig, Vec<String>) {
    let mut rig = Rig::unloaded(Config { extra_entities: STRANGER.repeat(2), ..config() }, hidden).unwrap();
    rig.host.load_map("lab").unwrap();
    assert_eq!(rig.host.ignored_classes(), [("monster_gman".into(), 2)].into());
    let calls = rig.calls();
    (rig, calls)
}

#[test]
fn an_unknown_class_falls_back_to_custom_and_is_counted() {
    let (rig, calls) = spawn_strangers(&[]);
    let keys = [
        "classname=monster_gman",
        "customclass=monster_gman",
        "angles=0.000000 90.000000 0.000000",
        "targetname=stranger",
    ];
    assert_eq!(calls[calls.len() - 5..][..4], keys.map(|key| format!("key {key}")));
    assert_eq!(rig.host.entities_of_class("monster_gman").len(), 2);

    let (rig, _) = spawn_strangers(&["custom"]);
    assert!(rig.host.entities_of_class("monster_gman").is_empty());
}

#[test]
fn entities_that_are_not_wanted_are_freed_at_spawn() {
    let rig = Rig::with(&["targetname=unwanted", "targetname=single, spawnflags=2048", "targetname=kept"]);
    assert_eq!(
        ["unwanted", "single", "kept"].map(|name| rig.host.entity_named(name).is_some()),
        [false, false, true]
    );
}

#[test]
fn a_freed_edict_rests_and_then_has_a_new_serial() {
    let mut rig = Rig::new();
    rig.host.run_for(2.0).unwrap();
    let create = |rig: &mut Rig| rig.host.create_entity("thing", &[("targetname", "box")]).unwrap().unwrap();
    let first = create(&mut rig);
    rig.calls();
    rig.host.remove_entity(first).unwrap();
    assert_eq!(rig.calls(), ["free box"]);

    rig.host.run_for(0.45).unwrap();
    assert_ne!(create(&mut rig).index(), first.index());
    rig.host.run_for(0.1).unwrap();
    assert_eq!(create(&mut rig).index(), first.index());
    assert!(rig.host.entity(first).is_none());
    assert_eq!(rig.host.set_health(first, 1.0), Err(Error::Gone));
    assert_eq!(rig.host.create_entity("monster_gman", &[]), Ok(None));
}

#[test]
fn a_think_is_shown_the_time_that_it_asked_for() {
    let mut rig = Rig::with(&["targetname=clock"]);
    rig.edit("clock", |vars| vars.nextthink = 1.025);
    rig.host.run_for(0.02).unwrap();
    assert!(rig.calls().is_empty());
    rig.host.run_for(0.1).unwrap();
    assert_eq!(rig.calls(), ["think clock at 1.025"]);

    rig.edit("clock", |vars| vars.flags |= FL_KILLME);
    rig.host.step().unwrap();
    assert_eq!(rig.calls(), ["free clock"]);
}

#[test]
fn searches_end_at_the_world() {
    let mut rig = Rig::new();
    let (near, far) = (rig.edict("near"), rig.edict("far"));
    let found = rig.inside(move || {
        let by_name = |after| engine!(pfnFindEntityByString(after, c"targetname".as_ptr(), c"near".as_ptr()));
        let in_sphere = |radius| {
            engine!(pfnFindEntityInSphere(null_mut(), c_vector(&Vec3::new(2176.0, 50.0, 64.0)), radius))
        };
        [by_name(null_mut()), in_sphere(50.0), by_name(near), in_sphere(48.0)]
    });
    let world = rig.host.entities()[0].vars.pContainingEntity;
    assert_eq!(found, [near, far, world, world]);
}

#[test]
fn strings_are_shared_and_last_for_one_map() {
    let mut rig = Rig::new();
    let [one, again] = rig.inside(|| [0; 2].map(|_| engine!(pfnAllocString(c"two\\nlines".as_ptr()))));
    assert_eq!(one, again);
    let stored =
        move || text(read(crate::game::current().globals.get()).pStringBase.wrapping_offset(one as isize));
    assert_eq!(rig.inside(stored), "two\nlines");
    rig.host.load_map("lab").unwrap();
    assert_eq!(rig.inside(stored), "");
}
