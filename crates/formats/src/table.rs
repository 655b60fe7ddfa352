//! TOML files that people edit, with a `format` number. They may be in any encoding, with any line ends.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use toml::Value;
use toml::de::{DeTable, DeValue};

const LARGEST_FILE: usize = 1 << 20;
/// The TOML reader limits dotted keys and braces each alone, and together they can overflow the stack.
const DEEPEST: usize = 32;

/// A table's text, which can say where each key is. Errors name the file, the line and the remedy.
pub struct Source {
    path: String,
    text: String,
    /// Kept, because a file can have a fault to place on every line.
    keys: Keys,
    line_ends: Vec<usize>,
}

/// By each key in lower case: its offset in the text, and the keys within it.
#[derive(Default)]
struct Keys(BTreeMap<String, (usize, Keys)>);

impl Keys {
    /// The error is the offset of a key that is nested too deeply.
    fn of(text: &str) -> Result<Self, usize> {
        let root = DeValue::Table(DeTable::parse_recoverable(text).0.into_inner());
        let keys = Self::within(&root, 0, 0);
        // Dropping it whole would recurse as deep as it is.
        let mut left = vec![root];
        while let Some(value) = left.pop() {
            match value {
                DeValue::Table(table) => left.extend(table.into_iter().map(|(_, it)| it.into_inner())),
                DeValue::Array(items) => left.extend(items.into_iter().map(|it| it.into_inner())),
                _ => {}
            }
        }
        keys
    }

    fn within(value: &DeValue, offset: usize, depth: usize) -> Result<Self, usize> {
        let mut keys = Self::default();
        if depth > DEEPEST {
            return Err(offset);
        }
        for item in value.as_array().into_iter().flatten() {
            Self::within(item.get_ref(), offset, depth + 1)?;
        }
        for (name, value) in value.as_table().into_iter().flatten() {
            let offset = name.span().start;
            let inner = Self::within(value.get_ref(), offset, depth + 1)?;
            keys.0.insert(name.get_ref().to_ascii_lowercase(), (offset, inner));
        }
        Ok(keys)
    }

    fn get(&self, key: &str) -> Option<&(usize, Self)> {
        self.0.get(&key.to_ascii_lowercase())
    }
}

impl Source {
    /// With all its other keys, in lower case, and `\` read as `/`. An empty file needs no `format`.
    pub fn read(path: &str, file: &[u8], subject: &str, format: u32) -> Result<(Self, toml::Table), String> {
        if file.len() > LARGEST_FILE {
            return Err(format!(
                "{path}: it is larger than {LARGEST_FILE} bytes; is it a table of {subject}?"
            ));
        }
        let text = crate::text::decode_lines(file);
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut source = Self { path: path.to_owned(), text, keys: Keys::default(), line_ends };
        source.keys = Keys::of(&source.text).map_err(|offset| {
            format!("{path}:{}: it is nested more than {DEEPEST} deep; flatten it", source.line_at(offset))
        })?;
        let mut keys = tidied(source.text.parse().map_err(|error| source.syntax_fault(&error))?)
            .map_err(|key| format!("{path}: {key} is given twice, in different letter case; keep one"))?;
        match keys.remove("format") {
            Some(given) if given == format.into() => {}
            None if keys.is_empty() => {}
            None => return Err(format!("{path}:1: there is no format; start with `format = {format}`")),
            Some(other) => {
                let remedy = format!("this version of the game reads `format = {format}`");
                return Err(format!("{}: format is {other}; {remedy}", source.place(["format"].into_iter())));
            }
        }
        Ok((source, keys))
    }

    /// The same, for a file that has only entries `[section.NAME]`, with those by name.
    pub fn read_entries(
        path: &str,
        file: &[u8],
        section: &str,
        format: u32,
    ) -> Result<(Self, toml::Table), String> {
        let (source, mut keys) = Self::read(path, file, section, format)?;
        let place = |key: &str| source.place([key].into_iter());
        let entries = keys.remove(section).unwrap_or_else(|| toml::Table::new().into());
        let remedy = format!("start each entry with a line [{section}.NAME]");
        if let Some(stray) = keys.keys().next() {
            return Err(format!("{}: `{stray}` is outside any entry; {remedy}", place(stray)));
        }
        match entries {
            Value::Table(entries) if entries.values().all(Value::is_table) => Ok((source, entries)),
            _ => Err(format!("{}: `{section}` can hold only entries; {remedy}", place(section))),
        }
    }

    /// The names of a section's entries, in lower case and in the file's order.
    pub fn names_in_order(&self, section: &str) -> Vec<String> {
        let mut names =
            Vec::from_iter(self.keys.get(section).into_iter().flat_map(|(_, entries)| &entries.0));
        names.sort_by_key(|(_, (offset, _))| offset);
        names.into_iter().map(|(name, _)| name.clone()).collect()
    }

    /// The file and line of as much of a path of keys as the file has.
    pub fn place<'a>(&self, keys: impl Iterator<Item = &'a str>) -> String {
        let (mut table, mut offset) = (&self.keys, 0);
        for key in keys {
            let Some((start, inner)) = table.get(key) else { break };
            (table, offset) = (inner, *start);
        }
        format!("{}:{}", self.path, self.line_at(offset))
    }

    /// As a type that takes its keys as they are spelt.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        toml::from_str(&self.text)
            .map_err(|error| format!("{}:{}: {}", self.path, self.line_of(&error), error.message()))
    }

    fn line_of(&self, error: &toml::de::Error) -> usize {
        self.line_at(error.span().map_or(0, |span| span.start))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> String {
        let line = self.line_of(error);
        let remedy = if error.message().contains("duplicate") {
            "keep one of the two"
        } else {
            "write `key = value`, with text in straight quotes, `/` in paths and `.` in numbers"
        };
        format!("{}:{line}: {}; {remedy}", self.path, error.message())
    }
}

/// With keys in lower case, and paths with the slash that every system takes. The error is a key given twice.
fn tidied(table: toml::Table) -> Result<toml::Table, String> {
    fn tidy(value: Value) -> Result<Value, String> {
        Ok(match value {
            Value::Table(table) => tidied(table)?.into(),
            Value::Array(items) => Value::Array(items.into_iter().map(tidy).collect::<Result<_, _>>()?),
            Value::String(text) => text.replace('\\', "/").into(),
            other => other,
        })
    }
    let mut tidied = toml::Table::new();
    for (key, value) in table {
        if tidied.insert(key.to_ascii_lowercase(), tidy(value)?).is_some() {
            return Err(key);
        }
    }
    Ok(tidied)
}
