//! TOML files that people edit, with a `format` number. They may be in any encoding, with any line ends.

use serde::de::DeserializeOwned;
use toml::Value;
use toml::de::DeTable;

const LARGEST_FILE: usize = 1 << 20;

/// A table's text, which can say where each key is. Errors name the file, the line and the remedy.
pub struct Source {
    path: String,
    text: String,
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
        let source = Self { path: path.to_owned(), text };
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
        let root = DeTable::parse(&self.text).ok();
        let sections = root.iter().flat_map(|root| root.get_ref());
        let wanted = sections.filter(|(name, _)| name.get_ref().eq_ignore_ascii_case(section));
        let mut names: Vec<_> =
            wanted.filter_map(|(_, entries)| entries.get_ref().as_table()).flat_map(|it| it.keys()).collect();
        names.sort_by_key(|name| name.span().start);
        names.iter().map(|name| name.get_ref().to_ascii_lowercase()).collect()
    }

    /// The file and line of as much of a path of keys as the file has.
    pub fn place<'a>(&self, keys: impl Iterator<Item = &'a str>) -> String {
        let root = DeTable::parse(&self.text).ok();
        let (mut table, mut offset) = (root.as_ref().map(|root| root.get_ref()), 0);
        for key in keys {
            let mut pairs = table.into_iter().flatten();
            let Some((name, value)) = pairs.find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key)) else {
                break;
            };
            (table, offset) = (value.get_ref().as_table(), name.span().start);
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
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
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
