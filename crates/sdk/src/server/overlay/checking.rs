//! Whether a class can be added, and whether it can have some keys, by what it declares.

use formats::overlay::{Action, Edit};
use glam::Vec3;

use crate::keys::{self, FromKey, Key, KeyKind, Rgb, Shape};
use crate::table::closest;

/// Engines cut a longer one.
const LONGEST_VALUE: usize = 255;
/// The network carries no origin that is further out.
const FURTHEST: f32 = 16_000.0;
pub const WORLD: &str = "worldspawn";

fn suggestion<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> String {
    closest(given, known).map(|meant| format!("; did you mean {meant}?")).unwrap_or_default()
}

pub fn addable(classname: &str) -> Result<(), String> {
    let mut classes = keys::classes();
    classes.retain(|class| class.shape != Shape::Hidden && class.name != WORLD);
    match classes.iter().find(|class| class.name == classname).map(|class| class.shape) {
        None => Err(format!(
            "no class {classname:?} can be placed{}",
            suggestion(classname, classes.iter().map(|it| it.name))
        )),
        Some(Shape::Brush) => Err(format!("a {classname} is made of the map's brushes; copy one instead")),
        Some(_) => Ok(()),
    }
}

/// Those of its class, those that every entity has, and those of behaviours. One of a class that the game lacks can
/// still be moved.
pub fn declared(classname: &str) -> Vec<Key> {
    let own = keys::class(classname).map(|class| class.keys).unwrap_or_default();
    let mut all = if classname == WORLD { Vec::new() } else { keys::placing() };
    all.retain(|common| own.iter().all(|key| key.name != common.name));
    let (place, look) = all.split_at(all.iter().take_while(|key| key.kind == KeyKind::Vector).count());
    [place, &own, &crate::server::behaviour_keys(&own), look].concat()
}

pub fn keys(classname: &str, given: &[(&str, &str)]) -> Result<(), String> {
    let declared = declared(classname);
    let own = declared.iter().filter(|key| !matches!(key.kind, KeyKind::Flag(_) | KeyKind::TargetKeys));
    let known = Vec::from_iter(own.map(|key| (key.name, key.kind)).chain([("spawnflags", KeyKind::Integer)]));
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

/// For one from a file, which anyone may have written.
pub fn edit(Edit { action, entity, keys: given }: &Edit) -> Result<(), String> {
    let classname =
        entity.as_ref().map(|it| &it.classname).or(given.get("classname")).map_or("", String::as_str);
    if classname == WORLD && *action != Action::Change {
        return Err("the map itself can only be changed".into());
    }
    let others = given
        .iter()
        .filter(|(key, _)| *key != "classname")
        .map(|(key, value)| (key.as_str(), value.as_str()));
    keys(classname, &Vec::from_iter(others))
}

fn suits(kind: KeyKind, value: &str) -> bool {
    match kind {
        KeyKind::Integer => i32::from_key(value).is_some(),
        KeyKind::Number => f32::from_key(value).is_some(),
        KeyKind::Switch => bool::from_key(value).is_some(),
        KeyKind::Vector => {
            value.split_whitespace().count() == 3
                && Vec3::from_key(value).is_some_and(|it| it.abs().max_element() <= FURTHEST)
        }
        KeyKind::Color => Rgb::from_key(value).is_some(),
        KeyKind::Choice(choices) => choices.iter().any(|&(number, _)| Some(number) == i32::from_key(value)),
        _ => true,
    }
}
