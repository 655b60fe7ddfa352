//! The data file that says where each hook's target is.

use detour::Pattern;
use formats::keyvalues::{Backslash, Entry, Error};

const VERSION: u32 = 1;
const BUILT_IN: &str = include_str!("../../targets.vdf");
/// Engines refuse to download a file with this ending, so no server can supply one.
pub const OWN_FILE: &str = "plugins/MT.cfg";
const KEYS: [&str; 12] = [
    "interface",
    "table",
    "slot",
    "linux_slot",
    "symbol",
    "string",
    "pattern",
    "build",
    "module",
    "patch",
    "enabled",
    "instead",
];
/// More than any of the engines' tables has.
const MOST_SLOTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Table {
    Engine,
    Client,
    Studio,
    Render,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    #[default]
    Engine,
    Renderer,
    OpenGl,
}

/// A way to find a target.
#[derive(Debug, PartialEq)]
pub enum Route {
    Interface(String, usize),
    Table(Table, usize),
    Symbol(String),
    String(String),
    Pattern(Pattern),
    Build { offset: usize, hash: String },
}

#[derive(Debug, Default, PartialEq)]
pub struct Target {
    pub name: String,
    /// In the order that they are tried.
    pub routes: Vec<Route>,
    pub home: Home,
    /// Whether what is found is a pointer to replace, and not a function to patch.
    pub is_pointer: bool,
    pub is_enabled: bool,
    /// What happens without the hook.
    pub instead: Option<String>,
}

/// Every target, as it is on one kind of engine. An entry of the player's file lies over the built-in one, and
/// whatever is wrong in that file is reported and left out.
pub fn read(is_xash: bool, own_file: Option<&[u8]>, mut report: impl FnMut(Error)) -> Vec<Target> {
    let section = if is_xash { "xash" } else { "goldsrc" };
    let built_in = root(BUILT_IN.as_bytes()).expect("a test reads it");
    let own = own_file.and_then(|file| root(file).map_err(&mut report).ok()).unwrap_or_default();
    let entries = |root: &Entry, section| root.get(section).map(|it| it.entries.clone()).unwrap_or_default();
    let (known, own) = (entries(&built_in, section), entries(&own, section));
    let named =
        |entries: &[Entry], name: &str| entries.iter().find(|it| it.key.eq_ignore_ascii_case(name)).cloned();

    // Both kinds list the same hooks.
    let mut targets: Vec<Target> = Vec::new();
    for Entry { key: name, .. } in entries(&built_in, "goldsrc").iter().chain(&own) {
        if targets.iter().any(|target| target.name.eq_ignore_ascii_case(name)) {
            continue;
        }
        let is_new = named(&entries(&built_in, "goldsrc"), name).is_none();
        let known = named(&known, name).unwrap_or_default();
        let changed = named(&own, name).and_then(|mut own| {
            own.inherit(&known);
            let target = Target::of(name, &own).map_err(&mut report).ok()?;
            if is_new && target.routes.is_empty() {
                report(fault(&own, format!("MT has no hook called {name}; mt_hooks lists them")));
            }
            Some(target)
        });
        if is_new && changed.as_ref().is_none_or(|target| target.routes.is_empty()) {
            continue;
        }
        targets.push(changed.unwrap_or_else(|| Target::of(name, &known).expect("a test reads it")));
    }
    targets
}

fn root(file: &[u8]) -> Result<Entry, Error> {
    let file = Entry::parse(file, Backslash::Literal)?;
    let root = file.get("targets").unwrap_or(&file);
    root.check_version(VERSION)?;
    root.entries
        .iter()
        .try_for_each(|entry| one_of(entry, &entry.key, ["version", "goldsrc", "xash"]).map(drop))?;
    Ok(root.clone())
}

fn fault(entry: &Entry, cause: String) -> Error {
    Error { line: entry.line, cause }
}

fn one_of<const N: usize>(entry: &Entry, word: &str, choices: [&str; N]) -> Result<usize, Error> {
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(word));
    index.ok_or_else(|| fault(entry, format!("{word:?} is none of {}", choices.join(", "))))
}

fn text(entry: &Entry) -> Result<&str, Error> {
    let text = entry.text.as_deref().filter(|text| !text.is_empty());
    text.ok_or_else(|| fault(entry, format!("{} needs a value", entry.key)))
}

fn number(entry: &Entry) -> Result<usize, Error> {
    let text = text(entry)?.to_lowercase();
    let number =
        text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| usize::from_str_radix(digits, 16));
    number.map_err(|_| fault(entry, format!("{text:?} is not a number; write 12, or 0xC")))
}

fn required<'a>(block: &'a Entry, key: &str) -> Result<&'a Entry, Error> {
    block.get(key).ok_or_else(|| fault(block, format!("{} has no {key}; add one", block.key)))
}

