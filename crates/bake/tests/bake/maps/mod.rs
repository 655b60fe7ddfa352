//! The map compiler. Every check reads the baked file, as an engine would.

mod compiler;
mod errors;
mod outpost;
mod shipped;
mod soundness;
mod walk;

use std::fs;

use formats::bsp::{Bsp, contents};
use formats::entities::{self, Entity};
use glam::Vec3;

const TEXTURES: &str = r##"version = 1
[textures.wall]
size = [16, 16]
colour = "#808080"
# Few luxels, for tests that do not look at light.
[textures.coarse]
like = "wall"
scale = 8
[textures."!pool"]
like = "wall"
"##;

/// Six lines, so that a test's own parts start on line 7.
const HALL: &str = r#"version = 1
title = "Test"
ambient = [0.1, 0.1, 0.1]
parts = [
{ room = [-512, -512, 0, 512, 512, 256], texture = "wall" },
{ entity = "info_player_start", at = [-480, -480, 37] },
"#;

fn hall_with(parts: &str) -> String {
    format!("{HALL}{parts}\n]\n")
}

/// Bakes these sources, with [`TEXTURES`].
fn bake_sources(sources: &[(&str, &[u8])]) -> bake::Result<bake::Files> {
    let assets = tempfile::tempdir().unwrap();
    for (name, bytes) in [("textures/base.toml", TEXTURES.as_bytes())].iter().chain(sources) {
        let path = assets.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    bake::bake(assets.path())
}

fn compile(map: &str) -> Bsp {
    Bsp::parse(&bake_sources(&[("maps/test.toml", map.as_bytes())]).unwrap()["maps/test.bsp"]).unwrap()
}

fn of_class(bsp: &Bsp, class: &str) -> Vec<Entity> {
    entities::parse(&bsp.entities)
        .unwrap()
        .into_iter()
        .filter(|entity| entity.classname() == Some(class))
        .collect()
}

fn is_open(bsp: &Bsp, hull: usize, point: Vec3) -> bool {
    matches!(bsp.contents_at(&bsp.models[0], hull, point.to_array()), contents::EMPTY | contents::WATER)
}

/// Points a unit apart, which is less than any wall is thick.
fn along(from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
    (0..from.distance(to) as u32).map(move |step| from.move_towards(to, step as f32))
}

fn random_point(random: &mut fastrand::Rng, min: Vec3, max: Vec3) -> Vec3 {
    min + (max - min) * Vec3::new(random.f32(), random.f32(), random.f32())
}
