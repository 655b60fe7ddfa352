//! How entities come to be, from a map or during play, and how the engine takes them away.

use std::any::TypeId;

use engine_abi::FL_KILLME;

use super::engine::RawEdict;
use super::level::Phase;
use super::slots::State;
use super::{Edict, Entity, Lifespan, World, fallback};
use crate::boundary;
use crate::keys::MapKeys;

/// A freed edict cannot be used again for half a second; a little more covers a player's own clock.
const REST_SECONDS: f32 = 1.0;
/// A singleton that keeps failing is made again no more often than this.
const REMAKE_SECONDS: f32 = 1.0;

/// Why an entity could not be created.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// No `link_entity!` names the class or type.
    #[error("no link_entity! names {0}")]
    UnknownClass(String),
    /// No map is running, or the engine is in the middle of a trace.
    #[error("no entity can be created just now")]
    NotNow,
    /// The engine has no edict to spare.
    #[error("all {0} edicts are in use")]
    Full(usize),
    /// It removed itself or panicked while spawning, or a plugin stopped it.
    #[error("{0} did not survive spawning")]
    Vanished(&'static str),
}

impl World {
    /// Whether a `link_entity!` names the class.
    pub fn has_class(&self, classname: &str) -> bool {
        self.classes.contains_key(classname)
    }

    /// Creates an entity as a map would, from a classname and keys.
    pub fn spawn(&self, classname: &str, keys: &[(&str, &str)]) -> Result<Edict<'_>, SpawnError> {
        let class = self.classes.get(classname).ok_or_else(|| SpawnError::UnknownClass(classname.into()))?;
        self.create_as(class.name, |edict| {
            keys.iter().for_each(|(key, value)| edict.add_key(key, value));
            edict.spawn(None);
        })
    }

    /// Creates an entity with the given state, at `origin`, and runs its [`spawn`](Entity::spawn).
    pub fn create<T: Entity>(&self, state: T, origin: glam::Vec3) -> Result<Edict<'_>, SpawnError> {
        self.create_from(state, |edict| edict.set_origin(origin))
    }

    /// This map's one `T`, created when first asked for: a home for state that is no one entity's.
    ///
    /// It outlasts rounds, unless it [says otherwise](Edict::set_lifespan). There is none while the map loads,
    /// before [`start`](Entity::start). If it is removed or panics, a fresh one
    /// takes its place within a second.
    pub fn singleton<T: Entity + Default>(&self) -> Option<Edict<'_>> {
        if self.level.borrow().phase < Phase::Activating {
            return None;
        }
        let (key, now) = (TypeId::of::<T>(), self.time());
        let known = self.level.borrow().singletons.get(&key).copied();
        if let Some((handle, made_at)) = known {
            match handle.and_then(|handle| self.get(handle)) {
                Some(edict) if !edict.is_disabled() => return Some(edict),
                _ if now < made_at + REMAKE_SECONDS => return None,
                Some(disabled) => disabled.remove(),
                None => {}
            }
        }
        let remember = |handle| self.level.borrow_mut().singletons.insert(key, (handle, now));
        remember(None);
        // It is known before it spawns, so that what its own `spawn` sets off can find it.
        let made = self.create_from(T::default(), |edict| {
            remember(Some(edict.handle));
            edict.set_lifespan(Lifespan::Map);
        });
        made.map_err(|cause| log::error!("{cause}")).ok()
    }

    fn create_from<T: Entity>(&self, state: T, prepare: impl FnOnce(Edict)) -> Result<Edict<'_>, SpawnError> {
        let class = self.classes.values().find(|class| (class.blueprint.type_id)() == TypeId::of::<T>());
        let class = class.ok_or_else(|| SpawnError::UnknownClass(std::any::type_name::<T>().into()))?;
        self.create_as(class.name, |edict| {
            prepare(edict);
            edict.spawn(Some(Box::new(state)));
        })
    }

    pub(super) fn create_as(
        &self,
        classname: &'static str,
        spawn: impl FnOnce(Edict),
    ) -> Result<Edict<'_>, SpawnError> {
        if !self.has_map() || self.dispatcher.in_query() {
            return Err(SpawnError::NotNow);
        }
        self.check_edict_budget()?;
        let edict = self.engine.create_named(self.intern(classname)).and_then(|raw| self.on(raw));
        let edict = edict.ok_or(SpawnError::Vanished(classname))?;
        edict.set_lifespan(Lifespan::Round);
        spawn(edict);
        if edict.is_disabled() {
            edict.remove();
        }
        edict.exists().then_some(edict).ok_or(SpawnError::Vanished(classname))
    }

    fn check_edict_budget(&self) -> Result<(), SpawnError> {
        let capacity = self.engine.global(|globals| globals.maxEntities) as usize;
        // Engines differ on whether empty player slots count as in use.
        let reserved = self.max_players() + 1 + self.level.borrow().entities_to_come;
        let full = self.engine.edicts_in_use() as usize + self.resting_edicts() + reserved >= capacity;
        if full { Err(SpawnError::Full(capacity)) } else { Ok(()) }
    }

    fn resting_edicts(&self) -> usize {
        let (now, freed_at) = (self.real_time(), &mut self.level.borrow_mut().freed_at);
        while freed_at.pop_front_if(|freed| *freed + REST_SECONDS < now).is_some() {}
        freed_at.len()
    }

    /// Handles one key from the map or a plugin.
    pub(super) fn key_value(&self, raw: RawEdict, key: &str, value: &str, is_first: bool) {
        if is_first && self.engine.index_of(raw) == 0 {
            self.begin_level();
        }
        if is_first {
            let level = &mut *self.level.borrow_mut();
            level.entities_to_come = level.entities_to_come.saturating_sub(1);
            level.being_read = (level.phase == Phase::Loading).then_some(raw);
        }
        match self.on(raw) {
            // The class is settled, and the engine's mention of it is no key of the entity's.
            Some(_) if key == "classname" || key == "customclass" => {}
            Some(edict) => edict.add_key(key, value),
            None if key == "classname" => fallback::set_classname(self, raw, value),
            None => {}
        }
    }

    /// A classname's export: puts a new entity on the edict. Its state is built when it spawns.
    pub(super) fn construct(&self, classname: &str, raw: RawEdict) -> Option<Edict<'_>> {
        let class = *self.classes.get(classname)?;
        let index = u16::try_from(self.engine.index_of(raw)).ok()?;
        if let Some(previous) = self.at_index(index.into()) {
            self.release(previous);
        }
        self.level.borrow_mut().placed.remove(&index);
        self.engine.tag(raw, index.into())?;
        let handle = self.slots.borrow_mut().occupy(index, raw, class);
        let edict = Edict { world: self, handle, raw };
        let disguised = self.level.borrow_mut().disguised_class.take();
        if classname != fallback::CLASSNAME || disguised.is_some() {
            let name = disguised.unwrap_or_else(|| self.intern(classname));
            edict.write(|vars| vars.classname = name.offset);
        }
        let name = edict.classname();
        edict.slot(|slot| slot.keys.push("classname", &name));
        Some(edict)
    }

    /// The engine is freeing an edict.
    pub(super) fn edict_freed(&self, raw: RawEdict) {
        if let Some(edict) = self.on(raw) {
            self.release(edict);
        }
        self.forget_placed(raw);
        if self.is_active() {
            self.resting_edicts();
            self.level.borrow_mut().freed_at.push_back(self.real_time());
        }
    }

    /// Ends an entity at once, because its edict is being taken. A busy one cannot be told.
    pub(super) fn release(&self, edict: Edict) {
        if let Some(player) = edict.as_player() {
            self.seats.vacate(player);
        }
        edict.run("removed", |entity, me| entity.removed(me));
        edict.silence_at_once();
        edict.vanish();
    }
}

