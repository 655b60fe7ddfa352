//! Entity text that is well formed, and that an engine still stops on.

use super::{Family, Server};
use crate::entities::Entity;

/// ReHLDS reads the rest of a longer word as the next one. Xash3D cuts it short.
const LONGEST_WORD: usize = 2046;
/// Xash3D holds an entity's keys in an array of this size.
const MOST_XASH_KEYS: usize = 256;

pub(super) fn check(entities: &[Entity], models: usize, server: Server) -> Result<(), String> {
    if entities.is_empty() {
        return Err("it has no entities, not even worldspawn; compile it again".into());
    }
    for (number, entity) in entities.iter().enumerate() {
        if let Some(fault) = fault_in(entity, number, models, server.family) {
            let class = entity.classname().map(|class| format!(" ({class:.32})")).unwrap_or_default();
            return Err(format!("entity {number}{class} {fault}"));
        }
    }
    match entities.iter().filter(|entity| keeps_its_edict(entity)).count() {
        kept if kept > server.edicts => Err(format!(
            "it has {kept} lasting entities, and the server has {} edicts for them; remove some",
            server.edicts
        )),
        _ => Ok(()),
    }
}

fn fault_in(entity: &Entity, number: usize, models: usize, family: Family) -> Option<String> {
    let key_where = |test: &dyn Fn(&str) -> bool| {
        let found = entity.pairs.iter().find(|(key, value)| test(key) || test(value));
        found.map(|(key, _)| format!("{key:.32}"))
    };
    if let Some(key) = key_where(&|word| word.starts_with('}')) {
        return Some(format!("has a }} at the start of {key:?}, which engines take for its end; remove it"));
    }
    match family {
        Family::Xash if entity.pairs.len() > MOST_XASH_KEYS => {
            Some(format!("has {} keys, and Xash3D stops past {MOST_XASH_KEYS}", entity.pairs.len()))
        }
        Family::Xash => key_where(&|word| word.ends_with('\\')).map(|key| {
            format!("has a \\ at the end of {key:?}, which Xash3D takes for an escape; remove it")
        }),
        Family::GoldSrc if number > 0 && entity.classname().is_none() => {
            Some("has no classname, which stops GoldSrc; remove it".into())
        }
        Family::GoldSrc => {
            let too_long = key_where(&|word| word.chars().count() > LONGEST_WORD)
                .map(|key| format!("has more than {LONGEST_WORD} bytes in {key:?}; shorten it"));
            let brush = entity.get("model").and_then(|model| model.strip_prefix('*')?.parse::<i64>().ok());
            let absent = brush.filter(|brush| !(0..models as i64).contains(brush));
            too_long
                .or(absent.map(|brush| format!("uses the brush *{brush}, which the map lacks; remove it")))
        }
    }
}

/// Games free these as they spawn, and maps have hundreds of them.
fn keeps_its_edict(entity: &Entity) -> bool {
    let is_named = entity.get("targetname").is_some_and(|name| !name.is_empty());
    match entity.classname().unwrap_or_default() {
        "light" | "light_spot" | "light_environment" | "infodecal" => is_named,
        "" | "info_null" | "info_node" | "info_node_air" => false,
        _ => true,
    }
}
