//! KeyValues, the text of VGUI2's layouts, schemes and translations.
//!
//! Keys keep their order and may repeat. Look-ups ignore case.

mod edit;
mod tokens;

use std::collections::BTreeMap;

pub use edit::set;
use tokens::{Token, Tokens};

/// Far deeper than any real file, and shallow enough for the stack.
const DEEPEST: usize = 64;
const LARGEST_FILE: usize = 1 << 20;
/// A look-up goes through a block's keys in turn, so a look-up of each takes the square of this.
const MOST_KEYS: usize = 16_384;

/// Why a file is not KeyValues.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    /// From 1.
    pub line: usize,
    /// What is wrong there, and what to do.
    pub cause: String,
}

/// What a backslash means inside quotes. Either way `\"` can stand for a quote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backslash {
    /// Itself, as in a layout's `gfx\vgui\name`.
    Literal,
    /// `\n`, `\t` and `\\` are escapes, as in a translation.
    Escapes,
}

/// A key, with a text or a block of further entries.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    pub key: String,
    /// `None` for a block.
    pub text: Option<String>,
    pub entries: Vec<Entry>,
    /// Where the key is, from 1.
    pub line: usize,
}

impl Entry {
    /// Reads a file in any [encoding](crate::text::decode), as a nameless block of its top entries.
    ///
    /// Entries whose condition, such as `[$X360]`, is false on this system are left out.
    pub fn parse(file: &[u8], backslash: Backslash) -> Result<Self, Error> {
        if file.len() > LARGEST_FILE {
            return Err(Error {
                line: 1,
                cause: format!("it is larger than {LARGEST_FILE} bytes; split it"),
            });
        }
        let text = crate::text::decode(file);
        let mut tokens = Tokens::new(&text, backslash);
        let mut file = Self { line: 1, ..Self::default() };
        // A lost quote turns the rest inside out, so the error that follows from it is far away.
        file.read_block(&mut tokens, 0, &mut 0).map_err(|error| tokens.lost_quote().unwrap_or(error))?;
        Ok(file)
    }

    /// The first entry called `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// The text of the first entry called `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text.as_deref()
    }

    /// That text as a finite number.
    pub fn number(&self, key: &str) -> Option<f32> {
        self.text(key)?.trim().parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// Refuses a block whose `version` is not from 1 to `newest`. It may have none.
    pub fn check_version(&self, newest: u32) -> Result<(), Error> {
        let Some(Self { text, line, .. }) = self.get("version") else { return Ok(()) };
        let text = text.as_deref().unwrap_or_default();
        let cause = format!("it has version {text}, and this game reads up to {newest}; update the game");
        let is_known = text.trim().parse().is_ok_and(|version| (1..=newest).contains(&version));
        if is_known { Ok(()) } else { Err(Error { line: *line, cause }) }
    }

    /// The entries that are blocks.
    pub fn blocks(&self) -> impl Iterator<Item = &Self> {
        self.entries.iter().filter(|entry| entry.text.is_none())
    }

    /// The key and text of the entries that are not blocks.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().filter_map(|entry| Some((entry.key.as_str(), entry.text.as_deref()?)))
    }

    /// The files that a file's `#base` and `#include` lines name, relative to its folder.
    pub fn bases(&self) -> impl Iterator<Item = &str> {
        let is_directive = |key: &str| ["#base", "#include"].iter().any(|it| it.eq_ignore_ascii_case(key));
        self.pairs().filter(move |(key, _)| is_directive(key)).map(|(_, path)| path)
    }

    /// Takes from `base` whatever this block and the blocks in it lack, as `#base` does.
    pub fn inherit(&mut self, base: &Self) {
        self.inherit_each(&[base]);
    }

    /// A base can repeat a block. Taking the repeats together goes through our own keys only once.
    fn inherit_each(&mut self, bases: &[&Self]) {
        let mut firsts = BTreeMap::new();
        for (index, ours) in self.entries.iter().enumerate() {
            firsts.entry(ours.key.to_ascii_lowercase()).or_insert(index);
        }
        let mut inner: BTreeMap<usize, Vec<&Self>> = BTreeMap::new();
        for base in bases {
            let own = self.entries.len();
            for theirs in &base.entries {
                let first = *firsts.entry(theirs.key.to_ascii_lowercase()).or_insert(self.entries.len());
                if first >= own {
                    self.entries.push(theirs.clone());
                } else if self.entries[first].text.is_none() {
                    inner.entry(first).or_default().push(theirs);
                }
            }
        }
        inner.into_iter().for_each(|(index, bases)| self.entries[index].inherit_each(&bases));
    }

    fn read_block(&mut self, tokens: &mut Tokens, depth: usize, keys: &mut usize) -> Result<(), Error> {
        let fail = |line, cause: String| Err(Error { line, cause });
        if depth > DEEPEST {
            return fail(
                self.line,
                format!("blocks are nested more than {DEEPEST} deep; close some with }}"),
            );
        }
        // A key with no value takes the next line's key for one, and nothing shows until the block ends.
        let mut first_split = None;
        loop {
            let (token, line) = tokens.next()?;
            let key = match token {
                Token::Word(key) => key,
                Token::End if depth == 0 => return Ok(()),
                Token::Close if depth > 0 => return Ok(()),
                // Valve's reader stops at the end of the last block, so files have grown spare braces.
                Token::Close if !self.entries.is_empty() && tokens.only_braces_remain() => return Ok(()),
                Token::Close => return fail(line, "this } closes nothing; remove it, or add its {".into()),
                Token::Open => return fail(line, "this { has no name; put a key before it".into()),
                Token::End => {
                    return fail(self.line, format!("the block {:?} is never closed; add a }}", self.key));
                }
            };
            *keys += 1;
            if *keys > MOST_KEYS {
                return fail(line, format!("the file has more than {MOST_KEYS} keys; split it"));
            }
            let mut entry = Self { key, line, ..Self::default() };
            let mut applies = tokens.condition();
            match tokens.next()? {
                (Token::Word(text), text_line) => {
                    first_split = first_split.or((text_line > line).then_some(line));
                    entry.text = Some(text);
                }
                (Token::Open, _) => entry.read_block(tokens, depth + 1, keys)?,
                (Token::Close | Token::End, _) => {
                    let line = first_split.unwrap_or(line);
                    return fail(line, "a key has no value; give it one, in quotes if it has spaces".into());
                }
            }
            applies &= tokens.condition();
            if applies {
                self.entries.push(entry);
            }
        }
    }
}
