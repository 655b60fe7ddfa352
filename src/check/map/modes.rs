//! The game modes that a map can be played in.

use formats::entities::Entity;
use server_dll::rules::Mode;

use super::Report;

/// What marks a map as made for one kind of game: a name, its classes, and the mode that plays it.
const OBJECTIVES: [(&str, &[&str], &str); 4] = [
    ("bomb targets", &["func_bomb_target", "info_bomb_target"], "bomb"),
    ("escape zones", &["func_escapezone"], "escape"),
    ("hostages", &["hostage_entity"], "elimination"),
    ("VIP safety zones", &["func_vip_safetyzone"], "elimination"),
];

pub fn describe(entities: &[Entity], report: &mut Report) {
    let count = |classes: &[&str]| {
        entities
            .iter()
            .filter(|entity| entity.classname().is_some_and(|class| classes.contains(&class)))
            .count()
    };
    let modes = Mode::all();
    let (playable, unplayable): (Vec<&Mode>, Vec<&Mode>) =
        modes.iter().partition(|mode| mode.objectives.is_empty() || count(mode.objectives) > 0);
    let mut parts = vec![playable.iter().map(|mode| mode.name).collect::<Vec<_>>().join(", ")];
    parts.extend(unplayable.iter().map(|it| format!("{} needs {}", it.name, it.objectives.join(" or "))));
    report.fact("modes", parts.join("; "));

    let present = OBJECTIVES.iter().filter(|(_, classes, _)| count(classes) > 0);
    let present: Vec<String> =
        present.map(|(name, classes, mode)| format!("{name}: {} (for {mode})", count(classes))).collect();
    report.fact("objectives", if present.is_empty() { "none".into() } else { present.join("; ") });
}
