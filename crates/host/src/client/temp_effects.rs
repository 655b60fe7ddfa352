//! Reading `svc_temp_entity` as a real client does.

use std::collections::BTreeMap;

use engine_abi::*;
use glam::Vec3;

use super::ClientEngine;

/// The bits of a `TE_BREAKMODEL`'s flags that say how its pieces sound.
const SHARD_MATERIAL: i32 = 0x4f;

/// A temporary effect that the server asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TempEffect {
    /// Its type, such as `TE_SPARKS`.
    pub kind: &'static str,
    /// Its vectors, in order. For most the first is where it happens.
    pub points: Vec<Vec3>,
    /// The indices of the entities that it names.
    pub entities: Vec<usize>,
    /// Its model's file, its decal's name or its text.
    pub name: String,
    /// Its other fields as they were sent, by the names in this file's table.
    pub numbers: BTreeMap<&'static str, i32>,
}

#[derive(Clone, Copy)]
enum Field {
    Point,
    Entity,
    Model,
    /// A byte, which counts from this decal.
    Decal(i32),
    WideDecal,
    Bytes(&'static [&'static str]),
    Shorts(&'static [&'static str]),
    /// A short that is there only if the test passes on the fields before it.
    ShortIf(&'static str, fn(&TempEffect) -> bool),
    Text,
}

fn layout(kind: i32) -> Option<(&'static str, &'static [Field])> {
    use Field::*;
    const BEAM: Field = Bytes(&[
        "frame",
        "frame_rate",
        "life",
        "width",
        "noise",
        "red",
        "green",
        "blue",
        "brightness",
        "scroll",
    ]);
    macro_rules! table {
        ($($kind:ident: $($field:expr),*;)*) => {
            match kind {
                $($kind => Some((stringify!($kind), const { &[$($field),*] })),)*
                _ => None,
            }
        };
    }
    table! {
        TE_BEAMPOINTS: Point, Point, Model, BEAM;
        TE_BEAMENTPOINT: Entity, Point, Model, BEAM;
        TE_BEAMENTS: Entity, Entity, Model, BEAM;
        TE_BEAMRING: Entity, Entity, Model, BEAM;
        TE_EXPLOSION: Point, Model, Bytes(&["scale", "frame_rate", "flags"]);
        TE_SMOKE: Point, Model, Bytes(&["scale", "frame_rate"]);
        TE_SPRITE: Point, Model, Bytes(&["scale", "brightness"]);
        TE_SPARKS: Point;
        TE_TRACER: Point, Point;
        TE_BEAMCYLINDER: Point, Point, Model, BEAM;
        TE_ARMOR_RICOCHET: Point, Bytes(&["scale"]);
        TE_BREAKMODEL: Point, Point, Point, Bytes(&["scatter"]), Model, Bytes(&["count", "life", "flags"]);
        TE_LARGEFUNNEL: Point, Model, Shorts(&["flags"]);
        TE_FIZZ: Entity, Model, Bytes(&["density"]);
        TE_BUBBLES: Point, Point, Shorts(&["height"]), Model, Bytes(&["count"]), Shorts(&["drift"]);
        TE_PLAYERDECAL: Bytes(&["player"]), Point, Entity, Bytes(&["frame"]);
        TE_WORLDDECAL: Point, Decal(0);
        TE_WORLDDECALHIGH: Point, Decal(256);
        TE_DECAL: Point, Decal(0), Entity;
        TE_DECALHIGH: Point, Decal(256), Entity;
        TE_BSPDECAL: Point, WideDecal, Entity, ShortIf("model", |effect| effect.entities != [0]);
        TE_TEXTMESSAGE:
            Bytes(&["channel"]),
            Shorts(&["x", "y"]),
            Bytes(&["effect", "red", "green", "blue", "alpha", "red2", "green2", "blue2", "alpha2"]),
            Shorts(&["fade_in", "fade_out", "hold"]),
            ShortIf("scan", |effect| effect.numbers["effect"] == 2),
            Text;
    }
}

