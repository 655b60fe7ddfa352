//! Tables that operators edit: TOML files of named entries, whose mistakes are told by file, line and remedy.

mod problem;

pub(crate) use problem::{Problem, closest, deserialize};
use serde::de::DeserializeOwned;
use toml::Value;
use toml::de::DeTable;

const LARGEST_FILE: usize = 1 << 20;

/// A file with a `format` number, and entries under one section.
///
/// It may be in any encoding that people save text in. Names and keys are read in lower case, and `\` as `/`.
///
/// ```
/// #[derive(serde::Deserialize)]
/// #[serde(deny_unknown_fields)]
/// struct Wave {
///     size: u8,
/// }
///
/// let file = b"format = 1\n[waves.first]\nsise = 3";
/// let table = sdk::table::TableFile::read("config/waves.toml", file, "waves", 1).unwrap();
/// assert_eq!(
///     table.get::<Wave>("first").unwrap().err().unwrap(),
///     "config/waves.toml:3: first.sise is not a key; did you mean `size`?",
/// );
/// ```
pub struct TableFile {
    path: String,
    text: String,
    section: &'static str,
    entries: toml::Table,
}

impl TableFile {
    /// Reads a file whose entries are `[section.NAME]`. An empty one has no entries, and needs no `format`.
    pub fn read(path: &str, file: &[u8], section: &'static str, format: u32) -> Result<Self, String> {
        if file.len() > LARGEST_FILE {
            return Err(format!(
                "{path}: it is larger than {LARGEST_FILE} bytes; is it a table of {section}?"
            ));
        }
        let text = formats::text::decode(file).replace("\r\n", "\n").replace('\r', "\n");
        let mut table = Self { path: path.to_owned(), text, section, entries: toml::Table::new() };
        let mut keys = tidied(table.text.parse().map_err(|error| table.syntax_fault(&error))?)
            .map_err(|key| format!("{path}: {key} is given twice, in different letter case; keep one"))?;
        let place = |key: &str| table.place([key].into_iter());
        match keys.remove("format") {
            Some(given) if given == format.into() => {}
            None if keys.is_empty() => {}
            None => return Err(format!("{path}:1: there is no format; start with `format = {format}`")),
            Some(other) => {
                let remedy = format!("this version of the game reads `format = {format}`");
                return Err(format!("{}: format is {other}; {remedy}", place("format")));
            }
        }
        let entries = keys.remove(section).unwrap_or_else(|| toml::Table::new().into());
        let remedy = format!("start each entry with a line [{section}.NAME]");
        if let Some(stray) = keys.keys().next() {
            return Err(format!("{}: `{stray}` is outside any entry; {remedy}", place(stray)));
        }
        match entries {
            Value::Table(entries) if entries.values().all(Value::is_table) => table.entries = entries,
            _ => return Err(format!("{}: `{section}` can hold only entries; {remedy}", place(section))),
        }
        Ok(table)
    }

    /// The entries' names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.entries.keys()
    }

    /// The entry of that name, if there is one, or what is wrong with it.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<Result<T, String>> {
        Some(
            deserialize(self.keys_of(name)?).map_err(|problem| self.fault(name, &problem.key, &problem.text)),
        )
    }

    /// A line about a dotted key of an entry, or with an empty key, about the entry. `text` goes on from its name.
    pub fn fault(&self, name: &str, key: &str, text: &str) -> String {
        let place = self.place([self.section, name].into_iter().chain(key.split('.')));
        format!("{place}: {name}{}{key} {text}", if key.is_empty() { "" } else { "." })
    }

    pub(crate) fn keys_of(&self, name: &str) -> Option<&toml::Table> {
        self.entries.get(name)?.as_table()
    }

    /// The file and line of as much of a path of keys as the file has.
    fn place<'a>(&self, keys: impl Iterator<Item = &'a str>) -> String {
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

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> String {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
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
