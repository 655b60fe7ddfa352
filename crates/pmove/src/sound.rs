//! The sounds that movement makes.

use crate::Material;
use std::ffi::CStr;

/// One of a player's sound channels. A new sound replaces the one playing on its channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Body,
    Voice,
}

/// A sound to play at the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// One of [`SOUNDS`].
    pub path: &'static CStr,
    pub channel: Channel,
    pub volume: f32,
}

macro_rules! sounds {
    ($($tread:ident => $stem:literal),* $(,)?) => {
        /// What a foot comes down on. Each has four samples.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Tread { $($tread),* }

        /// Every sound that movement plays, under `sound/`. A server must precache them all.
        pub const SOUNDS: &[&str] = &[$(sounds!(@path $stem 1), sounds!(@path $stem 2), sounds!(@path $stem 3), sounds!(@path $stem 4),)* sounds!(@path "fallpain" 3)];

        const SAMPLES: &[[&CStr; 4]] = &[$([sounds!(@c $stem 1), sounds!(@c $stem 2), sounds!(@c $stem 3), sounds!(@c $stem 4)]),*];
        pub(crate) const GROAN: &CStr = sounds!(@c "fallpain" 3);
    };
    (@path $stem:literal $take:literal) => { concat!("player/pl_", $stem, $take, ".wav") };
    (@c $stem:literal $take:literal) => { terminated(concat!(sounds!(@path $stem $take), "\0")) };
}

sounds! {
    Concrete => "step",
    Metal => "metal",
    Dirt => "dirt",
    Duct => "duct",
    Grate => "grate",
    Tile => "tile",
    Slosh => "slosh",
    Wade => "wade",
    Ladder => "ladder",
    Snow => "snow",
}

const fn terminated(path: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(path.as_bytes()) {
        Ok(path) => path,
        Err(_) => panic!("a path ends in its only zero"),
    }
}

impl Tread {
    pub fn on(material: Material) -> Self {
        match material {
            Material::Metal => Self::Metal,
            Material::Dirt => Self::Dirt,
            Material::Vent => Self::Duct,
            Material::Grate => Self::Grate,
            Material::Tile => Self::Tile,
            Material::Slosh => Self::Slosh,
            Material::Snow => Self::Snow,
            _ => Self::Concrete,
        }
    }

    /// One of the four samples. The even ones are the right foot's.
    pub fn sample(self, take: usize) -> &'static CStr {
        SAMPLES[self as usize][take % 4]
    }

    /// How much louder than concrete it is.
    pub fn extra_volume(self) -> f32 {
        match self {
            Self::Dirt => 0.05,
            Self::Duct => 0.2,
            _ => 0.0,
        }
    }
}
