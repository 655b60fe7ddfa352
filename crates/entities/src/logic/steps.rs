//! Reading a multi_manager's keys, which are the names of its targets.

use sdk::Keys;
use sdk::keys::{FromKey, Key, KeyKind, MapKeys, Target};

/// Each target with its delay, soonest first.
pub(super) struct Steps(pub Vec<(Target, f32)>);

impl Keys for Steps {
    const HELP: &'static str = "";

    fn declared() -> Vec<Key> {
        let help =
            "Any other key is the name of a target, and its value the seconds to wait before firing it.";
        vec![Key { name: "", help, default: String::new(), kind: KeyKind::TargetKeys }]
    }

    fn from_keys(keys: &MapKeys) -> Self {
        let step = |(target, key, value): (&str, &str, &str)| {
            // Asking by name reports a value that cannot be read.
            let delay = f32::from_key(value).or_else(|| keys.get(key)).unwrap_or(0.0);
            (target.into(), delay)
        };
        let mut steps: Vec<(Target, f32)> = keys.target_keys().map(step).collect();
        steps.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        Self(steps)
    }
}
