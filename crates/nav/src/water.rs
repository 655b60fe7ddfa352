//! Deep water, which has two layers of nodes: one at the surface and one on the bottom.

use glam::{Vec2, Vec3};

use crate::graph::SPACING;
use crate::probe::{self, STEP_HEIGHT};
use crate::{Footing, Gait, Hull, Medium, Terrain};

/// How far below the surface a swimmer's feet are.
const DRAUGHT: f32 = 42.0;
/// Water this deep covers the eyes.
const WADING_DEPTH: f32 = 52.0;
const DEEPEST: f32 = 1024.0;
/// How much higher a swimmer can get than a jumper.
const HEAVE: f32 = 12.0;

/// Where a swimmer floats above `floor`, unless the water reaches the ceiling.
fn afloat(terrain: &impl Terrain, floor: Vec3) -> Option<Vec3> {
    let is_wet = |feet: f32| terrain.medium(floor.with_z(feet + DRAUGHT)) == Medium::Water;
    let (mut wet, mut dry) =
        (floor.z, terrain.sweep(Hull::Standing, floor, floor + Vec3::Z * DEEPEST)?.end.z);
    if is_wet(dry) {
        return None;
    }
    while dry - wet > 4.0 {
        let middle = wet.midpoint(dry);
        *(if is_wet(middle) { &mut wet } else { &mut dry }) = middle;
    }
    Some(floor.with_z(wet))
}

/// Where a player who comes from `from` ends, in water whose bottom is `floor`.
pub fn rest(terrain: &impl Terrain, from: Vec3, floor: Vec3) -> (Vec3, Footing) {
    if terrain.medium(floor + Vec3::Z * WADING_DEPTH) != Medium::Water {
        return (floor, Footing::Floor);
    }
    let is_diving = terrain.medium(from + Vec3::Z * (WADING_DEPTH + STEP_HEIGHT)) == Medium::Water;
    let surface = if is_diving { None } else { afloat(terrain, floor) };
    surface.map_or((floor, Footing::Sunk), |surface| (surface, Footing::Afloat))
}

/// The bottom under a swimmer, or the surface over a diver.
pub fn other_layer(terrain: &impl Terrain, from: Vec3, footing: Footing) -> Option<(Vec3, Footing)> {
    match footing {
        Footing::Sunk => Some((afloat(terrain, from)?, Footing::Afloat)),
        _ => Some((probe::floor(terrain, Hull::Standing, from)?, Footing::Sunk))
            .filter(|&(floor, _)| from.z - floor.z > STEP_HEIGHT * 2.0),
    }
}

/// On to a bank that is too high for a jump.
pub fn climb_out(terrain: &impl Terrain, from: Vec3, to: Vec2) -> Option<(Vec3, Gait)> {
    Some((probe::jump(terrain, from + Vec3::Z * HEAVE, to)?, Gait::Jump))
}

/// Whether a straight swim meets nothing but water.
pub fn is_clear(terrain: &impl Terrain, from: Vec3, to: Vec3) -> bool {
    let (to, strokes) = (to + Vec3::Z, (from.distance(to) / SPACING).ceil().max(1.0));
    let is_wet = |stroke: u32| terrain.medium(from.lerp(to, stroke as f32 / strokes)) == Medium::Water;
    terrain.sweep(Hull::Standing, from, to).is_some_and(|sweep| sweep.hit.is_none())
        && (0..=strokes as u32).all(is_wet)
}
