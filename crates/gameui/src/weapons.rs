//! The weapons of the mod's table, as far as bags need them. It is laid over the built-in one as a server does it.

use std::collections::BTreeMap;

use formats::config;
use formats::table::Source;
use toml::Value;

const PREFIX: &str = "weapon_";
pub const PATH: &str = "config/weapons.toml";
const SECTION: &str = "weapons";
const FORMAT: u32 = 1;
const STOCK: &str = include_str!("../../../assets/root/config/weapons.toml");
const LONGEST_CHAIN: usize = 16;

pub struct Weapon {
    /// As a bag names it.
    pub word: String,
    pub name: String,
    pub slot: u8,
    /// The model that players hold.
    pub model: Option<String>,
}

#[derive(Clone, Default)]
struct Entry {
    like: Option<String>,
    name: Option<String>,
    slot: Option<u8>,
    model: Option<String>,
}

impl Entry {
    /// The error is the key that has a mistake.
    fn read(keys: &Value) -> Result<Self, &'static str> {
        let text =
            |keys: &Value, key| keys.get(key).map(|it| it.as_str().map(String::from).ok_or(key)).transpose();
        let slot = |it: &Value| it.as_integer().filter(|slot| (1..=9).contains(slot)).ok_or("slot");
        Ok(Self {
            like: text(keys, "like")?.map(|like| like.to_lowercase()),
            name: text(keys, "name")?,
            slot: keys.get("slot").map(slot).transpose()?.map(|slot| slot as u8),
            model: keys.get("models").map_or(Ok(None), |models| text(models, "held"))?,
        })
    }

    fn over(self, base: Self) -> Self {
        Self {
            like: self.like.or(base.like),
            name: self.name.or(base.name),
            slot: self.slot.or(base.slot),
            model: self.model.or(base.model),
        }
    }
}

#[derive(Default)]
pub struct Table {
    /// Classes, as the files list them.
    order: Vec<String>,
    entries: BTreeMap<String, Entry>,
    /// A line for each entry that was passed over.
    pub faults: Vec<String>,
}

impl Table {
    pub fn stock() -> Self {
        Self::read(STOCK.as_bytes()).unwrap_or_default()
    }

    pub fn read(file: &[u8]) -> Result<Self, String> {
        let (source, entries) = Source::read_entries(PATH, file, SECTION, FORMAT)?;
        let mut table = Self { order: source.names_in_order(SECTION), ..Self::default() };
        for (class, keys) in entries.into_iter().filter(|(class, _)| config::is_word(class)) {
            match Entry::read(&keys) {
                Ok(entry) => _ = table.entries.insert(class, entry),
                Err(key) => {
                    let place = source.place([SECTION, &class, key].into_iter());
                    table.faults.push(format!(
                        "{place}: the `{key}` of {class} cannot be read, so bags ignore the entry"
                    ));
                }
            }
        }
        Ok(table)
    }

    /// The built-in ones first. An entry whose slot only the server's code knows is left out.
    pub fn over(&self, built_in: &Self) -> Vec<Weapon> {
        let added = self.order.iter().filter(|&class| !built_in.entries.contains_key(class));
        let weapon = |class: &String| {
            let Entry { name, slot, model, .. } = self.resolve(built_in, class, &mut Vec::new())?;
            let word = word_of(class);
            Some(Weapon { name: name.unwrap_or_else(|| word.clone()), slot: slot?, model, word })
        };
        built_in.order.iter().chain(added).filter_map(weapon).collect()
    }

    /// With all that it inherits. `chain` holds those that wait for it, since entries can be like each other in a ring.
    fn resolve(&self, built_in: &Self, class: &str, chain: &mut Vec<String>) -> Option<Entry> {
        if chain.iter().any(|waiting| waiting == class) || chain.len() > LONGEST_CHAIN {
            return None;
        }
        let original = built_in.entries.get(class).cloned();
        let edited = self.entries.get(class).map(|edits| {
            // Its built-in keys would hide all that it is newly to inherit.
            let kept = original.clone().filter(|it| edits.like.is_none() || it.like.is_some());
            edits.clone().over(kept.unwrap_or_default())
        });
        chain.push(class.into());
        let entry = edited.into_iter().chain(original).find_map(|entry| match entry.like.clone() {
            Some(like) => Some(entry.over(self.resolve(built_in, &like, chain)?)),
            None => Some(entry),
        });
        chain.pop();
        entry
    }
}

pub fn word_of(class: &str) -> String {
    let class = class.to_ascii_lowercase();
    class.strip_prefix(PREFIX).unwrap_or(&class).into()
}
