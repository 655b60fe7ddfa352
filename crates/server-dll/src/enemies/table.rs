//! The gunner's and the boss's art and figures, from `config/enemies.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sdk::table::TableFile;
use sdk::{Reloadable, Vec3, World};
use serde::Deserialize;

use super::{Bolt, Breed};
use crate::fixed_table::FixedTable;

const TABLE: FixedTable = FixedTable {
    path: "config/enemies.toml",
    section: "enemies",
    built_in: include_bytes!("../../../../assets/root/config/enemies.toml"),
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    model: Option<String>,
    pose: Option<String>,
    health: Option<f32>,
    speed: Option<f32>,
    reaction: Option<f32>,
    bolt_model: Option<String>,
    bolt_glow: Option<[u8; 3]>,
    bolt_speed: Option<f32>,
    bolt_damage: Option<f32>,
    magazine: Option<u16>,
    cycle: Option<f32>,
    reload: Option<f32>,
    sphere_radius: Option<f32>,
    sphere_ahead: Option<f32>,
    slam: Option<f32>,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub breed: Breed,
    pub bolt: Bolt,
    pub magazine: u16,
    /// Seconds between shots, and between magazines.
    pub cycle: f32,
    pub reload: f32,
    pub sphere_radius: f32,
    pub sphere_ahead: f32,
    /// Damage at the middle of a slam.
    pub slam: f32,
}

struct Entries(BTreeMap<String, Entry>);

/// The first call must come while the map loads, and precaches every entry's models.
pub fn entry(world: &World, name: &str) -> Entry {
    world.reloadable::<Entries>(TABLE.path).0.get(name).cloned().unwrap_or_default()
}

impl Reloadable for Entries {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        Self(TABLE.load(world, file, faults, |table, name, base| read(world, table, name, base)))
    }
}

/// The error goes on from the name of the key or column that holds `path`.
pub fn check_model(world: &World, path: &str) -> Result<(), String> {
    match world.precache_model(path) {
        Some(model) if model.sequence("idle1").is_some() => Ok(()),
        _ => Err(format!("names {path:?}, which is missing or not made for a player; give one that is")),
    }
}

fn read(world: &World, table: &TableFile, name: &str, base: Option<&Entry>) -> Result<Entry, String> {
    let is_edited = base.is_some();
    let base = base.cloned().unwrap_or_default();
    let Some(keys) = table.get::<Keys>(name).transpose()? else { return Ok(base) };
    let number = |key, given, allowed: RangeInclusive<f32>, usual| {
        Ok::<_, String>(table.within(name, key, given, allowed)?.unwrap_or(usual))
    };
    // A game that lacks our art can do without these enemies, so only an operator's paths are checked.
    let given = |path: &Option<String>| path.clone().filter(|_| is_edited);
    if let Some(path) = given(&keys.model) {
        check_model(world, &path).map_err(|text| table.fault(name, "model", &text))?;
    }
    if let Some(path) = given(&keys.bolt_model).filter(|path| world.precache_model(path).is_none()) {
        return Err(table.fault(
            name,
            "bolt_model",
            &format!("names {path:?}, which is missing; give a path in the mod folder"),
        ));
    }
    if let Some(pose) = given(&keys.pose)
        && let Some(model) = world.precache_model(keys.model.as_ref().unwrap_or(&base.breed.model))
        && model.sequence(&format!("ref_aim_{pose}")).is_none()
    {
        let known = Vec::from_iter(game::pose::weapon_poses(&model)).join(", ");
        return Err(table.fault(
            name,
            "pose",
            &format!("is {pose:?}, which its model lacks; use one of {known}"),
        ));
    }
    let Entry { breed, bolt, .. } = base;
    Ok(Entry {
        breed: Breed {
            name: name.into(),
            voice: name.into(),
            is_boss: name == "boss",
            model: keys.model.unwrap_or(breed.model),
            pose: keys.pose.unwrap_or(breed.pose),
            health: number("health", keys.health, 1.0..=1e6, breed.health)?,
            speed: number("speed", keys.speed, 0.0..=400.0, breed.speed)?,
            reaction: number("reaction", keys.reaction, 0.0..=10.0, breed.reaction)?,
            ..breed
        },
        bolt: Bolt {
            model: keys.bolt_model.unwrap_or(bolt.model),
            glow: keys.bolt_glow.map_or(bolt.glow, |color| Vec3::from(color.map(f32::from))),
            speed: number("bolt_speed", keys.bolt_speed, 50.0..=2000.0, bolt.speed)?,
            damage: number("bolt_damage", keys.bolt_damage, 0.0..=1000.0, bolt.damage)?,
        },
        magazine: number("magazine", keys.magazine.map(f32::from), 1.0..=32.0, base.magazine.into())? as u16,
        cycle: number("cycle", keys.cycle, 0.02..=60.0, base.cycle)?,
        reload: number("reload", keys.reload, 0.0..=60.0, base.reload)?,
        sphere_radius: number("sphere_radius", keys.sphere_radius, 0.0..=4096.0, base.sphere_radius)?,
        sphere_ahead: number("sphere_ahead", keys.sphere_ahead, 1.0..=8192.0, base.sphere_ahead)?,
        slam: number("slam", keys.slam, 0.0..=1000.0, base.slam)?,
    })
}

impl Entry {
    pub fn precache(&self, world: &World) {
        self.breed.precache(world);
        world.precache_model(&self.bolt.model);
    }

    /// A random point of the sphere that lies along the line from the muzzle to `target`.
    pub fn aim(&self, world: &World, muzzle: Vec3, target: Vec3) -> Vec3 {
        let centre = muzzle + (target - muzzle).normalize_or_zero() * self.sphere_ahead;
        centre + super::in_unit_sphere(world) * self.sphere_radius
    }
}
