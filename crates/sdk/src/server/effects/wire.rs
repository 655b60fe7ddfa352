//! The bytes of each effect. GoldSrc sends no length, so one byte too few or many drops the client.

use engine_abi::*;
use glam::Vec3;

use super::{BeamEnd, BeamLook, Effect, ShardKind};
use crate::Model;
use crate::message::Value;
use crate::server::{Edict, Player, World};

const EXPLOSION_IS_SILENT: u8 = 4;

pub(in crate::server) struct Packet<'a> {
    pub audience: i32,
    pub origin: Vec3,
    pub values: Vec<Value<'a>>,
}

impl<'a> Packet<'a> {
    fn new(kind: i32, audience: i32, origin: Vec3) -> Self {
        // Xash takes the map's very middle for no place at all.
        let origin = if origin == Vec3::ZERO { Vec3::Z } else { origin };
        Self { audience, origin, values: vec![Value::Byte(kind as u8)] }
    }

    /// For the players whose part of the map is in earshot of `at`, which is also its first field.
    fn near(kind: i32, at: Vec3) -> Self {
        Self::new(kind, MSG_PAS, at).vector(at)
    }

    /// For an effect too large to have one place, or whose place may be inside a wall.
    pub fn everywhere(kind: i32) -> Self {
        Self::new(kind, MSG_BROADCAST, Vec3::ZERO)
    }

    pub fn size(&self) -> usize {
        let size = |value: &Value| match value {
            Value::Byte(_) | Value::Char(_) => 1,
            Value::Short(_) | Value::Coord(_) => 2,
            Value::Long(_) => 4,
            Value::Text(text) => text.len() + 1,
        };
        1 + self.values.iter().map(size).sum::<usize>()
    }

    /// Sends it reliably to one player if their feed has room, and says whether it had.
    pub fn feed_to(&self, player: Player) -> bool {
        let affordable = player.afford(self.size());
        if affordable {
            player.send_values(SVC_TEMPENTITY, &self.values);
        }
        affordable
    }

    pub fn with(mut self, value: Value<'a>) -> Self {
        self.values.push(value);
        self
    }

    pub fn byte(self, value: impl Into<f32>) -> Self {
        self.with(Value::Byte(value.into().round() as u8))
    }

    /// Never 0, which for a beam's life means for ever, and for a scale means full size.
    fn tenths(self, value: f32) -> Self {
        self.byte((value * 10.0).max(1.0))
    }

    pub fn short(self, value: i32) -> Self {
        self.with(Value::Short(value as i16))
    }

    fn coord(self, value: f32) -> Self {
        self.with(Value::Coord(if value.is_nan() { 0.0 } else { value.clamp(-4096.0, 4095.875) }))
    }

    pub fn vector(self, value: Vec3) -> Self {
        self.coord(value.x).coord(value.y).coord(value.z)
    }

    pub fn entity(self, edict: Edict) -> Option<Self> {
        edict.exists().then(|| self.short(edict.handle.index() as i32))
    }

    /// Clients read any other kind of model as if it were a sprite.
    fn sprite(self, sprite: &Model) -> Option<Self> {
        sprite.is_sprite().then(|| self.short(sprite.index))
    }

    fn beam(self, sprite: &Model, look: BeamLook, seconds: f32) -> Option<Self> {
        let BeamLook { width, noise, color, brightness, scroll, first_frame, frame_rate } = look;
        let timed = self.sprite(sprite)?.byte(first_frame).byte(frame_rate).tenths(seconds);
        Some(
            [width, noise, color.x, color.y, color.z, brightness, scroll].into_iter().fold(timed, Self::byte),
        )
    }
}

