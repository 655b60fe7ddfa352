//! Whether the files and sequences that an entry names exist.

use crate::Model;
use crate::table::Problem;
use crate::weapon::Spec;

/// The mod folder.
pub(crate) trait Files {
    /// The error says why it cannot be used.
    fn model(&self, path: &str) -> Result<Model, String>;

    fn has_sound(&self, path: &str) -> bool;

    /// The path and the contents of the preset's table, if one is chosen.
    fn preset(&self) -> Option<(String, Vec<u8>)>;
}

pub(super) fn missing_models(files: &dyn Files, spec: &Spec) -> Vec<Problem> {
    let problem = |(key, path): (&str, &String)| {
        let cause = match files.model(path) {
            Err(cause) => cause,
            Ok(model) if model.is_sprite() && key.starts_with("models") => "it is a sprite".to_owned(),
            Ok(model) if !model.is_sprite() && key.ends_with("sprite") => "it is no sprite".to_owned(),
            Ok(_) => return None,
        };
        Some(Problem::at(
            key,
            format!("is {path:?}: {cause}; put that file in the mod folder, or name another"),
        ))
    };
    spec.model_files().filter_map(problem).collect()
}

pub(super) fn missing_effects(files: &dyn Files, spec: &Spec) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (key, path) in spec.sound_files().filter(|(_, path)| !files.has_sound(path)) {
        let remedy = match path.strip_prefix("sound/") {
            Some(_) => "leave out `sound/`",
            None => "put that file under sound/ in the mod folder, or name another",
        };
        problems.push(Problem::at(&key, format!("has {path:?}: no such file; {remedy}")));
    }
    let Ok(view) = files.model(&spec.models.view) else { return problems };
    let known = Vec::from_iter(view.sequence_names()).join(", ");
    if let Some(name) = spec.models.idle.as_ref().filter(|name| view.sequence(name).is_none()) {
        problems.push(Problem::at(
            "models.idle",
            format!("is {name:?}, which {} lacks; use one of {known}", view.path()),
        ));
    }
    for (kind, effect) in &spec.effects {
        for name in effect.sequences.iter().filter(|name| view.sequence(name).is_none()) {
            let text = format!("has {name:?}, which {} lacks; use one of {known}", view.path());
            problems.push(Problem::at(&format!("effects.{}.sequences", kind.key()), text));
        }
    }
    problems
}
