//! The operator's table of which mode, and which settings, each map gets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use sdk::table::TableFile;
use sdk::{World, log};
use serde::Deserialize;

use crate::rules::Mode;

const FORMAT: u32 = 1;

sdk::cvars! {
    /// The table that gives maps a mode and settings of their own; empty for none.
    server static FILE: String = ("mp_maptable", "config/maps.toml");
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    mode: Option<String>,
    #[serde(default)]
    cvars: BTreeMap<String, toml::Value>,
}

/// What the table says of the running map.
#[derive(Default)]
pub struct MapEntry {
    pub mode: Option<&'static Mode>,
    /// Each cvar that has yet to be set, with its value for this map.
    cvars: Vec<(String, String)>,
}

/// The table's path. It can change after the map has loaded, when `server.cfg` runs.
pub fn path(world: &World) -> String {
    FILE.get(world)
}

impl MapEntry {
    /// Reports the mistakes of every entry, so that none waits to be found until its map comes round.
    pub fn read(world: &World) -> Self {
        let path = path(world);
        let Some(file) = world.read_file(&path) else {
            if !path.is_empty() {
                log::warn!("there is no map table {path:?}; correct mp_maptable, or set it to \"\" for none");
            }
            return Self::default();
        };
        let table = match TableFile::read(&path, &file, "maps", FORMAT) {
            Ok(table) => table,
            Err(fault) => {
                log::warn!("{fault}. The table is not used");
                return Self::default();
            }
        };
        let map = world.map_name().to_lowercase();
        let entries = table.names().filter_map(|name| {
            let entry =
                Self::check(world, &table, name)?.map_err(|fault| log::warn!("{fault} ({name} is left out)"));
            Some((closeness(name, &map)?, entry.ok()?))
        });
        entries.max_by_key(|(closeness, _)| *closeness).map(|(_, entry)| entry).unwrap_or_default()
    }

    fn check(world: &World, table: &TableFile, name: &str) -> Option<Result<Self, String>> {
        if name.strip_suffix('*').unwrap_or(name).contains(['*', '?', '/', '\\']) {
            let remedy = "fits no map; write a map's name, or the start of one and then `*`";
            return Some(Err(table.fault(name, "", remedy)));
        }
        let setting = |(cvar, value): (String, toml::Value)| {
            let fault = |text: &str| table.fault(name, &format!("cvars.{cvar}"), text);
            let value = match value {
                _ if world.cvar_text(&cvar).is_none() => {
                    return Err(fault("is no cvar; docs/console.md lists them"));
                }
                _ if cvar == "mp_gamemode" => return Err(fault("is set too late here; use the key `mode`")),
                _ if cvar == "mp_maptable" => return Err(fault("cannot be set by the table itself")),
                toml::Value::String(text) => text,
                toml::Value::Boolean(on) => u8::from(on).to_string(),
                toml::Value::Integer(_) | toml::Value::Float(_) => value.to_string(),
                _ => return Err(fault("is of the wrong kind; write a number, or text in quotes")),
            };
            world.check_cvar(&cvar, &value).map_err(|cause| fault(&cause))?;
            Ok((cvar, value))
        };
        Some(table.get(name)?.and_then(|Entry { mode, cvars }| {
            let mode = mode.map(|mode| Mode::named(&mode).map_err(|cause| table.fault(name, "mode", &cause)));
            Ok(Self {
                mode: mode.transpose()?,
                cvars: cvars.into_iter().map(setting).collect::<Result<_, _>>()?,
            })
        }))
    }

    /// Sets the map's cvars, the first time that it is called.
    pub fn apply(&mut self, world: &World) {
        for (cvar, value) in self.cvars.drain(..) {
            let before = world.cvar_text(&cvar).unwrap_or_default();
            world.set_cvar(&cvar, &value);
            Displaced::of(world).0.borrow_mut().entry(cvar).or_insert(before);
        }
    }
}

/// The values to go back to. They are kept with the map, so that they outlive rules that panic.
#[derive(Default)]
struct Displaced(RefCell<BTreeMap<String, String>>);

impl Displaced {
    fn of(world: &World) -> Rc<Self> {
        world.once_a_map(|_| Self::default())
    }
}

/// Puts the cvars that the table has set back as they were.
pub fn withdraw(world: &World) {
    Displaced::of(world).0.take().iter().for_each(|(cvar, before)| world.set_cvar(cvar, before));
}

/// How well an entry's name fits a map: its own name best, and then the longest start before a `*`.
fn closeness(name: &str, map: &str) -> Option<usize> {
    match name.strip_suffix('*') {
        Some(start) => map.starts_with(start).then_some(start.len()),
        None => (name.trim_end_matches(".bsp") == map).then_some(usize::MAX),
    }
}
