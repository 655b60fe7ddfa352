//! The keys that a mapper gives an entity.

use std::fmt;

use glam::Vec3;

use crate::Angles;

/// An entity's map keys, declared as the fields of its struct.
///
/// A field marked `#[key]` is read from the map; any other starts at its `Default`. The keys that every
/// entity has (`origin`, `targetname`, `spawnflags`...) are already in its [`Edict`](crate::Edict).
///
/// ```
/// /// Fires its target once it has been used enough times.
/// #[derive(sdk::Keys)]
/// struct Counter {
///     /// Uses needed.
///     #[key(default = 2)]
///     count: u32,
///     #[key(name = "killtarget")]
///     victim: String,
///     seen: u32,
/// }
///
/// use sdk::Keys;
/// let keys = sdk::keys::MapKeys::from_iter([("KillTarget", "door"), ("count", "many")]);
/// let counter = Counter::from_keys(&keys);
/// assert_eq!((counter.count, counter.victim.as_str(), counter.seen), (2, "door", 0));
/// assert_eq!(Counter::KEYS[0].help, "Uses needed.");
/// ```
pub trait Keys {
    /// The struct's documentation, for mappers.
    const HELP: &'static str;
    /// The declared keys.
    const KEYS: &'static [Key];

    /// Builds the entity. A value that cannot be read gives a warning and the default.
    fn from_keys(keys: &MapKeys) -> Self;
}

/// One declared key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// As the map spells it.
    pub name: &'static str,
    /// The field's documentation.
    pub help: &'static str,
    /// The declared default as text; empty where it is the type's own.
    pub default: &'static str,
    /// What its values look like.
    pub kind: KeyKind,
}

/// The kinds of value that a key can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum KeyKind {
    Integer,
    Number,
    Switch,
    Vector,
    Text,
}

impl fmt::Display for KeyKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Integer => "a whole number in range",
            Self::Number => "a number",
            Self::Switch => "0 or 1",
            Self::Vector => "three numbers",
            Self::Text => "text",
        })
    }
}

/// A field that is not a key.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a field that is not a `#[key]` starts at its default, and `{Self}` has none",
    note = "make it an `Option<{Self}>`, or implement `Default`"
)]
pub trait State {
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> State for T {
    fn initial() -> Self {
        Self::default()
    }
}

/// A type that a map key or a command's argument can be read as.
#[diagnostic::on_unimplemented(
    message = "a key, cvar or argument cannot be a `{Self}`",
    note = "use u8, u16, u32, i16, i32, f32, bool, String, Vec3, Angles or an Option of one"
)]
pub trait FromKey: Sized {
    /// What its values look like.
    const KIND: KeyKind;

    /// Reads a value, or refuses it.
    fn from_key(text: &str) -> Option<Self>;
}

macro_rules! integer_keys {
    ($($ty:ty)*) => {$(
        impl FromKey for $ty {
            const KIND: KeyKind = KeyKind::Integer;

            fn from_key(text: &str) -> Option<Self> {
                // Editors write whole numbers as `2.000000`.
                let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite())?;
                Self::try_from(number as i64).ok()
            }
        }
    )*};
}
integer_keys!(u8 u16 u32 i16 i32);

impl FromKey for f32 {
    const KIND: KeyKind = KeyKind::Number;

    fn from_key(text: &str) -> Option<Self> {
        text.trim().parse::<f32>().ok().filter(|number| number.is_finite())
    }
}

impl FromKey for bool {
    const KIND: KeyKind = KeyKind::Switch;

    fn from_key(text: &str) -> Option<Self> {
        f32::from_key(text).map(|number| number != 0.0)
    }
}

impl FromKey for String {
    const KIND: KeyKind = KeyKind::Text;

    fn from_key(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

impl FromKey for Vec3 {
    const KIND: KeyKind = KeyKind::Vector;

    fn from_key(text: &str) -> Option<Self> {
        // As in the engines, missing numbers are 0 and further ones are ignored.
        let mut vector = [0.0; 3];
        for (part, word) in vector.iter_mut().zip(text.split_whitespace()) {
            *part = f32::from_key(word)?;
        }
        Some(vector.into())
    }
}

impl FromKey for Angles {
    const KIND: KeyKind = KeyKind::Vector;

    fn from_key(text: &str) -> Option<Self> {
        Vec3::from_key(text).map(|vector| vector.to_array().into())
    }
}

impl<T: FromKey> FromKey for Option<T> {
    const KIND: KeyKind = T::KIND;

    fn from_key(text: &str) -> Option<Self> {
        T::from_key(text).map(Some)
    }
}

/// One entity's keys and values, as the map gave them.
#[derive(Clone, Debug, Default)]
pub struct MapKeys(Vec<(String, String)>);

impl MapKeys {
    /// The value of `name`, in any letter case. An unreadable one is reported, and counts as absent.
    pub fn get<T: FromKey>(&self, name: &str) -> Option<T> {
        let text = self.text(name)?;
        let value = T::from_key(text);
        if value.is_none() {
            let class = self.text("classname").unwrap_or("entity");
            let entity = self.text("targetname").map(|name| format!(" {name:?}")).unwrap_or_default();
            log::warn!("{class}{entity}: key {name:?} is {text:?}, not {}; using the default", T::KIND);
        }
        value
    }

    /// Every key and value, in the map's order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(crate) fn push(&mut self, key: &str, value: &str) {
        self.0.push((key.to_owned(), value.to_owned()));
    }

    /// Xash never passes an empty value on, so it counts as absent on every engine.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        let given = self.iter().rfind(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_empty());
        given.map(|(_, value)| value)
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for MapKeys {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_as_editors_write_them() {
        assert_eq!(u32::from_key(" 2.000000 "), Some(2));
        assert_eq!(Vec3::from_key("255 128  0 200"), Some(Vec3::new(255.0, 128.0, 0.0)));
        assert_eq!(bool::from_key("2"), Some(true));
    }

    #[test]
    fn values_out_of_range_are_refused() {
        assert_eq!(u32::from_key("-1"), None);
        assert_eq!(u8::from_key("256"), None);
        assert_eq!(f32::from_key("nan"), None);
        assert_eq!(Vec3::from_key("1 x 3"), None);
    }

    #[test]
    fn the_last_value_given_wins() {
        let keys = MapKeys::from_iter([("wait", "1"), ("WAIT", "2"), ("wait", "")]);
        assert_eq!(keys.get::<u32>("wait"), Some(2));
    }
}
