//! Checks the file that replaces a map's sky and textures, and places its cameras.

use formats::bsp::{Bsp, contents};
use formats::map_cameras::{self, MapCameras};
use formats::map_look::MapLook;
use formats::picture;

use super::Subject;
use super::report::Report;

pub fn check(subject: &Subject, report: &mut Report) {
    let look = match MapLook::parse(subject.bytes) {
        Ok(look) => look,
        Err(problem) => return report.error(problem.to_string()),
    };
    let sides = look.sky.iter().flatten();
    report.fact(
        "replaces",
        format!("sides of the sky: {}; textures: {}", sides.clone().count(), look.textures.len()),
    );
    let cameras = MapCameras::parse(subject.bytes).unwrap_or_default();
    look.skipped.iter().chain(&cameras.skipped).for_each(|problem| report.warn(problem.to_string()));

    let files = subject.files_with_its_mod_folder();
    let read = |path: &str| files.read(path).map(|bytes| bytes.to_vec());
    for path in sides.chain(look.textures.values()) {
        if let Err(cause) = picture::named(path, read) {
            report.warn(format!("{path}: {cause}"));
        }
    }
    let path = format!("maps/{}.bsp", subject.name);
    let Some(map) = read(&path).and_then(|file| Bsp::parse(&file).ok()) else {
        return report.warn(format!("there is no readable {path}; name this file after its map"));
    };
    let mut unmatched = look.textures;
    for texture in map.textures.iter().flatten() {
        unmatched.remove(&texture.name.to_lowercase());
    }
    report.warn_of("textures that the map does not have", unmatched.into_keys());
    check_places(&cameras, &map, report);
}

fn check_places(cameras: &MapCameras, map: &Bsp, report: &mut Report) {
    let sites = cameras.sites.iter().map(|(letter, view)| (format!("site_{letter}"), view));
    let fixed = cameras.opening.iter().map(|view| ("opening".to_owned(), view)).chain(sites);
    let is_open = |at: [f32; 3]| {
        map.leaves
            .get(map.leaf_at(at))
            .is_some_and(|leaf| ![contents::SOLID, contents::SKY].contains(&leaf.contents))
    };
    let walled = fixed.filter(|(_, view)| !is_open(view.origin.into())).map(|(name, _)| name);
    report.warn_of("cameras that are inside a wall or the sky", walled);
    let stages = map_cameras::SIDES.into_iter().zip(cameras.stages);
    let cramped =
        stages.filter(|(_, it)| it.area().is_some_and(|[from, to]| !map_cameras::has_room(map, from, to)));
    report.warn_of("areas with no room to stand in their middle", cramped.map(|(side, _)| side.to_owned()));
}
