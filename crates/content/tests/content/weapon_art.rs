//! Each weapon's view, held and world model.

use glam::Vec3;

use crate::art::Art;

const SOUND_EVENT: i32 = 5004;
const FLASH_EVENT: i32 = 5001;
/// Besides `idle` and `draw`, a view model has all the sequences of one of these.
const KINDS: [&[&str]; 5] = [
    &["shoot1", "shoot2", "reload"],
    &["shoot1", "shoot2", "start_reload", "insert", "after_reload"],
    &["slash1", "slash2", "stab"],
    &["pullpin", "throw"],
    &["pressbutton", "drop"],
];

/// The name and view model of every weapon that has one.
fn views() -> Vec<(&'static str, Art)> {
    let names =
        content::files().filter_map(|(path, _)| path.strip_prefix("models/mt/v_")?.strip_suffix(".mdl"));
    let views: Vec<_> = names.map(|name| (name, Art::load(&format!("v_{name}")))).collect();
    assert!(!views.is_empty());
    views
}

fn views_with(sequence: &str) -> Vec<(&'static str, Art)> {
    let mut views = views();
    views.retain(|(_, view)| view.model.find_sequence(sequence).is_some());
    assert!(!views.is_empty(), "nothing has `{sequence}`");
    views
}

/// Whether a 16:9 screen shows a point, at the default field of view.
fn in_view(point: Vec3) -> bool {
    point.y.abs() < point.x * 4.0 / 3.0 && point.z.abs() < point.x * 0.75
}

#[test]
fn weapons_have_their_sequences_and_every_sound_that_those_play() {
    for (weapon, view) in views() {
        let has = |name: &&str| view.model.find_sequence(name).is_some();
        assert!(view.sequence("idle").looping && !view.sequence("draw").looping, "{weapon}");
        assert!(KINDS.iter().any(|kind| kind.iter().all(has)), "{weapon} lacks a sequence");
        let events = view.model.sequences().iter().flat_map(|sequence| &sequence.events);
        for sound in events.filter(|event| event.event == SOUND_EVENT).map(|event| &event.options) {
            assert!(content::file(&format!("sound/{sound}")).is_some(), "{weapon}: {sound}");
        }
    }
}

#[test]
fn weapons_can_be_held_and_dropped() {
    for (weapon, _) in views() {
        let [held, dropped] = ["p", "w"].map(|kind| Art::load(&format!("{kind}_{weapon}")));
        assert_eq!(held.model.bones()[0].name, "Bip01 R Hand", "{weapon}");
        assert_eq!(held.model.attachments().len(), 1, "{weapon}");
        assert!(dropped.heights("idle", 0.0).0.abs() < 1.0, "the dropped {weapon} lies on its origin");
    }
}

#[test]
fn sequences_last_as_long_as_their_actions() {
    let lengths: [(&[&str], &[_]); 5] = [
        (&["ak47"], &[("draw", 0.75), ("reload", 2.4)]),
        (&["knife"], &[("draw", 0.75)]),
        (&["glock18", "usp", "deagle"], &[("draw", 0.5), ("reload", 2.2)]),
        (&["hegrenade", "flashbang", "smokegrenade"], &[("draw", 0.5), ("pullpin", 0.6), ("throw", 0.4)]),
        (&["c4"], &[("draw", 0.6), ("pressbutton", 3.0), ("drop", 0.4)]),
    ];
    for (weapons, sequences) in lengths {
        for weapon in weapons {
            let view = Art::load(&format!("v_{weapon}"));
            for (name, seconds) in sequences {
                assert!((view.sequence(name).duration() - seconds).abs() < 1e-4, "{weapon}: {name}");
            }
        }
    }
}

#[test]
fn guns_flash_at_the_muzzle() {
    for (gun, view) in views_with("shoot1") {
        for name in ["shoot1", "shoot2"] {
            assert!(
                view.sequence(name).events.iter().any(|event| event.event == FLASH_EVENT),
                "{gun}: {name}"
            );
        }
        let muzzle = &view.model.attachments()[0];
        let muzzle = view.bones("idle", 0.0, 0.0)[muzzle.bone].transform_point3(muzzle.origin);
        assert!(view.points("idle", 0.0).iter().all(|point| point.x < muzzle.x), "{gun}: {muzzle}");
        assert!(muzzle.y < 0.0 && in_view(muzzle), "{gun}: {muzzle}");
    }
}

#[test]
fn a_throw_starts_where_pulling_the_pin_ends() {
    for (grenade, view) in views_with("throw") {
        let (ready, start) = (view.points("pullpin", 1.0), view.points("throw", 0.0));
        assert!(in_view(view.bone("grenade", "pullpin", 1.0, 0.0).translation.into()), "{grenade}");
        let mut seen = ready.iter().zip(&start).filter(|&(&from, &to)| in_view(from) || in_view(to));
        assert!(seen.all(|(from, to)| from.distance(*to) < 0.1), "{grenade}");
    }
}

#[test]
fn what_is_thrown_or_put_down_leaves_the_view() {
    for name in ["throw", "drop"] {
        for (weapon, view) in views_with(name) {
            assert!(!view.points(name, 1.0).into_iter().any(in_view), "{weapon}");
        }
    }
}
