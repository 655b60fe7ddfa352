//! From the points that a map marks to as many as a mode wants.

use game::Team;
use sdk::{Angles, Vec3, World};

use super::{Spot, ground};

/// How far from a team's own points more are looked for.
const NEARBY: f32 = 640.0;
/// How far from the only known place the other team's home is looked for.
const AFIELD: f32 = 1536.0;
/// The least distance between an added point and any other: room to walk between two players.
const ELBOW_ROOM: f32 = 63.0;
/// The standing places, 32 units apart, of the smallest area that two teams can share.
const LEAST_PLACES: usize = 128;

/// Each team's points, of which there are at least `wanted` if the map has room.
pub fn complete(world: &World, marked: [Vec<Spot>; 2], wanted: usize) -> [Vec<Spot>; 2] {
    let mut points = match marked.concat() {
        _ if !marked.iter().any(Vec::is_empty) => marked,
        all if all.len() > 1 => split(all),
        all => found_homes(world, all.first().copied()),
    };
    let homes = points.each_ref().map(|points| points.iter().map(|spot| spot.origin).collect::<Vec<_>>());
    let mut ground = homes.each_ref().map(|home| {
        let mut places =
            if home.len() < wanted { ground::areas(world, home, NEARBY).concat() } else { vec![] };
        places.sort_by_key(|place| home.iter().map(|point| point.distance_squared(*place) as u32).min());
        places.into_iter()
    });
    // By turns, so that both teams get a share of a small map.
    for team in (0..wanted).flat_map(|_| Team::ALL) {
        let is_clear =
            |place: &Vec3| points.iter().flatten().all(|it| it.origin.distance(*place) > ELBOW_ROOM);
        let own = &points[team.index()];
        if own.len() < wanted
            && let Some(origin) = ground[team.index()].find(is_clear)
        {
            let neighbour = own.iter().min_by_key(|spot| spot.origin.distance_squared(origin) as u32);
            let view = neighbour.map(|spot| spot.view).unwrap_or_default();
            points[team.index()].push(Spot { origin, view });
        }
    }
    points
}

/// Places spread evenly over the ground that can be walked to from `points`, each facing the middle.
pub fn scatter(world: &World, points: Vec<Spot>) -> Vec<Spot> {
    const PLACES: usize = 40;
    let seeds: Vec<Vec3> = points.iter().map(|spot| spot.origin).collect();
    let mut ground: Vec<(Vec3, f32)> =
        ground::areas(world, &seeds, AFIELD).concat().into_iter().map(|it| (it, f32::MAX)).collect();
    let middle = seeds.iter().sum::<Vec3>() / seeds.len().max(1) as f32;
    let (mut spots, mut next) = (Vec::new(), seeds.first().copied());
    while let Some(origin) = next.filter(|_| spots.len() < PLACES) {
        spots.push(Spot { origin, view: Angles::new(0.0, Angles::towards(middle - origin).yaw) });
        ground.iter_mut().for_each(|(place, room)| *room = room.min(place.distance(origin)));
        next = ground
            .iter()
            .filter(|(_, room)| *room > ELBOW_ROOM)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0);
    }
    if spots.len() > points.len() { spots } else { points }
}

/// Shares one team's points between both, along the direction in which they are most spread.
fn split(mut points: Vec<Spot>) -> [Vec<Spot>; 2] {
    let corner =
        |pick: fn(Vec3, Vec3) -> Vec3| points.iter().map(|spot| spot.origin).reduce(pick).unwrap_or_default();
    let axis = (corner(Vec3::max) - corner(Vec3::min)).max_position();
    points.sort_by(|a, b| a.origin[axis].total_cmp(&b.origin[axis]));
    let second = points.split_off(points.len().div_ceil(2));
    [points, second]
}

/// A point for each team, far apart and with a way between them, in a map that marks one point or none.
fn found_homes(world: &World, only: Option<Spot>) -> [Vec<Spot>; 2] {
    let largest_area = |seeds: &[Vec3]| ground::areas(world, seeds, AFIELD).into_iter().max_by_key(Vec::len);
    let mut area = only.and_then(|spot| largest_area(&[spot.origin])).unwrap_or_default();
    let mut home = only;
    // A lone point is often in a closet, from which a door or a teleport leads to the map proper.
    let is_cramped = |area: &[Vec3]| area.len() < LEAST_PLACES;
    for seeds in is_cramped(&area).then(|| ground::guesses(world)).into_iter().flatten() {
        if is_cramped(&area)
            && let Some(larger) = largest_area(&seeds).filter(|found| found.len() > area.len())
        {
            (area, home) = (larger, None);
        }
    }
    if area.is_empty() {
        return [Vec::from_iter(only), Vec::from_iter(only)];
    }
    let furthest_from = |from: Vec3| {
        area.iter().copied().max_by_key(|place| place.distance_squared(from) as u32).unwrap_or(from)
    };
    let facing =
        |origin, other: Vec3| Spot { origin, view: Angles::new(0.0, Angles::towards(other - origin).yaw) };
    let first = home.map_or_else(|| furthest_from(area[0]), |spot| spot.origin);
    let second = furthest_from(first);
    [vec![home.unwrap_or(facing(first, second))], vec![facing(second, first)]]
}
