//! What a mod tells the menu about itself: its modes, their settings, its bags and its keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Engine, text};

const PATH: &str = "resource/mainmenu.toml";
const FORMAT: u32 = 1;
/// The room's layout has this many rows for a mode's settings.
pub const MOST_SETTINGS: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[serde(rename = "format")]
    _format: u32,
    /// The commands that can be bound.
    pub keys: Vec<String>,
    /// What each bag holds until the player fills it.
    pub bags: Vec<String>,
    pub room: Room,
    pub modes: Vec<Mode>,
    /// By cvar.
    pub settings: BTreeMap<String, Setting>,
}

/// Which cvar does what.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    pub mode: Option<String>,
    pub bot_quota: Option<String>,
    pub bot_skill: Option<String>,
    /// Set in every room.
    pub fixed: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mode {
    pub name: String,
    /// Classes of which the map must have one.
    #[serde(default)]
    pub needs: Vec<String>,
    #[serde(default)]
    pub settings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub choices: Vec<String>,
    pub default: String,
}

impl Table {
    /// A mod without one has maps to play and nothing to set.
    pub fn read(engine: &dyn Engine) -> Result<Self, String> {
        let table: Self = read_toml(engine, PATH)?;
        table.check().map(|()| table).map_err(|cause| format!("{PATH}: {cause}"))
    }

    fn check(&self) -> Result<(), String> {
        let mut used = self.modes.iter().flat_map(|mode| &mode.settings).chain(&self.room.bot_skill);
        if let Some(cvar) = used.find(|&cvar| !self.settings.contains_key(cvar)) {
            return Err(format!("{cvar} has no choices; add it to [settings]"));
        }
        if let Some((cvar, _)) = self.settings.iter().find(|(_, it)| !it.choices.contains(&it.default)) {
            return Err(format!("the default of {cvar} is none of its choices; add it to them"));
        }
        if let Some(mode) = self.modes.iter().find(|mode| mode.settings.len() > MOST_SETTINGS) {
            return Err(format!("{} has over {MOST_SETTINGS} settings; remove some", mode.name));
        }
        if !self.modes.is_empty() && self.room.mode.is_none() {
            return Err("no cvar chooses the mode; add `mode` to [room]".into());
        }
        match self.keys.iter().find(|command| !command.split(' ').all(text::is_word)) {
            Some(command) => Err(format!("{command:?} is not one plain command; bind an alias for it")),
            None => Ok(()),
        }
    }
}

/// A versioned table in any encoding, or the default if there is no such file. An error names file and line.
pub fn read_toml<T: DeserializeOwned + Default>(engine: &dyn Engine, path: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }

    let Some(file) = engine.read(path) else { return Ok(T::default()) };
    let text = formats::text::decode(&file);
    let explain = |error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        format!("{path}:{}: {}", before.matches('\n').count() + 1, error.message())
    };
    match toml::from_str::<Versioned>(&text).map_err(explain)?.format {
        Some(FORMAT) => toml::from_str(&text).map_err(explain),
        Some(other) => Err(format!("{path}: it has format {other}, and this menu reads format {FORMAT}")),
        None => Err(format!("{path}: it does not give its format; begin it with `format = {FORMAT}`")),
    }
}
