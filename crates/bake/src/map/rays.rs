//! Casts light rays through the world.

use glam::Vec3;

use super::planes::Planes;
use super::tree::{Contents, Kind, Tree};

#[derive(Clone, Copy)]
enum Node {
    Open,
    Wall,
    Sky,
    Split { normal: Vec3, dist: f32, children: [u32; 2] },
}

pub enum Hit {
    Nothing,
    Sky,
    /// At this distance.
    Wall(f32),
}

/// The world's tree, packed for speed.
pub struct Occluders(Vec<Node>);

impl Occluders {
    pub fn new(tree: &Tree, planes: &Planes) -> Self {
        let node = |kind: &Kind| match *kind {
            Kind::Leaf { contents: Contents::Solid, .. } => Node::Wall,
            Kind::Leaf { contents: Contents::Sky, .. } => Node::Sky,
            Kind::Leaf { .. } => Node::Open,
            Kind::Split { plane, children, .. } => Node::Split {
                normal: planes[plane].normal.as_vec3(),
                dist: planes[plane].dist as f32,
                children: children.map(|child| child as u32),
            },
        };
        Self(tree.cells.iter().map(|cell| node(&cell.kind)).collect())
    }

    /// The first thing within `length` of `from`, along a unit `direction`.
    pub fn cast(&self, from: Vec3, direction: Vec3, length: f32) -> Hit {
        self.walk(0, from, direction, 0.0, length)
    }

    fn walk(&self, mut node: u32, from: Vec3, direction: Vec3, mut near: f32, far: f32) -> Hit {
        loop {
            let (normal, dist, children) = match self.0[node as usize] {
                Node::Open => return Hit::Nothing,
                Node::Sky => return Hit::Sky,
                Node::Wall => return Hit::Wall(near),
                Node::Split { normal, dist, children } => (normal, dist, children),
            };
            let (height, climb) = (normal.dot(from) - dist, normal.dot(direction));
            let [starts_behind, ends_behind] = [near, far].map(|along| height + climb * along < 0.0);
            if starts_behind != ends_behind {
                let crossing = -height / climb;
                match self.walk(children[usize::from(starts_behind)], from, direction, near, crossing) {
                    Hit::Nothing => near = crossing,
                    hit => return hit,
                }
            }
            node = children[usize::from(ends_behind)];
        }
    }
}
