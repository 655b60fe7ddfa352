//! The keys that a mapper gives an entity.

mod common;
mod fgd;
mod given;
mod reference;
mod values;

use std::fmt;

#[doc(hidden)]
pub use common::Common;
pub(crate) use common::placing;
pub use fgd::fgd;
pub use given::MapKeys;
pub use reference::reference;
pub use values::{FromKey, ModelFile, Rgb, SoundFile, SpriteFile, Target};

/// An entity's map keys, declared as the fields of its struct.
///
/// | on a field | makes it |
/// |---|---|
/// | `#[key]`, `#[key(name = "dmg", default = 2)]` | a key, of any [`FromKey`] type or a `#[derive(Choice)]` enum |
/// | `#[flag(8)]` | a `bool` that is that bit of `spawnflags` |
/// | `#[key(flatten)]` | a group of keys, such as [`Targets`](crate::Targets) |
/// | nothing | state, which starts at its `Default` |
///
/// The keys that every entity has are already in its [`Edict`](crate::Edict). `#[editor(...)]` on the struct
/// says which of them matter to it (`target`, `angles`, `render`, `model`, `sprite`), and how map editors show
/// it (`brush`, `player_sized`, `hidden`). Doc comments become the mapper's help.
///
/// ```
/// #[derive(Debug, Default, PartialEq, sdk::Choice)]
/// enum Tone {
///     /// Low
///     #[default]
///     Low = 0,
///     /// High
///     High = 4,
/// }
///
/// /// Rings when it has been used enough times.
/// #[derive(sdk::Keys)]
/// #[editor(brush)]
/// struct Bell {
///     /// Uses needed.
///     #[key(default = 2)]
///     count: u32,
///     #[key(name = "sounds")]
///     tone: Tone,
///     /// Rings only once
///     #[flag(2)]
///     once: bool,
///     seen: u32,
/// }
///
/// use sdk::Keys;
/// let keys = sdk::keys::MapKeys::from_iter([("Sounds", "4"), ("count", "many"), ("spawnflags", "3")]);
/// let bell = Bell::from_keys(&keys);
/// assert_eq!((bell.count, bell.tone, bell.once, bell.seen), (2, Tone::High, true, 0));
/// assert_eq!(Bell::declared()[0].help, "Uses needed.");
/// ```
pub trait Keys {
    /// The struct's documentation, for mappers.
    const HELP: &'static str;
    /// How map editors show it.
    const SHAPE: Shape = Shape::Point;

    /// Its keys and flags.
    fn declared() -> Vec<Key>;

    /// Builds the entity. A value that cannot be read gives a warning and the default.
    fn from_keys(keys: &MapKeys) -> Self;
}

/// How a map editor shows a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A small box at its origin.
    Point,
    /// A box as large as a standing player.
    PlayerSized,
    /// The brushes that the mapper ties to it.
    Brush,
    /// Not at all: only the game makes one.
    Hidden,
}

/// One declared key.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// As the map spells it.
    pub name: &'static str,
    /// The field's documentation.
    pub help: &'static str,
    /// What it is when the map leaves it out.
    pub default: String,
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
    Color,
    Text,
    /// One of these numbers, each with its label.
    Choice(&'static [(i32, &'static str)]),
    /// This bit of `spawnflags`.
    Flag(u32),
    /// The entity's own name.
    Name,
    /// The name of other entities.
    Target,
    /// Every key that is not declared is the name of other entities, perhaps with `#2` after it.
    TargetKeys,
    Sound,
    Model,
    Sprite,
}

impl fmt::Display for KeyKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Integer | Self::Flag(_) => "a whole number in range",
            Self::Number => "a number",
            Self::Switch => "0 or 1",
            Self::Vector | Self::Color => "three numbers",
            Self::Text => "text",
            Self::Name | Self::Target | Self::TargetKeys => "a name",
            Self::Sound | Self::Model | Self::Sprite => "a path",
            Self::Choice(choices) => {
                let numbers: Vec<String> = choices.iter().map(|(number, _)| number.to_string()).collect();
                return write!(f, "one of {}", numbers.join(", "));
            }
        })
    }
}

/// A class, as its mapper needs to know it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassInfo {
    /// Its classname.
    pub name: &'static str,
    /// What it is for.
    pub help: &'static str,
    /// How editors show it.
    pub shape: Shape,
    /// Its keys and flags, `targetname` first.
    pub keys: Vec<Key>,
}

impl ClassInfo {
    /// The keys of the [linked behaviours](crate::link_behaviour) that it can have besides.
    pub fn behaviour_keys(&self) -> Vec<Key> {
        crate::server::behaviour_keys(&self.keys)
    }

    /// Each flag's bit and help, lowest first.
    fn flags(&self) -> Vec<(u32, &'static str)> {
        let flag = |key: &Key| if let KeyKind::Flag(bit) = key.kind { Some((bit, key.help)) } else { None };
        let mut flags: Vec<_> = self.keys.iter().filter_map(flag).collect();
        flags.sort();
        flags
    }
}

/// Every class that this program links, in order of name.
pub fn classes() -> Vec<ClassInfo> {
    crate::class::all().into_values().map(describe).collect()
}

/// The linked class of that name.
pub fn class(name: &str) -> Option<ClassInfo> {
    crate::class::all().get(name).copied().map(describe)
}

fn describe(class: &crate::class::Class) -> ClassInfo {
    let mut keys = vec![common::name()];
    for key in (class.blueprint.keys)() {
        let bit = |key: &Key| if let KeyKind::Flag(bit) = key.kind { bit } else { 0 };
        // A class's own word on a key comes before a group's.
        if !keys.iter().any(|known| known.name.eq_ignore_ascii_case(key.name) && bit(known) == bit(&key)) {
            keys.push(key);
        }
    }
    ClassInfo { name: class.name, help: class.blueprint.help, shape: class.blueprint.shape, keys }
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
