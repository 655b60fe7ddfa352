//! Keys that should name an entity, and name none.

use std::collections::BTreeSet;

use formats::entities::Entity;
use sdk::keys::{self, ClassInfo, KeyKind, MapKeys};

use super::Report;

pub fn check(entities: &[Entity], report: &mut Report) {
    let classes = keys::classes();
    let given =
        |entity: &Entity| -> MapKeys { entity.pairs.iter().map(|(key, value)| (&**key, &**value)).collect() };
    let names: BTreeSet<String> =
        entities.iter().filter_map(|entity| given(entity).get("targetname")).collect();
    for entity in entities {
        let Some(class) = classes.iter().find(|class| entity.classname() == Some(class.name)) else {
            continue;
        };
        let given = given(entity);
        let own = given.get::<String>("targetname").map(|name| format!(" {name:?}")).unwrap_or_default();
        for (key, name) in references(&given, class).into_iter().filter(|(_, name)| !names.contains(name)) {
            let near = names.iter().find(|known| known.trim().eq_ignore_ascii_case(name.trim()));
            let hint = near.map(|known| format!("; did you mean {known:?}?")).unwrap_or_default();
            report.warn(format!("{}{own}: {key} {name:?} names nothing{hint}", class.name));
        }
    }
}

/// Each name that an entity refers to, after the key that holds it.
fn references(given: &MapKeys, class: &ClassInfo) -> Vec<(&'static str, String)> {
    let mut found = Vec::new();
    for key in &class.keys {
        match key.kind {
            KeyKind::Target => found.extend(given.get(key.name).map(|name| (key.name, name))),
            KeyKind::TargetKeys => found.extend(given.target_keys().map(|(name, ..)| ("key", name.into()))),
            _ => {}
        }
    }
    found
}
