//! The record of a map's entities: as the map has them, as they are now, and the steps between.

use std::collections::BTreeMap;

use formats::overlay::{Action, Edit, Identity};
use glam::Vec3;

use crate::keys::MapKeys;

const MOST_STEPS: usize = 1000;

struct Entry {
    /// The map's entity that it is, or is a copy of, with that one's keys.
    source: Option<(Identity, MapKeys)>,
    is_added: bool,
    /// None once it is deleted.
    keys: Option<MapKeys>,
}

/// What an entity's keys were on the other side of an edit.
type Step = (usize, Option<MapKeys>);

#[derive(Default)]
pub struct Ledger {
    /// The middle of each of the map's brush models.
    pub brush_middles: Vec<Vec3>,
    /// As it was last read or written.
    pub file: Option<Vec<u8>>,
    /// Why that cannot be read, if so.
    pub fault: Option<String>,
    /// The file's edits that have yet to find their entity.
    pub pending: Vec<Edit>,
    left_over: Vec<(Edit, String)>,
    saved: Vec<Edit>,
    entries: Vec<Entry>,
    twins: BTreeMap<Identity, u16>,
    /// The steps that can be undone, and those that can be done again.
    steps: [Vec<Step>; 2],
}

impl Ledger {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn keys(&self, number: usize) -> Result<&MapKeys, String> {
        let entry = self.entries.get(number.wrapping_sub(1)).ok_or(format!("there is no entity {number}"))?;
        entry.keys.as_ref().ok_or(format!("entity {number} has been deleted"))
    }

    pub fn is_edited(&self, number: usize) -> bool {
        self.entries[number - 1].edit().is_some()
    }

    pub fn place_of(&self, keys: &MapKeys) -> Vec3 {
        let brush = keys.text("model").and_then(|model| model.strip_prefix('*')?.parse::<usize>().ok());
        let middle = brush.and_then(|brush| self.brush_middles.get(brush).copied());
        keys.get::<Vec3>("origin").unwrap_or_default() + middle.unwrap_or_default()
    }

    /// Takes in one of the map's entities. Returns its number, and its keys unless the overlay deletes it.
    pub fn enter(&mut self, original: MapKeys) -> (usize, Option<MapKeys>) {
        let text = |key| original.text(key).unwrap_or_default().to_owned();
        let at = self.place_of(&original).round().as_ivec3().into();
        let first = Identity { classname: text("classname"), targetname: text("targetname"), at, twin: 0 };
        let twins = self.twins.entry(first.clone()).or_default();
        let identity = Identity { twin: std::mem::replace(twins, twins.saturating_add(1)), ..first };

        let mut keys = Some(original.clone());
        for edit in self
            .pending
            .extract_if(.., |it| it.action != Action::Add && it.entity.as_ref() == Some(&identity))
        {
            keys = keys.filter(|_| edit.action == Action::Change).map(|keys| applied(keys, &edit));
        }
        self.entries.push(Entry { source: Some((identity, original)), is_added: false, keys: keys.clone() });
        (self.len(), keys)
    }

    /// For an edit that is still pending once all have entered: the number and keys of what it adds.
    pub fn prepare(&mut self, edit: &Edit) -> Result<(usize, MapKeys), String> {
        let is_it = |it: &Entry| {
            !it.is_added && it.source.as_ref().map(|(identity, _)| identity) == edit.entity.as_ref()
        };
        let like = match &edit.entity {
            Some(identity) => {
                Some(1 + self.entries.iter().position(is_it).ok_or(format!("the map has no {identity}"))?)
            }
            None => None,
        };
        let number = self.reserve(like);
        let base = self.entries[number - 1].source.as_ref().map(|(_, keys)| keys.clone());
        Ok((number, applied(base.unwrap_or_default(), edit)))
    }

