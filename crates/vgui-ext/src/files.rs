//! Reading layouts and schemes, with what they inherit.

use formats::keyvalues::{Backslash, Entry, Error};
use vgui_api::Host;

/// More `#base` files than this for one file means that they name each other.
const MOST_BASES: usize = 16;

/// A layout or scheme, as one file has it.
pub struct Root {
    /// What holds all of it.
    pub block: Entry,
    /// The files that it inherits from.
    bases: Vec<String>,
    /// A block that comes after that one, most often because of a spare brace.
    stray: Option<Error>,
}

pub fn root(file: &[u8]) -> Result<Root, Error> {
    let file = Entry::parse(file, Backslash::Literal)?;
    let bases: Vec<_> = file.bases().map(String::from).collect();
    match file.blocks().next() {
        Some(root) => {
            let stray = file.blocks().nth(1).map(|Entry { key, line, .. }| Error {
                line: *line,
                cause: format!(
                    "{key} is outside {:?}, and is not read; look for a }} too many before it",
                    root.key
                ),
            });
            Ok(Root { block: root.clone(), bases, stray })
        }
        None if !bases.is_empty() => Ok(Root { block: Entry::default(), bases, stray: None }),
        None => Err(Error {
            line: file.entries.first().map_or(1, |first| first.line),
            cause: r#"not a layout or scheme; all of one is inside "name" { ... }"#.into(),
        }),
    }
}

pub fn report(host: &dyn Host, path: &str, problem: &Error) {
    host.warn(&format!("{path}:{}: {}", problem.line, problem.cause));
}

/// A file of the game that may be missing or broken, with the last good reading of it.
pub struct Watched<T> {
    pub path: String,
    pub reading: Option<T>,
}

impl<T> Watched<T> {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), reading: None }
    }

    /// Reads it again, and says whether that gave a new reading.
    pub fn refresh(&mut self, host: &dyn Host, parse: impl FnOnce(&str, &[u8]) -> Result<T, Error>) -> bool {
        let file = Some(&self.path).filter(|path| !path.is_empty()).and_then(|path| host.read(path));
        match file.map(|file| parse(&self.path, &file)).transpose() {
            Ok(reading) => self.reading = reading,
            Err(Error { line, cause }) => {
                let kept = if self.reading.is_some() { "last good" } else { "built-in" };
                report(host, &self.path, &Error { line, cause: format!("{cause}. Using the {kept} one") });
                return false;
            }
        }
        self.reading.is_some()
    }
}

/// A layout or scheme: the game's file, and the text that stands in for it.
pub struct Document {
    pub file: Watched<Entry>,
    pub built_in: Entry,
    problems: fn(&Entry) -> Vec<Error>,
}

impl Document {
    pub fn read(host: &dyn Host, path: &str, built_in: &str, problems: fn(&Entry) -> Vec<Error>) -> Self {
        let name = format!("the built-in {path}");
        let parsed = (!built_in.is_empty()).then(|| with_bases(host, path, built_in.as_bytes(), &mut 0));
        let parsed = parsed.and_then(|it| it.inspect_err(|error| report(host, &name, error)).ok());
        let mut document = Self { file: Watched::new(path), built_in: parsed.unwrap_or_default(), problems };
        if !document.refresh(host) {
            problems(&document.built_in).iter().for_each(|problem| report(host, &name, problem));
        }
        document
    }

    pub fn refresh(&mut self, host: &dyn Host) -> bool {
        let is_new = self.file.refresh(host, |path, file| with_bases(host, path, file, &mut 0));
        if is_new {
            (self.problems)(self.current()).iter().for_each(|problem| report(host, &self.file.path, problem));
        }
        is_new
    }

    pub fn current(&self) -> &Entry {
        self.file.reading.as_ref().unwrap_or(&self.built_in)
    }

    /// The file, and whatever it lacks from the built-in text.
    pub fn merged(&self) -> Entry {
        let mut merged = self.current().clone();
        merged.inherit(&self.built_in);
        merged
    }
}

pub fn with_bases(host: &dyn Host, path: &str, file: &[u8], count: &mut usize) -> Result<Entry, Error> {
    let Root { block: mut root, bases, stray } = root(file)?;
    stray.iter().for_each(|stray| report(host, path, stray));
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    for base in bases {
        *count += 1;
        let base = joined(folder, &base);
        match host.read(&base).filter(|_| *count <= MOST_BASES).map(|it| with_bases(host, &base, &it, count))
        {
            Some(Ok(inherited)) => root.inherit(&inherited),
            Some(Err(error)) => report(host, &base, &error),
            None => {
                host.warn(&format!("{path}: its base {base} is missing, or leads back to it; mend the #base"))
            }
        }
    }
    Ok(root)
}

/// Engines refuse a path with `..` in it.
fn joined(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split(['/', '\\']).chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