impl Edict<'_> {
    fn add_key(self, key: &str, value: &str) {
        let spawned = self.slot(|slot| {
            let unspawned = matches!(slot.state, State::Unspawned);
            if unspawned {
                slot.keys.push(key, value);
            }
            !unspawned
        });
        if spawned == Some(true) {
            self.apply_common_keys(&MapKeys::from_iter([(key, value)]));
        }
    }

    /// Spawns it as the engine asks, and says whether the engine is to keep the edict.
    pub(super) fn spawn_for_engine(self) -> bool {
        let is_from_map = self.world.level.borrow_mut().being_read.take_if(|raw| *raw == self.raw).is_some();
        if self.is_world() {
            self.world.precache_level();
        }
        if is_from_map && !self.pass_through_overlay() {
            self.discard();
        }
        self.spawn(None);
        if is_from_map {
            // Its removal of itself has had to wait.
            self.world.deliver_deferred();
        }
        // While a map loads, Xash frees an edict only if it is refused and not flagged. A plugin may ignore a refusal.
        let is_refused = is_from_map && self.raw.vars(|vars| vars.flags & FL_KILLME != 0);
        if is_refused {
            self.raw.vars(|vars| vars.flags &= !FL_KILLME);
        }
        !is_refused
    }

    /// Gives it its state, from its keys unless `given`, and runs its `spawn`.
    pub(super) fn spawn(self, given: Option<Box<dyn Entity>>) {
        let unspawned = self.slot(|slot| {
            matches!(slot.state, State::Unspawned).then(|| (slot.class, std::mem::take(&mut slot.keys)))
        });
        if let Some((class, keys)) = unspawned.flatten() {
            self.apply_common_keys(&keys);
            let build = || given.unwrap_or_else(|| (class.blueprint.build)(&keys));
            match boundary::guard(self.world, || format!("{self} while reading its keys"), build) {
                Some(entity) => {
                    self.slot(|slot| (slot.state, slot.awaits_start) = (State::Idle(entity), true));
                }
                None => self.disable(),
            }
            self.attach_by_keys(class, &keys);
            self.note_if_placed(class, keys);
        }
        self.send("spawn", |entity, me| entity.spawn(me));
        if self.world.has_all_entities() {
            self.start();
        }
    }
}
