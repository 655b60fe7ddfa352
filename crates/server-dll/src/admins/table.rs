//! The admins and their rights, from `config/admins.toml`. No fault of it may quote a password.

use std::rc::Rc;

use sdk::table::TableFile;
use sdk::{Reloadable, World};
use serde::Deserialize;

use super::steam_id::SteamId;

const PATH: &str = "config/admins.toml";
const FORMAT: u32 = 1;
/// Engines cut a player's command at 127 bytes.
const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 8..=100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Right {
    Kick,
    Ban,
    Map,
    Mode,
    Editor,
}

impl Right {
    pub const ALL: [Self; 5] = [Self::Kick, Self::Ban, Self::Map, Self::Mode, Self::Editor];

    pub fn name(self) -> &'static str {
        ["kick", "ban", "map", "mode", "editor"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    steam_id: Option<toml::Value>,
    password: Option<String>,
    rights: Vec<String>,
}

/// At least one of the id and the password is there.
pub struct Admin {
    pub steam_id: Option<SteamId>,
    pub password: Option<String>,
    pub rights: Vec<Right>,
}

pub struct Admins(pub Vec<Admin>);

pub fn read(world: &World) -> Rc<Admins> {
    world.reloadable(PATH)
}

impl Reloadable for Admins {
    fn read(_: &World, path: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let table = TableFile::read(path, file.unwrap_or_default(), "admins", FORMAT);
        // The parser quotes a number that is too large.
        let unquoted = |fault: String| {
            fault
                .split_once("integer `")
                .map(|(start, _)| format!("{start}a number; put it in quotes"))
                .unwrap_or(fault)
        };
        let Ok(table) = table.map_err(|fault| faults.push(unquoted(fault))) else { return Self(Vec::new()) };
        let entry = |name: &String| {
            table
                .get(name)?
                .and_then(|keys| admin(&table, name, keys))
                .map_err(|fault| faults.push(fault))
                .ok()
        };
        Self(table.names().filter_map(entry).collect())
    }
}

fn admin(table: &TableFile, name: &str, Keys { steam_id, password, rights }: Keys) -> Result<Admin, String> {
    let id = |value: toml::Value| {
        let remedy = "is no Steam id; write it as STEAM_0:1:12345, as `status` shows it";
        SteamId::parse(&value.as_str().map_or_else(|| value.to_string(), String::from))
            .ok_or_else(|| table.fault(name, "steam_id", remedy))
    };
    let right = |given: &String| {
        let remedy = format!("has one that is no right; use {}", Right::ALL.map(Right::name).join(", "));
        Right::ALL
            .into_iter()
            .find(|right| right.name().eq_ignore_ascii_case(given.trim()))
            .ok_or_else(|| table.fault(name, "rights", &remedy))
    };
    // A console takes `;` and `//` for the end of the command, and a table reads `\` as `/`.
    let is_typable = |text: &str| {
        text.chars().all(|it| it == ' ' || it.is_ascii_graphic() && !"\";/%".contains(it))
            && text.trim() == text
    };
    match &password {
        None if steam_id.is_none() => {
            return Err(table.fault(name, "", "would let anyone in; give it a steam_id or a password"));
        }
        Some(text) if !PASSWORD_LENGTHS.contains(&text.len()) || !is_typable(text) => {
            return Err(table.fault(
                name,
                "password",
                "cannot be used; write 8 to 100 ASCII characters, with no quote, slash, `;` or `%`",
            ));
        }
        _ => {}
    }
    Ok(Admin {
        steam_id: steam_id.map(id).transpose()?,
        password,
        rights: rights.iter().map(right).collect::<Result<_, _>>()?,
    })
}
