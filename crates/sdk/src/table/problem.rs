//! Saying in an operator's words what is wrong with an entry.

use serde::de::DeserializeOwned;

const UNKNOWN: &str = "is not a key";
const MISSING: &str = "lacks";

/// What is wrong at a dotted key of an entry, and the remedy. The text goes on from the key's name.
#[derive(Debug)]
pub(crate) struct Problem {
    pub key: String,
    pub text: String,
}

impl Problem {
    pub fn at(key: &str, text: impl Into<String>) -> Self {
        Self { key: key.to_owned(), text: text.into() }
    }

    pub fn unknown_key(key: &str, given: &str, known: &[&str]) -> Self {
        let remedy = match closest(given, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if known.is_empty() => "remove it".to_owned(),
            None => format!("use one of {}", known.join(", ")),
        };
        Self::at(key, format!("{UNKNOWN}; {remedy}"))
    }

    pub fn is_unknown_key(&self) -> bool {
        self.text.starts_with(UNKNOWN)
    }

    pub fn is_missing_key(&self) -> bool {
        self.text.starts_with(MISSING)
    }
}

pub(crate) fn deserialize<T: DeserializeOwned>(keys: &toml::Table) -> Result<T, Problem> {
    serde_path_to_error::deserialize(keys.clone()).map_err(|error| {
        let path = error.path().to_string();
        explain(path.split('[').next().unwrap_or_default().trim_matches('.'), error.inner().message())
    })
}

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
        return Problem::unknown_key(&key, given, &known);
    }
    if message.starts_with("missing") {
        let name = quoted.next().unwrap_or_default();
        return Problem::at(key, format!("{MISSING} `{name}`; add it"));
    }
    let wanted = match message.rsplit("expected ").next().unwrap_or_default() {
        "u8" | "u16" | "u32" | "usize" => "a whole number, without quotes or a minus sign",
        "f32" => "a number, without quotes",
        "a boolean" => "true or false",
        "a string" => "text in quotes",
        "a sequence" => "a list in [brackets]",
        _ => "its keys in {braces}",
    };
    Problem::at(key, format!("is of the wrong kind; write {wanted}"))
}

/// The name that `given` is most likely a slip for.
pub(crate) fn closest<'a>(given: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distances = known.map(|name| (strsim::osa_distance(given, name), name));
    distances.filter(|&(distance, _)| distance <= 2).min().map(|(_, name)| name)
}
