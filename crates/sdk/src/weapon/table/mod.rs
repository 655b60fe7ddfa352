//! From the compiled tables and the operator's file to one checked entry for each weapon.

mod art;
mod entry;
mod preset;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use art::Files;
pub(super) use entry::{SHORTEST_CYCLE_MS, read as read_entry};

use super::Spec;
use crate::table::{Problem, TableFile, closest};

/// The operator's table, in the mod folder.
pub(crate) const CONFIG_FILE: &str = "config/weapons.toml";
const FORMAT: u32 = 1;
const LIKE: &str = "like";
const LONGEST_CLASSNAME: usize = 31;
/// Bounds the recursion through `like`.
const LONGEST_CHAIN: usize = 16;

/// Adds the weapons of a TOML file, found as `include_str!` finds it, to both sides of the game.
///
/// The file has `format = 1`, and under `[weapons.CLASSNAME]` a [`Spec`](crate::weapon::Spec) for each weapon.
/// With `like = "weapon_other"` an entry takes the keys that it lacks from that one. A weapon that no
/// [`link_entity!`](crate::link_entity) names runs the code of the one that it is like, or else is a
/// [`PlainGun`](crate::weapon::PlainGun).
///
/// A server lays its `config/weapons.toml` over these tables as each map loads, and sends clients the result.
#[macro_export]
macro_rules! weapon_table {
    ($path:literal) => {
        $crate::__private::submit!($crate::weapon::Table { path: $path, text: include_str!($path) });
    };
}

#[doc(hidden)]
pub struct Table {
    pub path: &'static str,
    pub text: &'static str,
}

inventory::collect!(Table);

/// A weapon's entry, with all that it inherits.
#[derive(Clone)]
pub(super) struct Entry {
    pub keys: toml::Table,
    /// The linked class whose code it runs.
    pub code: Option<String>,
    pub spec: Spec,
}

/// What the entries are made from.
pub(super) struct Sources<'a> {
    pub tables: Vec<&'a Table>,
    pub linked: BTreeSet<&'a str>,
    pub config: Option<&'a [u8]>,
    /// Without them, the art that entries name is not checked.
    pub files: Option<&'a dyn Files>,
    pub is_reload: bool,
}

impl Sources<'_> {
    /// Every usable entry, and a line for each fault.
    pub fn resolve(mut self) -> (BTreeMap<String, Entry>, Vec<String>) {
        let mut faults = Vec::new();
        // Both sides must settle a clash alike, and registry order varies by platform.
        self.tables.sort_by_key(|table| table.text);
        let mut read = |path: &str, bytes: &[u8], outcome: &str| {
            TableFile::read(path, bytes, "weapons", FORMAT)
                .map_err(|fault| {
                    faults.push(if self.is_reload { fault } else { format!("{fault}. {outcome}") })
                })
                .ok()
        };
        let compiled = self.tables.iter().filter_map(|table| {
            read(table.path.trim_start_matches("../"), table.text.as_bytes(), "Its weapons are left out")
        });
        let compiled: Vec<TableFile> = compiled.collect();
        let config = self.config.and_then(|file| read(CONFIG_FILE, file, "The built-in values are used"));

        let preset =
            self.files.and_then(Files::preset).and_then(|(path, file)| read(&path, &file, "It is not used"));

        let mut resolver = Resolver {
            sources: &self,
            compiled: &compiled,
            config: config.as_ref(),
            done: BTreeMap::new(),
            chain: Vec::new(),
            faults,
        };
        let names: BTreeSet<&String> = compiled.iter().chain(&config).flat_map(TableFile::names).collect();
        let mut entries: BTreeMap<String, Entry> =
            names.iter().filter_map(|&name| Some((name.clone(), resolver.entry(name)?))).collect();
        for (preset, files) in preset.iter().zip(self.files) {
            entries.iter_mut().for_each(|(name, entry)| resolver.restyle(name, entry, preset, files));
        }
        for name in self.linked.iter().filter(|&linked| names.iter().all(|name| name != linked)) {
            resolver.faults.push(format!("{name} is left out: add [weapons.{name}] to a weapon_table!"));
        }
        (entries, resolver.faults)
    }
}

struct Resolver<'a> {
    sources: &'a Sources<'a>,
    compiled: &'a [TableFile],
    config: Option<&'a TableFile>,
    done: BTreeMap<String, Option<Entry>>,
    /// The entries that are waiting for the one that they are like.
    chain: Vec<String>,
    faults: Vec<String>,
}

