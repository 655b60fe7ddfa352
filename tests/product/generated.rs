//! The committed FGD and entity reference are what the classes declare.

use std::path::Path;
use std::{env, fs};

use sdk::keys;
use server_dll as _;

const INTRODUCTION: &str = "# Map entities

Every class that a map can use. Give your map editor [mindteam.fgd](mindteam.fgd), which is also in the packed folder.
Any entity can have a `targetname`, by which others name it. Add up the flags that you want in `spawnflags`.

This page and the FGD are generated from the classes' declared keys:
`MINDTEAM_REGENERATE=1 cargo test --test product generated`.

";

#[test]
fn the_fgd_and_the_entity_reference_are_current() {
    let classes = keys::classes();
    let reference = INTRODUCTION.to_owned() + &keys::reference(&classes);
    for (name, generated) in [("docs/mindteam.fgd", keys::fgd(&classes)), ("docs/entities.md", reference)] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("MINDTEAM_REGENERATE").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
            "{name} is out of date: run this test again with MINDTEAM_REGENERATE=1"
        );
    }
}

#[test]
fn every_class_and_key_that_mappers_see_has_help() {
    let mut bare = Vec::new();
    for class in keys::classes().iter().filter(|class| class.shape != keys::Shape::Hidden) {
        bare.extend(class.help.is_empty().then(|| class.name.to_owned()));
        let keys = class.keys.iter().filter(|key| key.help.is_empty());
        bare.extend(keys.map(|key| format!("{}'s {}", class.name, key.name)));
    }
    assert!(bare.is_empty(), "{bare:?}");
}
