//! Edits that leave a spawn point or a player inside something.

use sdk::{Hull, MapEntity, Obstacles, Vec3, World, log};

use super::aiming::is_player_sized;

const LIFT_STEP: f32 = 8.0;
const MOST_LIFTS: u8 = 64;

fn is_buried(world: &World, at: Vec3, hull: Hull) -> bool {
    world.trace(at, at, hull, Obstacles::Scenery).started_solid
}

pub fn warn_if_buried(world: &World, entity: &MapEntity) {
    let origin = entity.keys.get::<Vec3>("origin").unwrap_or_default();
    if is_player_sized(entity.classname()) && is_buried(world, origin + Vec3::Z, Hull::Standing) {
        log::warn!(
            "entity {}, a {} at {origin}, is in a wall or outside the map; move it",
            entity.number,
            entity.classname()
        );
    }
}

pub fn warn_of_buried_edits(world: &World) {
    world
        .overlay()
        .entities()
        .filter(|entity| entity.is_edited)
        .for_each(|entity| warn_if_buried(world, &entity));
}

/// Puts anyone whom a brush has been moved onto on top of it.
pub fn free_players(world: &World) {
    for player in world.players().filter(|player| player.is_alive()) {
        let mut places =
            (0..MOST_LIFTS).map(|lifts| player.origin() + Vec3::Z * LIFT_STEP * f32::from(lifts));
        match places.find(|&place| !is_buried(world, place, Hull::of(*player))) {
            Some(place) if place != player.origin() => player.set_origin(place),
            Some(_) => {}
            None => log::warn!("{:?} is stuck in something; `edit undo` may free them", player.name()),
        }
    }
}
