//! Presets: tables that point the game at other art, where that is installed.

use super::World;

crate::cvars! {
    /// Other art to use where the server has it, from the next map: a folder of `config/presets`, such as `cstrike`.
    server static PRESET: String = ("mp_preset", "");
}

impl World {
    /// The path and the contents of the chosen preset's version of a table, such as `config/sounds.toml`.
    pub fn preset_of(&self, table: &str) -> Option<(String, Vec<u8>)> {
        let preset = Some(PRESET.get(self).trim().to_ascii_lowercase()).filter(|name| !name.is_empty())?;
        let path_of =
            |table: &str| format!("config/presets/{preset}/{}", table.trim_start_matches("config/"));
        let required = path_of(crate::weapon::CONFIG_FILE);
        if !self.has_file(&required) {
            self.warn_once(&format!(
                "mp_preset is {preset:?}, but there is no {required}; mend it, or set it to \"\""
            ));
        }
        Some(path_of(table)).and_then(|path| Some((path.clone(), self.read_file(&path)?)))
    }
}
