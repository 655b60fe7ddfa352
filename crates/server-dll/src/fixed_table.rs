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
    ///
    /// A preset's entry takes the place of one that the operator has left alone, if the server has all its files.
    pub fn load<T>(
        &self,
        world: &World,
        file: Option<&[u8]>,
        faults: &mut Vec<String>,
        read: impl Fn(&TableFile, &str, Option<&T>) -> Result<T, String>,
    ) -> BTreeMap<String, T> {
        let mut open = |path: &str, file: &[u8]| {
            TableFile::read(path, file, self.section, FORMAT).map_err(|fault| faults.push(fault)).ok()
        };
        let built_in = open(self.path, self.built_in);
        let edited = file.filter(|&file| file != self.built_in).and_then(|file| open(self.path, file));
        let preset = world.preset_of(self.path).and_then(|(path, file)| open(&path, &file));

        let mut entries = BTreeMap::new();
        for (table, is_edited) in
            built_in.iter().map(|it| (it, false)).chain(edited.iter().map(|it| (it, true)))
        {
            for name in table.names() {
                let entry = if is_edited && !entries.contains_key(name) {
                    let known = Vec::from_iter(entries.keys().map(String::as_str)).join(", ");
                    Err(table.fault(name, "", &format!("is not used by the game; use one of {known}")))
                } else {
                    read(table, name, entries.get(name))
                };
                entries.extend(entry.map_err(|fault| faults.push(fault)).map(|entry| (name.clone(), entry)));
            }
        }
        let keys = |table: &Option<TableFile>, name: &str| table.as_ref()?.get::<toml::Table>(name)?.ok();
        let is_left_alone =
            |name: &str| keys(&edited, name).is_none_or(|given| Some(given) == keys(&built_in, name));
        for (name, entry) in entries.iter_mut().filter(|(name, _)| is_left_alone(name)) {
            match preset.as_ref().map(|preset| read(preset, name, Some(entry))) {
                Some(Ok(restyled)) => *entry = restyled,
                Some(Err(cause)) => sdk::log::debug!("{cause}"),
                None => {}
            }
        }
        entries
    }
}

/// The error goes on from the name of the key that holds `path`.
pub fn check_sound(world: &World, path: &str) -> Result<(), String> {
    world.check_sound(path).map_err(|cause| format!("names {path:?}: {cause}"))
}
