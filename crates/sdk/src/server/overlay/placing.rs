//! Bringing the running map into line with the overlay: as it loads, and after each edit.

use formats::overlay;

use super::checking;
use crate::keys::MapKeys;
use crate::server::{Edict, World};

impl World {
    pub(in crate::server) fn read_overlay(&self) {
        let path = overlay::path_for(&self.map_name());
        let file = self.read_file_unless_empty(&path);
        let edits = file.as_ref().map_or(Ok(Vec::new()), |file| overlay::parse(&path, file));
        let fault = edits.as_ref().err().cloned().inspect(|fault| log::warn!("{fault}"));
        let ledger = &mut self.level.borrow_mut().ledger;
        (ledger.file, ledger.fault) = (file, fault);
        for edit in edits.unwrap_or_default() {
            match checking::edit(&edit) {
                Ok(()) => ledger.pending.push(edit),
                Err(cause) => ledger.settle(edit, Err(cause)),
            }
        }
    }

    /// Engines differ on whether an empty file is there.
    pub(super) fn read_file_unless_empty(&self, path: &str) -> Option<Vec<u8>> {
        self.read_file(path).filter(|file| !file.is_empty())
    }

    /// Adds what the overlay adds, once the map's own entities have spawned, and lists what no longer fits.
    pub(in crate::server) fn finish_overlay(&self) {
        let pending = std::mem::take(&mut self.level.borrow_mut().ledger.pending);
        for edit in pending {
            let prepared = self.level.borrow_mut().ledger.prepare(&edit);
            let outcome =
                prepared.and_then(|(number, keys)| self.place(number, &keys).map(|()| (number, keys)));
            self.level.borrow_mut().ledger.settle(edit, outcome);
        }
        self.level.borrow_mut().ledger.finish_loading();
        let path = overlay::path_for(&self.map_name());
        self.overlay().leftovers().iter().for_each(|line| log::warn!("{path}: {line}"));
    }

    /// The edict that an entity of the ledger's keeps for the whole map.
    pub(super) fn seat_of(&self, number: usize) -> Option<u16> {
        self.level.borrow().placed.iter().find(|(_, placed)| placed.number == number).map(|(&index, _)| index)
    }

    pub(super) fn put_in_place(&self, number: usize, keys: Option<MapKeys>) -> Result<(), String> {
        if !self.is_active() || self.dispatcher.in_query() || self.level.borrow().is_rebuilding {
            return Err("the map cannot be edited just now".into());
        }
        match (self.seat_of(number), keys) {
            (Some(0), keys) => self.rebuild_world(keys.unwrap_or_default()),
            (Some(index), keys) => self.rebuild_placed(index, keys),
            (None, Some(keys)) => self.place(number, &keys)?,
            (None, None) => {}
        }
        Ok(())
    }

    fn place(&self, number: usize, keys: &MapKeys) -> Result<(), String> {
        let classname = keys.text("classname").unwrap_or_default();
        let class = self.classes.get(classname).ok_or(format!("this game has no class {classname:?}"))?;
        let made = self.create_as(class.name, |edict| {
            edict.slot(|slot| slot.keys = keys.clone());
            self.level.borrow_mut().being_placed = Some((edict.raw, number));
            edict.spawn(None);
        });
        match made {
            // A light, for one, has done its work by then.
            Ok(_) | Err(crate::SpawnError::Vanished(_)) => Ok(()),
            Err(cause) => Err(cause.to_string()),
        }
    }
}

impl Edict<'_> {
    /// Edits the keys that the engine has just read from the map, and says whether the entity is to stay.
    pub(in crate::server) fn pass_through_overlay(self) -> bool {
        let original = self.slot(|slot| std::mem::take(&mut slot.keys)).unwrap_or_default();
        let (number, keys) = self.world.level.borrow_mut().ledger.enter(original);
        let Some(keys) = keys else { return false };
        self.slot(|slot| slot.keys = keys);
        self.world.level.borrow_mut().being_placed = Some((self.raw, number));
        true
    }
}
