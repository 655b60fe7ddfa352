//! Cuts space into convex cells, each wholly inside or outside every brush.

use formats::bsp::contents;
use glam::DVec3;

use super::geometry::{Bounds, Convex, Plane, Polygon};
use super::planes::Planes;

/// What fills a cell. Where brushes overlap, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contents {
    Empty,
    Water,
    Sky,
    Solid,
}

impl Contents {
    /// Whether one can be, and see, in it.
    pub fn is_open(self) -> bool {
        self < Self::Sky
    }

    pub fn stored(self) -> i32 {
        match self {
            Self::Empty => contents::EMPTY,
            Self::Water => contents::WATER,
            Self::Sky => contents::SKY,
            Self::Solid => contents::SOLID,
        }
    }
}

/// A brush, or the part of it inside one cell.
pub struct Piece {
    /// A side's tag is its plane's index, until the side becomes a wall of the cell.
    pub shape: Convex,
    pub contents: Contents,
    /// Cut along first, and so able to block sight.
    pub structural: bool,
}

pub struct Cell {
    pub bounds: Bounds,
    /// The cell above this one, or itself, in which the last structural cut had been made.
    pub cluster: Option<usize>,
    pub kind: Kind,
}

pub enum Kind {
    Leaf { contents: Contents, touches_void: bool },
    Split { plane: usize, section: Polygon, children: [usize; 2] },
}

/// Where two cells meet.
pub struct Portal {
    /// The split whose plane it lies in.
    pub split: usize,
    /// In front of that plane, and behind it.
    pub cells: [usize; 2],
    pub corners: Polygon,
}

/// The root is cell 0, and a cell comes before its children.
pub struct Tree {
    pub cells: Vec<Cell>,
}

impl Tree {
    pub fn build(mut pieces: Vec<Piece>, planes: &mut Planes) -> Self {
        for side in pieces.iter_mut().flat_map(|piece| &mut piece.shape.sides) {
            side.tag = Some(planes.index_of(side.plane));
        }
        let corners = || pieces.iter().flat_map(|piece| piece.shape.corners());
        let bounds = if pieces.is_empty() { Bounds::of([&DVec3::ZERO]) } else { Bounds::of(corners()) };
        // Only the sides of this first cell have tags, which is how a leaf knows that it touches the void.
        let space = Convex::new(&bounds.grown(16.0).planes()).expect("a grown box has volume");
        let mut tree = Self { cells: Vec::new() };
        tree.grow(space, pieces, None, planes);
        tree
    }

    fn grow(
        &mut self,
        space: Convex,
        mut pieces: Vec<Piece>,
        cluster: Option<usize>,
        planes: &Planes,
    ) -> usize {
        let index = self.cells.len();
        let fills = |piece: &Piece| piece.shape.sides.iter().all(|side| side.tag.is_none());
        let contents = pieces.iter().filter(|piece| fills(piece)).map(|piece| piece.contents).max();
        let contents = contents.unwrap_or(Contents::Empty);
        pieces.retain(|piece| piece.contents > contents || (piece.contents == contents && fills(piece)));
        let uncut = || pieces.iter().filter(|piece| !fills(piece));
        let cluster = cluster.or(uncut().all(|piece| !piece.structural).then_some(index));
        let touches_void = space.sides.iter().any(|side| side.tag.is_some());
        let bounds = space.bounds;
        self.cells.push(Cell { bounds, cluster, kind: Kind::Leaf { contents, touches_void } });

        let candidates: Vec<_> = uncut().filter(|piece| piece.structural || cluster.is_some()).collect();
        let Some(plane) = best_plane(&bounds, &candidates, planes) else { return index };
        let mut halves = [Vec::new(), Vec::new()];
        for Piece { mut shape, contents, structural } in pieces {
            shape.sides.iter_mut().for_each(|side| side.tag = side.tag.filter(|&tag| tag != plane));
            for (half, shape) in halves.iter_mut().zip(shape.split(&planes[plane], None)) {
                half.extend(shape.map(|shape| Piece { shape, contents, structural }));
            }
        }
        let [front_pieces, back_pieces] = halves;
        match (space.section(&planes[plane]), space.clone().split(&planes[plane], None)) {
            (Some(section), [Some(front), Some(back)]) => {
                let front = self.grow(front, front_pieces, cluster, planes);
                let back = self.grow(back, back_pieces, cluster, planes);
                self.cells[index].kind = Kind::Split { plane, section, children: [front, back] };
                index
            }
            // The plane only grazes the cell, so choose again without it.
            (_, [front, _]) => {
                self.cells.pop();
                self.grow(space, if front.is_some() { front_pieces } else { back_pieces }, cluster, planes)
            }
        }
    }

