//! The radio's menus, texts and sounds, from `config/radio.toml`.

use std::collections::BTreeMap;
use std::rc::Rc;

use sdk::table::TableFile;
use sdk::{Reloadable, World};
use serde::Deserialize;

use crate::fixed_table::{FixedTable, check_sound};
use crate::menu::{LONGEST_LINE, MOST_CHOICES};

const TABLE: FixedTable = FixedTable {
    path: "config/radio.toml",
    section: "menus",
    built_in: include_bytes!("../../../../assets/root/config/radio.toml"),
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    title: Option<String>,
    calls: Option<BTreeMap<String, Call>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub text: String,
    pub sound: Option<String>,
}

#[derive(Clone, Default)]
pub struct Menu {
    pub title: String,
    /// By number key.
    pub calls: BTreeMap<usize, Call>,
}

/// The menus, by the commands that open them.
pub struct Script(pub BTreeMap<String, Menu>);

impl Script {
    pub fn of(world: &World) -> Rc<Self> {
        world.reloadable(TABLE.path)
    }
}

impl Reloadable for Script {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        Self(TABLE.load(world, file, faults, |table, name, base| read(world, table, name, base)))
    }
}

fn read(world: &World, table: &TableFile, name: &str, base: Option<&Menu>) -> Result<Menu, String> {
    let mut menu = base.cloned().unwrap_or_default();
    let Some(keys) = table.get::<Keys>(name).transpose()? else { return Ok(menu) };
    let check_text = |key: &str, text: &str| {
        let remedy = format!("has {} bytes; write 1 to {LONGEST_LINE}", text.trim().len());
        (1..=LONGEST_LINE)
            .contains(&text.trim().len())
            .then_some(())
            .ok_or_else(|| table.fault(name, key, &remedy))
    };
    if let Some(title) = keys.title {
        check_text("title", &title)?;
        menu.title = title;
    }
    let Some(calls) = keys.calls else { return Ok(menu) };
    menu.calls.clear();
    for (word, call) in calls {
        let key = format!("calls.{word}");
        let number = (1..=MOST_CHOICES).find(|number| number.to_string() == word);
        let number = number
            .ok_or_else(|| table.fault(name, &key, &format!("is no number key; use 1 to {MOST_CHOICES}")))?;
        check_text(&format!("{key}.text"), &call.text)?;
        if let Some(path) = &call.sound {
            check_sound(world, path).map_err(|text| table.fault(name, &format!("{key}.sound"), &text))?;
        }
        menu.calls.insert(number, call);
    }
    Ok(menu)
}
