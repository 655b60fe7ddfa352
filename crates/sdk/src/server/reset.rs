//! Putting the map back as it was loaded.

use engine_abi::{entvars_t, string_t};
use glam::Vec3;

use super::engine::RawEdict;
use super::level::Phase;
use super::slots::State;
use super::{Edict, World};
use crate::class::Class;
use crate::keys::MapKeys;

/// What [`World::reset_map`] does to an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lifespan {
    /// One that the map placed is rebuilt, and one that the game created is removed.
    Round,
    /// It is left alone, as the world, players, singletons and plugins' entities are.
    Map,
}

/// An entity that the map placed. Its edict stays its own, even while it is removed.
#[derive(Clone)]
pub(super) struct Placed {
    /// In the overlay's ledger.
    pub number: usize,
    raw: RawEdict,
    class: &'static Class,
    classname: string_t,
    keys: MapKeys,
}

impl World {
    /// Starts a new round's map: pending delays die, what the game has created goes, and each entity that
    /// the map placed is rebuilt from its keys on the same edict. Handles to those find nothing afterwards.
    pub fn reset_map(&self) {
        if !self.is_active() || self.dispatcher.in_query() || self.level.borrow().is_rebuilding {
            return log::warn!("the map cannot be reset just now");
        }
        self.level.borrow_mut().is_rebuilding = true;
        let passing =
            || self.edicts().filter(|edict| edict.slot(|slot| slot.lifespan) == Some(Lifespan::Round));
        passing().for_each(Edict::end_now);
        // Whatever those left behind as they went.
        passing().for_each(Edict::discard);
        self.drop_delays();
        self.wipe_round_decals();
        for player in self.players() {
            player.calm_view();
            player.release_scene(camera::Release::Reset);
        }
        let singletons = std::mem::take(&mut self.level.borrow_mut().singletons);
        let lasting =
            singletons.into_iter().filter(|(_, (handle, _))| handle.is_some_and(|it| self.get(it).is_some()));
        self.level.borrow_mut().singletons = lasting.collect();

        let indices: Vec<u16> = self.level.borrow().placed.keys().copied().collect();
        let vacant = indices.into_iter().filter(|&index| self.at_index(index.into()).is_none());
        // All are blanked before any spawns, so that none meets what another was last round.
        let rebuilt: Vec<Edict> = vacant.filter_map(|index| self.seat_again(index)).collect();
        rebuilt.into_iter().for_each(|edict| edict.spawn(None));
        self.level.borrow_mut().is_rebuilding = false;
        self.start_entities();
    }

    /// Builds one of the map's entities afresh from other keys, or with none, gives up its edict.
    pub(super) fn rebuild_placed(&self, index: u16, keys: Option<MapKeys>) {
        self.at_index(index.into()).into_iter().for_each(Edict::end_now);
        match keys {
            Some(keys) => {
                self.level.borrow_mut().placed.entry(index).and_modify(|placed| placed.keys = keys);
                self.seat_again(index).inspect(|edict| edict.spawn(None));
            }
            None => {
                self.blank(index)
                    .inspect(|placed| placed.raw.vars(|vars| vars.flags |= engine_abi::FL_KILLME));
                self.level.borrow_mut().placed.remove(&index);
            }
        }
    }

    /// The world keeps its fields, and only its own state is built afresh.
    pub(super) fn rebuild_world(&self, keys: MapKeys) {
        let Some(world) = self.at_index(0) else { return };
        let old = world.slot(|slot| {
            slot.keys = keys;
            (std::mem::replace(&mut slot.state, State::Unspawned), std::mem::take(&mut slot.behaviours))
        });
        world.drop_guarded(old);
        world.spawn(None);
    }

    pub(super) fn start_entities(&self) {
        self.edicts().for_each(Edict::start);
        self.limit_obstacles();
    }

    /// Clears the edicts of map entities that have been removed. It cannot be done at once: an engine that
    /// is moving a pusher makes it solid again afterwards, and stops if it then has no model.
    pub(super) fn blank_removed(&self) {
        let next = || self.level.borrow_mut().to_blank.pop();
        while let Some(index) = next() {
            if self.at_index(index.into()).is_none() {
                self.blank(index);
            }
        }
    }

    fn blank(&self, index: u16) -> Option<Placed> {
        let placed = self.level.borrow().placed.get(&index)?.clone();
        placed.raw.vars(|vars| {
            *vars = entvars_t { pContainingEntity: vars.pContainingEntity, ..entvars_t::default() }
        });
        // This takes it off the engine's lists of solids and triggers, but also gives it a box.
        self.engine.set_origin(placed.raw, Vec3::ZERO);
        placed.raw.vars(|vars| (vars.absmin, vars.absmax) = Default::default());
        Some(placed)
    }

    fn seat_again(&self, index: u16) -> Option<Edict<'_>> {
        let Placed { raw, class, classname, keys, .. } = self.blank(index)?;
        raw.vars(|vars| vars.classname = classname);
        let handle = self.slots.borrow_mut().occupy(index, raw, class);
        let edict = Edict { world: self, handle, raw };
        edict.slot(|slot| (slot.keys, slot.lifespan) = (keys, Lifespan::Round));
        Some(edict)
    }

    /// The engine has taken the edict, so a plugin's removal lasts for the map.
    pub(super) fn forget_placed(&self, raw: RawEdict) {
        self.level.borrow_mut().placed.retain(|_, placed| placed.raw != raw);
    }
}

impl Edict<'_> {
    /// Sets what a round reset does to it.
    pub fn set_lifespan(self, lifespan: Lifespan) {
        if self.handle.index() > self.world.max_players() {
            self.slot(|slot| slot.lifespan = lifespan);
        }
    }

    fn end_now(self) {
        self.run("removed", |entity, me| entity.removed(me));
        self.discard();
    }

    /// Keeps its keys for later rounds, if it is one of the map's.
    pub(super) fn note_if_placed(self, class: &'static Class, keys: MapKeys) {
        let being_placed = self.world.level.borrow_mut().being_placed.take_if(|(raw, _)| *raw == self.raw);
        if let Some((raw, number)) = being_placed {
            let placed = Placed { number, raw, class, classname: self.read(|vars| vars.classname), keys };
            self.world.level.borrow_mut().placed.insert(self.handle.index() as u16, placed);
            self.set_lifespan(Lifespan::Round);
        }
    }

    /// Whether its edict must outlast its removal. One that goes while the map loads is never wanted again.
    pub(super) fn keeps_its_edict(self) -> bool {
        let (index, level) = (self.handle.index() as u16, &mut *self.world.level.borrow_mut());
        if level.phase == Phase::Loading {
            level.placed.remove(&index);
        }
        let is_placed = level.placed.contains_key(&index);
        level.to_blank.extend(is_placed.then_some(index));
        is_placed
    }

    pub(super) fn start(self) {
        if self.slot(|slot| std::mem::replace(&mut slot.awaits_start, false)) == Some(true) {
            self.send("start", |entity, me| {
                entity.start(me);
                me.tell_behaviours("start", |behaviour| behaviour.start(me));
            });
        }
    }
}
