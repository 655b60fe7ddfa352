//! `sound/materials.txt`, which says what each texture is made of.

use std::collections::BTreeMap;
use std::fmt;

/// Only this much of a texture's name counts.
const NAME_LENGTH: usize = 12;

/// What a surface is made of. Each value is its letter in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Material {
    #[default]
    Concrete = b'C',
    Metal = b'M',
    Dirt = b'D',
    Vent = b'V',
    Grate = b'G',
    Tile = b'T',
    Slosh = b'S',
    Wood = b'W',
    Computer = b'P',
    Glass = b'Y',
    Flesh = b'F',
    Snow = b'N',
    Grass = b'X',
}

impl Material {
    const ALL: [Self; 13] = {
        use Material::*;
        [Concrete, Metal, Dirt, Vent, Grate, Tile, Slosh, Wood, Computer, Glass, Flesh, Snow, Grass]
    };

    /// The material with this letter, in either case.
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|material| material.letter() == letter.to_ascii_uppercase())
    }

    pub const fn letter(self) -> u8 {
        self as u8
    }
}

/// A line that was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    /// Counted from one.
    pub number: usize,
    pub text: String,
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = Material::ALL.iter().map(|material| char::from(material.letter())).collect();
        let Self { number, text } = self;
        write!(
            f,
            "line {number}: {text:?} names no material; write one letter of {letters}, a space and a texture"
        )
    }
}

/// The material of each listed texture.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    by_name: BTreeMap<[u8; NAME_LENGTH], Material>,
}

impl Materials {
    /// Where the file is in a game's folder.
    pub const PATH: &std::ffi::CStr = c"sound/materials.txt";

    /// Reads lines such as `M PIPE1`, and returns the ones that it could not. `//` starts a comment.
    /// A texture that is listed twice keeps its first material.
    pub fn parse(text: &str) -> (Self, Vec<BadLine>) {
        let mut materials = Self::default();
        let mut skipped = Vec::new();
        for (index, line) in text.lines().enumerate() {
            let line = line.split_once("//").map_or(line, |(entry, _)| entry).trim();
            let mut words = line.split_whitespace();
            let material = match words.next().map(str::as_bytes) {
                None => continue,
                Some(&[letter]) => Material::from_letter(letter),
                Some(_) => None,
            };
            match material.zip(words.next()) {
                Some((material, name)) => {
                    _ = materials.by_name.entry(key(name.as_bytes())).or_insert(material)
                }
                None => skipped.push(BadLine { number: index + 1, text: line.to_owned() }),
            }
        }
        (materials, skipped)
    }

    /// The material of a texture, named as in a map. An unlisted one is concrete.
    pub fn of(&self, texture: &[u8]) -> Material {
        self.by_name.get(&key(texture)).copied().unwrap_or_default()
    }
}

/// A name without case, and without the marks of animation, tiling, transparency, water and light.
fn key(name: &[u8]) -> [u8; NAME_LENGTH] {
    let name = if let [b'-' | b'+', _, rest @ ..] = name { rest } else { name };
    let name = if let [b'{' | b'!' | b'~' | b' ', rest @ ..] = name { rest } else { name };
    std::array::from_fn(|index| name.get(index).map_or(0, u8::to_ascii_uppercase))
}
