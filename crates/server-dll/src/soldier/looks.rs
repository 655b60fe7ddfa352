//! What each side's players look like, from `config/players.toml`.

use std::collections::BTreeMap;

use formats::contract::Role;
use formats::mdl;
use game::Team;
use sdk::table::TableFile;
use sdk::{Model, Reloadable, World};
use serde::Deserialize;

use crate::fixed_table::FixedTable;

const TABLE: FixedTable = FixedTable {
    path: "config/players.toml",
    section: "teams",
    built_in: include_bytes!("../../../../assets/root/config/players.toml"),
};
const MOST_MODELS: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    models: Option<Vec<String>>,
}

/// Each side has at least one.
struct Looks(BTreeMap<String, Vec<String>>);

impl Reloadable for Looks {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        Self(TABLE.load(world, file, faults, |table, name, base| read(world, table, name, base)))
    }
}

/// The model of whoever has that slot on that side.
pub fn model(world: &World, team: Team, slot: usize) -> String {
    let models = &world.reloadable::<Looks>(TABLE.path).0[&team.name().to_ascii_lowercase()];
    models[slot % models.len()].clone()
}

/// A player could otherwise paint the enemy bright, or give them spikes that show through walls.
pub fn precache(world: &World) {
    for model in world
        .reloadable::<Looks>(TABLE.path)
        .0
        .values()
        .flatten()
        .filter_map(|path| world.precache_model(path))
    {
        world.require_unmodified(&model);
        check_poses(world, &model);
    }
}

fn read(
    world: &World,
    table: &TableFile,
    name: &str,
    base: Option<&Vec<String>>,
) -> Result<Vec<String>, String> {
    let Some(models) = table.get::<Keys>(name).transpose()?.and_then(|keys| keys.models) else {
        return Ok(base.cloned().unwrap_or_default());
    };
    let fault = |text: &str| table.fault(name, "models", text);
    if !(1..=MOST_MODELS).contains(&models.len()) {
        return Err(fault(&format!("has {}; name 1 to {MOST_MODELS}", models.len())));
    }
    for path in models.iter().filter(|path| base.is_some_and(|known| !known.contains(path))) {
        check(world, path).map_err(|cause| fault(&format!("names {path:?}: {cause}")))?;
    }
    // Last, so that a list that is refused takes no slots.
    match models.iter().find(|path| base.is_some() && world.precache_model(path).is_none()) {
        Some(path) => Err(fault(&format!(
            "names {path:?}, which cannot be precached now; load the map again if it is new"
        ))),
        None => Ok(models),
    }
}

fn check(world: &World, path: &str) -> Result<(), String> {
    let file = world.read_file(path).ok_or("no such file")?;
    let model = mdl::Model::parse(&file).map_err(|cause| cause.to_string())?;
    Role::Player.check(&model).errors.into_iter().next().map_or(Ok(()), Err)
}

/// Without its weapon's pose a player stands in the model's first sequence, hitboxes and all.
fn check_poses(world: &World, model: &Model) {
    let known = Vec::from_iter(game::pose::weapon_poses(model));
    for (_, spec) in world.arsenal().iter() {
        let mut wanted = [spec.pose.as_str()].into_iter().chain(game::pose::stand_in_for(&spec.pose));
        if !wanted.any(|wanted| known.iter().any(|pose| pose.eq_ignore_ascii_case(wanted))) {
            let (name, pose, known) = (&spec.classname, &spec.pose, known.join(", "));
            world.warn_once(&format!(
                "config/weapons.toml: {name}.pose is {pose:?}, which a player model lacks; use one of {known}"
            ));
        }
    }
}
