//! Keys that should name an entity, and name none.

use std::collections::BTreeSet;

use formats::entities::Entity;
use sdk::keys::{self, ClassInfo, KeyKind};

use super::Report;

/// What editors give any point entity.
const EDITOR_KEYS: [&str; 5] = ["classname", "origin", "angles", "angle", "spawnflags"];

pub fn check(entities: &[Entity], report: &mut Report) {
    let classes = keys::classes();
    let names: BTreeSet<&str> = entities.iter().filter_map(|entity| value(entity, "targetname")).collect();
    for entity in entities {
        let Some(class) = classes.iter().find(|class| entity.classname() == Some(class.name)) else {
            continue;
        };
        for (key, name) in references(entity, class).filter(|(_, name)| !names.contains(name)) {
            let own = value(entity, "targetname").map(|name| format!(" {name:?}")).unwrap_or_default();
            let near = names.iter().find(|known| known.trim().eq_ignore_ascii_case(name.trim()));
            let hint = near.map(|known| format!("; did you mean {known:?}?")).unwrap_or_default();
            report.warn(format!("{}{own}: {key} {name:?} names nothing{hint}", class.name));
        }
    }
}

/// As the game reads it: the last that is not empty, in any letter case.
fn value<'a>(entity: &'a Entity, key: &str) -> Option<&'a str> {
    let given =
        entity.pairs.iter().rfind(|(name, value)| name.eq_ignore_ascii_case(key) && !value.is_empty());
    given.map(|(_, value)| value.as_str())
}

/// Each name that an entity refers to, after the key that holds it.
fn references<'a>(entity: &'a Entity, class: &'a ClassInfo) -> impl Iterator<Item = (&'a str, &'a str)> {
    let declared = class.keys.iter().filter(|key| key.kind == KeyKind::Target);
    let keys_are_names = class.keys.iter().any(|key| key.kind == KeyKind::TargetKeys);
    let is_name = move |key: &&str| {
        keys_are_names
            && !EDITOR_KEYS.contains(key)
            && !class.keys.iter().any(|it| it.name.eq_ignore_ascii_case(key))
    };
    let undeclared = entity.pairs.iter().map(|(key, _)| key.as_str()).filter(is_name);
    declared
        .filter_map(|key| Some((key.name, value(entity, key.name)?)))
        .chain(undeclared.map(|key| ("key", key.split('#').next().unwrap_or(key))))
}
