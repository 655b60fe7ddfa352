//! Editing a running map, and the overlay that it saves.

use std::fs;

use scene::{Scene, Vec3};
use tempfile::TempDir;

use super::{edit, editor};

const OVERLAY: &str = "maps/mt_range.overlay.toml";
const CRATE: [f32; 6] = [200.0, -32.0, 0.0, 264.0, 32.0, 64.0];

fn with_props(folder: &TempDir) -> Scene {
    let scene = crate::range().saving_in(folder.path()).brush("func_breakable", CRATE, "health=50");
    scene.point("item_healthkit", [0.0, 300.0, 8.0], "targetname=kit")
}

fn crates(scene: &Scene) -> Vec<[i32; 3]> {
    let mut middles = Vec::from_iter(
        scene.entities_of_class("func_breakable").iter().map(|it| it.center().as_ivec3().into()),
    );
    middles.sort();
    middles
}

fn number_of(scene: &mut Scene, text: &str) -> String {
    scene.server_command(&format!("mt_edit list {text}"))[0].split(' ').next().unwrap().to_owned()
}

#[test]
fn edits_show_at_once_outlast_a_round_and_once_saved_make_a_bomb_map_of_a_new_server() {
    let folder = TempDir::new().unwrap();
    let mut scene = with_props(&folder);
    let ada = editor(&mut scene);
    scene.look_at(ada, [200.0, 0.0, 40.0]);
    assert!(edit(&mut scene, ada, "nudge aim 0 100 0").contains("func_breakable at 232 100 32 (edited)"));
    scene.look_at(ada, [100.0, -200.0, 0.0]);
    edit(&mut scene, ada, "copy last");
    edit(&mut scene, ada, "set last health 7");
    scene.look_at(ada, [-200.0, 200.0, 0.0]);
    edit(&mut scene, ada, "add info_bomb_target");
    scene.look_at(ada, [-100.0, -100.0, 0.0]);
    let answer = edit(&mut scene, ada, "add info_player_start");
    assert!(answer.contains("at -100 -100 37"), "{answer}");
    scene.look_at(ada, scene.named("kit").origin());
    edit(&mut scene, ada, "delete aim");
    let is_as_edited = |scene: &Scene| {
        assert_eq!(crates(scene), [[100, -200, 32], [232, 100, 32]]);
        assert_eq!(
            scene.entities_of_class("func_breakable").iter().map(|it| it.vars.health).sum::<f32>(),
            57.0
        );
        assert!(
            scene.entity_named("kit").is_none() && scene.entities_of_class("info_player_start").len() == 9
        );
    };
    is_as_edited(&scene);
    scene.set_cvar("sv_restartround", 0.1);
    scene.wait_ms(500);
    is_as_edited(&scene);
    assert!(
        edit(&mut scene, ada, "status").contains("there are edits to save")
            && !folder.path().join(OVERLAY).exists()
    );
    edit(&mut scene, ada, "save");
    assert!(edit(&mut scene, ada, "status").contains("all is saved"));
    assert_eq!(scene.logged(r#"<GR>" triggered "Edit""#), 7);

    let mut scene = with_props(&folder).set("mp_gamemode", "bomb");
    let [_, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    scene.wait_ms(1500);
    is_as_edited(&scene);
    scene.teleport(bo, [-200.0, 200.0, 37.0]);
    scene.client_command(bo, "slot5");
    scene.press(bo, scene::Buttons::ATTACK, 3800);
    assert_eq!((scene.logged("Planted_The_Bomb"), crate::printed(&scene, OVERLAY)), (1, 0));
}

#[test]
fn any_edits_are_undone_and_redone_exactly_and_leak_no_edicts() {
    let state = |scene: &mut Scene| {
        scene.wait_ms(20);
        let mut live = Vec::from_iter(
            scene.host().entities().iter().map(|it| format!("{} {}", it.classname, it.center().truncate())),
        );
        live.sort();
        (scene.server_command("mt_edit list"), live)
    };
    for seed in 0..4 {
        let (folder, mut random) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(seed));
        let mut scene = with_props(&folder);
        scene.wait_ms(1500);
        let mut states = vec![state(&mut scene)];
        for _ in 0..60 {
            let listed = &states.last().unwrap().0;
            // The first is the map itself.
            let which = listed[random.usize(1..listed.len() - 1)].split(' ').next().unwrap().to_owned();
            let place = format!("{} {} 40", random.i16(-500..500), random.i16(-500..500));
            let choices = [
                format!("move {which} {place}"),
                format!("copy {which} {place}"),
                format!("delete {which}"),
                format!("add info_target origin \"{place}\""),
            ];
            let answer = scene.server_command(&format!("mt_edit {}", random.choice(&choices).unwrap()));
            assert!(!answer.concat().contains("Usage"), "{answer:?}");
            states.push(state(&mut scene));
        }
        for expected in states.iter().rev().skip(1) {
            scene.server_command("mt_edit undo");
            assert_eq!(&state(&mut scene), expected, "seed {seed}");
        }
        assert!(scene.server_command("mt_edit status")[0].contains("all is saved"));
        for expected in &states[1..] {
            scene.server_command("mt_edit redo");
            assert_eq!(&state(&mut scene), expected, "seed {seed}");
        }
        scene.server_command("mt_edit save");
        let mut again = with_props(&folder);
        again.wait_ms(1500);
        assert_eq!(state(&mut again).1, states.last().unwrap().1, "seed {seed}");
    }
}

#[test]
fn without_the_right_nothing_changes_and_it_does_not_pass_to_the_next_in_that_slot() {
    let folder = TempDir::new().unwrap();
    let mut scene = with_props(&folder);
    let (ada, number) = (editor(&mut scene), number_of(&mut scene, "breakable"));
    let (bo, before) = (scene.join(), scene.server_command("mt_edit list"));
    scene.leave(ada);
    let namesake = scene.connect("Ada");
    scene.server_command("mt_editor 2 1; mt_editor 2 0");
    for player in [bo, namesake] {
        for command in [
            format!("delete {number}"),
            "add info_target".into(),
            "undo".into(),
            "save".into(),
            "list".into(),
        ] {
            assert!(edit(&mut scene, player, &command).contains("You may not edit"), "{command}");
        }
        scene.client_command(player, &format!("cmd mt_edit delete {number}; cmd mt_editor 2 1"));
    }
    assert!(scene.server_command("mt_edit list") == before && !folder.path().join(OVERLAY).exists());
}

#[test]
fn a_mistake_is_named_and_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let mut scene = with_props(&folder);
    let (number, before) = (number_of(&mut scene, "breakable"), scene.server_command("mt_edit list"));
    for (command, cause) in [
        ("add info_bomb_targt origin \"0 0 0\"", "did you mean info_bomb_target?"),
        ("add func_door origin \"0 0 0\"", "copy one instead"),
        ("add mt_referee origin \"0 0 0\"", "no class \"mt_referee\" can be placed"),
        ("add info_target", "give a place"),
        ("set N helth 5", "did you mean health?"),
        ("set N health lots", "health is \"lots\", not a number"),
        ("set N classname func_door", "has no key \"classname\""),
        ("set N origin 1 2", "put quotes round"),
        ("move N 1 2", "is not X Y Z"),
        ("move N 0 0 30000", "origin is"),
        ("turn N 90", "a brush cannot be turned"),
        ("delete 9999", "there is no entity 9999"),
        ("delete 0", "there is no entity 0"),
        ("undo", "nothing to undo"),
        ("paint N", "is no action"),
    ] {
        let answer = scene.server_command(&format!("mt_edit {}", command.replace('N', &number))).concat();
        assert!(
            answer.contains(cause) && scene.server_command("mt_edit list") == before,
            "{command}: {answer}"
        );
    }
}

#[test]
fn on_a_changed_map_what_still_matches_applies_and_the_rest_is_listed_and_kept() {
    let folder = TempDir::new().unwrap();
    let mut scene = with_props(&folder);
    let [brush, kit] = ["breakable", "kit"].map(|text| number_of(&mut scene, text));
    scene
        .server_command(&format!("mt_edit copy {brush} 0 -300 32; mt_edit nudge {kit} 50 0 0; mt_edit save"));

    // Another brush now has the crate's model number, and the kit has moved.
    let scene =
        crate::range().saving_in(folder.path()).brush("func_wall", [500.0, 0.0, 0.0, 510.0, 10.0, 10.0], "");
    let mut scene =
        scene.brush("func_breakable", CRATE, "").point("item_healthkit", [0.0, 340.0, 8.0], "targetname=kit");
    scene.wait_ms(100);
    assert_eq!((crates(&scene), scene.named("kit").origin().x), (vec![[0, -300, 32], [232, 0, 32]], 0.0));
    assert_eq!(
        crate::printed(&scene, "a change is left out: the map has no item_healthkit \"kit\" at 0 300 8"),
        1
    );
    scene.server_command("mt_edit add info_target origin \"1 2 3\"; mt_edit save");
    assert_eq!(with_props(&folder).named("kit").origin().truncate(), Vec3::new(50.0, 300.0, 0.0).truncate());
}

#[test]
fn a_file_that_cannot_be_read_or_was_changed_meanwhile_is_not_overwritten() {
    for (at_first, later, cause) in [
        ("format = 1\n[[edits]]\naction = \"paint\"", None, "toml:3: unknown variant `paint`"),
        ("format = 2", None, "toml:1: format is 2"),
        ("format = 1\n[[edits]]\naction = \"delete\"", None, "edit 1 does not say what it is of"),
        ("format = 1", Some("format = 1 # mine"), "has changed since the map loaded"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(OVERLAY);
        fs::create_dir(path.parent().unwrap()).and_then(|()| fs::write(&path, at_first)).unwrap();
        let mut scene = with_props(&folder);
        scene.server_command("mt_edit add info_target origin \"1 2 3\"");
        later.inspect(|text| fs::write(&path, text).unwrap());
        assert!(scene.server_command("mt_edit save").concat().contains(cause), "{cause}");
        assert_eq!(fs::read_to_string(&path).unwrap(), later.unwrap_or(at_first));
        fs::remove_file(&path).unwrap();
        assert!(scene.server_command("mt_edit save").concat().starts_with("Saved"));
    }
}

#[test]
fn one_that_was_written_by_hand_reads_in_any_encoding() {
    let text = "\u{feff}format = 1\r\n\r\n[[edits]]\r\naction = \"add\"\r\nkeys = { classname = \"info_target\", targetname = \"门\", origin = \"1 2 3\" }\r\n";
    for file in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        assert_eq!(crate::range().file(OVERLAY, file).named("门").origin(), Vec3::new(1.0, 2.0, 3.0));
    }
}

#[test]
fn the_maps_own_keys_are_edited_undone_and_saved_but_it_cannot_be_moved_copied_or_deleted() {
    let folder = TempDir::new().unwrap();
    let mut scene = with_props(&folder);
    let sky = |scene: &Scene| scene.host().cvar("sv_skyname").unwrap();
    let (world, at_first) = (number_of(&mut scene, "worldspawn"), sky(&scene));
    scene.server_command(&format!("mt_edit set {world} skyname mt_desert; mt_edit save"));
    assert_eq!(sky(&scene), "mt_desert");
    assert_eq!(sky(&with_props(&folder)), "mt_desert");
    scene.server_command("mt_edit undo");
    assert_eq!(sky(&scene), at_first);
    for (action, cause) in [
        ("nudge 1 0 0 8", "has no key"),
        ("copy 1 0 0 8", "cannot be copied"),
        ("delete 1", "cannot be deleted"),
    ] {
        let answer = scene.server_command(&format!("mt_edit {action}")).join("");
        assert!(answer.contains(cause), "{answer}");
    }
}

#[test]
fn a_key_that_is_mistyped_in_the_file_is_named_and_its_edit_is_kept() {
    let folder = TempDir::new().unwrap();
    let edits =
        "format = 1\n[[edits]]\naction = 'add'\nkeys = { classname = 'item_battery', orgin = '0 0 8' }";
    super::write(&folder, OVERLAY, edits);
    let mut scene = with_props(&folder);
    assert_eq!(crate::printed(&scene, "has no key \"orgin\"; did you mean origin?"), 1);
    assert!(scene.entities_of_class("item_battery").is_empty());
    scene.server_command("mt_edit save");
    assert!(fs::read_to_string(folder.path().join(OVERLAY)).unwrap().contains("orgin"));
}

#[test]
fn a_brush_that_is_moved_onto_a_player_lifts_them_and_a_buried_spawn_point_is_named() {
    let mut scene = crate::range().brush("func_wall", [200.0, -32.0, 0.0, 264.0, 32.0, 60.0], "");
    let ada = editor(&mut scene);
    scene.look_at(ada, [200.0, 0.0, 40.0]);
    scene.arrange(ada, |scene| _ = edit(scene, ada, "move aim 0 0 30"));
    assert_eq!(scene.player(ada).origin.z.round(), 96.0);
    assert!(edit(&mut scene, ada, "add info_player_start origin \"9000 0 0\"").contains("outside the map"));
    assert!(edit(&mut scene, ada, "set last origin \"100 200\"").contains("origin is \"100 200\", not"));
}
