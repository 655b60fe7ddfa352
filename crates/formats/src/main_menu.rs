//! What a mod tells the main menu about itself: its modes, their settings, its bags and its keys.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::config;
use crate::table::Source;

/// Where a mod folder has it.
pub const PATH: &str = "resource/mainmenu.toml";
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
    /// Whether the server has the stock game's weapons built in.
    pub stock_weapons: bool,
    pub room: Room,
    pub modes: Vec<Mode>,
    /// By cvar.
    pub settings: BTreeMap<String, Setting>,
}

/// Which cvar does what.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    #[serde(deserialize_with = "unless_empty")]
    pub mode: Option<String>,
    #[serde(deserialize_with = "unless_empty")]
    pub bot_quota: Option<String>,
    #[serde(deserialize_with = "unless_empty")]
    pub bot_skill: Option<String>,
    /// Set in every room.
    #[serde(deserialize_with = "values_by_name")]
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
    #[serde(deserialize_with = "values")]
    pub choices: Vec<String>,
    #[serde(deserialize_with = "value")]
    pub default: String,
}

impl Table {
    /// An empty one has maps to play and nothing to set. An error names the file, the cause and the remedy.
    pub fn parse(file: &[u8]) -> Result<Self, String> {
        let table: Self = Source::read(PATH, file, "the menu's choices", FORMAT)?.0.parse()?;
        table.check().map(|()| table).map_err(|cause| format!("{PATH}: {cause}"))
    }

    fn check(&self) -> Result<(), String> {
        if let Some(mode) = self.modes.iter().find(|mode| mode.settings.iter().any(|it| it.trim().is_empty()))
        {
            return Err(format!("a setting of {} is empty; name a cvar, or remove it", mode.name));
        }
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
        match self.keys.iter().find(|command| !command.split(' ').all(config::is_word)) {
            Some(command) => Err(format!("{command:?} is not one plain command; bind an alias for it")),
            None => Ok(()),
        }
    }
}

/// A cvar's value, which needs no quotes if it is a number.
#[derive(Deserialize)]
struct Text(#[serde(deserialize_with = "value")] String);

fn value<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    match Value::deserialize(input)? {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => {
            Err(D::Error::custom(format!("{other} is no cvar's value; write a number, or text in quotes")))
        }
    }
}

fn values<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::deserialize(input)?.into_iter().map(|Text(text)| text).collect())
}

fn values_by_name<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
    Ok(BTreeMap::deserialize(input)?.into_iter().map(|(name, Text(text))| (name, text)).collect())
}

fn unless_empty<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    Ok(Some(String::deserialize(input)?).filter(|name| !name.trim().is_empty()))
}
