//! A map's text, as `docs/assets.md` describes it.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::Deserialize;
use toml::Spanned;

pub const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    #[serde(rename = "version")]
    _version: u32,
    pub title: String,
    pub sky: Option<Spanned<String>>,
    pub ambient: Spanned<[f32; 3]>,
    /// More keys for `worldspawn`.
    #[serde(default)]
    pub keys: BTreeMap<String, String>,
    pub parts: Vec<Spanned<Part>>,
    #[serde(default)]
    pub groups: BTreeMap<String, Vec<Spanned<Part>>>,
}

/// Two opposite corners.
pub type Corners = [f64; 6];

/// A brush, a placed group, an entity or a lamp, by which one of the first nine keys it has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    #[serde(rename = "box")]
    pub cuboid: Option<Corners>,
    pub room: Option<Corners>,
    pub ramp: Option<Corners>,
    pub stairs: Option<Corners>,
    pub cylinder: Option<Corners>,
    pub prism: Option<Vec<[f64; 2]>>,
    pub place: Option<String>,
    pub entity: Option<String>,
    pub lamp: Option<[f32; 3]>,

    pub rise: Option<Heading>,
    pub steps: Option<u8>,
    pub sides: Option<u8>,
    #[serde(default)]
    pub axis: Axis,
    pub span: Option<[f64; 2]>,
    #[serde(default)]
    pub cut: Vec<Corners>,
    pub role: Option<Role>,

    pub texture: Option<String>,
    #[serde(alias = "floor")]
    pub top: Option<String>,
    #[serde(alias = "ceiling")]
    pub bottom: Option<String>,
    pub east: Option<String>,
    pub west: Option<String>,
    pub north: Option<String>,
    pub south: Option<String>,

    pub at: Option<[f64; 3]>,
    #[serde(default)]
    pub turn: f64,
    pub mirror: Option<Axis>,
    pub repeat: Option<u8>,
    #[serde(default)]
    pub step: [f64; 3],
    #[serde(default)]
    pub swap: BTreeMap<String, String>,

    #[serde(default)]
    pub keys: BTreeMap<String, String>,
    #[serde(default)]
    pub parts: Vec<Spanned<Part>>,
    pub reach: Option<f32>,
}

impl Part {
    /// How many of the keys that say what a part is it has.
    pub fn kinds(&self) -> usize {
        let boxes =
            [self.cuboid, self.room, self.ramp, self.stairs, self.cylinder].map(|kind| kind.is_some());
        let others = [self.prism.is_some(), self.place.is_some(), self.entity.is_some(), self.lamp.is_some()];
        boxes.into_iter().chain(others).filter(|&present| present).count()
    }

    /// The texture of a side that faces along `normal`, before the part is turned or mirrored.
    pub fn texture_facing(&self, normal: DVec3) -> Option<&str> {
        let own = match normal {
            _ if normal.z > 0.6 => &self.top,
            _ if normal.z < -0.6 => &self.bottom,
            _ if normal.x > 0.8 => &self.east,
            _ if normal.x < -0.8 => &self.west,
            _ if normal.y > 0.8 => &self.north,
            _ if normal.y < -0.8 => &self.south,
            _ => &None,
        };
        own.as_deref().or(self.texture.as_deref())
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Solid, and hides what is behind it from the engine.
    Structure,
    /// Solid.
    Detail,
    /// Stops bullets and light, but not players, who would snag on it.
    Trim,
    /// Stops players alone.
    Clip,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    #[default]
    Z,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    East,
    West,
    North,
    South,
}

impl Heading {
    pub fn vector(self) -> DVec3 {
        match self {
            Self::East => DVec3::X,
            Self::West => DVec3::NEG_X,
            Self::North => DVec3::Y,
            Self::South => DVec3::NEG_Y,
        }
    }
}
