//! Where a beam strikes when the mapper has left it to chance.

use sdk::{Hull, Obstacles, Vec3, World};

const TRIES: usize = 10;
/// A strike is at least this share of the radius long.
const SHORTEST: f32 = 0.1;

/// From a point to some surface near it.
pub fn from_point(world: &World, start: Vec3, radius: f32) -> Option<(Vec3, Vec3)> {
    let ends = (0..TRIES).filter_map(|_| surface(world, start, any_direction(world) * radius));
    ends.map(|end| (start, end)).find(|(start, end)| start.distance(*end) >= radius * SHORTEST)
}

/// Between two surfaces on opposite sides of a point, which are in sight of each other.
pub fn across(world: &World, middle: Vec3, radius: f32) -> Option<(Vec3, Vec3)> {
    (0..TRIES).find_map(|_| {
        let (one, other) = (any_direction(world), any_direction(world));
        let other = if one.dot(other) > 0.0 { -other } else { other };
        let (start, end) = (surface(world, middle, one * radius)?, surface(world, middle, other * radius)?);
        let is_clear = surface(world, start, end - start).is_none();
        (is_clear && start.distance(end) >= radius * SHORTEST).then_some((start, end))
    })
}

fn surface(world: &World, from: Vec3, reach: Vec3) -> Option<Vec3> {
    let trace = world.trace(from, from + reach, Hull::Point, Obstacles::Scenery);
    (trace.fraction < 1.0).then_some(trace.end)
}

fn any_direction(world: &World) -> Vec3 {
    Vec3::ZERO.map(|_| world.random(-1.0..1.0)).normalize_or(Vec3::Z)
}
