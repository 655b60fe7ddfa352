//! The entity text of a map: `{ "key" "value" ... }`, once for each entity.

use std::fmt;

const LARGEST_TEXT: usize = 4 << 20;

/// One entity's keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entity {
    /// Keys and values in the file's order, repeats included.
    pub pairs: Vec<(String, String)>,
}

impl Entity {
    /// The value of `key`. The last one wins, as each overwrites the one before in the engine.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().rev().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The class to spawn. Here the first wins: the engine has made the entity before it sees another.
    pub fn classname(&self) -> Option<&str> {
        self.pairs.iter().find(|(name, _)| name == "classname").map(|(_, value)| value.as_str())
    }

    /// The value of `key` as three numbers. Those that are absent or unreadable are zero.
    pub fn vector(&self, key: &str) -> Option<[f32; 3]> {
        let mut words = self.get(key)?.split_whitespace();
        Some([(); 3].map(|()| words.next().and_then(|word| word.parse().ok()).unwrap_or(0.0)))
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{{")?;
        for (key, value) in &self.pairs {
            writeln!(out, "\"{key}\" \"{value}\"")?;
        }
        writeln!(out, "}}")
    }
}

/// Why entity text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entity text, line {line}: {cause}")]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads every entity. Backslashes are not escapes, and `//` starts a comment outside quotes.
pub fn parse(text: &str) -> Result<Vec<Entity>, Error> {
    let mut tokens = Tokens { text, rest: text };
    if text.len() > LARGEST_TEXT {
        return Err(tokens.error(format!("it is larger than {LARGEST_TEXT} bytes; remove some entities")));
    }
    let mut entities = Vec::new();
    loop {
        match tokens.next()? {
            Token::End => return Ok(entities),
            Token::Open => entities.push(tokens.entity()?),
            Token::Close => return Err(tokens.error("this } closes nothing; remove it")),
            Token::Word(word) => {
                return Err(tokens.error(format!("expected {{ to start an entity, found {}", excerpt(word))));
            }
        }
    }
}

fn excerpt(word: &str) -> String {
    format!("{:?}", word.chars().take(32).collect::<String>())
}

enum Token<'a> {
    Open,
    Close,
    Word(&'a str),
    End,
}

struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    fn entity(&mut self) -> Result<Entity, Error> {
        let mut pairs = Vec::new();
        loop {
            let key = match self.next()? {
                Token::Close => return Ok(Entity { pairs }),
                Token::Word(key) => key,
                Token::Open | Token::End => return Err(self.error("an entity is not closed; add a }")),
            };
            let Token::Word(value) = self.next()? else {
                return Err(self.error(format!("the key {} has no value", excerpt(key))));
            };
            // Some editors pad keys with spaces, which the engine drops.
            pairs.push((key.trim_end_matches(' ').to_owned(), value.to_owned()));
        }
    }

    fn next(&mut self) -> Result<Token<'a>, Error> {
        loop {
            self.rest = self.rest.trim_start_matches(|c| c <= ' ');
            if !self.rest.starts_with("//") {
                break;
            }
            self.rest = self.rest.trim_start_matches(|c| c != '\n');
        }
        let (token, length) = match self.rest.bytes().next() {
            None => (Token::End, 0),
            Some(b'{') => (Token::Open, 1),
            Some(b'}') => (Token::Close, 1),
            Some(b'"') => {
                let Some((word, _)) = self.rest[1..].split_once('"') else {
                    return Err(self.error("a quotation mark is not closed"));
                };
                (Token::Word(word), word.len() + 2)
            }
            Some(_) => {
                let end = self.rest.find(|c| c <= ' ' || matches!(c, '{' | '}' | '"'));
                let word = &self.rest[..end.unwrap_or(self.rest.len())];
                (Token::Word(word), word.len())
            }
        };
        self.rest = &self.rest[length..];
        Ok(token)
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        let read = &self.text[..self.text.len() - self.rest.len()];
        Error { line: read.matches('\n').count() + 1, cause: cause.into() }
    }
}
