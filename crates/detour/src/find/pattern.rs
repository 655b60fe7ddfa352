use std::str::FromStr;

use super::{Miss, only};
use crate::Module;

/// The bytes that a function begins with, such as `55 8B EC A1 ?? ?? ?? ??`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Option<u8>>);

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let byte = |word: &str| match u8::from_str_radix(word, 16) {
            Ok(byte) if word.len() == 2 => Ok(Some(byte)),
            _ if word == "?" || word == "??" => Ok(None),
            _ => Err(format!("{word:?} is not a byte; write two hexadecimal digits, or ??")),
        };
        let bytes: Vec<_> = text.split_whitespace().map(byte).collect::<Result<_, _>>()?;
        if bytes.iter().all(Option::is_none) {
            Err("it has no known byte; give some".into())
        } else {
            Ok(Self(bytes))
        }
    }
}

impl Pattern {
    fn matches(&self, bytes: &[u8]) -> bool {
        self.0.iter().zip(bytes).all(|(wanted, byte)| wanted.is_none_or(|wanted| wanted == *byte))
    }
}

impl Module {
    /// The one place in its code that matches.
    pub fn find_pattern(&self, pattern: &Pattern) -> Result<usize, Miss> {
        let places = self.code().flat_map(|code| code.bytes.windows(pattern.0.len()).zip(code.address..));
        only(places.filter(|(bytes, _)| pattern.matches(bytes)).map(|(_, address)| address))
    }
}
