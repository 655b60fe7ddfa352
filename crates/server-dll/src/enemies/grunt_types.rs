//! The kinds of grunt, from `config/grunts.csv`.

use std::collections::BTreeMap;
use std::rc::Rc;

use formats::sheet::{Row, Sheet};
use sdk::{Reloadable, World};

use super::Breed;
use super::table::check_model;

const PATH: &str = "config/grunts.csv";
const BUILT_IN: &[u8] = include_bytes!("../../../../assets/root/config/grunts.csv");
const FORMAT: u32 = 1;
#[rustfmt::skip]
const COLUMNS: [&str; 17] = [
    "type", "model", "body", "weapon", "health", "speed", "reaction", "melee", "damage", "pellets", "burst", "cycle",
    "pause", "engage", "range", "sphere_radius", "sphere_ahead",
];
/// What a new type takes its empty cells from.
pub const USUAL: &str = "rifleman";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GruntType {
    pub breed: Breed,
    /// What its weapon plays as it fires.
    pub shot_sounds: Vec<String>,
    pub melee: f32,
    /// Of each pellet.
    pub damage: f32,
    pub pellets: u16,
    /// Shots in a row; with 0 it never fires.
    pub burst: u16,
    /// Seconds between shots, and between bursts.
    pub cycle: f32,
    pub pause: f32,
    /// The distance within which it opens fire.
    pub engage: f32,
    pub range: f32,
    pub sphere_radius: f32,
    pub sphere_ahead: f32,
}

pub struct GruntTypes(pub BTreeMap<String, GruntType>);

/// The first call must come while the map loads.
pub fn all(world: &World) -> Rc<GruntTypes> {
    world.reloadable(PATH)
}

impl Reloadable for GruntTypes {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let mut types = Self(BTreeMap::new());
        types.overlay(world, BUILT_IN, faults);
        file.filter(|&file| file != BUILT_IN).inspect(|file| types.overlay(world, file, faults));
        types
    }
}

pub fn is_grunt_type(world: &World, name: &str) -> bool {
    all(world).0.contains_key(name)
}

impl GruntTypes {
    /// Each mistake is reported, and leaves its type as it was.
    fn overlay(&mut self, world: &World, file: &[u8], faults: &mut Vec<String>) {
        let Some(sheet) = Sheet::read_noting(PATH, file, &COLUMNS, FORMAT, faults) else { return };
        let mut seen = Vec::new();
        for row in sheet.rows() {
            let read = row.and_then(|row| {
                let name = row
                    .text("type")
                    .ok_or_else(|| row.fault("type is empty; give the row a name"))?
                    .to_lowercase();
                if seen.contains(&name) {
                    return Err(row.fault(&format!("{name:?} has a row already; keep one")));
                }
                seen.push(name.clone());
                let base = self.0.get(&name).or(self.0.get(USUAL)).cloned().unwrap_or_default();
                read(world, row, name, base)
            });
            self.0.extend(read.map_err(|fault| faults.push(fault)).map(|it| (it.breed.name.clone(), it)));
        }
    }
}

fn read(world: &World, row: Row, name: String, mut base: GruntType) -> Result<GruntType, String> {
    if let Some(path) =
        row.text("model").map(|path| path.replace('\\', "/")).filter(|it| *it != base.breed.model)
    {
        check_model(world, &path).map_err(|text| row.fault(&format!("model {text}")))?;
        base.breed.model = path;
    }
    if let Some(given) = row.text("weapon") {
        let (arsenal, short) = (world.arsenal(), given.to_lowercase());
        let specs = || arsenal.iter().map(|(_, spec)| spec);
        let spec =
            specs().find(|spec| spec.short_name() == short || spec.classname == short).ok_or_else(|| {
                let known = Vec::from_iter(specs().map(|spec| spec.short_name())).join(", ");
                row.fault(&format!("weapon is {given:?}; use one of {known}"))
            })?;
        (base.breed.held, base.breed.pose) = (spec.models.held.clone(), spec.pose.clone());
        let fire = spec.effects.get(&sdk::weapon::ActionKind::Fire);
        base.shot_sounds = fire.map(|effect| effect.sounds.clone()).unwrap_or_default();
    }
    let breed = Breed {
        name,
        body: row.whole_number("body", 0..=255)?.unwrap_or(base.breed.body),
        health: row.number("health", 1.0..=1e6)?.unwrap_or(base.breed.health),
        speed: row.number("speed", 0.0..=400.0)?.unwrap_or(base.breed.speed),
        reaction: row.number("reaction", 0.0..=10.0)?.unwrap_or(base.breed.reaction),
        ..base.breed
    };
    Ok(GruntType {
        breed,
        shot_sounds: base.shot_sounds,
        melee: row.number("melee", 0.0..=1000.0)?.unwrap_or(base.melee),
        damage: row.number("damage", 0.0..=1000.0)?.unwrap_or(base.damage),
        pellets: row.whole_number("pellets", 1..=16)?.unwrap_or(base.pellets),
        burst: row.whole_number("burst", 0..=1000)?.unwrap_or(base.burst),
        cycle: row.number("cycle", 0.02..=60.0)?.unwrap_or(base.cycle),
        pause: row.number("pause", 0.0..=60.0)?.unwrap_or(base.pause),
        engage: row.number("engage", 0.0..=8192.0)?.unwrap_or(base.engage),
        range: row.number("range", 1.0..=8192.0)?.unwrap_or(base.range),
        sphere_radius: row.number("sphere_radius", 0.0..=4096.0)?.unwrap_or(base.sphere_radius),
        sphere_ahead: row.number("sphere_ahead", 0.0..=4096.0)?.unwrap_or(base.sphere_ahead),
    })
}