impl Effect<'_> {
    /// `None` if it names something that clients cannot draw.
    pub(in crate::server) fn encode(self, world: &World) -> Option<Packet<'static>> {
        let packet = match self {
            Self::Explosion { at, sprite, scale, frame_rate, silent } => Packet::near(TE_EXPLOSION, at)
                .sprite(sprite)?
                .byte((scale * 10.0).ceil())
                .byte(frame_rate.max(1.0))
                .byte(if silent { EXPLOSION_IS_SILENT } else { 0 }),
            Self::Flash { at, sprite, scale } => {
                Packet::near(TE_SPRITE, at).sprite(sprite)?.tenths(scale).byte(u8::MAX)
            }
            Self::Tracer { from, to } => Packet::near(TE_TRACER, from).vector(to),
            // The height of the second point is read as the speed at which it spreads.
            Self::Shockwave { at, radius, sprite, look, seconds } => Packet::near(TE_BEAMCYLINDER, at)
                .vector(at + Vec3::Z * radius / seconds)
                .beam(sprite, look, seconds)?,
            Self::Smoke { at, sprite, scale, frame_rate } => {
                Packet::near(TE_SMOKE, at).sprite(sprite)?.tenths(scale).byte(frame_rate.max(1.0))
            }
            Self::Sparks { at } => Packet::new(TE_SPARKS, MSG_PVS, at).vector(at),
            Self::Ricochet { at, scale } => Packet::near(TE_ARMOR_RICOCHET, at).tenths(scale),
            Self::Shards { center, size, velocity, scatter, model, count, seconds, kind } => {
                Packet::near(TE_BREAKMODEL, center)
                    .vector(size.abs())
                    .vector(velocity)
                    .byte(scatter / 10.0)
                    .short(Some(model.index).filter(|_| !model.path().starts_with('*'))?)
                    .byte(count)
                    .tenths(seconds)
                    .byte(kind.flags())
            }
            Self::Decal { at, name, on } => decal(at, world.decal_index(name)?, on)?,
            Self::Spray { at, by, on } => {
                let surface = Some(on).filter(|on| on.is_world() || on.has_brush_model())?.handle().index();
                Packet::everywhere(TE_PLAYERDECAL)
                    .byte(by.handle().index() as u8)
                    .vector(at)
                    .short(surface as i32)
                    .byte(0_u8)
            }
            Self::Beam { from, to, sprite, look, seconds } => {
                beam_ends(from, to)?.beam(sprite, look, seconds)?
            }
            Self::Ring { from, to, sprite, look, seconds } => {
                Packet::everywhere(TE_BEAMRING).entity(from)?.entity(to)?.beam(sprite, look, seconds)?
            }
            Self::Funnel { at, sprite, outward } => {
                Packet::everywhere(TE_LARGEFUNNEL).vector(at).sprite(sprite)?.short(outward.into())
            }
            Self::Fizz { inside, sprite, density } => {
                let (low, high) = Some(inside.bounds()).filter(|_| inside.has_brush_model())?;
                Packet::new(TE_FIZZ, MSG_PAS, low.midpoint(high))
                    .entity(inside)?
                    .sprite(sprite)?
                    .byte(density)
            }
        };
        packet.origin.is_finite().then_some(packet)
    }
}

fn decal(at: Vec3, index: u16, on: Edict) -> Option<Packet<'static>> {
    let [low, page] = index.to_le_bytes();
    let kinds = if on.is_world() { [TE_WORLDDECAL, TE_WORLDDECALHIGH] } else { [TE_DECAL, TE_DECALHIGH] };
    let packet = Packet::everywhere(*kinds.get(usize::from(page))?).vector(at).byte(low);
    if on.is_world() { Some(packet) } else { packet.entity(on).filter(|_| on.has_brush_model()) }
}

fn beam_ends(from: BeamEnd, to: BeamEnd) -> Option<Packet<'static>> {
    match (from, to) {
        (BeamEnd::Point(from), BeamEnd::Point(to)) => {
            Some(Packet::everywhere(TE_BEAMPOINTS).vector(from).vector(to))
        }
        (BeamEnd::Entity(edict), BeamEnd::Point(point)) | (BeamEnd::Point(point), BeamEnd::Entity(edict)) => {
            Some(Packet::everywhere(TE_BEAMENTPOINT).entity(edict)?.vector(point))
        }
        (BeamEnd::Entity(from), BeamEnd::Entity(to)) => {
            Packet::everywhere(TE_BEAMENTS).entity(from)?.entity(to)
        }
    }
}

impl ShardKind {
    fn flags(self) -> u8 {
        const SEE_THROUGH: u8 = 0x20;
        match self {
            Self::Silent => 0,
            Self::Glass => 0x01 | SEE_THROUGH,
            Self::Metal => 0x02,
            Self::Flesh => 0x04,
            Self::Wood => 0x08,
            Self::Concrete => 0x40,
        }
    }
}
