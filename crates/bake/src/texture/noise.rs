//! Repeatable noise.

use glam::{IVec2, Vec2};

/// A number from 0 to 1 for each cell of a grid.
pub fn random(cell: IVec2, seed: u32) -> f32 {
    let mut hash = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA77);
    hash = hash.wrapping_add(seed.wrapping_mul(0xC2B2_AE3D));
    hash = (hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D);
    hash = (hash ^ hash >> 13).wrapping_mul(0x297A_2D39);
    (hash >> 8) as f32 / (1 << 24) as f32
}

/// Clouds from 0 to 1, with blobs about one unit across, that repeat every `period`.
pub fn clouds(at: Vec2, period: IVec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut total) = (0.0, 0.0);
    for octave in 0..octaves {
        let (frequency, weight) = (1 << octave, 1.0 / (1 << octave) as f32);
        sum += smooth(at * frequency as f32, period * frequency, seed.wrapping_add(octave * 101)) * weight;
        total += weight;
    }
    sum / total
}

fn smooth(at: Vec2, period: IVec2, seed: u32) -> f32 {
    let cell = at.floor();
    let blend = (at - cell).map(|part| ease(0.0, 1.0, part));
    let low = cell.as_ivec2().rem_euclid(period);
    let high = IVec2::select((low + 1).cmpeq(period), IVec2::ZERO, low + 1);
    let row = |y| {
        random(IVec2::new(low.x, y), seed) * (1.0 - blend.x) + random(IVec2::new(high.x, y), seed) * blend.x
    };
    row(low.y) * (1.0 - blend.y) + row(high.y) * blend.y
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
pub fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
