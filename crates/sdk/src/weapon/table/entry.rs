//! Reading one weapon's entry, and the limits of its figures.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Value;

use crate::table::{self, Problem, closest};
use crate::weapon::carried::MOST_ROUNDS;
use crate::weapon::{Gun, Spec};

pub(crate) const SHORTEST_CYCLE_MS: u16 = 20;
pub(super) const TUNING: &str = "tuning";

/// What each number can be: what the network's fields carry, and what the code can work with.
fn limits(key: &str) -> RangeInclusive<f64> {
    match key.rsplit('.').next().unwrap_or_default() {
        _ if key.starts_with(TUNING) => -1e9..=1e9,
        _ if key.starts_with("gun.spread.") => 0.0..=15.0,
        "slot" => 1.0..=9.0,
        "magazine" => 1.0..=MOST_ROUNDS.into(),
        "reserve" => 0.0..=MOST_ROUNDS.into(),
        "cycle_ms" => SHORTEST_CYCLE_MS.into()..=60_000.0,
        "recovery_ms" => 0.0..=10_000.0,
        "falloff" | "armour_piercing" => 0.0..=1.0,
        "pellets" => 1.0..=32.0,
        "kick" | "scatter" => 0.0..=15.0,
        "zoom" => 10.0..=89.0,
        "lift" => 0.0..=90.0,
        "penetration" => 0.0..=256.0,
        "speed" => 1.0..=2000.0,
        "gravity" => 0.0..=10.0,
        "range" | "reach" => 1.0..=16_384.0,
        _ => 0.0..=60_000.0,
    }
}

pub(crate) fn read(classname: &str, keys: &toml::Table) -> Result<Spec, Problem> {
    let parsed = table::deserialize::<Spec>(keys);
    // A number out of range is told its own limits, not those of its type; but a misspelt key has none.
    let out_of_range = keys.iter().find_map(|(key, value)| check_numbers(key, value).err());
    let mut spec = match (parsed, out_of_range) {
        (Err(problem), _) if problem.is_unknown_key() => return Err(misplaced(problem)),
        (Err(problem), None) if problem.is_missing_key() => {
            let text = problem.text + ", or inherit it with `like = \"weapon_...\"`";
            return Err(Problem::at(&problem.key, text));
        }
        (_, Some(problem)) | (Err(problem), None) => return Err(problem),
        (Ok(spec), None) => spec,
    };
    if spec.projectile.is_none() && spec.gun.is_some() && keys["gun"].get("damage").is_none() {
        return Err(Problem::at("gun", "lacks `damage`; add it"));
    }
    spec.classname = classname.to_owned();
    Ok(spec)
}

/// A gun's key is often written straight under the entry's heading, or an entry's under the gun's.
fn misplaced(problem: Problem) -> Problem {
    fn has_key<T: DeserializeOwned>(key: &str) -> bool {
        let probe = toml::Table::from_iter([(key.to_owned(), true.into())]);
        !table::deserialize::<T>(&probe).is_err_and(|problem| problem.is_unknown_key())
    }
    let remedy = match problem.key.split_once('.') {
        None if has_key::<Gun>(&problem.key) => format!("write `gun.{}`", problem.key),
        Some((section, key)) if has_key::<Spec>(key) => format!("move it out of the `{section}` section"),
        _ => return problem,
    };
    Problem::at(&problem.key, format!("is in the wrong place; {remedy}"))
}

fn check_numbers(key: &str, value: &Value) -> Result<(), Problem> {
    let number = match value {
        Value::Table(table) => {
            return table
                .iter()
                .try_for_each(|(inner, value)| check_numbers(&format!("{key}.{inner}"), value));
        }
        Value::Array(items) => return items.iter().try_for_each(|item| check_numbers(key, item)),
        Value::Integer(number) => *number as f64,
        Value::Float(number) => *number,
        _ => return Ok(()),
    };
    let limits = limits(key);
    let remedy = || format!("is {value}; write a number from {} to {}", limits.start(), limits.end());
    limits.contains(&number).then_some(()).ok_or_else(|| Problem::at(key, remedy()))
}

/// Tuning that no built-in entry has is a mistake if it is nearly such a key, or is added to a built-in entry's own.
pub(super) fn check_tuning<'a>(
    built_in: impl Iterator<Item = &'a toml::Table>,
    original: Option<&toml::Table>,
    edits: &toml::Table,
) -> Result<(), Problem> {
    fn names(keys: &toml::Table) -> Vec<&str> {
        keys.get(TUNING)
            .and_then(Value::as_table)
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
            .collect()
    }
    let known = Vec::from_iter(built_in.flat_map(names).collect::<BTreeSet<_>>());
    let has_its_own = original.is_some_and(|keys| keys.contains_key(TUNING));
    let mut strays = names(edits).into_iter().filter(|name| !known.contains(name));
    let stray = strays.find(|name| has_its_own || closest(name, known.iter().copied()).is_some());
    stray.map_or(Ok(()), |name| Err(Problem::unknown_key(&format!("{TUNING}.{name}"), name, &known)))
}
