//! The mapper's reference page.

use super::{ClassInfo, Key, KeyKind, Shape};

/// Markdown with a list of the classes, and then a section for each: its help, keys and flags.
pub fn reference(classes: &[ClassInfo]) -> String {
    let shown = || classes.iter().filter(|class| class.shape != Shape::Hidden);
    let links: Vec<String> = shown().map(|class| format!("[{0}](#{0})", class.name)).collect();
    shown().map(section).fold(links.join(",\n") + "\n", |page, section| page + &section)
}

fn section(class: &ClassInfo) -> String {
    let shape = if class.shape == Shape::Brush { "Brush" } else { "Point" };
    let mut text = format!("\n## {}\n\n{shape} entity. {}\n", class.name, class.help.trim());
    let keys: String = class.keys.iter().filter_map(key_row).collect();
    if !keys.is_empty() {
        text += &format!("\n| key | holds | default | meaning |\n|---|---|---|---|\n{keys}");
    }
    let flags: String =
        class.flags().iter().map(|(bit, help)| format!("| {bit} | {} |\n", cell(help))).collect();
    if !flags.is_empty() {
        text += &format!("\n| flag | meaning |\n|---|---|\n{flags}");
    }
    text
}

fn key_row(key: &Key) -> Option<String> {
    let holds = match key.kind {
        // Every entity can have a name.
        KeyKind::Flag(_) | KeyKind::Name => return None,
        KeyKind::TargetKeys => return Some(format!("| any other | | | {} |\n", cell(key.help))),
        KeyKind::Integer => "a whole number".into(),
        KeyKind::Color => "red, green and blue".into(),
        KeyKind::Sound => "a path under `sound/`".into(),
        KeyKind::Choice(choices) => {
            let choices = choices.iter().map(|(number, text)| format!("{number}: {}", cell(text)));
            choices.collect::<Vec<_>>().join("<br>")
        }
        kind => kind.to_string(),
    };
    Some(format!("| `{}` | {holds} | {} | {} |\n", key.name, cell(&key.default), cell(key.help)))
}

fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}
