//! The weapons of the mod's table, as far as bags need them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::{Engine, table, text};

const PATH: &str = "config/weapons.toml";
const PREFIX: &str = "weapon_";

pub struct Weapon {
    /// As a bag names it.
    pub word: String,
    pub name: String,
    pub slot: u8,
    /// The model that players hold.
    pub model: Option<String>,
}

#[derive(Default, Deserialize)]
struct File {
    #[serde(default)]
    weapons: BTreeMap<Spanned<String>, Entry>,
}

#[derive(Deserialize)]
struct Entry {
    like: Option<String>,
    name: Option<String>,
    slot: Option<u8>,
    models: Option<Models>,
}

#[derive(Deserialize)]
struct Models {
    held: Option<String>,
}

/// In the file's order. An entry whose slot only the server's code knows is left out.
pub fn read(engine: &dyn Engine) -> Result<Vec<Weapon>, String> {
    let File { weapons } = table::read_toml(engine, PATH)?;
    let mut entries: Vec<_> = weapons.iter().filter(|(class, _)| text::is_word(class.get_ref())).collect();
    entries.sort_by_key(|(class, _)| class.span().start);
    let weapon = |(class, entry): (&Spanned<String>, &Entry)| {
        // Entries can be like each other in a ring.
        let lineage =
            || std::iter::successors(Some(entry), |it| weapons.get(it.like.as_deref()?)).take(weapons.len());
        let word = word_of(class.get_ref());
        Some(Weapon {
            name: lineage().find_map(|it| it.name.clone()).unwrap_or_else(|| word.clone()),
            slot: lineage().find_map(|it| it.slot)?,
            model: lineage().find_map(|it| it.models.as_ref()?.held.clone()),
            word,
        })
    };
    Ok(entries.into_iter().filter_map(weapon).collect())
}

pub fn word_of(class: &str) -> String {
    let class = class.to_ascii_lowercase();
    class.strip_prefix(PREFIX).unwrap_or(&class).into()
}