fn byte(data: &mut &[u8]) -> Option<i32> {
    data.split_off_first().map(|&byte| byte.into())
}

fn short(data: &mut &[u8]) -> Option<i32> {
    Some(i32::from((byte(data)? | byte(data)? << 8) as i16))
}

impl ClientEngine {
    /// A type that is not in the table stays in the record's messages, unread.
    pub(super) fn receive_temp_effect(&self, mut data: &[u8]) {
        let Some((kind, fields)) = byte(&mut data).and_then(layout) else { return };
        let mut effect = TempEffect { kind, ..TempEffect::default() };
        let read = fields.iter().try_for_each(|&field| self.read_effect_field(field, &mut data, &mut effect));
        if read.is_none() || !data.is_empty() {
            return self.fail(format!("{kind} has the wrong length, or names no model or decal"));
        }
        if kind == "TE_TEXTMESSAGE" {
            self.call_message_hook(&self.keep_text(&effect));
        }
        if kind == "TE_BREAKMODEL" {
            self.scatter_shards(&effect);
        }
        self.record.borrow_mut().temp_effects.push(effect);
    }

    /// Makes the pieces that the library is to move. A real engine's are random; these are evenly spread.
    fn scatter_shards(&self, effect: &TempEffect) {
        let (&[center, size, velocity], number) = (&effect.points[..], |name| effect.numbers[name]) else {
            return;
        };
        let model = self.model_pointer(number("model"));
        for piece in 0..number("count") {
            let spread = (Vec3::new(0.819, 0.671, 0.550) * piece as f32).fract() - 0.5;
            let shard =
                self.allocate_temporary(center + size * spread * 0.9, model, number("life") as f32 / 10.0);
            // SAFETY: it is null, or one of this engine's own, which the library is not using now.
            let Some(shard) = (unsafe { shard.as_mut() }) else { return };
            shard.flags = FTENT_COLLIDEWORLD | FTENT_FADEOUT | FTENT_SLOWGRAVITY | FTENT_ROTATE;
            (shard.hitSound, shard.fadeSpeed) = (number("flags") & SHARD_MATERIAL, 0.5);
            let thrown = velocity + spread.with_z(spread.z.abs()) * 20.0 * number("scatter") as f32;
            (shard.entity.baseline.origin, shard.entity.baseline.renderamt) = (thrown.into(), 255);
        }
    }

    fn read_effect_field(&self, field: Field, data: &mut &[u8], effect: &mut TempEffect) -> Option<()> {
        match field {
            Field::Point => {
                let eighths = [short(data)?, short(data)?, short(data)?];
                effect.points.push(eighths.map(|part| part as f32 / 8.0).into());
            }
            Field::Entity => effect.entities.push(short(data)?.try_into().ok()?),
            Field::Model => {
                let index = short(data)?;
                effect.numbers.insert("model", index);
                effect.name = self.level()?.model(index)?.name.clone();
            }
            Field::Decal(first) => effect.name = self.decal_name(first + byte(data)?)?,
            Field::WideDecal => effect.name = self.decal_name(short(data)?)?,
            Field::Bytes(names) | Field::Shorts(names) => {
                let read = if matches!(field, Field::Bytes(_)) { byte } else { short };
                for name in names {
                    effect.numbers.insert(name, read(data)?);
                }
            }
            Field::ShortIf(name, is_there) if is_there(effect) => {
                effect.numbers.insert(name, short(data)?);
            }
            Field::ShortIf(..) => {}
            Field::Text => {
                let end = data.iter().position(|&byte| byte == 0)?;
                effect.name = String::from_utf8_lossy(&data.split_off(..=end)?[..end]).into_owned();
            }
        }
        Some(())
    }

    fn decal_name(&self, index: i32) -> Option<String> {
        let file = self.services.files.read("decals.wad")?;
        let lumps = formats::wad::Wad::parse(&file).ok()?.lumps;
        Some(lumps.get(usize::try_from(index).ok()?)?.name.to_ascii_lowercase())
    }
}
