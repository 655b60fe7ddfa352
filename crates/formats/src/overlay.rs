//! `maps/NAME.overlay.toml`: edits to a map's entities, kept apart from the map.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::table::Source;

pub const ENDING: &str = ".overlay.toml";
const FORMAT: u32 = 1;
const HEADING: &str =
    "# Edits to the map's entities. The editor rewrites this file, and does not keep comments.\n";

/// Finds one of a map's entities again, even after the map has been compiled with others added or taken away.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    pub classname: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub targetname: String,
    /// Its origin, or the middle of its brushes, as the map has it.
    pub at: [i32; 3],
    /// How many that are the same in all of the above come before it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub twin: u16,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { classname, targetname, at: [x, y, z], .. } = self;
        let name = if targetname.is_empty() { String::new() } else { format!(" {targetname:?}") };
        write!(f, "{classname}{name} at {x} {y} {z}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// A new entity, or with an identity, a copy of that one.
    Add,
    Change,
    Delete,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<Identity>,
    /// Those that differ from the map's. An empty value takes a key away.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<String, String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    format: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edits: Vec<Edit>,
}

pub fn path_for(map: &str) -> String {
    format!("maps/{map}{ENDING}")
}

/// The error names the file, the line and the cause.
pub fn parse(path: &str, file: &[u8]) -> Result<Vec<Edit>, String> {
    let File { edits, .. } = Source::read(path, file, "edits", FORMAT)?.0.parse()?;
    for (edit, number) in edits.iter().zip(1..) {
        let lack = match (edit.action, &edit.entity) {
            (Action::Add, None) if !edit.keys.contains_key("classname") => "`entity`, or a key `classname`",
            (Action::Change | Action::Delete, None) => "`entity`",
            _ => continue,
        };
        return Err(format!("{path}: edit {number} does not say what it is of; give it {lack}"));
    }
    Ok(edits)
}

pub fn write(edits: Vec<Edit>) -> Result<String, String> {
    let text = toml::to_string(&File { format: FORMAT, edits }).map_err(|error| error.to_string())?;
    Ok(format!("{HEADING}{text}"))
}
