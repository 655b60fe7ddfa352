//! Reading and changing entities from outside the game.

use engine_abi::{MOVE_NORMAL, entvars_t};
use glam::Vec3;

use super::Host;
use crate::server::{Edict, Engine, Probe};
use crate::{Error, PosedModel, cstr};

/// An entity on one map. It finds nothing once that entity is gone, even if its edict is used again.
///
/// A player's edict outlives the player, so for those a [`ClientId`](super::ClientId) is the stricter handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntityId {
    index: usize,
    serial: i32,
    map: u32,
}

impl EntityId {
    /// 0 for the world, then the players.
    pub fn index(self) -> usize {
        self.index
    }

    pub(super) fn of(engine: &Engine, ent: &Edict) -> Self {
        Self {
            index: engine.edicts.index(ent),
            serial: ent.serialnumber().get(),
            map: engine.level.count.get(),
        }
    }

    fn edict(self, engine: &Engine) -> Option<&Edict> {
        engine.edicts.get(self.index).filter(|ent| !ent.is_free() && Self::of(engine, ent) == self)
    }
}

/// A copy of what the engine knows of an entity.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Its handle.
    pub id: EntityId,
    /// The text of that field.
    pub classname: String,
    /// The text of that field.
    pub targetname: String,
    /// The text of that field.
    pub model: String,
    /// The text of that field.
    pub viewmodel: String,
    /// The text of that field.
    pub weaponmodel: String,
    /// The entity that `vars.owner` points to.
    pub owner: Option<EntityId>,
    /// The entity that `vars.groundentity` points to.
    pub ground: Option<EntityId>,
    /// Every field.
    pub vars: entvars_t,
}

impl Entity {
    /// `vars.origin`.
    pub fn origin(&self) -> Vec3 {
        self.vars.origin.into()
    }

    /// `vars.velocity`.
    pub fn velocity(&self) -> Vec3 {
        self.vars.velocity.into()
    }

    /// The middle of its own box, however it is turned. A brush's origin is often the map's.
    pub fn center(&self) -> Vec3 {
        self.origin() + Vec3::from(self.vars.mins).midpoint(self.vars.maxs.into())
    }

    fn of(engine: &Engine, ent: &Edict) -> Self {
        let vars = ent.v().get();
        let id = |pointer| engine.edicts.at(pointer).map(|ent| EntityId::of(engine, ent));
        Self {
            id: EntityId::of(engine, ent),
            classname: engine.strings.text(vars.classname),
            targetname: engine.strings.text(vars.targetname),
            model: engine.strings.text(vars.model),
            viewmodel: engine.strings.text(vars.viewmodel),
            weaponmodel: engine.strings.text(vars.weaponmodel),
            owner: id(vars.owner),
            ground: id(vars.groundentity),
            vars,
        }
    }
}

/// What a line met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The world, or another entity.
    pub entity: EntityId,
    /// Where the line stopped.
    pub point: Vec3,
    /// The normal of the surface there.
    pub normal: Vec3,
    /// The hitbox's group, or 0.
    pub hit_group: i32,
}

/// Each change does nothing to an entity that is gone, and gives [`Error::Gone`].
impl Host {
    /// The entity, unless it is gone.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        id.edict(&self.engine).map(|ent| Entity::of(&self.engine, ent))
    }

    /// Every entity that has a classname, by index.
    pub fn entities(&self) -> Vec<Entity> {
        let named = self.engine.edicts.live_from(0).filter(|ent| ent.classname().get() != 0);
        named.map(|ent| Entity::of(&self.engine, ent)).collect()
    }

    /// Every entity of one class.
    pub fn entities_of_class(&self, classname: &str) -> Vec<Entity> {
        self.entities().into_iter().filter(|entity| entity.classname == classname).collect()
    }

    /// The first entity with this `targetname`.
    pub fn entity_named(&self, targetname: &str) -> Option<Entity> {
        self.entities().into_iter().find(|entity| entity.targetname == targetname)
    }

    fn change(&mut self, id: EntityId, change: impl FnOnce(&Engine, &Edict)) -> Result<(), Error> {
        self.run(|engine| id.edict(engine).map(|ent| change(engine, ent)))?.ok_or(Error::Gone)
    }

    /// Moves an entity, as `SetOrigin` does.
    pub fn set_origin(&mut self, id: EntityId, origin: Vec3) -> Result<(), Error> {
        self.change(id, |engine, ent| engine.set_origin(ent, origin))
    }

    /// Writes `velocity`.
    pub fn set_velocity(&mut self, id: EntityId, velocity: Vec3) -> Result<(), Error> {
        self.change(id, |_, ent| ent.velocity().set(velocity))
    }

    /// Writes `health`.
    pub fn set_health(&mut self, id: EntityId, health: f32) -> Result<(), Error> {
        self.change(id, |_, ent| ent.health().set(health))
    }

    /// Turns an entity. For a player these are view angles, and the client is told to take them.
    pub fn set_angles(&mut self, id: EntityId, angles: Vec3) -> Result<(), Error> {
        self.change(id, |engine, ent| {
            ent.angles().set(angles);
            if engine.slot_of(ent).is_some() {
                ent.v_angle().set(angles);
                ent.fixangle().set(1);
            }
            engine.link(ent);
        })
    }

    /// Makes an entity as a plugin does: by name, then its keys, then `Spawn`.
    ///
    /// `None` if the game has no such class, or the entity did not stay.
    pub fn create_entity(
        &mut self,
        classname: &str,
        keys: &[(&str, &str)],
    ) -> Result<Option<EntityId>, Error> {
        self.run(|engine| {
            engine.sync_time();
            let ent = engine.create_named(engine.intern(classname))?;
            let (id, class) = (EntityId::of(engine, ent), cstr::owned(classname));
            for (key, value) in keys {
                engine.game.key_value(ent, Some(&class), key, value);
            }
            if !engine.game.spawn(ent) {
                engine.free_edict(ent);
            }
            id.edict(engine).map(|_| id)
        })
    }

    /// Frees an entity at once, as `RemoveEntity` does.
    pub fn remove_entity(&mut self, id: EntityId) -> Result<(), Error> {
        self.change(id, Engine::free_edict)
    }

    /// Calls the game's `Use`, as a plugin may.
    pub fn use_entity(&mut self, id: EntityId, user: EntityId) -> Result<(), Error> {
        self.run(|engine| {
            engine.sync_time();
            id.edict(engine).zip(user.edict(engine)).map(|(ent, user)| engine.game.use_entity(ent, user))
        })?
        .ok_or(Error::Gone)
    }

    /// An entity's studio model, as a trace would now meet it.
    pub fn posed(&mut self, id: EntityId) -> Result<Option<PosedModel>, Error> {
        self.run(|engine| {
            engine.sync_time();
            engine.posed_model(id.edict(engine)?)
        })
    }

    /// The first thing that a bullet would meet between two points, passing through `skip`.
    pub fn trace_line(
        &mut self,
        start: Vec3,
        end: Vec3,
        skip: Option<EntityId>,
    ) -> Result<Option<Hit>, Error> {
        self.run(|engine| {
            let skip = skip.and_then(|id| id.edict(engine)).or(Some(engine.edicts.world()));
            let trace = engine.trace(start, end, Probe { mode: MOVE_NORMAL, skip, ..Probe::default() });
            let entity = EntityId::of(engine, trace.hit?);
            Some(Hit { entity, point: trace.end, normal: trace.plane.normal, hit_group: trace.hit_group })
        })
    }
}
