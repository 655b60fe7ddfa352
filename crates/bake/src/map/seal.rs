//! Tells the inside of a map from the void round it.

use std::collections::VecDeque;

use glam::DVec3;

use super::geometry::centre;
use super::planes::Planes;
use super::tree::{Contents, Kind, Tree};

/// A way from an entity to the void.
pub struct Leak {
    /// An index of the points that were to be inside.
    pub from: usize,
    pub gap: DVec3,
}

/// Makes solid whatever cannot be reached from the `inside` points.
pub fn keep_inside(tree: &mut Tree, planes: &Planes, inside: &[DVec3]) -> Result<(), Leak> {
    let starts = inside.iter().map(|&point| (tree.leaf_at(point, planes), point));
    let arrivals = flood(tree, planes, starts.collect());
    let escapes = arrivals.iter().filter(|arrival| touches_void(tree, arrival.cell));
    if let Some(escape) = escapes.min_by_key(|arrival| arrival.steps) {
        return Err(Leak { from: escape.start, gap: escape.through });
    }
    let mut unreached = vec![true; tree.cells.len()];
    arrivals.iter().for_each(|arrival| unreached[arrival.cell] = false);
    fill(tree, (0..unreached.len()).filter(|&cell| unreached[cell]));
    Ok(())
}

/// Makes the void solid. For collision hulls, in which an entity's own spot may be too tight to start from.
pub fn fill_void(tree: &mut Tree, planes: &Planes) {
    let void = (0..tree.cells.len()).filter(|&cell| touches_void(tree, cell));
    let arrivals = flood(tree, planes, void.map(|cell| (cell, DVec3::ZERO)).collect());
    fill(tree, arrivals.iter().map(|arrival| arrival.cell));
}

fn touches_void(tree: &Tree, cell: usize) -> bool {
    matches!(tree.cells[cell].kind, Kind::Leaf { touches_void: true, .. })
}

fn fill(tree: &mut Tree, cells: impl Iterator<Item = usize>) {
    for cell in cells {
        if tree.is_open(cell) {
            tree.cells[cell].kind = Kind::Leaf { contents: Contents::Solid, touches_void: false };
        }
    }
    tree.prune();
}

struct Arrival {
    cell: usize,
    start: usize,
    steps: usize,
    through: DVec3,
}

fn flood(tree: &Tree, planes: &Planes, starts: Vec<(usize, DVec3)>) -> Vec<Arrival> {
    let mut exits = vec![Vec::new(); tree.cells.len()];
    for portal in tree.portals(planes, |_| false) {
        let ([front, back], middle) = (portal.cells, centre(&portal.corners));
        exits[front].push((back, middle));
        exits[back].push((front, middle));
    }
    let starts = starts.into_iter().enumerate();
    let mut queue: VecDeque<_> =
        starts.map(|(start, (cell, through))| Arrival { cell, start, steps: 0, through }).collect();
    let (mut visited, mut arrivals) = (vec![false; tree.cells.len()], Vec::new());
    while let Some(arrival) = queue.pop_front() {
        if tree.is_open(arrival.cell) && !std::mem::replace(&mut visited[arrival.cell], true) {
            let (start, steps) = (arrival.start, arrival.steps + 1);
            queue.extend(exits[arrival.cell].iter().map(|&(cell, through)| Arrival {
                cell,
                start,
                steps,
                through,
            }));
            arrivals.push(arrival);
        }
    }
    arrivals
}
