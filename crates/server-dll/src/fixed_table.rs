//! Laying an operator's table over the built-in copy of it.

use std::collections::BTreeMap;

use sdk::World;
use sdk::table::TableFile;

const FORMAT: u32 = 1;

/// A table whose entries have fixed names.
pub struct FixedTable {
    pub path: &'static str,
    pub section: &'static str,
    pub built_in: &'static [u8],
}

impl FixedTable {
    /// `read` makes an entry from a file, given the built-in one if the file is the operator's. Each mistake is
    /// reported, and leaves the built-in entry.
    pub fn load<T>(
        &self,
        file: Option<&[u8]>,
        faults: &mut Vec<String>,
        read: impl Fn(&TableFile, &str, Option<&T>) -> Result<T, String>,
    ) -> BTreeMap<String, T> {
        let mut entries = BTreeMap::new();
        let mut report = |fault: String| faults.push(fault);
        let edited = file.filter(|&file| file != self.built_in);
        for (file, is_edited) in [(self.built_in, false)].into_iter().chain(edited.map(|it| (it, true))) {
            let Ok(table) = TableFile::read(self.path, file, self.section, FORMAT).map_err(&mut report)
            else {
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
                entries.extend(entry.map_err(&mut report).map(|entry| (name.clone(), entry)));
            }
        }
        entries
    }
}

/// The error goes on from the name of the key that holds `path`.
pub fn check_sound(world: &World, path: &str) -> Result<(), String> {
    world.check_sound(path).map_err(|cause| format!("names {path:?}: {cause}"))
}
