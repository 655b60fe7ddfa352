use std::fs;

use game::cameras::{Actor, Sequence};
use scene::{Scene, Vec3};
use tempfile::TempDir;

use super::{can_walk, has_control, owner, wait_for_owner};
use crate::view::range;

const OWN_LINES: &str = "// 我的地图\r\nSky { up gfx/stars.tga } // keep\r\n";

fn saving() -> (TempDir, Scene) {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/mt_range.vdf"), OWN_LINES).unwrap();
    let scene = range().saving_in(folder.path());
    (folder, scene)
}

fn files(folder: &TempDir) -> Vec<(String, String)> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let mut files = Vec::from_iter(fs::read_dir(folder.path().join("maps")).unwrap().flatten().map(read));
    files.sort();
    files
}

#[test]
fn settings_are_saved_beside_what_the_file_had_and_a_new_server_plays_them() {
    let (folder, mut scene) = saving();
    for command in [
        "select mt_range gr 100,200,0 400,500,90",
        "select MT_RANGE BL \"-400 -300 0\" \"-100 0 50\"",
        "facing mt_range GR 90 20",
        "duration mt_range GR 60",
        "duration mt_range GR 140",
        "enable mt_range switch false",
        "select mt_outpost GR -100 -1700 0 100 -1500 90",
    ] {
        let answer = scene.server_command(&format!("halftime {command}"));
        assert!(matches!(&answer[..], [line] if line.starts_with("Saved ")), "{command}: {answer:?}");
    }
    let [(_, outpost), (_, range_file)] = &files(&folder)[..] else { panic!("{:?}", files(&folder)) };
    assert!(range_file.starts_with(OWN_LINES) && range_file.contains("\tswitch 0\r\n"), "{range_file}");
    assert!(outpost.contains("from \"-100 -1700 0\"") && outpost.contains("opening"), "{outpost}");

    let mut scene = super::with_intros().folder(folder.path());
    let ada = super::enter(&mut scene, "Ada", "gr");
    wait_for_owner(&mut scene, ada, "intro");
    let sequence = scene.client(ada).messages::<Sequence>()[0];
    assert_eq!((sequence.ticks, sequence.facing), (140, 90.0));
    assert!((sequence.camera[1].angles.pitch - 20.0).abs() < 0.5 && sequence.camera[1].origin.y > 450.0);
    assert!(
        Vec3::from(scene.client(ada).messages::<Actor>()[0].end).distance(Vec3::new(250.0, 376.0, 36.0))
            < 1.0
    );
}

#[test]
fn a_bad_side_duration_or_position_gets_the_usage_line_and_changes_nothing() {
    let (folder, mut scene) = saving();
    let before = files(&folder);
    for (command, cause) in [
        ("", "too few arguments"),
        ("paint mt_range GR 1", "no action"),
        ("duration mt_range CT 100", "neither GR nor BL"),
        ("duration mt_range GR 59", "from 60 to 140"),
        ("duration mt_range GR 141", "from 60 to 140"),
        ("duration mt_range GR 100.5", "from 60 to 140"),
        ("duration mt_range GR 100 100", "another number of arguments"),
        ("duration nowhere GR 100", "no map"),
        ("duration ../mt_range GR 100", "no map"),
        ("select mt_range GR 0,0,0 1,1", "two corners"),
        ("select mt_range GR 0,0,0 1,1,nan", "two corners"),
        ("select mt_range GR 0,0,0 1,1,1e9", "two corners"),
        ("select mt_range GR 2000,0,0 2200,100,90", "nobody can stand"),
        ("select mt_depot GR 9000,0,0 9200,100,90", "nobody can stand"),
        ("facing mt_range GR 90 89", "not a pitch"),
        ("facing mt_range GR east 0", "not a yaw"),
        ("enable mt_range outro 1", "neither intro nor switch"),
        ("enable mt_range intro maybe", "neither 1 nor 0"),
        ("preview mt_range spectator", "neither GR nor BL"),
        ("preview mt_depot GR", "is not running"),
    ] {
        let answer = scene.server_command(&format!("halftime {command}")).join("\n");
        assert!(
            answer.contains(cause) && answer.contains("Usage: halftime select MAP SIDE FROM TO"),
            "{command}: {answer}"
        );
        assert_eq!(files(&folder), before, "{command}");
    }
}

#[test]
fn a_file_that_cannot_be_read_or_replaced_is_left_as_it_is() {
    let (folder, mut scene) = saving();
    let path = folder.path().join("maps/mt_range.vdf");
    fs::write(&path, "Sky {").unwrap();
    assert!(scene.server_command("halftime duration mt_range GR 80")[0].contains("left as it is: line 1"));
    assert_eq!(files(&folder), [("mt_range.vdf".into(), "Sky {".into())]);

    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(scene.server_command("halftime duration mt_range GR 80")[0].contains("cannot be saved"));
    assert_eq!(fs::read_dir(folder.path().join("maps")).unwrap().count(), 1, "a draft is left");
}

#[test]
fn a_preview_shows_everyone_a_full_squad_and_then_gives_control_back() {
    let mut scene = range();
    let (ada, eve) = (scene.join(), scene.connect("Eve"));
    for side in ["BL", "BL"] {
        scene.server_command(&format!("halftime preview mt_range {side}"));
        scene.wait_ms(3000);
        assert_eq!([owner(&mut scene, ada), owner(&mut scene, eve)], ["switch"; 2]);
    }
    assert!(scene.client(eve).messages::<Actor>().len() == 10 && !can_walk(&mut scene, ada));
    wait_for_owner(&mut scene, ada, "base");
    assert!(has_control(&mut scene, ada));
}

#[test]
fn a_maps_name_in_another_case_saves_to_the_same_file() {
    let (folder, mut scene) = saving();
    scene.server_command("halftime duration MT_OUTPOST GR 61; halftime duration mt_outpost BL 62");
    let [(_, saved), _] = &files(&folder)[..] else { panic!("{:?}", files(&folder)) };
    assert!(saved.contains("ticks 62"), "{saved}");
}

#[test]
fn nothing_can_be_dropped_during_a_scene() {
    let mut scene = range();
    let ada = scene.join_with("weapon_ak47");
    scene.server_command("halftime preview mt_range GR");
    wait_for_owner(&mut scene, ada, "switch");
    scene.client_command(ada, "drop");
    scene.wait_ms(100);
    assert!(
        scene.entities_of_class("weapon_ak47").is_empty() && scene.player(ada).ammo.unwrap().loaded == 30
    );
}
