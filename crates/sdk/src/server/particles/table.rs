//! Reading `config/particles.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::particles::Emitter;
use crate::table::TableFile;
use crate::{Reloadable, World};

pub const PATH: &str = "config/particles.toml";
const FORMAT: u32 = 1;

/// Compiles a table of emitters into the server, found as `include_str!` finds it. An entry of the operator's
/// `config/particles.toml` takes the place of one of the same name.
#[macro_export]
macro_rules! emitter_table {
    ($path:literal) => {
        $crate::__private::submit!($crate::__private::BuiltInEmitters(include_str!($path)));
    };
}

#[doc(hidden)]
pub struct BuiltInEmitters(pub &'static str);

inventory::collect!(BuiltInEmitters);

/// By name. They have no numbers yet.
pub struct Emitters(pub BTreeMap<String, Emitter>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    sprite: String,
    #[serde(default)]
    adds_light: bool,
    count: Option<u16>,
    rate: Option<f32>,
    seconds: Option<toml::Value>,
    speed: Option<toml::Value>,
    spread: Option<f32>,
    radius: Option<f32>,
    gravity: Option<f32>,
    drag: Option<f32>,
    spin: Option<f32>,
    size: Option<toml::Value>,
    color: Option<toml::Value>,
    opacity: Option<toml::Value>,
}

impl Reloadable for Emitters {
    fn read(world: &World, path: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let mut built_in =
            Vec::from_iter(inventory::iter::<BuiltInEmitters>().map(|table| table.0.as_bytes()));
        // Registry order varies by platform.
        built_in.sort();
        let mut emitters = BTreeMap::new();
        for file in built_in.iter().copied().chain(file.filter(|file| !built_in.contains(file))) {
            let Ok(table) =
                TableFile::read(path, file, "emitters", FORMAT).map_err(|fault| faults.push(fault))
            else {
                continue;
            };
            let entry = |name: &String| {
                let emitter = table.get(name)?.and_then(|keys| emitter(world, &table, name, keys));
                Some((name.clone(), emitter.map_err(|fault| faults.push(fault)).ok()?))
            };
            emitters.extend(table.names().filter_map(entry));
        }
        Self(emitters)
    }

    fn adopted(self: std::rc::Rc<Self>, world: &World) {
        world.number_emitters(&self);
    }
}

/// One value stands for both.
fn both<T: Copy + serde::de::DeserializeOwned>(value: toml::Value) -> Option<[T; 2]> {
    let exactly_two = value.clone().try_into::<Vec<T>>().ok().and_then(|list| list.try_into().ok());
    exactly_two.or_else(|| value.try_into().ok().map(|one| [one; 2]))
}

fn emitter(world: &World, table: &TableFile, name: &str, keys: Keys) -> Result<Emitter, String> {
    let number = |key: &str, given: Option<f32>, allowed: RangeInclusive<f32>, usual: f32| {
        Ok::<_, String>(table.within(name, key, given, allowed)?.unwrap_or(usual))
    };
    let pair = |key: &str, given: Option<toml::Value>, allowed: RangeInclusive<f32>, usual: [f32; 2]| {
        let remedy = || table.fault(name, key, "is of the wrong kind; write a number, or two as [1, 2]");
        let [first, second] = given.map_or(Ok(usual), |value| both(value).ok_or_else(remedy))?;
        Ok::<_, String>([
            number(key, Some(first), allowed.clone(), 0.0)?,
            number(key, Some(second), allowed, 0.0)?,
        ])
    };
    let color = keys.color.map_or(Some([[u8::MAX; 3]; 2]), both).ok_or_else(|| {
        table.fault(
            name,
            "color",
            "is of the wrong kind; write [red, green, blue] from 0 to 255, or two of those in brackets",
        )
    })?;
    if !world.precache_model(&keys.sprite).is_some_and(|model| model.is_sprite()) {
        let remedy = if world.is_active() {
            "load the map again if it is new"
        } else {
            "give a .spr of the mod folder"
        };
        return Err(table.fault(
            name,
            "sprite",
            &format!("names {:?}, which is no sprite at hand; {remedy}", keys.sprite),
        ));
    }
    Ok(Emitter {
        number: 0,
        adds_light: keys.adds_light,
        count: number("count", keys.count.map(f32::from), 1.0..=500.0, 20.0)? as u16,
        rate: number("rate", keys.rate, 0.1..=500.0, 20.0)?,
        seconds: pair("seconds", keys.seconds, 0.05..=30.0, [1.0; 2])?,
        speed: pair("speed", keys.speed, 0.0..=4000.0, [50.0; 2])?,
        spread: number("spread", keys.spread, 0.0..=180.0, 15.0)?,
        radius: number("radius", keys.radius, 0.0..=2048.0, 0.0)?,
        gravity: number("gravity", keys.gravity, -4000.0..=4000.0, 0.0)?,
        drag: number("drag", keys.drag, 0.0..=50.0, 0.0)?,
        spin: number("spin", keys.spin, 0.0..=3600.0, 0.0)?,
        size: pair("size", keys.size, 0.0..=1024.0, [8.0; 2])?,
        color,
        opacity: pair("opacity", keys.opacity, 0.0..=1.0, [1.0, 0.0])?,
        sprite: keys.sprite,
    })
}
