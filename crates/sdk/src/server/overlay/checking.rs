//! Whether a class can be added, and whether it can have some keys, by what it declares.

use glam::Vec3;

use crate::keys::{self, ClassInfo, FromKey, KeyKind, Rgb, Shape};
use crate::table::closest;

/// Engines cut a longer one.
const LONGEST_VALUE: usize = 255;
/// The network carries no origin that is further out.
const FURTHEST: f32 = 16_000.0;
/// What the SDK reads for every class.
const COMMON: [(&str, KeyKind); 8] = [
    ("origin", KeyKind::Vector),
    ("angles", KeyKind::Vector),
    ("spawnflags", KeyKind::Integer),
    ("target", KeyKind::Target),
    ("rendermode", KeyKind::Integer),
    ("renderamt", KeyKind::Number),
    ("rendercolor", KeyKind::Color),
    ("renderfx", KeyKind::Integer),
];

fn suggestion<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> String {
    closest(given, known).map(|meant| format!("; did you mean {meant}?")).unwrap_or_default()
}

fn class(name: &str) -> Result<ClassInfo, String> {
    let mut classes = keys::classes();
    classes.retain(|class| class.shape != Shape::Hidden && class.name != "worldspawn");
    let found = classes.iter().find(|class| class.name == name).cloned();
    found.ok_or_else(|| {
        format!("no class {name:?} can be placed{}", suggestion(name, classes.iter().map(|it| it.name)))
    })
}

pub fn addable(classname: &str) -> Result<(), String> {
    match class(classname)?.shape {
        Shape::Brush => Err(format!("a {classname} is made of the map's brushes; copy one instead")),
        _ => Ok(()),
    }
}

pub fn keys(classname: &str, given: &[(&str, &str)]) -> Result<(), String> {
    // One of a class that the game lacks can still be moved.
    let declared = class(classname).map(|class| class.keys).unwrap_or_default();
    let own = declared.iter().filter(|key| !matches!(key.kind, KeyKind::Flag(_) | KeyKind::TargetKeys));
    let known = Vec::from_iter(own.map(|key| (key.name, key.kind)).chain(COMMON));
    let takes_any = declared.iter().any(|key| key.kind == KeyKind::TargetKeys);
    for &(key, value) in given {
        let is_plain = |text: &str| {
            text.len() <= LONGEST_VALUE && !text.contains(|it: char| it.is_control() || it == '"')
        };
        if !is_plain(key) || !is_plain(value) {
            return Err(format!(
                "a key or a value has at most {LONGEST_VALUE} bytes, on one line and with no quotes"
            ));
        }
        let kind = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, kind)| kind);
        let is_a_name =
            takes_any && !["", "classname", "model"].iter().any(|it| it.eq_ignore_ascii_case(key));
        let kind = kind.or(is_a_name.then_some(KeyKind::Number)).ok_or_else(|| {
            format!(
                "a {classname} has no key {key:?}{}",
                suggestion(key, known.iter().map(|&(name, _)| name))
            )
        })?;
        if !value.is_empty() && !suits(kind, value) {
            return Err(format!("{key} is {value:?}, not {kind}"));
        }
    }
    Ok(())
}

fn suits(kind: KeyKind, value: &str) -> bool {
    match kind {
        KeyKind::Integer => i32::from_key(value).is_some(),
        KeyKind::Number => f32::from_key(value).is_some(),
        KeyKind::Switch => bool::from_key(value).is_some(),
        KeyKind::Vector => Vec3::from_key(value).is_some_and(|it| it.abs().max_element() <= FURTHEST),
        KeyKind::Color => Rgb::from_key(value).is_some(),
        KeyKind::Choice(choices) => choices.iter().any(|&(number, _)| Some(number) == i32::from_key(value)),
        _ => true,
    }
}