    /// `None` for a split.
    pub fn contents(&self, cell: usize) -> Option<Contents> {
        if let Kind::Leaf { contents, .. } = self.cells[cell].kind { Some(contents) } else { None }
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.contents(cell).is_some_and(Contents::is_open)
    }

    pub fn leaf_at(&self, point: DVec3, planes: &Planes) -> usize {
        let mut cell = 0;
        while let Kind::Split { plane, children, .. } = self.cells[cell].kind {
            cell = children[usize::from(planes[plane].distance(point) < 0.0)];
        }
        cell
    }

    /// Makes one leaf of each subtree that is all wall or all sky. The cells below it become unreachable.
    pub fn prune(&mut self) {
        for cell in (0..self.cells.len()).rev() {
            if let Kind::Split { children: [front, back], .. } = self.cells[cell].kind
                && let Some(contents) = self.contents(front).filter(|contents| !contents.is_open())
                && self.contents(back) == Some(contents)
            {
                self.cells[cell].kind = Kind::Leaf { contents, touches_void: false };
            }
        }
    }

    /// The portals between leaves, where a cell that is `whole` counts as a leaf.
    pub fn portals(&self, planes: &Planes, whole: fn(&Cell) -> bool) -> Vec<Portal> {
        let mut portals = Vec::new();
        for (split, cell) in self.cells.iter().enumerate().filter(|(_, cell)| !whole(cell)) {
            let Kind::Split { section, children: [front, back], .. } = &cell.kind else { continue };
            for (front, part) in self.scatter(*front, section.clone(), planes, whole) {
                for (back, corners) in self.scatter(*back, part, planes, whole) {
                    portals.push(Portal { split, cells: [front, back], corners });
                }
            }
        }
        portals
    }

    /// The parts of `polygon` in each leaf under `top`.
    pub fn scatter(
        &self,
        top: usize,
        polygon: Polygon,
        planes: &Planes,
        whole: fn(&Cell) -> bool,
    ) -> Vec<(usize, Polygon)> {
        let (mut falling, mut landed) = (vec![(top, polygon)], Vec::new());
        while let Some((cell, polygon)) = falling.pop() {
            match self.cells[cell].kind {
                Kind::Split { plane, children, .. } if !whole(&self.cells[cell]) => {
                    let parts = children.into_iter().zip(planes[plane].split(polygon));
                    falling.extend(parts.filter_map(|(child, part)| Some((child, part?))));
                }
                _ => landed.push((cell, polygon)),
            }
        }
        landed
    }
}

/// The plane that leaves a random ray the fewest pieces to meet, judged by the surface of each half.
fn best_plane(bounds: &Bounds, pieces: &[&Piece], planes: &Planes) -> Option<usize> {
    let sides = pieces.iter().flat_map(|piece| &piece.shape.sides);
    let mut candidates: Vec<usize> = sides.filter_map(|side| side.tag).collect();
    candidates.sort_unstable();
    candidates.dedup();
    // Slanted cuts make slivers, so they wait until a cell holds little else.
    if candidates.iter().any(|&plane| planes[plane].axis().is_some()) {
        candidates.retain(|&plane| planes[plane].axis().is_some());
    }
    let cost = |plane: &Plane| {
        let mut sizes = [bounds.size(); 2];
        if let Some(axis) = plane.axis() {
            sizes[0][axis] = bounds.max[axis] - plane.dist;
            sizes[1][axis] = plane.dist - bounds.min[axis];
        }
        let [front, back] = sizes.map(|size| size.x * size.y + size.y * size.z + size.z * size.x);
        let share = |[in_front, behind]: [bool; 2]| f64::from(in_front) * front + f64::from(behind) * back;
        pieces.iter().map(|piece| share(piece.shape.sides_of(plane))).sum::<f64>()
    };
    let costs = candidates.into_iter().map(|plane| (cost(&planes[plane]), plane));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
}
