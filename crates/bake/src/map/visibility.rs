//! Which parts of a map may see each other.
//!
//! Sight is followed between clusters, the cells that structural brushes alone make, so detail costs nothing.

use std::collections::BTreeMap;

use glam::DVec3;

use super::geometry::{Plane, Polygon, edges};
use super::planes::Planes;
use super::tree::{Kind, Tree};

/// Chains of windows followed from one window, before settling for its rough answer, which is also safe.
const PATIENCE: u32 = 4000;

#[derive(Clone)]
struct Clusters(Vec<u64>);

impl Clusters {
    fn none(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    fn contains(&self, cluster: usize) -> bool {
        self.0[cluster / 64] >> (cluster % 64) & 1 != 0
    }

    fn insert(&mut self, cluster: usize) {
        self.0[cluster / 64] |= 1 << (cluster % 64);
    }

    fn combined(&self, other: &Self, how: fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&a, &b)| how(a, b)).collect())
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }
}

/// A one-way opening out of a cluster.
struct Window {
    /// Faces the way that sight goes.
    plane: Plane,
    corners: Polygon,
    into: usize,
    /// Every cluster that could be seen through it, and some that cannot.
    rough: Clusters,
}

/// For each of `leaves`, which of them it may see, compressed as the file holds it.
pub fn rows(tree: &Tree, planes: &Planes, leaves: &[usize]) -> Vec<Vec<u8>> {
    let mut numbers = BTreeMap::new();
    for cluster in
        leaves.iter().filter(|&&leaf| tree.is_open(leaf)).filter_map(|&leaf| tree.cells[leaf].cluster)
    {
        let next = numbers.len();
        numbers.entry(cluster).or_insert(next);
    }
    let windows = windows(tree, planes, &numbers);
    let seen =
        crate::parallel::map(&Vec::from_iter(0..windows.len()), |&cluster| seen_from(cluster, &windows));
    let cluster_of = |leaf: usize| numbers.get(&tree.cells[leaf].cluster?).copied();
    let clusters: Vec<_> =
        leaves.iter().map(|&leaf| cluster_of(leaf).filter(|_| tree.is_open(leaf))).collect();
    let row = |from: Option<usize>| {
        // Sight is mutual, so where the two answers differ the stricter is still safe.
        let sees = |to: &Option<usize>| match (from, *to) {
            (Some(from), Some(to)) => seen[from].contains(to) && seen[to].contains(from),
            (from, _) => from.is_none(),
        };
        let byte =
            |eight: &[Option<usize>]| eight.iter().rev().fold(0, |byte, to| byte << 1 | u8::from(sees(to)));
        compress(&clusters.chunks(8).map(byte).collect::<Vec<_>>())
    };
    let mut known = BTreeMap::new();
    clusters.iter().map(|&from| known.entry(from).or_insert_with(|| row(from)).clone()).collect()
}

fn compress(bits: &[u8]) -> Vec<u8> {
    let runs = bits.chunk_by(|a, b| *a == 0 && *b == 0).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| if run[0] == 0 { vec![0, run.len() as u8] } else { run.to_vec() }).collect()
}

fn windows(tree: &Tree, planes: &Planes, numbers: &BTreeMap<usize, usize>) -> Vec<Vec<Window>> {
    let mut windows: Vec<Vec<Window>> = numbers.iter().map(|_| Vec::new()).collect();
    for portal in tree.portals(planes, |cell| cell.cluster.is_some()) {
        if let [Some(&front), Some(&back)] = portal.cells.map(|cell| numbers.get(&cell))
            && let Kind::Split { plane, .. } = tree.cells[portal.split].kind
        {
            for (from, into, plane) in [(back, front, planes[plane]), (front, back, planes[plane].flipped())]
            {
                let rough = Clusters::none(numbers.len());
                windows[from].push(Window { plane, corners: portal.corners.clone(), into, rough });
            }
        }
    }
    for cluster in 0..windows.len() {
        for index in 0..windows[cluster].len() {
            windows[cluster][index].rough = rough_view(&windows[cluster][index], &windows);
        }
    }
    windows
}

/// A line through `source` can only go on through windows that are ahead of it and face away from it.
fn rough_view(source: &Window, windows: &[Vec<Window>]) -> Clusters {
    let mut reached = Clusters::none(windows.len());
    reached.insert(source.into);
    let mut frontier = vec![source.into];
    while let Some(cluster) = frontier.pop() {
        for next in &windows[cluster] {
            if !reached.contains(next.into)
                && source.plane.sides(&next.corners)[0]
                && next.plane.sides(&source.corners)[1]
            {
                reached.insert(next.into);
                frontier.push(next.into);
            }
        }
    }
    reached
}

fn seen_from(cluster: usize, windows: &[Vec<Window>]) -> Clusters {
    let mut seen = Clusters::none(windows.len());
    seen.insert(cluster);
    for source in &windows[cluster] {
        seen.insert(source.into);
        let mut chains = vec![(source, source.corners.clone(), source.rough.clone())];
        let mut patience = PATIENCE;
        while let Some((last, opening, possible)) = chains.pop() {
            if possible.is_within(&seen) {
                continue;
            }
            if patience == 0 {
                seen = seen.combined(&possible, |a, b| a | b);
                continue;
            }
            patience -= 1;
            let mut beam = vec![source.plane, last.plane];
            beam.extend(separating_planes(&source.corners, &opening));
            for next in windows[last.into].iter().filter(|next| possible.contains(next.into)) {
                if next.plane.sides(&source.corners)[1]
                    && let Some(lit) =
                        beam.iter().try_fold(next.corners.clone(), |lit, plane| plane.clip(lit))
                {
                    seen.insert(next.into);
                    chains.push((next, lit, possible.combined(&next.rough, |a, b| a & b)));
                }
            }
        }
    }
    seen
}

/// Planes with `source` behind and `opening` in front. A line through both stays in front from then on.
fn separating_planes(source: &[DVec3], opening: &[DVec3]) -> Vec<Plane> {
    let mut planes = Vec::new();
    for (hinge, other) in [(source, opening), (opening, source)] {
        for (from, to) in edges(hinge) {
            let normals = other.iter().map(|&corner| (to - from).cross(corner - from));
            let candidates = normals.filter(|normal| normal.length_squared() > 1e-6);
            planes.extend(candidates.map(|normal| Plane::through(from, normal)).find_map(|plane| {
                match (plane.sides(source), plane.sides(opening)) {
                    ([false, true], [true, false]) => Some(plane),
                    ([true, false], [false, true]) => Some(plane.flipped()),
                    _ => None,
                }
            }));
        }
    }
    planes
}
