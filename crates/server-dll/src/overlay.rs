//! Laying an operator's table over the built-in copy of it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sdk::table::TableFile;
use sdk::{World, log};

const FORMAT: u32 = 1;

/// A table whose entries have fixed names.
pub struct Overlay {
    pub path: &'static str,
    pub section: &'static str,
    pub built_in: &'static [u8],
}

impl Overlay {
    /// `read` makes an entry from a file, given the built-in one if the file is the operator's. Each mistake is
    /// reported, and leaves the built-in entry.
    pub fn load<T>(
        &self,
        world: &World,
        read: impl Fn(&TableFile, &str, Option<&T>) -> Result<T, String>,
    ) -> BTreeMap<String, T> {
        let mut entries = BTreeMap::new();
        let report = |fault: String| log::warn!("{fault}");
        let edited = world.read_file(self.path).filter(|file| file != self.built_in);
        for (file, is_edited) in
            [(self.built_in, false)].into_iter().chain(edited.as_deref().map(|it| (it, true)))
        {
            let Ok(table) = TableFile::read(self.path, file, self.section, FORMAT).map_err(report) else {
                continue;
            };
            for name in table.names() {
                let entry = if is_edited && !entries.contains_key(name) {
                    let known: Vec<&str> = entries.keys().map(String::as_str).collect();
                    Err(table.fault(
                        name,
                        "",
                        &format!("is not used by the game; use one of {}", known.join(", ")),
                    ))
                } else {
                    read(&table, name, entries.get(name))
                };
                entries.extend(entry.map_err(report).map(|entry| (name.clone(), entry)));
            }
        }
        entries
    }
}

/// A number of the entry `name`, unless it is out of range.
pub fn within(
    table: &TableFile,
    name: &str,
    key: &str,
    given: Option<f32>,
    allowed: RangeInclusive<f32>,
) -> Result<Option<f32>, String> {
    match given {
        Some(number) if !allowed.contains(&number) => {
            let remedy = format!("write a number from {} to {}", allowed.start(), allowed.end());
            Err(table.fault(name, key, &format!("is {number}; {remedy}")))
        }
        _ => Ok(given),
    }
}

/// The error goes on from the name of the key that holds `path`.
pub fn check_sound(world: &World, path: &str) -> Result<(), String> {
    world.check_sound(path).map_err(|cause| format!("names {path:?}: {cause}"))
}
