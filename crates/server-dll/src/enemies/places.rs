//! Where enemies can appear, by the bots' chart of the map.

use sdk::{Edict, Hull, Obstacles, Player, Vec3, World};

use crate::bots;

/// The longest walk from a hiding place to a player.
const LONGEST_APPROACH: f32 = 1900.0;
const TRIES: usize = 24;
/// Further than this from every player is far enough.
const SAFE_DISTANCE: f32 = 700.0;
const HALF_HEIGHT: f32 = 37.0;

/// Some random origins at which a standing body fits, within a walk of `radius` from a player. With `outer` at 0.5,
/// they are from the further half. There are none while the map is being surveyed.
pub fn round<'w>(player: Player<'w>, radius: f32, outer: f32) -> impl Iterator<Item = Vec3> + 'w {
    let world = player.world();
    let floors = bots::with_atlas(world, |atlas| Some(atlas.chart()?.floors_round(*player, radius)));
    let mut floors = floors.flatten().unwrap_or_default();
    floors.drain(..(floors.len() as f32 * (1.0 - outer)) as usize);
    let picks = (0..TRIES).filter_map(move |_| Some(*world.pick(&floors)? + Vec3::Z * HALF_HEIGHT));
    picks.filter(|&origin| has_room(world, origin))
}

/// Whether a standing body would be clear of walls and of everybody.
pub fn has_room(world: &World, origin: Vec3) -> bool {
    !world.trace(origin, origin, Hull::Standing, Obstacles::All).started_solid
}

pub fn is_seen_by(viewer: Edict, origin: Vec3) -> bool {
    let head = origin + Vec3::Z * HALF_HEIGHT * 0.75;
    viewer.world().trace(viewer.eyes(), head, Hull::Point, Obstacles::Scenery).fraction == 1.0
}

/// An origin from which a living player can be reached: out of everyone's sight and well away, as far as the map allows.
pub fn hiding_place(world: &World) -> Option<Vec3> {
    let living: Vec<Player> = world.players().filter(|player| player.is_alive()).collect();
    let merit = |&origin: &Vec3| {
        let room = living.iter().map(|player| player.origin().distance(origin)).fold(SAFE_DISTANCE, f32::min);
        let is_hidden = !living.iter().any(|player| is_seen_by(**player, origin));
        (room + f32::from(is_hidden) * SAFE_DISTANCE / 2.0) as u32
    };
    round(*world.pick(&living)?, LONGEST_APPROACH, 0.6).max_by_key(merit)
}
