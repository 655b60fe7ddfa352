//! The game's own maps.

use std::path::Path;
use std::sync::LazyLock;

use formats::bsp::Bsp;
use formats::wad::Wad;
use glam::Vec3;

use super::soundness::{assert_sound, check_visibility};
use super::walk::Walk;
use super::{along, is_open, of_class};

const TEAMS: [&str; 2] = ["info_player_start", "info_player_deathmatch"];

static FILES: LazyLock<bake::Files> = LazyLock::new(bake_assets);

fn bake_assets() -> bake::Files {
    bake::bake(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")).unwrap()
}

pub fn map(name: &str) -> Bsp {
    Bsp::parse(&FILES[&format!("maps/{name}.bsp")]).unwrap()
}

fn every_map() -> impl Iterator<Item = Bsp> {
    FILES.iter().filter(|(name, _)| name.ends_with(".bsp")).map(|(_, bytes)| Bsp::parse(bytes).unwrap())
}

fn spawns(bsp: &Bsp, class: &str) -> Vec<Vec3> {
    of_class(bsp, class).iter().map(|spawn| spawn.vector("origin").unwrap().into()).collect()
}

#[test]
fn the_bake_is_deterministic() {
    assert!(bake_assets() == *FILES);
}

#[test]
fn maps_are_sound_and_need_no_other_files() {
    let materials = String::from_utf8_lossy(&FILES["sound/materials.txt"]);
    assert!(materials.lines().any(|line| line == "W CRATE"));
    for bsp in every_map() {
        assert_sound(&bsp);
        assert!(bsp.faces.iter().all(|face| bsp.texture(face).unwrap().picture.is_some()));
        if let Some(sky) = of_class(&bsp, "worldspawn")[0].get("skyname") {
            for side in ["rt", "lf", "ft", "bk", "up", "dn"] {
                assert_eq!(FILES[&format!("gfx/env/{sky}{side}.tga")].len(), 18 + 256 * 256 * 3);
            }
        }
    }
}

#[test]
fn decals_are_marks_on_a_clear_ground() {
    let wad = Wad::parse(&FILES["decals.wad"]).unwrap();
    for name in ["{shot1", "{shot5", "{blood1", "{blood6"] {
        let [opacity, ..] = wad.find(name).unwrap().texture().unwrap().picture.unwrap().levels;
        assert!(opacity[0] == 0 && opacity.iter().any(|&pixel| pixel > 200), "{name}");
    }
}

#[test]
fn each_team_has_its_free_spawn_points_on_the_floor() {
    let counts = [("mt_depot", 8), ("mt_outpost", 16), ("mt_range", 8)];
    assert_eq!(every_map().count(), counts.len());
    for (name, count) in counts {
        let bsp = map(name);
        for points in TEAMS.map(|class| spawns(&bsp, class)) {
            assert_eq!(points.len(), count);
            for &point in &points {
                assert!(is_open(&bsp, 1, point) && !is_open(&bsp, 1, point - Vec3::Z * 2.0), "{point}");
                assert_eq!(points.iter().filter(|other| other.distance(point) < 64.0).count(), 1);
            }
        }
    }
}

#[test]
fn the_range_starts_its_first_two_players_face_to_face() {
    let bsp = map("mt_range");
    let firsts = TEAMS.map(|class| of_class(&bsp, class).remove(0));
    assert_eq!(firsts.each_ref().map(|spawn| spawn.get("origin").unwrap()), ["-512 0 37", "512 0 37"]);
    assert_eq!(firsts.each_ref().map(|spawn| spawn.get("angles").unwrap()), ["0 0 0", "0 180 0"]);
    assert!(along(spawns(&bsp, TEAMS[0])[0], spawns(&bsp, TEAMS[1])[0]).all(|point| is_open(&bsp, 1, point)));
}

#[test]
fn the_depot_and_the_outpost_hide_the_teams_from_each_other() {
    let eye = Vec3::Z * 28.0;
    for bsp in ["mt_depot", "mt_outpost"].map(map) {
        for from in spawns(&bsp, TEAMS[0]) {
            for to in spawns(&bsp, TEAMS[1]) {
                assert!(
                    along(from + eye, to + eye).any(|point| !is_open(&bsp, 0, point)),
                    "{from} sees {to}"
                );
            }
        }
    }
}

#[test]
fn the_depot_culls_something_and_nothing_in_sight() {
    let culled =
        check_visibility(&map("mt_depot"), Vec3::new(-1280.0, -900.0, 0.0), Vec3::new(1280.0, 900.0, 280.0));
    assert!(culled > 0.0);
}

#[test]
fn the_whole_depot_can_be_walked_without_jumping_and_has_no_traps() {
    let bsp = map("mt_depot");
    let walk = Walk::new(&bsp, 8, [-1104, 56, 36], &[]);
    for (place, spot) in [
        ("BL's shed", [1104, 56, 36]),
        ("the warehouse", [200, 744, 36]),
        ("the railway", [0, -640, 36]),
        ("the tunnel", [0, -408, 36]),
        ("the footbridge", [0, 0, 180]),
        ("the mezzanine", [0, 480, 180]),
        ("a ramp", [440, -408, 114]),
    ] {
        assert!((-2..=2).any(|dz| walk.distance([spot[0], spot[1], spot[2] + dz]).is_some()), "{place}");
    }
    assert_eq!(walk.trap(), None);
}
