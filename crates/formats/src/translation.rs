//! VGUI2's translations: `resource/<name>_<language>.txt`.

use crate::keyvalues::{Backslash, Entry, Error};

/// The phrases of one language.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Translation {
    /// As the file names it, such as `schinese`. It may be empty.
    pub language: String,
    /// Each token, without a `#`, and its text. Of two that are alike, the later counts.
    pub phrases: Vec<Entry>,
}

impl Translation {
    /// Reads a file in any encoding. The `[english]` originals that translators keep are left out.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let file = Entry::parse(file, Backslash::Escapes)?;
        let Some((root, tokens)) = file.blocks().find_map(|root| Some((root, root.get("Tokens")?))) else {
            let cause = r#"not a translation; it must hold "lang" { "Tokens" { ... } }"#.into();
            return Err(Error { line: file.entries.first().map_or(1, |first| first.line), cause });
        };
        let phrases = tokens.entries.iter().filter(|it| it.text.is_some() && !it.key.starts_with('['));
        let phrases = phrases.map(|it| Entry { key: it.key.trim_start_matches('#').into(), ..it.clone() });
        Ok(Self { language: root.text("Language").unwrap_or_default().into(), phrases: phrases.collect() })
    }
}
