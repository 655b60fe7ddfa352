//! A frame's triangles. They are clipped here, because Xash3D's triangle table has no scissor.

use vgui_api::Vertex;
use vgui_api::abi::Pen;

struct Batch {
    texture: u32,
    adds: bool,
    first: usize,
}

#[derive(Default)]
pub struct DrawList {
    vertices: Vec<Vertex>,
    batches: Vec<Batch>,
    /// The polygon being clipped, before and after each side.
    clipping: [Vec<Vertex>; 2],
}

impl DrawList {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.batches.clear();
    }

    /// Runs of triangles, each with its texture and whether it adds light.
    pub fn batches(&self) -> impl Iterator<Item = (u32, bool, &[Vertex])> {
        let ends = self.batches.iter().skip(1).map(|next| next.first).chain([self.vertices.len()]);
        self.batches.iter().zip(ends).map(|(it, end)| (it.texture, it.adds, &self.vertices[it.first..end]))
    }

    /// Adds a convex polygon.
    pub fn add(&mut self, pen: &Pen, texture: u32, corners: &[Vertex]) {
        let is_sound = corners.iter().all(|corner| corner.at.is_finite() && corner.uv.is_finite());
        if !is_sound || pen.clip.is_empty() || corners.iter().all(|corner| corner.color.3 == 0) {
            return;
        }
        let [kept, next] = &mut self.clipping;
        kept.clear();
        kept.extend(
            corners.iter().map(|&corner| Vertex { color: corner.color.faded(pen.opacity), ..corner }),
        );
        let clip = pen.clip;
        let sides = [(0, clip.x, 1.0), (1, clip.y, 1.0), (0, clip.right(), -1.0), (1, clip.bottom(), -1.0)];
        for (axis, limit, inwards) in sides {
            let depth = |corner: &Vertex| (corner.at[axis] - limit) * inwards;
            if kept.iter().all(|corner| depth(corner) >= 0.0) {
                continue;
            }
            next.clear();
            for (from, to) in kept.iter().zip(kept.iter().cycle().skip(1)) {
                next.extend((depth(from) >= 0.0).then_some(*from));
                if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                    // Always from the inside, so that neighbours get the same point on an edge that they share.
                    let (from, to) = if depth(from) >= 0.0 { (from, to) } else { (to, from) };
                    let share = depth(from) / (depth(from) - depth(to));
                    let (mut at, uv) = (from.at.lerp(to.at, share), from.uv.lerp(to.uv, share));
                    at[axis] = limit;
                    next.push(Vertex { at, uv, color: from.color.mix(to.color, share) });
                }
            }
            // Swapped, each would need the other's room in the next frame.
            kept.clone_from(next);
        }
        let [first, rest @ ..] = kept.as_slice() else { return };
        if self.batches.last().is_none_or(|last| (last.texture, last.adds) != (texture, pen.adds)) {
            self.batches.push(Batch { texture, adds: pen.adds, first: self.vertices.len() });
        }
        self.vertices.extend(rest.windows(2).flat_map(|pair| [*first, pair[0], pair[1]]));
    }
}
