//! A bullet's flight. The server follows it to do harm, and clients to leave marks.

use glam::Vec3;

use super::Gun;

/// Bullets lose their table's share of damage over each stretch of this length.
const FALLOFF_DISTANCE: f32 = 500.0;
/// The share of its damage that a bullet loses in any wall, and what it loses besides in all that it can pass.
const ENTRY_LOSS: f32 = 0.2;
const DEPTH_LOSS: f32 = 0.5;
const MOST_WALLS: usize = 3;

/// What stopped a line.
#[derive(Clone, Copy)]
pub(crate) struct Stop<T> {
    pub at: Vec3,
    /// The map or a brush, as against a body.
    pub is_wall: bool,
    pub what: T,
}

/// One side's view of the world.
pub(crate) trait Range {
    type Thing: Copy;

    fn first_stop(&self, from: Vec3, to: Vec3) -> Option<Stop<Self::Thing>>;

    /// Where a line from `from` meets scenery, or else `to`. There is no answer if it starts inside some.
    fn far_side(&self, from: Vec3, to: Vec3) -> Option<Vec3>;
}

/// Calls `strike` for each thing that a bullet meets, with the share of its damage that it still has.
pub(crate) fn fly<R: Range>(
    range: &R,
    gun: &Gun,
    muzzle: Vec3,
    direction: Vec3,
    mut strike: impl FnMut(Stop<R::Thing>, f32),
) {
    let (mut from, mut depth_left, mut share) = (muzzle, gun.penetration, 1.0);
    for _ in 0..=MOST_WALLS {
        let Some(stop) = range.first_stop(from, muzzle + direction * gun.range) else { return };
        // Found before the blow, which may break the wall.
        // Shallow first, since a deep probe can land in a second wall behind a thin one.
        let mut probes = [0.25, 0.5, 1.0].into_iter().filter(|_| stop.is_wall && depth_left >= 1.0);
        let exit = probes.find_map(|part| range.far_side(stop.at + direction * depth_left * part, stop.at));
        strike(stop, share * gun.falloff.powf(muzzle.distance(stop.at) / FALLOFF_DISTANCE));
        let Some(exit) = exit.filter(|exit| exit.distance(muzzle) + 1.0 < gun.range) else { return };
        let thickness = exit.distance(stop.at);
        share *= 1.0 - ENTRY_LOSS - DEPTH_LOSS * thickness / gun.penetration;
        (from, depth_left) = (exit + direction, depth_left - thickness);
    }
}
