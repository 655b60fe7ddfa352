//! The tokens of the chosen language.

use std::cmp::Ordering;

use formats::keyvalues::{Entry, Error};
use formats::translation::Translation;
use vgui_api::Host;

use crate::files::{self, Watched};

const ENGLISH: &str = "english";
/// Each costs another reading of the file.
const MOST_SKIPPED: usize = 32;

/// One language of one family of files.
struct Part {
    stem: String,
    language: String,
    built_in: Vec<Entry>,
    file: Watched<Translation>,
    is_read: bool,
}

#[derive(Default)]
pub struct Phrases {
    language: String,
    parts: Vec<Part>,
    /// In order of token, whatever its case.
    table: Vec<(String, String)>,
}

impl Phrases {
    pub fn add(&mut self, host: &dyn Host, stem: &str, language: &str, built_in: &str) {
        let part = self.part(stem, &language.to_ascii_lowercase());
        match Translation::parse(built_in.as_bytes()) {
            Ok(translation) => part.built_in.extend(translation.phrases),
            Err(_) if built_in.is_empty() => {}
            Err(error) => files::report(host, &format!("the built-in {}", part.file.path), &error),
        }
        self.rebuild(host);
    }

    pub fn set_language(&mut self, host: &dyn Host, language: &str) {
        self.language = language.trim().to_ascii_lowercase();
        self.rebuild(host);
    }

    pub fn reload(&mut self, host: &dyn Host) {
        self.parts.iter_mut().for_each(|part| part.is_read = false);
        self.rebuild(host);
    }

    /// The phrase for `#Token`.
    pub fn get(&self, text: &str) -> Option<&str> {
        let token = text.strip_prefix('#')?;
        Some(&self.table[self.table.binary_search_by(|(known, _)| compare(known, token)).ok()?].1)
    }

    /// A layout's text, which is a token or stands for itself.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.get(text).unwrap_or(text)
    }

    fn part(&mut self, stem: &str, language: &str) -> &mut Part {
        let known = self.parts.iter().position(|part| part.stem == stem && part.language == language);
        let index = known.unwrap_or(self.parts.len());
        if known.is_none() {
            let (file, built_in) = (Watched::new(&format!("{stem}_{language}.txt")), Vec::new());
            self.parts.push(Part {
                stem: stem.into(),
                language: language.into(),
                built_in,
                file,
                is_read: false,
            });
        }
        &mut self.parts[index]
    }

    fn rebuild(&mut self, host: &dyn Host) {
        let mut stems: Vec<String> = Vec::new();
        for part in &self.parts {
            if !stems.contains(&part.stem) {
                stems.push(part.stem.clone());
            }
        }
        // The name becomes part of a path.
        let is_name =
            |it: &String| !it.is_empty() && it.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        let chosen = Some(self.language.clone()).filter(|it| is_name(it) && it != ENGLISH);
        let mut table = Vec::new();
        for language in [ENGLISH].into_iter().chain(chosen.as_deref()) {
            for stem in &stems {
                let part = self.part(stem, language);
                if !std::mem::replace(&mut part.is_read, true) {
                    part.file.refresh(host, |path, file| {
                        let (translation, skipped) = read(file)?;
                        skipped.iter().for_each(|problem| files::report(host, path, problem));
                        Ok(translation)
                    });
                }
                let phrases = part.built_in.iter().chain(part.file.reading.iter().flat_map(|it| &it.phrases));
                table.extend(phrases.map(|it| (it.key.clone(), it.text.clone().unwrap_or_default())));
            }
        }
        // The last of each token counts.
        table.reverse();
        table.sort_by(|one, other| compare(&one.0, &other.0));
        table.dedup_by(|one, other| one.0.eq_ignore_ascii_case(&other.0));
        self.table = table;
    }
}

/// Translations are thousands of lines that nothing checks, and many are shipped with a quote missing. Such a line
/// is skipped, and returned as a problem.
pub fn read(file: &[u8]) -> Result<(Translation, Vec<Error>), Error> {
    let first = match Translation::parse(file) {
        Ok(translation) => return Ok((translation, Vec::new())),
        Err(error) => error,
    };
    let text = formats::text::decode(file).replace("\r\n", "\n");
    let (mut lines, mut skipped, mut line) =
        (Vec::from_iter(text.split(['\n', '\r'])), Vec::new(), first.line);
    let lacks_quote = |text: &&mut &str| (text.matches('"').count() - text.matches("\\\"").count()) % 2 == 1;
    while let Some(text) =
        lines.get_mut(line - 1).filter(lacks_quote).filter(|_| skipped.len() < MOST_SKIPPED)
    {
        *text = "";
        skipped.push(Error {
            line,
            cause: "a quote is missing; this phrase is skipped until it is added".into(),
        });
        match Translation::parse(lines.join("\n").as_bytes()) {
            Ok(translation) => return Ok((translation, skipped)),
            Err(next) => line = next.line,
        }
    }
    Err(first)
}

fn compare(one: &str, other: &str) -> Ordering {
    one.bytes().map(|it| it.to_ascii_lowercase()).cmp(other.bytes().map(|it| it.to_ascii_lowercase()))
}
