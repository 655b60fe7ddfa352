//! Taking damage and falling to pieces, for every class that does.

use std::rc::Rc;

use sdk::keys::ModelFile;
use sdk::{
    Channel, Choice, Damage, DamageKind, Edict, Effect, Flags, Handle, Keys, Model, Targets, UseKind, Vec3,
};

use super::detonation::Detonation;
use super::loot::Loot;
use super::material::{Material, Takes};

const SHORT_CIRCUIT: Takes = Takes(&["buttons/spark5.wav", "buttons/spark6.wav"]);
/// Of its surface, in square units.
const AREA_OF_A_PIECE: f32 = 864.0;
/// Clients keep 500 temporary entities in all.
const MOST_PIECES: f32 = 48.0;
const THROWN_SPEED: f32 = 200.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
enum Spray {
    /// Every way
    #[default]
    Random = 0,
    /// Away from the blow
    Directed = 1,
}

#[derive(Keys)]
#[editor(angles)]
pub struct Breakage {
    /// The damage that breaks it. A knife does double.
    #[key(default = 1)]
    health: f32,
    /// What it sounds like, and what it breaks into.
    #[key]
    material: Material,
    /// Which way the pieces fly. When it is triggered, the blow comes along its angles.
    #[key(name = "explosion")]
    spray: Spray,
    /// A model to break into, in place of the material's.
    #[key(name = "gibmodel")]
    own_pieces: ModelFile,
    /// What it leaves behind, if the game has such a thing.
    #[key(name = "spawnobject")]
    loot: Loot,
    /// It explodes as an env_explosion of this magnitude; 0 for not at all.
    #[key(name = "explodemagnitude")]
    magnitude: f32,
    #[key(flatten)]
    targets: Targets,
    /// Breaks only when triggered
    #[flag(1)]
    only_triggered: bool,
    /// One knife blow breaks it
    #[flag(256)]
    brittle: bool,
    facing: Vec3,
    pieces: Option<Rc<Model>>,
    is_broken: bool,
}

impl Breakage {
    /// Call it before the brush is made solid, since it clears the angles.
    pub fn prepare(&mut self, me: Edict) {
        let world = me.world();
        self.facing = crate::shape::direction(me);
        me.set_health(self.health);
        me.set_takes_damage(!self.only_triggered);
        let paths = [Some(&*self.own_pieces).filter(|path| !path.is_empty()), self.material.pieces()];
        self.pieces = paths.into_iter().flatten().find_map(|path| world.precache_model(path));
        self.material.struck().precache(world);
        self.material.broken().precache(world);
        self.loot.precache(world);
        if self.material == Material::Computer {
            SHORT_CIRCUIT.precache(world);
        }
        if self.magnitude > 0.0 {
            Detonation::precache(world);
        }
    }

    pub fn can_break(&self) -> bool {
        self.material != Material::UnbreakableGlass && !self.is_broken
    }

    pub fn explodes(&self) -> bool {
        self.magnitude > 0.0
    }

    pub fn delay(&self) -> f32 {
        self.targets.delay()
    }

    pub fn creak(&self, me: Edict) {
        self.material.struck().play(me, Channel::Voice, me.world().random(0.75..1.0));
    }

    pub fn hurt(&mut self, me: Edict, damage: Damage) {
        if self.can_break() {
            let amount = match damage.kind {
                DamageKind::Melee if self.brittle => me.health(),
                DamageKind::Melee => damage.amount * 2.0,
                DamageKind::Poison => damage.amount / 10.0,
                _ => damage.amount,
            };
            // A healing trigger does not mend it.
            if damage.amount <= 0.0 {
                return;
            }
            me.set_health(me.health() - amount);
            if me.health() <= 0.0 {
                return self.shatter(me, damage.attacker, damage.direction);
            }
            self.creak(me);
        }
        match (self.material, damage.point) {
            (Material::Computer, Some(at)) => {
                me.world().show(Effect::Sparks { at });
                SHORT_CIRCUIT.play(me, Channel::Item, 0.8);
            }
            (Material::UnbreakableGlass, Some(at)) => {
                _ = me.world().show(Effect::Ricochet { at, scale: 1.0 })
            }
            _ => {}
        }
    }

    pub fn trigger(&mut self, me: Edict, activator: Option<Handle>) {
        self.shatter(me, activator, self.facing);
    }

    fn shatter(&mut self, me: Edict, activator: Option<Handle>, blow: Vec3) {
        if !self.can_break() {
            return;
        }
        self.is_broken = true;
        let (world, center, size) = (me.world(), me.center(), me.size());
        self.material.broken().play(me, Channel::Voice, 1.0);
        if let Some(model) = &self.pieces {
            let area = 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
            world.show(Effect::Shards {
                center,
                size,
                velocity: if self.spray == Spray::Directed { blow * THROWN_SPEED } else { Vec3::ZERO },
                scatter: 100.0,
                model,
                count: (area / AREA_OF_A_PIECE).clamp(4.0, MOST_PIECES) as u8,
                seconds: 2.5,
                kind: self.material.shard_kind(),
            });
        }
        // It lasts until this call returns, and the loot must not be stuck in it. With no solid, the engine
        // would take a skin for what fills it.
        me.set_skin(0);
        me.set_solid(sdk::Solid::Not);
        me.set_takes_damage(false);
        self.loot.drop_at(world, center);
        if self.magnitude > 0.0 {
            Detonation::new(me, center, self.magnitude).set_off(world);
        }
        self.targets.fire(me, activator, UseKind::Toggle);
        me.remove();
    }
}

/// The engine leaves a resting thing in the air when what it rests on goes. Players see to themselves.
pub fn drop_load(me: Edict) {
    let load = me.world().edicts().filter(|thing| thing.ground() == Some(me) && thing.as_player().is_none());
    load.for_each(|thing| thing.set_flag(Flags::ON_GROUND, false));
}
