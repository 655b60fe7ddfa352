//! The game's own maps.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use formats::bsp::Bsp;
use formats::wad::Wad;
use glam::Vec3;

use super::soundness::{assert_sound, check_visibility};
use super::{along, is_open, of_class};

const TEAMS: [&str; 2] = ["info_player_start", "info_player_deathmatch"];

static FILES: LazyLock<bake::Files> = LazyLock::new(bake_assets);

fn bake_assets() -> bake::Files {
    bake::bake(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")).unwrap()
}

fn map(name: &str) -> Bsp {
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
fn each_team_has_eight_free_spawn_points_on_the_floor() {
    for bsp in every_map() {
        for points in TEAMS.map(|class| spawns(&bsp, class)) {
            assert_eq!(points.len(), 8);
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
fn the_depot_hides_the_teams_from_each_other() {
    let bsp = map("mt_depot");
    let eye = Vec3::Z * 28.0;
    for from in spawns(&bsp, TEAMS[0]) {
        for to in spawns(&bsp, TEAMS[1]) {
            assert!(along(from + eye, to + eye).any(|point| !is_open(&bsp, 0, point)), "{from} sees {to}");
        }
    }
}

#[test]
fn the_depot_culls_something_and_nothing_in_sight() {
    let culled =
        check_visibility(&map("mt_depot"), Vec3::new(-1280.0, -900.0, 0.0), Vec3::new(1280.0, 900.0, 280.0));
    assert!(culled > 0.0);
}

/// Where a standing player's centre can be, in whole units.
type Spot = [i32; 3];

const STRIDE: i32 = 8;

/// Where one stride in each direction ends, with steps up and falls but no jumps.
fn strides(bsp: &Bsp, [x, y, z]: Spot) -> Vec<Spot> {
    const STEP_HEIGHT: i32 = 18;
    let fits = |x: i32, y: i32, z: i32| is_open(bsp, 1, Vec3::new(x as f32, y as f32, z as f32) + 0.25);
    let ends = [(x + STRIDE, y), (x - STRIDE, y), (x, y + STRIDE), (x, y - STRIDE)].into_iter().filter_map(
        |(x, y)| {
            let clear = (z..=z + STEP_HEIGHT).find(|&z| fits(x, y, z))?;
            Some([x, y, (0..=clear).rev().take_while(|&z| fits(x, y, z)).last()?])
        },
    );
    ends.collect()
}

fn reachable(start: Spot, mut next: impl FnMut(Spot) -> Vec<Spot>) -> BTreeSet<Spot> {
    let (mut reached, mut frontier) = (BTreeSet::from([start]), vec![start]);
    while let Some(spot) = frontier.pop() {
        frontier.extend(next(spot).into_iter().filter(|&spot| reached.insert(spot)));
    }
    reached
}

#[test]
fn the_whole_depot_can_be_walked_without_jumping_and_has_no_traps() {
    let bsp = map("mt_depot");
    let home = [-1104, 56, 36];
    let mut ways_in: BTreeMap<Spot, Vec<Spot>> = BTreeMap::new();
    let walked = reachable(home, |from| {
        let ends = strides(&bsp, from);
        ends.iter().for_each(|&end| ways_in.entry(end).or_default().push(from));
        ends
    });
    for (place, spot) in [
        ("BL's shed", [1104, 56, 36]),
        ("the warehouse", [200, 744, 36]),
        ("the railway", [0, -640, 36]),
        ("the tunnel", [0, -408, 36]),
        ("the footbridge", [0, 0, 180]),
        ("the mezzanine", [0, 480, 180]),
        ("a ramp", [440, -408, 114]),
    ] {
        assert!((-2..=2).any(|dz| walked.contains(&[spot[0], spot[1], spot[2] + dz])), "{place}");
    }
    let can_return = reachable(home, |spot| ways_in[&spot].clone());
    assert_eq!(walked.difference(&can_return).next(), None);
}
