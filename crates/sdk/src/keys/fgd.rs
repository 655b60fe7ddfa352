//! The file that tells a map editor about a game's classes.

use super::{ClassInfo, Key, KeyKind, Shape};

/// Hammer 3 refuses a string much longer than this.
const LONGEST_LABEL: usize = 120;

/// An FGD file, in the syntax that Hammer 3, J.A.C.K. and TrenchBroom all read.
///
/// ```no_run
/// // In a test or an example that links your game:
/// std::fs::write("my_mod.fgd", sdk::keys::fgd(&sdk::keys::classes())).unwrap();
/// ```
pub fn fgd(classes: &[ClassInfo]) -> String {
    let shown = classes.iter().filter(|class| class.shape != Shape::Hidden);
    let header = "// Generated from the keys that the game's classes declare. Do not edit it.\n";
    shown.map(class_block).fold(header.to_owned(), |file, block| file + "\n" + &block)
}

fn class_block(class: &ClassInfo) -> String {
    let model = class.keys.iter().find(|key| key.name == "model").map(|key| key.kind);
    let look = match (class.shape, model) {
        // Editors give the world's keys only to a solid class.
        _ if class.name == "worldspawn" => "@SolidClass",
        (Shape::Brush, _) => "@SolidClass",
        (Shape::PlayerSized, _) => "@PointClass size(-16 -16 -36, 16 16 36) color(0 255 0)",
        (_, Some(KeyKind::Model)) => "@PointClass size(-8 -8 -8, 8 8 8) studio()",
        (_, Some(KeyKind::Sprite)) => "@PointClass size(-8 -8 -8, 8 8 8) sprite()",
        _ => "@PointClass size(-8 -8 -8, 8 8 8)",
    };
    let keys: String = class.keys.iter().chain(&class.behaviour_keys()).filter_map(key_lines).collect();
    let flags: String =
        class.flags().iter().map(|(bit, help)| format!("\t\t{bit} : {} : 0\n", label(help))).collect();
    let flags = if flags.is_empty() { flags } else { format!("\tspawnflags(flags) =\n\t[\n{flags}\t]\n") };
    format!("{look} = {} : {}\n[\n{keys}{flags}]\n", class.name, label(class.help))
}

fn key_lines(key: &Key) -> Option<String> {
    let (kind, choices): (_, &[_]) = match key.kind {
        KeyKind::Flag(_) | KeyKind::TargetKeys => return None,
        KeyKind::Integer => ("integer", &[]),
        // Hammer 3 has no type for fractions.
        KeyKind::Number | KeyKind::Vector | KeyKind::Text => ("string", &[]),
        KeyKind::Switch => ("choices", &[(0, "No"), (1, "Yes")]),
        KeyKind::Choice(choices) => ("choices", choices),
        KeyKind::Color => ("color255", &[]),
        KeyKind::Name => ("target_source", &[]),
        KeyKind::Target => ("target_destination", &[]),
        KeyKind::Sound => ("sound", &[]),
        KeyKind::Model => ("studio", &[]),
        KeyKind::Sprite => ("sprite", &[]),
    };
    let default = match (kind, &key.default) {
        (_, default) if default.is_empty() => String::new(),
        ("integer" | "choices", number) => format!(" : {number}"),
        (_, text) => format!(" : \"{}\"", text.replace('"', "'")),
    };
    let choices: String =
        choices.iter().map(|(number, text)| format!("\t\t{number} : {}\n", label(text))).collect();
    let choices = if choices.is_empty() { choices } else { format!(" =\n\t[\n{choices}\t]") };
    let help = if key.help.is_empty() { key.name } else { key.help };
    Some(format!("\t{}({kind}) : {}{default}{choices}\n", key.name, label(help)))
}

/// As many whole sentences as fit, or else words, in quotation marks. The format has no escapes.
fn label(help: &str) -> String {
    let plain = |c: char| match c {
        '`' => None,
        '"' => Some('\''),
        '\\' => Some('/'),
        c => Some(if c.is_ascii() { c } else { '?' }),
    };
    let words: Vec<&str> = help.split_whitespace().collect();
    let mut text: String = words.join(" ").chars().filter_map(plain).collect();
    if text.len() > LONGEST_LABEL {
        let start = &text[..LONGEST_LABEL];
        let end = [". ", "; ", ": ", ", ", " "].iter().find_map(|pause| start.rfind(pause));
        text.truncate(end.unwrap_or(LONGEST_LABEL));
    }
    format!("\"{}\"", text.trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_short_and_cannot_end_its_string() {
        assert_eq!(label("Says \"hi\"\nin `a\\b`."), "\"Says 'hi' in a/b\"");
        assert_eq!(label(&format!("First. {}", "long ".repeat(40))), "\"First\"");
        assert_eq!(label(&"é".repeat(200)).len(), LONGEST_LABEL + 2);
    }
}