    /// Says how adding it went.
    pub fn settle(&mut self, edit: Edit, outcome: Result<(usize, MapKeys), String>) {
        match outcome {
            Ok((number, keys)) => self.entries[number - 1].keys = Some(keys),
            Err(cause) => self.left_over.push((edit, cause)),
        }
    }

    pub fn finish_loading(&mut self) {
        self.saved = self.edits();
    }

    /// A number for an entity that is about to be added, perhaps as a copy.
    pub fn reserve(&mut self, like: Option<usize>) -> usize {
        let source = like.and_then(|number| self.entries[number - 1].source.clone());
        self.entries.push(Entry { source, is_added: true, keys: None });
        self.len()
    }

    pub fn record(&mut self, number: usize, keys: Option<MapKeys>) {
        let [back, forward] = &mut self.steps;
        back.drain(..back.len().saturating_sub(MOST_STEPS - 1));
        back.push((number, std::mem::replace(&mut self.entries[number - 1].keys, keys)));
        forward.clear();
    }

    pub fn next_step(&self, is_back: bool) -> Option<Step> {
        self.steps[usize::from(!is_back)].last().cloned()
    }

    pub fn retrace(&mut self, is_back: bool) {
        if let Some((number, keys)) = self.steps[usize::from(!is_back)].pop() {
            let replaced = std::mem::replace(&mut self.entries[number - 1].keys, keys);
            self.steps[usize::from(is_back)].push((number, replaced));
        }
    }

    pub fn leftovers(&self) -> impl Iterator<Item = String> {
        self.left_over.iter().map(|(edit, cause)| {
            let key = |name: &str| edit.keys.get(name).map_or("?", String::as_str);
            let deed = match edit.action {
                Action::Add if edit.entity.is_none() => {
                    &format!("an addition of {} at {}", key("classname"), key("origin"))
                }
                Action::Add => "an addition",
                Action::Change => "a change",
                Action::Delete => "a deletion",
            };
            format!("{deed} is left out: {cause}")
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.edits() != self.saved
    }

    pub fn edits_to_save(&self) -> Result<Vec<Edit>, String> {
        match self.fault.as_ref().filter(|_| self.file.is_some()) {
            Some(fault) => {
                Err(format!("saving would lose a file that cannot be read; move it away. {fault}"))
            }
            None => Ok(self.edits()),
        }
    }

    pub fn note_saved(&mut self, edits: Vec<Edit>, file: Vec<u8>) {
        (self.saved, self.file, self.fault) = (edits, Some(file), None);
    }

    fn edits(&self) -> Vec<Edit> {
        let left_over = self.left_over.iter().map(|(edit, _)| edit.clone());
        self.entries.iter().filter_map(Entry::edit).chain(left_over).collect()
    }
}

impl Entry {
    fn edit(&self) -> Option<Edit> {
        let (entity, original) =
            self.source.as_ref().map(|(identity, keys)| (identity.clone(), keys)).unzip();
        let Some(now) = &self.keys else {
            return (!self.is_added).then(|| Edit { action: Action::Delete, entity, keys: BTreeMap::new() });
        };
        let names = now.iter().chain(original.into_iter().flat_map(MapKeys::iter)).map(|(key, _)| key);
        let changed = names.filter(|key| now.text(key) != original.and_then(|keys| keys.text(key)));
        let keys: BTreeMap<String, String> =
            changed.map(|key| (key.to_owned(), now.text(key).unwrap_or_default().to_owned())).collect();
        let action = if self.is_added { Action::Add } else { Action::Change };
        (self.is_added || !keys.is_empty()).then_some(Edit { action, entity, keys })
    }
}

/// A map's entity keeps its class, whatever a file says.
fn applied(keys: MapKeys, edit: &Edit) -> MapKeys {
    let changes =
        edit.keys.iter().filter(|(key, _)| edit.entity.is_none() || !key.eq_ignore_ascii_case("classname"));
    keys.with(changes.map(|(key, value)| (key.as_str(), value.as_str())))
}
