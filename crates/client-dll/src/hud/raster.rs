//! Triangles into the cells of a grid.

use sdk::Vec3;

/// Calls `visit` with the index of each cell whose middle is in a triangle, and the triangle's z there. Its x and
/// y are in cells. Each cell that is tried comes out of `budget`, and a triangle that would overdraw it is left out.
pub fn triangle(
    [a, b, c]: [Vec3; 3],
    [width, height]: [usize; 2],
    budget: &mut usize,
    mut visit: impl FnMut(usize, f32),
) {
    /// Lets no cell slip between two triangles that share an edge.
    const SLACK: f32 = -1e-4;
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let cells =
        |low: f32, high: f32, limit: usize| (low as usize).min(limit)..(high.ceil() as usize).min(limit);
    let (columns, rows) = (cells(low.x, high.x, width), cells(low.y, high.y, height));
    let (first, second) = ((b - a).truncate(), (c - a).truncate());
    let area = first.perp_dot(second);
    let Some(rest) = budget.checked_sub(columns.len() * rows.len()).filter(|_| area.is_normal()) else {
        return;
    };
    *budget = rest;
    for y in rows {
        for x in columns.clone() {
            let (dx, dy) = (x as f32 + 0.5 - a.x, y as f32 + 0.5 - a.y);
            let (to_b, to_c) = ((dx * second.y - dy * second.x) / area, (first.x * dy - first.y * dx) / area);
            if to_b >= SLACK && to_c >= SLACK && 1.0 - to_b - to_c >= SLACK {
                visit(y * width + x, a.z + (b.z - a.z) * to_b + (c.z - a.z) * to_c);
            }
        }
    }
}
