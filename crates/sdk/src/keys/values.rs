//! The types that a key can have.

use std::ops::Deref;

use glam::Vec3;

use super::KeyKind;
use crate::Angles;
use crate::text::forward_slashes;

/// A type that a map key or a command's argument can be read as.
#[diagnostic::on_unimplemented(
    message = "a key, cvar or argument cannot be a `{Self}`",
    note = "use u8, u16, u32, i16, i32, f32, bool, String, Vec3, Angles or an Option of one",
    note = "an enum needs `#[derive(Choice)]`, and a group of keys `#[key(flatten)]`"
)]
pub trait FromKey: Sized {
    /// What its values look like.
    const KIND: KeyKind;

    /// Reads a value, or refuses it.
    fn from_key(text: &str) -> Option<Self>;

    /// The value as a map would give it.
    fn to_key(&self) -> String;
}

/// Editors write whole numbers as `2.000000`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as i64)
}

/// As in the engines, missing numbers are 0 and further ones are ignored.
fn three_numbers(text: &str) -> Option<[f32; 3]> {
    let mut numbers = [0.0; 3];
    for (part, word) in numbers.iter_mut().zip(text.split_whitespace()) {
        *part = f32::from_key(word)?;
    }
    Some(numbers)
}

macro_rules! from_key {
    ($($($ty:ty),+: $kind:ident, $read:expr, $write:expr;)*) => {$($(
        impl FromKey for $ty {
            const KIND: KeyKind = KeyKind::$kind;

            fn from_key(text: &str) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(text)
            }

            fn to_key(&self) -> String {
                let write: fn(&Self) -> String = $write;
                write(self)
            }
        }
    )+)*};
}

from_key! {
    u8, u16, u32, i16, i32: Integer, |text| whole_number(text)?.try_into().ok(), Self::to_string;
    f32: Number, |text| text.trim().parse().ok().filter(|number: &f32| number.is_finite()), Self::to_string;
    bool: Switch, |text| Some(f32::from_key(text)? != 0.0), |on| u8::from(*on).to_string();
    String: Text, |text| Some(text.to_owned()), Self::clone;
    Vec3, Angles: Vector, |text| three_numbers(text).map(Self::from), |value| {
        <[f32; 3]>::from(*value).map(|number| number.to_string()).join(" ")
    };
}

impl<T: FromKey> FromKey for Option<T> {
    const KIND: KeyKind = T::KIND;

    fn from_key(text: &str) -> Option<Self> {
        T::from_key(text).map(Some)
    }

    fn to_key(&self) -> String {
        self.as_ref().map(T::to_key).unwrap_or_default()
    }
}

/// A key that holds red, green and blue, each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub Vec3);

impl From<&str> for Rgb {
    fn from(text: &str) -> Self {
        Self::from_key(text).unwrap_or_default()
    }
}

from_key!(Rgb: Color, |text| Vec3::from_key(text).map(Self), |color| color.0.to_key(););

macro_rules! references {
    ($($(#[$doc:meta])* $name:ident: $kind:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It reads as a `str`, which is empty if the map gave none.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct $name(String);

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(forward_slashes(text).into_owned())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        from_key!($name: $kind, |text| Some(text.into()), |value| value.0.clone(););
    )*};
}

references! {
    /// A key that names other entities. `mindteam check` reports one that names nothing.
    Target: Target;
    /// A key that holds a path under `sound/`.
    SoundFile: Sound;
    /// A key that holds a model's path.
    ModelFile: Model;
    /// A key that holds a sprite's path.
    SpriteFile: Sprite;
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
}
