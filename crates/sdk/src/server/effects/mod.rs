//! The engine's temporary effects, which clients draw by themselves and which take no edict.

mod wire;

use glam::Vec3;

pub(super) use self::wire::Packet;
use super::allowance::{Allowance, Rate};
use super::{Edict, World};
use crate::Model;

/// GoldSrc gathers a client's unreliable messages in 4,000 bytes, and throws them all away, sounds
/// included, if they do not fit in the packet beside the snapshot.
const RATE: Rate = Rate { burst: 1200.0, each_second: 4000.0 };
/// Maps repeat beams for ever, and they must not crowd out what happens once.
const BEAM_RATE: Rate = Rate { burst: 700.0, ..RATE };
/// The same goes for sparks and the like, of which a client has room for only 500.
const DRESSING_RATE: Rate = Rate { burst: 300.0, each_second: 1200.0 };

#[derive(Default)]
pub(super) struct EffectBudget {
    all: Allowance,
    dressing: Allowance,
}

impl EffectBudget {
    fn spend(&mut self, effect: &Effect, bytes: usize, now: f32) -> bool {
        match effect {
            Effect::Sparks { .. } | Effect::Smoke { .. } | Effect::Fizz { .. } => {
                self.dressing.spend(bytes, DRESSING_RATE, now) && self.all.spend(bytes, BEAM_RATE, now)
            }
            Effect::Beam { .. } | Effect::Ring { .. } => self.all.spend(bytes, BEAM_RATE, now),
            _ => self.all.spend(bytes, RATE, now),
        }
    }
}

/// Something brief for [`World::show`].
///
/// Sizes and times are cut to what the network carries. Models come from [`World::precache_model`].
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum Effect<'a> {
    /// A fireball with its flash, and its bang unless `silent`. `scale` is up to 25.5, 1 is the sprite's size, and 0 leaves only the bang.
    Explosion { at: Vec3, sprite: &'a Model, scale: f32, frame_rate: f32, silent: bool },
    /// A dark puff that rises. `scale` is up to 25.5.
    Smoke { at: Vec3, sprite: &'a Model, scale: f32, frame_rate: f32 },
    /// A sprite that adds its light, and plays once at ten frames a second. `scale` is up to 25.5.
    Flash { at: Vec3, sprite: &'a Model, scale: f32 },
    /// A bullet's streak.
    Tracer { from: Vec3, to: Vec3 },
    /// A level ring of beam that spreads from a point to `radius` in `seconds`.
    Shockwave { at: Vec3, radius: f32, sprite: &'a Model, look: BeamLook, seconds: f32 },
    /// A silent shower of sparks.
    Sparks { at: Vec3 },
    /// The flash and the whine of a bullet on armour.
    Ricochet { at: Vec3, scale: f32 },
    /// Pieces that fly out of a box, each a random body of `model`, at `velocity` give or take `scatter`.
    ///
    /// With a `count` of 0, the box's size decides. They last `seconds`, up to 25.5.
    Shards {
        center: Vec3,
        size: Vec3,
        velocity: Vec3,
        scatter: f32,
        model: &'a Model,
        count: u8,
        seconds: f32,
        kind: ShardKind,
    },
    /// A mark from `decals.wad`, such as `{scorch1`, on the world or a brush entity.
    Decal { at: Vec3, name: &'a str, on: Edict<'a> },
    /// A player's own logo, which the engine has had from their client, on the world or a brush entity.
    Spray { at: Vec3, by: super::Player<'a>, on: Edict<'a> },
    /// A beam that lasts `seconds`, from 0.1 to 25.5.
    Beam { from: BeamEnd<'a>, to: BeamEnd<'a>, sprite: &'a Model, look: BeamLook, seconds: f32 },
    /// A circle of beam through two entities, which clients must be able to see.
    Ring { from: Edict<'a>, to: Edict<'a>, sprite: &'a Model, look: BeamLook, seconds: f32 },
    /// A wide swarm of sprites that falls into a point, or flies `outward` from it.
    Funnel { at: Vec3, sprite: &'a Model, outward: bool },
    /// `density` + 1 bubbles that rise through a brush entity, which clients must be able to see.
    Fizz { inside: Edict<'a>, sprite: &'a Model, density: u8 },
}

/// How [`Effect::Shards`] look, and sound when they land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ShardKind {
    #[default]
    Silent,
    /// These are also see-through.
    Glass,
    Metal,
    Flesh,
    Wood,
    Concrete,
}

/// Where a beam starts or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BeamEnd<'a> {
    /// A fixed place.
    Point(Vec3),
    /// An entity's origin, wherever it goes. Clients know only of entities that have a model.
    Entity(Edict<'a>),
}

impl<'a> BeamEnd<'a> {
    /// The entity, if clients are told where it is, and otherwise the point where it is now.
    pub fn at(edict: Edict<'a>) -> Self {
        let is_sent = edict.read(|vars| vars.modelindex != 0 && vars.effects & engine_abi::EF_NODRAW == 0);
        if is_sent && !edict.is_beam() { Self::Entity(edict) } else { Self::Point(edict.origin()) }
    }

    /// Where it is now.
    pub fn position(self) -> Vec3 {
        match self {
            Self::Point(point) => point,
            Self::Entity(edict) => edict.origin(),
        }
    }
}

/// How a beam is drawn, in the units of a map's keys. Each number runs from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BeamLook {
    /// In tenths of a unit.
    pub width: f32,
    /// How far it zigzags.
    pub noise: f32,
    /// Red, green and blue.
    pub color: Vec3,
    /// 0 cannot be seen.
    pub brightness: f32,
    /// How fast its texture runs along it.
    pub scroll: f32,
    /// The sprite's frame that it starts on.
    pub first_frame: f32,
    /// In frames each ten seconds.
    pub frame_rate: f32,
}

impl World {
    /// Shows an effect to the players who are near enough, and says whether it was sent.
    ///
    /// It can be lost on the way, and is dropped when effects come faster than a connection carries them.
    ///
    /// ```
    /// fn short_circuit(me: sdk::Edict) {
    ///     me.world().show(sdk::Effect::Sparks { at: me.origin() });
    /// }
    /// ```
    pub fn show(&self, effect: Effect) -> bool {
        let Some(packet) = self.is_active().then(|| effect.encode(self)).flatten() else { return false };
        if let Effect::Decal { name, .. } = effect {
            self.note_decal_shown(name);
        }
        let now = self.real_time();
        let affordable = self.level.borrow_mut().effect_budget.spend(&effect, packet.size(), now);
        affordable
            && self.send_values(
                packet.audience,
                engine_abi::SVC_TEMPENTITY,
                packet.origin,
                None,
                &packet.values,
            )
    }

    /// Whether there is room for a message that stands for an effect, which is then taken.
    pub(super) fn afford_effect(&self, bytes: usize) -> bool {
        let now = self.real_time();
        self.level.borrow_mut().effect_budget.all.spend(bytes, RATE, now)
    }

    /// Whether `decals.wad` has a decal of this name.
    pub fn has_decal(&self, name: &str) -> bool {
        self.decal_index(name).is_some()
    }

    pub(super) fn decal_index(&self, name: &str) -> Option<u16> {
        self.engine.decal_index(name).try_into().ok()
    }
}
