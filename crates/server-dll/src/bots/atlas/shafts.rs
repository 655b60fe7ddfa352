//! Measuring the map's ladders and lifts.

use nav::{Hull, Shaft, Terrain};
use sdk::{Brush, Vec2, Vec3};

use super::gates::Kind;
use super::layout::{AsBuilt, sweep_brush};

/// The engine's box round a brush is this much too large on each side.
const PADDING: f32 = 2.0;
/// A ladder is looked for from this far in front of it, and held this deep.
const APPROACH: f32 = 24.0;
const GRIP: f32 = 1.5;
/// A ladder can be held with the feet this far below it.
const OVERHEAD: f32 = 60.0;
/// A face that is this many times narrower than the other is an edge.
const EDGE: f32 = 2.0;
const TALLEST: f32 = 8192.0;

pub fn find(map: &AsBuilt) -> Vec<Shaft> {
    let faces = map.1.ladders.iter().flat_map(|ladder| {
        let size = (ladder.bounds.1 - ladder.bounds.0 - PADDING * 2.0).truncate();
        let is_face = move |facing: &Vec2| size.dot(facing.perp().abs()) * EDGE > size.dot(facing.abs());
        let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter(is_face);
        ways.filter_map(move |facing| face(map, ladder, facing))
    });
    let lifts =
        map.1.gates.iter().filter(|gate| gate.kind == Kind::Lift).filter_map(|gate| lift(map, &gate.brush));
    faces.chain(lifts).collect()
}

fn face(map: &AsBuilt, ladder: &Brush, facing: Vec2) -> Option<Shaft> {
    let (low, high) = (ladder.bounds.0 + PADDING, ladder.bounds.1 - PADDING);
    let (centre, ahead) = (low.midpoint(high), facing.extend(0.0));
    let half_depth = (high - low).dot(ahead.abs()) / 2.0;
    let rung = |z: f32| {
        // At the very top the feet are just clear of it.
        let level = centre.with_z(z.min(high.z - PADDING));
        let (outside, inside) = (level - ahead * (half_depth + APPROACH), level + ahead * half_depth);
        let contact =
            sweep_brush(map.0, ladder, Hull::Standing, outside, inside).filter(|it| it.0 < 1.0)?.1.end;
        let contact = contact.with_z(z);
        let hold =
            |back: f32| map.sweep_open(Hull::Crouching, contact - ahead * back, contact + ahead * GRIP);
        // A ladder that is sunk in its wall cannot be reached.
        hold(GRIP)
            .or_else(|| hold(0.0))
            .map(|hold| hold.end)
            .filter(|end| (*end - contact).dot(ahead) > -GRIP / 2.0)
    };
    let steps = ((high.z - low.z).min(TALLEST) + OVERHEAD) / Shaft::RUNG;
    let heights = (0..=steps as u16).rev().map(|step| high.z + 1.0 - f32::from(step) * Shaft::RUNG);
    let rungs: Vec<Vec3> = heights.filter_map(rung).collect();
    // The back of a ladder that is against a wall has only its top.
    (rungs.len() > 1).then_some(Shaft::Ladder { facing, rungs })
}

/// A lift is built at the top of its travel, so its origin says how far it has sunk.
fn lift(map: &AsBuilt, brush: &Brush) -> Option<Shaft> {
    let above = brush.bounds.0.midpoint(brush.bounds.1).with_z(brush.bounds.1.z);
    let bottom = map.sweep_open(Hull::Standing, above, above - Vec3::Z * APPROACH)?.end;
    let half_size = (brush.bounds.1 - brush.bounds.0).truncate() / 2.0 - PADDING;
    Some(Shaft::Lift { ends: [bottom, bottom - Vec3::Z * brush.origin.z], half_size })
}