impl Resolver<'_> {
    fn entry(&mut self, name: &str) -> Option<Entry> {
        if !self.done.contains_key(name) {
            self.chain.push(name.to_owned());
            let entry = self.edited_or_built_in(name);
            self.chain.pop();
            self.done.insert(name.to_owned(), entry);
        }
        self.done[name].clone()
    }

    fn edited_or_built_in(&mut self, name: &str) -> Option<Entry> {
        let mut holders = self.compiled.iter().filter_map(|source| Some((source, source.keys_of(name)?)));
        let built_in = holders.next();
        for (source, _) in holders {
            self.report(source, name, Problem::at("", "is in another table too; keep one entry"), "");
        }
        let original = built_in.map(|(_, keys)| keys);
        if let Some((source, edits)) = self.config.and_then(|source| Some((source, source.keys_of(name)?))) {
            let mut kept = original.cloned().unwrap_or_default();
            // Its own keys would hide all that it is to inherit. Its code still needs its tuning.
            if edits.contains_key(LIKE) && !kept.contains_key(LIKE) {
                kept.retain(|key, _| key == entry::TUNING);
            }
            let keys = merged(kept, edits);
            if Some(&keys) != original {
                let outcome = if original.is_some() { "keeps its built-in values" } else { "is left out" };
                let all = self.compiled.iter().flat_map(|it| it.names().filter_map(|name| it.keys_of(name)));
                let entry = entry::check_tuning(all, original, edits).and_then(|()| self.build(name, keys));
                let unusable = |entry: Entry| self.missing_models(&entry.spec).pop().map_or(Ok(entry), Err);
                match entry.and_then(unusable) {
                    Ok(entry) => return Some(self.with_art_reported(source, entry)),
                    Err(problem) => self.report(source, name, problem, outcome),
                }
            }
        }
        let (source, keys) = built_in?;
        let entry = self.build(name, keys.clone());
        let entry = entry.map_err(|problem| self.report(source, name, problem, "is left out")).ok()?;
        for problem in self.missing_models(&entry.spec) {
            self.report(source, name, problem, "");
        }
        Some(self.with_art_reported(source, entry))
    }

    fn restyle(&mut self, name: &str, entry: &mut Entry, preset: &TableFile, files: &dyn Files) {
        let Some(wanted) = preset.keys_of(name) else { return };
        let built_in = self.compiled.iter().find_map(|table| table.keys_of(name));
        let keys = merged(entry.keys.clone(), &preset::usable(wanted, built_in, &entry.keys, files));
        match read_entry(name, &keys) {
            Ok(spec) if keys != entry.keys => {
                *entry = self.with_art_reported(preset, Entry { keys, spec, code: entry.code.take() })
            }
            Ok(_) => {}
            Err(problem) => self.report(preset, name, problem, "keeps its own art"),
        }
    }

    fn build(&mut self, name: &str, mut keys: toml::Table) -> Result<Entry, Problem> {
        let mut code = self.sources.linked.contains(name).then(|| name.to_owned());
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_');
        let is_named_well = name.starts_with("weapon_") && name.chars().all(is_plain);
        if code.is_none() && (!is_named_well || name.len() > LONGEST_CLASSNAME) {
            let remedy =
                format!("start it with weapon_, and use up to {LONGEST_CLASSNAME} of a-z, 0-9 and _");
            return Err(Problem::at("", format!("is no classname; {remedy}")));
        }
        if let Some(like) = keys.remove(LIKE) {
            let base = self.base(&like.as_str().map_or_else(|| like.to_string(), str::to_lowercase))?;
            code = code.or(base.code);
            keys = merged(base.keys, &keys);
        }
        let spec = read_entry(name, &keys).map_err(|problem| self.with_namesake(name, problem))?;
        if code.is_none() && spec.gun.is_none() {
            let remedy = "give it one, or `like = \"weapon_...\"`, or code by link_entity!";
            return Err(Problem::at("", format!("has no `gun` section; {remedy}")));
        }
        Ok(Entry { keys, code, spec })
    }

    fn base(&mut self, like: &str) -> Result<Entry, Problem> {
        if self.chain.iter().any(|waiting| waiting == like) || self.chain.len() > LONGEST_CHAIN {
            let cause = format!("leads back to this entry, or through more than {LONGEST_CHAIN} others");
            return Err(Problem::at(LIKE, format!("{cause}; name a weapon that stands alone")));
        }
        let known = || self.compiled.iter().chain(self.config).flat_map(TableFile::names);
        let full_name = format!("weapon_{}", like.trim_start_matches("weapon_"));
        let remedy = match closest(&full_name, known().map(String::as_str)) {
            Some(name) if name == like => "mend that entry first".to_owned(),
            Some(name) => format!("did you mean `{name}`?"),
            None => "name another entry, in quotes".to_owned(),
        };
        self.entry(like).ok_or_else(|| Problem::at(LIKE, format!("is {like}, which is no weapon; {remedy}")))
    }

    /// An entry that lacks keys is most often an edit under a misspelt classname.
    fn with_namesake(&self, name: &str, mut problem: Problem) -> Problem {
        let built_in = self.compiled.iter().flat_map(TableFile::names).map(String::as_str);
        if let Some(other) =
            closest(name, built_in).filter(|&other| problem.is_missing_key() && other != name)
        {
            problem.text += &format!("; or did you mean `{other}`?");
        }
        problem
    }

    fn missing_models(&self, spec: &Spec) -> Vec<Problem> {
        self.sources.files.map(|files| art::missing_models(files, spec)).unwrap_or_default()
    }

    /// A weapon that lacks a sound or a sequence still works.
    fn with_art_reported(&mut self, source: &TableFile, entry: Entry) -> Entry {
        for problem in self.sources.files.iter().flat_map(|&files| art::missing_effects(files, &entry.spec)) {
            self.report(source, &entry.spec.classname, problem, "");
        }
        entry
    }

    fn report(&mut self, source: &TableFile, name: &str, problem: Problem, outcome: &str) {
        let Problem { key, text } = problem;
        let stop = if text.ends_with('?') { "" } else { "." };
        let outcome = if outcome.is_empty() || self.sources.is_reload {
            String::new()
        } else {
            format!("{stop} {name} {outcome}")
        };
        self.faults.push(source.fault(name, &key, &(text + &outcome)));
    }
}

/// `base` with the keys of `edits`, section by section. A list is replaced whole.
fn merged(mut base: toml::Table, edits: &toml::Table) -> toml::Table {
    for (key, edit) in edits {
        let value = match (base.remove(key), edit) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new)) => merged(old, new).into(),
            _ => edit.clone(),
        };
        base.insert(key.clone(), value);
    }
    base
}
