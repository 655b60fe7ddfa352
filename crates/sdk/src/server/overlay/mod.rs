//! Edits to a map's entities, which show at once, outlast rounds, and are saved beside the map.

mod checking;
mod ledger;
mod placing;

use glam::Vec3;
pub(super) use ledger::Ledger;

use super::{Edict, World};
use crate::keys::{Key, MapKeys};

/// The running map's entities as keys, for an editor. `docs/editor.md` is the manual.
///
/// Each is known by a number, which holds until the map ends. Errors are in words for the user, and change nothing.
#[derive(Clone, Copy)]
pub struct Overlay<'w>(&'w World);

/// One of the map's entities, or one that has been added.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapEntity<'w> {
    /// What it is known by.
    pub number: usize,
    /// What each round builds it from.
    pub keys: MapKeys,
    /// Its origin, or the middle of its brushes.
    pub place: Vec3,
    /// Whether the overlay has added or changed it.
    pub is_edited: bool,
    /// There is none if it has gone for this round, or exists only for the map's compiler.
    pub edict: Option<Edict<'w>>,
}

impl MapEntity<'_> {
    /// Its class.
    pub fn classname(&self) -> &str {
        self.keys.text("classname").unwrap_or_default()
    }

    /// Whether it is the map itself, whose keys are the scene's settings.
    pub fn is_world(&self) -> bool {
        self.classname() == checking::WORLD
    }

    /// The keys that it can have: its class's, every entity's, and those of behaviours.
    pub fn declared(&self) -> Vec<Key> {
        checking::declared(self.classname())
    }
}

impl World {
    /// The edits to this map.
    pub fn overlay(&self) -> Overlay<'_> {
        Overlay(self)
    }
}

impl<'w> Overlay<'w> {
    /// All that have not been deleted, in the map's order and then as they were added.
    pub fn entities(self) -> impl Iterator<Item = MapEntity<'w>> {
        (1..=self.ledger(|ledger| ledger.len())).filter_map(move |number| self.entity(number).ok())
    }

    /// The one of that number.
    pub fn entity(self, number: usize) -> Result<MapEntity<'w>, String> {
        let (keys, place, is_edited) = self.ledger(|ledger| {
            let keys = ledger.keys(number)?.clone();
            Ok::<_, String>((keys.clone(), ledger.place_of(&keys), ledger.is_edited(number)))
        })?;
        let edict = self.0.seat_of(number).and_then(|index| self.0.at_index(index.into()));
        Ok(MapEntity { number, keys, place, is_edited, edict })
    }

    /// Adds an entity of a class that is a point, and returns its number.
    pub fn add(self, classname: &str, keys: &[(&str, &str)]) -> Result<usize, String> {
        checking::addable(classname)?;
        checking::keys(classname, keys)?;
        let keys = MapKeys::from_iter([("classname", classname)]).with(keys.iter().copied());
        self.create(None, keys)
    }

    /// Adds another like it, with these keys changed, and returns its number.
    pub fn copy(self, number: usize, changes: &[(&str, &str)]) -> Result<usize, String> {
        self.refuse_world(number, "copied")?;
        self.create(Some(number), self.changed(number, changes)?)
    }

    /// Sets some keys, and builds the entity afresh. An empty value takes its key away.
    pub fn change(self, number: usize, changes: &[(&str, &str)]) -> Result<(), String> {
        self.edit(number, Some(self.changed(number, changes)?))
    }

    /// Takes it out of the map.
    pub fn delete(self, number: usize) -> Result<(), String> {
        self.refuse_world(number, "deleted")?;
        self.edit(number, None)
    }

    /// Takes back the last edit, and says which entity that was of.
    pub fn undo(self) -> Result<usize, String> {
        self.retrace(true).unwrap_or(Err("there is nothing to undo".into()))
    }

    /// Does again what was last undone.
    pub fn redo(self) -> Result<usize, String> {
        self.retrace(false).unwrap_or(Err("there is nothing to redo".into()))
    }

    /// Whether the file lacks some edit.
    pub fn is_unsaved(self) -> bool {
        self.ledger(|ledger| ledger.is_unsaved())
    }

    /// The file's edits that could not be applied, each with the reason. Saving keeps them.
    pub fn leftovers(self) -> Vec<String> {
        self.ledger(|ledger| ledger.leftovers().collect())
    }

    /// Replaces the file in one step, and returns its path.
    pub fn save(self) -> Result<String, String> {
        let path = formats::overlay::path_for(&self.0.map_name());
        let on_disk = self.0.read_file_unless_empty(&path);
        if on_disk.is_none() {
            self.ledger(|ledger| ledger.file = None);
        } else if self.ledger(|ledger| ledger.file != on_disk) {
            return Err(format!("{path} has changed since the map loaded; move it away, and then save"));
        }
        let edits = self.ledger(|ledger| ledger.edits_to_save())?;
        let text = formats::overlay::write(edits.clone())?;
        self.0
            .write_file(&path, text.as_bytes())
            .map_err(|cause| format!("{path} cannot be saved: {cause}"))?;
        self.ledger(|ledger| ledger.note_saved(edits, text.into_bytes()));
        Ok(path)
    }

    fn refuse_world(self, number: usize, deed: &str) -> Result<(), String> {
        if self.entity(number)?.is_world() { Err(format!("the map itself cannot be {deed}")) } else { Ok(()) }
    }

    fn changed(self, number: usize, changes: &[(&str, &str)]) -> Result<MapKeys, String> {
        let entity = self.entity(number)?;
        checking::keys(entity.classname(), changes)?;
        Ok(entity.keys.with(changes.iter().copied()))
    }

    fn create(self, like: Option<usize>, keys: MapKeys) -> Result<usize, String> {
        let number = self.ledger(|ledger| ledger.reserve(like));
        self.edit(number, Some(keys)).map(|()| number)
    }

    fn edit(self, number: usize, keys: Option<MapKeys>) -> Result<(), String> {
        self.0.put_in_place(number, keys.clone())?;
        self.ledger(|ledger| ledger.record(number, keys));
        Ok(())
    }

    fn retrace(self, is_back: bool) -> Option<Result<usize, String>> {
        let (number, keys) = self.ledger(|ledger| ledger.next_step(is_back))?;
        let placed = self.0.put_in_place(number, keys);
        Some(placed.map(|()| self.ledger(|ledger| ledger.retrace(is_back))).map(|()| number))
    }

    /// `access` must not call the engine or the game.
    fn ledger<R>(self, access: impl FnOnce(&mut Ledger) -> R) -> R {
        access(&mut self.0.level.borrow_mut().ledger)
    }
}
