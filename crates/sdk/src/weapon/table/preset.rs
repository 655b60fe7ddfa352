//! The part of a preset's entry that can be used.

use toml::{Table, Value};

use super::Files;

/// These keys of `models` are about the view model, as are all sequences.
const OF_THE_VIEW_MODEL: [&str; 3] = ["view", "idle", "left_handed"];

/// Leaves out each model and sound that is absent, and whatever the operator has changed from `built_in` to `edited`.
pub(super) fn usable(preset: &Table, built_in: Option<&Table>, edited: &Table, files: &dyn Files) -> Table {
    let view_in = |keys: Option<&Table>| keys?.get("models")?.get("view")?.as_str().map(String::from);
    let has_view = view_in(built_in) == view_in(Some(edited))
        && view_in(Some(preset)).is_some_and(|path| files.model(&path).is_ok());
    Sieve { files, has_view }.sift(preset, built_in, Some(edited))
}

struct Sieve<'a> {
    files: &'a dyn Files,
    has_view: bool,
}

impl Sieve<'_> {
    fn sift(&self, preset: &Table, built_in: Option<&Table>, edited: Option<&Table>) -> Table {
        let kept = preset.iter().filter_map(|(key, value)| {
            let [before, now] = [built_in, edited].map(|keys| keys?.get(key));
            let value = match value {
                Value::Table(inner) => {
                    let inner =
                        self.sift(inner, before.and_then(Value::as_table), now.and_then(Value::as_table));
                    (!inner.is_empty()).then(|| inner.into())?
                }
                _ if key == "sequences" || OF_THE_VIEW_MODEL.contains(&key.as_str()) => {
                    self.has_view.then(|| value.clone())?
                }
                _ if before != now => return None,
                Value::Array(items) => {
                    let present = Vec::from_iter(items.iter().filter(|item| self.is_present(item)).cloned());
                    (!present.is_empty()).then(|| present.into())?
                }
                _ => self.is_present(value).then(|| value.clone())?,
            };
            Some((key.clone(), value))
        });
        kept.collect()
    }

    fn is_present(&self, value: &Value) -> bool {
        match value.as_str().and_then(|path| Some((path, path.rsplit_once('.')?.1))) {
            Some((path, "wav")) => self.files.has_sound(path),
            Some((path, "mdl" | "spr")) => self.files.model(path).is_ok(),
            _ => true,
        }
    }
}