fn slot(block: &Entry) -> Result<usize, Error> {
    let entry = block.get("linux_slot").filter(|_| cfg!(unix)).map_or_else(|| required(block, "slot"), Ok)?;
    Some(number(entry)?)
        .filter(|&it| it < MOST_SLOTS)
        .ok_or_else(|| fault(entry, "no table has that many slots".into()))
}

impl Target {
    fn of(name: &str, block: &Entry) -> Result<Self, Error> {
        if block.text.is_some() {
            return Err(fault(block, format!("{name} must be a block, in {{ }}")));
        }
        let mut keyed = Vec::new();
        for entry in &block.entries {
            keyed.push((one_of(entry, &entry.key, KEYS)?, entry));
        }
        keyed.sort_by_key(|&(key, _)| key);
        let mut target = Self { name: name.into(), is_enabled: true, ..Self::default() };
        for (key, entry) in keyed {
            match KEYS[key] {
                "interface" => target.routes.push(Route::Interface(text(entry)?.into(), slot(block)?)),
                "table" => {
                    let index = one_of(entry, text(entry)?, ["engine", "client", "studio", "render"])?;
                    let table = [Table::Engine, Table::Client, Table::Studio, Table::Render][index];
                    target.routes.push(Route::Table(table, slot(block)?));
                }
                "symbol" => target.routes.push(Route::Symbol(text(entry)?.into())),
                "string" => target.routes.push(Route::String(text(entry)?.into())),
                "pattern" => {
                    target.routes.push(Route::Pattern(text(entry)?.parse().map_err(|it| fault(entry, it))?))
                }
                "build" => {
                    let (offset, hash) =
                        (number(required(entry, "offset")?)?, text(required(entry, "sha256")?)?);
                    target.routes.push(Route::Build { offset, hash: hash.into() });
                }
                "module" => {
                    let index = one_of(entry, text(entry)?, ["engine", "renderer", "opengl"])?;
                    target.home = [Home::Engine, Home::Renderer, Home::OpenGl][index];
                }
                "patch" => target.is_pointer = one_of(entry, text(entry)?, ["code", "pointer"])? == 1,
                "enabled" => target.is_enabled = one_of(entry, text(entry)?, ["0", "1"])? == 1,
                "instead" => target.instead = Some(text(entry)?.into()),
                _ => {}
            }
        }
        Ok(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_own(file: &str) -> (Vec<Target>, Vec<String>) {
        let mut errors = Vec::new();
        (read(false, Some(file.as_bytes()), |error| errors.push(error.to_string())), errors)
    }

    #[test]
    fn every_hook_with_a_handler_has_a_target_on_its_engine() {
        for is_xash in [false, true] {
            let targets = read(is_xash, None, |error| panic!("{error}"));
            for (name, _) in crate::features::groups(is_xash).iter().flat_map(|group| group.hooks) {
                assert!(targets.iter().any(|it| it.name == *name && !it.routes.is_empty()), "{name}");
            }
        }
    }

    #[test]
    fn routes_are_tried_in_a_fixed_order_however_they_are_written() {
        let (targets, errors) = with_own(
            "GoldSrc { mine { build { offset 0x10 sha256 ab } pattern C3 string s symbol b symbol a table engine slot 3 } }",
        );
        let order = [
            Route::Table(Table::Engine, 3),
            Route::Symbol("b".into()),
            Route::Symbol("a".into()),
            Route::String("s".into()),
            Route::Pattern("C3".parse().unwrap()),
            Route::Build { offset: 16, hash: "ab".into() },
        ];
        assert_eq!((&targets.last().unwrap().routes[..], errors), (&order[..], vec![]));
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_costs_only_its_own_entry() {
        let cases = [
            ("Key_Event { symbl x }", "\"symbl\" is none of"),
            ("Key_Event { pattern \"55 8\" }", "\"8\" is not a byte"),
            ("Key_Event { slot 9999 }", "that many slots"),
            ("Key_Event { build { offset 1 } }", "has no sha256"),
            ("Key_Event 0", "must be a block"),
            ("KeyEvent { enabled 0 }", "no hook called KeyEvent"),
        ];
        let (expected, _) = with_own("goldsrc { sub_1d58220 { enabled 1 } }");
        assert!(expected.iter().all(|target| target.is_enabled));
        for (entry, cause) in cases {
            let (targets, errors) = with_own(&format!("goldsrc {{ sub_1D58220 {{ enabled 1 }}\n{entry} }}"));
            assert!(
                matches!(&errors[..], [it] if it.starts_with("line 2: ") && it.contains(cause)),
                "{errors:?}"
            );
            assert_eq!(targets, expected);
        }
        assert!(with_own("targets { version 2 }").1[0].contains("version 2"));
    }
}
