//! How the keys that every entity has are described to mappers.

use super::{Key, KeyKind};

const RENDER_MODES: &[(i32, &str)] =
    &[(0, "Normal"), (1, "Flat colour"), (2, "See-through"), (3, "Glow"), (4, "Masked"), (5, "Additive")];

const RENDER_EFFECTS: &[(i32, &str)] = &[
    (0, "None"),
    (1, "Pulses slowly"),
    (2, "Pulses quickly"),
    (3, "Pulses slowly and deeply"),
    (4, "Pulses quickly and deeply"),
    (5, "Fades out slowly"),
    (6, "Fades out quickly"),
    (7, "Fades in slowly"),
    (8, "Fades in quickly"),
    (9, "Blinks slowly"),
    (10, "Blinks quickly"),
    (11, "Blinks very quickly"),
    (12, "Flickers slowly"),
    (13, "Flickers quickly"),
    (14, "Glows alike at any distance"),
    (15, "Warps"),
    (16, "Warps, and fades with distance"),
    (19, "Wears a glowing shell"),
];

fn key(name: &'static str, kind: KeyKind, default: &str, help: &'static str) -> Key {
    Key { name, help, default: default.to_owned(), kind }
}

pub(super) fn name() -> Key {
    key("targetname", KeyKind::Name, "", "The name that other entities know it by.")
}

/// What the SDK reads for every class, and an editor should offer.
pub(crate) fn placing() -> Vec<Key> {
    let origin =
        key("origin", KeyKind::Vector, "0 0 0", "Where it is; for a brush, how far from where it was built.");
    [origin]
        .into_iter()
        .chain([Common::Angles, Common::Target, Common::Render].into_iter().flat_map(Common::keys))
        .collect()
}

/// What `#[editor(...)]` can name.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Common {
    Target,
    Angles,
    Render,
    Model,
    Sprite,
}

#[doc(hidden)]
impl Common {
    pub fn keys(self) -> Vec<Key> {
        match self {
            Self::Target => vec![key("target", KeyKind::Target, "", "The entities that it acts on.")],
            Self::Angles => vec![key("angles", KeyKind::Vector, "0 0 0", "Its pitch, yaw and roll.")],
            Self::Model => vec![key("model", KeyKind::Model, "", "Its model.")],
            Self::Sprite => vec![key("model", KeyKind::Sprite, "", "Its sprite.")],
            Self::Render => vec![
                key("rendermode", KeyKind::Choice(RENDER_MODES), "0", "How it is blended."),
                key("renderamt", KeyKind::Number, "0", "Its opacity when blended, up to 255."),
                key("rendercolor", KeyKind::Color, "0 0 0", "Its tint."),
                key("renderfx", KeyKind::Choice(RENDER_EFFECTS), "0", "How its look changes with time."),
            ],
        }
    }
}
