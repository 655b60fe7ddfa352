//! One entity's keys as text.

use std::cell::Cell;

use super::values::whole_number;
use super::{FromKey, KeyKind};

/// Keys that editors give any entity, and that so name no target.
const ORDINARY_KEYS: [&str; 13] = [
    "angle",
    "angles",
    "classname",
    "model",
    "origin",
    "renderamt",
    "rendercolor",
    "renderfx",
    "rendermode",
    "spawnflags",
    "target",
    "targetname",
    "wait",
];

/// One entity's keys and values, as the map gave them.
#[derive(Clone, Debug, Default)]
pub struct MapKeys(Vec<Pair>);

#[derive(Clone, Debug)]
struct Pair {
    key: String,
    value: String,
    /// Several fields may read one key, and each round reads them all again.
    reported: Cell<bool>,
}

impl MapKeys {
    /// The value of `name`, in any letter case. An unreadable one is reported once, and counts as absent.
    pub fn get<T: FromKey>(&self, name: &str) -> Option<T> {
        self.read(name, T::KIND, T::from_key)
    }

    /// The bits of `spawnflags`.
    pub fn flags(&self) -> u32 {
        // Editors write the top bit with either sign.
        let bits = |text: &str| {
            let number = whole_number(text)?;
            u32::try_from(number).ok().or_else(|| i32::try_from(number).ok().map(i32::cast_unsigned))
        };
        self.read("spawnflags", KeyKind::Integer, bits).unwrap_or(0)
    }

    /// Every key and value, in the map's order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().map(|pair| (pair.key.as_str(), pair.value.as_str()))
    }

    /// For a class with [`KeyKind::TargetKeys`]: each name, with the key that gave it and that key's value.
    pub fn target_keys(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let is_ordinary = |key: &str| ORDINARY_KEYS.iter().any(|ordinary| ordinary.eq_ignore_ascii_case(key));
        // Such as the `_light` that an editor leaves behind when an entity changes class.
        let is_for_compiler = |key: &str, value: &str| key.starts_with('_') && f32::from_key(value).is_none();
        let given = self.iter().filter(move |(key, value)| {
            !is_ordinary(key) && !value.is_empty() && !is_for_compiler(key, value)
        });
        given.map(|(key, value)| (key.split('#').next().unwrap_or(key), key, value))
    }

    pub(crate) fn push(&mut self, key: &str, value: &str) {
        self.0.push(Pair { key: key.to_owned(), value: value.to_owned(), reported: Cell::new(false) });
    }

    /// With these in place of any of the same name. An empty value takes its key away.
    pub(crate) fn with<'a>(mut self, changes: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        for (key, value) in changes {
            self.0.retain(|pair| !pair.key.eq_ignore_ascii_case(key));
            if !value.is_empty() {
                self.push(key, value);
            }
        }
        self
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.pair(name).map(|pair| pair.value.as_str())
    }

    /// Xash never passes an empty value on, so it counts as absent on every engine.
    fn pair(&self, name: &str) -> Option<&Pair> {
        self.0.iter().rfind(|pair| pair.key.eq_ignore_ascii_case(name) && !pair.value.is_empty())
    }

    fn read<T>(&self, name: &str, kind: KeyKind, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let Pair { value: text, reported, .. } = self.pair(name)?;
        let value = parse(text);
        if value.is_none() && !reported.replace(true) {
            let class = self.text("classname").unwrap_or("entity");
            let place = || self.text("model").or(self.text("origin")).map(|place| format!(" at {place}"));
            let entity = self.text("targetname").map(|name| format!(" {name:?}")).or_else(place);
            let entity = entity.unwrap_or_default();
            log::warn!("{class}{entity}: key {name:?} is {text:?}, not {kind}; using the default");
        }
        value
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for MapKeys {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        let mut keys = Self::default();
        pairs.into_iter().for_each(|(key, value)| keys.push(key, value));
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_value_given_wins() {
        let keys = MapKeys::from_iter([("wait", "1"), ("WAIT", "2"), ("wait", "")]);
        assert_eq!(keys.get::<u32>("wait"), Some(2));
    }

    #[test]
    fn the_top_flag_reads_with_either_sign() {
        for text in ["2147483649", "-2147483647"] {
            assert_eq!(MapKeys::from_iter([("spawnflags", text)]).flags(), 1 << 31 | 1);
        }
    }
}
