//! The sounds that players, enemies and the bomb make, from `config/sounds.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use sdk::table::TableFile;
use sdk::{Channel, Edict, Reloadable, Sound, World};
use serde::Deserialize;

use crate::fixed_table::{FixedTable, check_sound};

const TABLE: FixedTable = FixedTable {
    path: "config/sounds.toml",
    section: "sounds",
    built_in: include_bytes!("../../../assets/root/config/sounds.toml"),
};
/// What the network's 255 steps of attenuation can carry.
const RANGES: RangeInclusive<f32> = 251.0..=64_000.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    variants: Option<Vec<String>>,
    range: Option<f32>,
    volume: Option<f32>,
    pitch: Option<f32>,
}

#[derive(Clone)]
struct Entry {
    variants: Vec<String>,
    range: f32,
    volume: f32,
    pitch: f32,
}

struct Sounds(BTreeMap<String, Entry>);

pub(crate) fn precache(world: &World) {
    for path in table(world).0.values().flat_map(|entry| &entry.variants) {
        world.precache_sound(path);
    }
}

/// Plays one variant of the table's entry `name` from an entity.
pub fn play(source: Edict, channel: Channel, name: &str) {
    let (world, table) = (source.world(), table(source.world()));
    let Some(entry) = table.0.get(name) else {
        return world.warn_once(&format!("{} has no sound {name:?}", TABLE.path));
    };
    let path = match &entry.variants[..] {
        [only] => Some(only),
        variants => world.pick(variants),
    };
    if let Some(path) = path {
        let sound = Sound::new(path).volume(entry.volume).pitch(entry.pitch);
        source.play(channel, sound.range(entry.range));
    }
}

fn table(world: &World) -> Rc<Sounds> {
    world.reloadable(TABLE.path)
}

impl Reloadable for Sounds {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        Self(TABLE.load(world, file, faults, |table, name, base| read(world, table, name, base)))
    }
}

fn read(world: &World, table: &TableFile, name: &str, base: Option<&Entry>) -> Result<Entry, String> {
    let ordinary = Entry { variants: Vec::new(), range: 1250.0, volume: 1.0, pitch: 100.0 };
    let base = base.cloned().unwrap_or(ordinary);
    let Some(keys) = table.get::<Keys>(name).transpose()? else { return Ok(base) };
    let within = |key, given, allowed| table.within(name, key, given, allowed);
    for path in keys.variants.iter().flatten() {
        check_sound(world, path).map_err(|text| table.fault(name, "variants", &text))?;
    }
    Ok(Entry {
        range: within("range", keys.range, RANGES)?.unwrap_or(base.range),
        volume: within("volume", keys.volume, 0.0..=1.0)?.unwrap_or(base.volume),
        pitch: within("pitch", keys.pitch, 1.0..=255.0)?.unwrap_or(base.pitch),
        variants: keys.variants.unwrap_or(base.variants),
    })
}
