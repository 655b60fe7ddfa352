//! Trying out one short move.

use glam::{Vec2, Vec3};

use crate::{Gait, Hull, Medium, Terrain};

pub const STEP_HEIGHT: f32 = 18.0;
/// How far a jump lifts the body. Tucking the legs lifts the feet by a step more.
const JUMP_RISE: f32 = 45.0;
/// A jump can just reach 63, but not from tired legs.
pub const HIGHEST_LEDGE: f32 = 56.0;
/// A fall of 210 hurts.
pub const DEEPEST_DROP: f32 = 200.0;
/// A fall into water or a teleporter, or from a spawn point, may be of any height.
pub const LONGEST_FALL: f32 = 4096.0;
/// How much higher than its start a leap may end.
const LEAP_RISE: f32 = 20.0;
/// The upward part of the steepest floor's normal.
const STEEPEST_FLOOR: f32 = 0.7;
/// More steps than a staircase has in one move.
const MOST_STEPS: usize = 6;
/// The length of one move on a long walk: no hole that a player fits in is missed.
const PACE: f32 = 32.0;
/// How far a runner may stray from a straight line.
const LEEWAY: f32 = 14.0;

/// The floor under `from`, if it can be stood on.
pub fn floor(terrain: &impl Terrain, hull: Hull, from: Vec3) -> Option<Vec3> {
    let fall = terrain.sweep(hull, from, from - Vec3::Z * LONGEST_FALL)?;
    (fall.hit?.z >= STEEPEST_FLOOR).then_some(fall.end)
}

/// Where walking to `to` ends, over any steps and down any drop.
fn walk(terrain: &impl Terrain, hull: Hull, from: Vec3, to: Vec2) -> Option<Vec3> {
    let advance = |from: Vec3| terrain.sweep(hull, from, to.extend(from.z));
    // A map's two hulls are built apart, and disagree a little on where a slope is.
    let mut ahead = advance(from).or_else(|| advance(from + Vec3::Z * STEP_HEIGHT / 2.0))?;
    for _ in 0..MOST_STEPS {
        if ahead.hit.is_none() {
            return floor(terrain, hull, ahead.end);
        }
        let raised = terrain.sweep(hull, ahead.end, ahead.end + Vec3::Z * STEP_HEIGHT)?.end;
        let over = advance(raised)?;
        if over.hit.is_none() {
            return floor(terrain, hull, over.end);
        }
        if over.end.distance(raised) < 1.0 {
            return None;
        }
        ahead = advance(floor(terrain, hull, over.end).filter(|step| step.z > from.z - DEEPEST_DROP)?)?;
    }
    None
}

pub fn jump(terrain: &impl Terrain, from: Vec3, to: Vec2) -> Option<Vec3> {
    let top = terrain.sweep(Hull::Standing, from, from + Vec3::Z * JUMP_RISE)?.end;
    let height = (top.z + STEP_HEIGHT).min(from.z + HIGHEST_LEDGE);
    let over = terrain.sweep(Hull::Crouching, from.with_z(height), to.extend(height))?;
    over.hit.is_none().then(|| floor(terrain, Hull::Crouching, over.end))?
}

/// The first of `places`, which lie in a line beyond a gap, that a running jump from `edge` lands on.
pub fn leap(terrain: &impl Terrain, edge: Vec3, places: [Vec2; 3]) -> Option<Vec3> {
    let is_clear =
        |from, to| terrain.sweep(Hull::Standing, from, to).is_some_and(|sweep| sweep.hit.is_none());
    let (low, top) = (edge.z + LEAP_RISE, edge + Vec3::Z * JUMP_RISE);
    for to in places {
        if !is_clear(edge.with_z(low), to.extend(low)) {
            return None;
        }
        let landing = floor(terrain, Hull::Standing, to.extend(low));
        if let Some(landing) = landing.filter(|landing| landing.z > edge.z - HIGHEST_LEDGE) {
            return (is_clear(edge, top) && is_clear(top, to.extend(top.z))).then_some(landing);
        }
    }
    None
}

/// The easiest way to a nearby place with no jump, and where it ends.
pub fn on_foot(terrain: &impl Terrain, from: Vec3, to: Vec2) -> Option<(Vec3, Gait)> {
    match walk(terrain, Hull::Standing, from, to) {
        Some(end) if is_drop(from, end) => Some((end, Gait::Drop)),
        Some(end) => Some((end, Gait::Walk)),
        None => walk(terrain, Hull::Crouching, from, to).map(|end| (end, Gait::Crouch)),
    }
}

/// The easiest way to a nearby place, and where it ends.
pub fn any_way(terrain: &impl Terrain, from: Vec3, to: Vec2) -> Option<(Vec3, Gait)> {
    on_foot(terrain, from, to).or_else(|| jump(terrain, from, to).map(|end| (end, Gait::Jump)))
}

/// Whether it is steeper than stairs.
fn is_drop(from: Vec3, to: Vec3) -> bool {
    from.z - to.z > (to - from).truncate().length().max(STEP_HEIGHT) + 1.0
}

/// Whether a player who strayed by `aside` would fall.
pub fn is_brink(terrain: &impl Terrain, at: Vec3, aside: Vec3) -> bool {
    let fall = terrain.sweep(Hull::Standing, at + aside, at + aside - Vec3::Z * STEP_HEIGHT);
    fall.is_some_and(|fall| fall.hit.is_none())
}

/// Whether a straight walk, upright and well clear of any drop or hazard, joins two places.
pub fn is_stroll(terrain: &impl Terrain, from: Vec3, to: Vec3) -> bool {
    if terrain.passage(Hull::Standing, from, to).hazard.is_some() || terrain.portal(from, to).is_some() {
        return false;
    }
    let paces = ((to - from).truncate().length() / PACE).ceil() as u16;
    let aside = (to - from).truncate().normalize_or_zero().perp().extend(0.0) * LEEWAY;
    let end = (1..=paces).try_fold(from, |at, pace| {
        let next = from.lerp(to, f32::from(pace) / f32::from(paces)).truncate();
        walk(terrain, Hull::Standing, at, next).filter(|&end| {
            !(is_drop(at, end)
                || terrain.medium(end + Vec3::Z) == Medium::Harmful
                || is_brink(terrain, end, aside)
                || is_brink(terrain, end, -aside))
        })
    });
    end.is_some_and(|end| (end.z - to.z).abs() < STEP_HEIGHT)
}

/// Whether something higher than a step lies between two places.
pub fn is_barred(terrain: &impl Terrain, from: Vec3, to: Vec3) -> bool {
    let from = from + Vec3::Z * STEP_HEIGHT;
    terrain.sweep(Hull::Crouching, from, to.with_z(from.z)).is_some_and(|sweep| sweep.hit.is_some())
}

/// Whether only a crouching player can get across to a place.
pub fn needs_ducking(terrain: &impl Terrain, from: Vec3, to: Vec3) -> bool {
    let is_clear =
        |hull| terrain.sweep(hull, from, to.with_z(from.z)).is_some_and(|sweep| sweep.hit.is_none());
    !is_clear(Hull::Standing) && is_clear(Hull::Crouching)
}
