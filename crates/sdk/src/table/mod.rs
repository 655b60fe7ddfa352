//! Tables that operators edit: TOML files of named entries, whose mistakes are told by file, line and remedy.

mod problem;

use std::ops::RangeInclusive;

use formats::table::Source;
pub(crate) use problem::{Problem, closest, deserialize};
use serde::de::DeserializeOwned;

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
    source: Source,
    section: &'static str,
    entries: toml::Table,
}

impl TableFile {
    /// Reads a file whose entries are `[section.NAME]`. An empty one has no entries, and needs no `format`.
    pub fn read(path: &str, file: &[u8], section: &'static str, format: u32) -> Result<Self, String> {
        let (source, entries) = Source::read_entries(path, file, section, format)?;
        Ok(Self { source, section, entries })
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
        let place = self.source.place([self.section, name].into_iter().chain(key.split('.')));
        format!("{place}: {name}{}{key} {text}", if key.is_empty() { "" } else { "." })
    }

    /// A number of the entry `name`, unless it is out of range.
    pub fn within(
        &self,
        name: &str,
        key: &str,
        given: Option<f32>,
        allowed: RangeInclusive<f32>,
    ) -> Result<Option<f32>, String> {
        match given {
            Some(number) if !allowed.contains(&number) => {
                let remedy = format!("write a number from {} to {}", allowed.start(), allowed.end());
                Err(self.fault(name, key, &format!("is {number}; {remedy}")))
            }
            _ => Ok(given),
        }
    }

    pub(crate) fn keys_of(&self, name: &str) -> Option<&toml::Table> {
        self.entries.get(name)?.as_table()
    }
}
