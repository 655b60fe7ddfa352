//! Reading one entry, and saying in an operator's words what is wrong with it.

use std::ops::RangeInclusive;

use toml::Value;

use crate::weapon::Spec;

pub(crate) const SHORTEST_CYCLE_MS: u16 = 20;
const TUNING: &str = "tuning";

/// What is wrong at a dotted key of an entry, and the remedy. The text goes on from the key's name.
#[derive(Debug)]
pub(crate) struct Problem {
    pub key: String,
    pub text: String,
}

impl Problem {
    pub(super) fn at(key: &str, text: impl Into<String>) -> Self {
        Self { key: key.to_owned(), text: text.into() }
    }
}

/// What each number can be: what the network's fields carry, and what the code can work with.
fn limits(key: &str) -> RangeInclusive<f64> {
    match key.rsplit('.').next().unwrap_or_default() {
        _ if key.starts_with(TUNING) => -1e9..=1e9,
        _ if key.starts_with("gun.spread.") => 0.0..=15.0,
        "slot" => 1.0..=9.0,
        "magazine" => 1.0..=1023.0,
        "reserve" => 0.0..=1023.0,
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
    let parsed = serde_path_to_error::deserialize::<_, Spec>(keys.clone()).map_err(|error| {
        let path = error.path().to_string();
        explain(path.split('[').next().unwrap_or_default().trim_matches('.'), error.inner().message())
    });
    // A number out of range is told its own limits, not those of its type; but a misspelt key has none.
    let out_of_range = keys.iter().find_map(|(key, value)| check_numbers(key, value).err());
    let mut spec = match (parsed, out_of_range) {
        (Err(problem), _) if problem.text.starts_with(UNKNOWN) => return Err(problem),
        (_, Some(problem)) | (Err(problem), None) => return Err(problem),
        (Ok(spec), None) => spec,
    };
    if spec.projectile.is_none() && spec.gun.is_some() && keys["gun"].get("damage").is_none() {
        return Err(Problem::at("gun", "lacks `damage`; add it"));
    }
    spec.classname = classname.to_owned();
    Ok(spec)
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

const UNKNOWN: &str = "is not a key";

/// Rewords a message of serde's, which quotes names in backticks.
fn explain(key: &str, message: &str) -> Problem {
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown") {
        let (given, known) = (quoted.next().unwrap_or_default(), quoted.collect::<Vec<_>>());
        let key = if key.ends_with(given) {
            key.to_owned()
        } else {
            format!("{}.{given}", key.trim_end_matches(".?"))
        };
        return unknown_key(&key, given, &known);
    }
    if message.starts_with("missing") {
        let name = quoted.next().unwrap_or_default();
        return Problem::at(
            key,
            format!("lacks `{name}`; add it, or inherit it with `like = \"weapon_...\"`"),
        );
    }
    let wanted = match message.rsplit("expected ").next().unwrap_or_default() {
        "u8" | "u16" => "a whole number, without quotes",
        "f32" => "a number, without quotes",
        "a boolean" => "true or false",
        "a string" => "text in quotes",
        "a sequence" => "a list in [brackets]",
        _ => "its keys in {braces}",
    };
    Problem::at(key, format!("is of the wrong kind; write {wanted}"))
}

fn unknown_key(key: &str, given: &str, known: &[&str]) -> Problem {
    let remedy = match closest(given, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None => format!("use one of {}", known.join(", ")),
    };
    Problem::at(key, format!("{UNKNOWN}; {remedy}"))
}

/// A built-in weapon's code reads only the tuning that its built-in entry has.
pub(super) fn check_tuning(original: Option<&toml::Table>, edits: &toml::Table) -> Result<(), Problem> {
    fn names(keys: &toml::Table) -> Vec<&str> {
        keys.get(TUNING)
            .and_then(Value::as_table)
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
            .collect()
    }
    let Some(known) = original.map(names).filter(|known| !known.is_empty()) else { return Ok(()) };
    let stray = names(edits).into_iter().find(|name| !known.contains(name));
    stray.map_or(Ok(()), |name| Err(unknown_key(&format!("{TUNING}.{name}"), name, &known)))
}

/// The name that `given` is most likely a slip for.
pub(super) fn closest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distances = known.map(|name| (strsim::osa_distance(given, name), name));
    distances.filter(|&(distance, _)| distance <= 2).min().map(|(_, name)| name)
}
