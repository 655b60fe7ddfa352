//! Checks the file that replaces a map's sky and textures.

use formats::bsp::Bsp;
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
    look.skipped.iter().for_each(|problem| report.warn(problem.to_string()));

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
}
