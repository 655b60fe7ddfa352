//! Where a standing player can walk in a map's world, with steps up and falls but no jumps.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use formats::bsp::{Bsp, Model};
use glam::Vec3;

use super::is_open;

/// Where a standing player's centre can be, in whole units.
pub type Spot = [i32; 3];

const STEP_HEIGHT: i32 = 18;
const HALF_PLAYER: Vec3 = Vec3::new(16.0, 16.0, 36.0);

pub struct Walk {
    home: Spot,
    stride: i32,
    strides_to: BTreeMap<Spot, i32>,
    ways_in: BTreeMap<Spot, Vec<Spot>>,
}

impl Walk {
    /// Walks everywhere from `home`, along the axes. Brush entities are no obstacle unless they are `shut`.
    pub fn new(bsp: &Bsp, stride: i32, home: Spot, shut: &[&Model]) -> Self {
        let mut ways_in: BTreeMap<Spot, Vec<Spot>> = BTreeMap::new();
        let strides_to = spread(home, |from| {
            let mut ends = strides(bsp, stride, from);
            ends.retain(|&end| !shut.iter().any(|model| touches(model, end)));
            ends.iter().for_each(|&end| ways_in.entry(end).or_default().push(from));
            ends
        });
        Self { home, stride, strides_to, ways_in }
    }

    pub fn distance(&self, to: Spot) -> Option<i32> {
        self.strides_to.get(&to).map(|strides| strides * self.stride)
    }

    pub fn distance_to_touch(&self, model: &Model) -> Option<i32> {
        let touching = self.strides_to.keys().filter(|&&spot| touches(model, spot));
        touching.filter_map(|&spot| self.distance(spot)).min()
    }

    /// A spot with no way home.
    pub fn trap(&self) -> Option<Spot> {
        let can_return = spread(self.home, |spot| self.ways_in[&spot].clone());
        self.strides_to.keys().copied().find(|spot| !can_return.contains_key(spot))
    }
}

fn touches(model: &Model, spot: Spot) -> bool {
    let centre = Vec3::from(spot.map(|part| part as f32));
    (centre + HALF_PLAYER).cmpgt(model.mins.into()).all()
        && (centre - HALF_PLAYER).cmplt(model.maxs.into()).all()
}

/// Where one stride in each direction ends.
fn strides(bsp: &Bsp, stride: i32, [x, y, z]: Spot) -> Vec<Spot> {
    let fits = |x: i32, y: i32, z: i32| is_open(bsp, 1, Vec3::new(x as f32, y as f32, z as f32) + 0.25);
    let ends = [(x + stride, y), (x - stride, y), (x, y + stride), (x, y - stride)].into_iter().filter_map(
        |(x, y)| {
            let clear = (z..=z + STEP_HEIGHT).find(|&z| fits(x, y, z))?;
            Some([x, y, (0..=clear).rev().take_while(|&z| fits(x, y, z)).last()?])
        },
    );
    ends.collect()
}

/// The fewest moves to each spot that can be reached.
fn spread(start: Spot, mut next: impl FnMut(Spot) -> Vec<Spot>) -> BTreeMap<Spot, i32> {
    let (mut moves_to, mut frontier) = (BTreeMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((from, moves)) = frontier.pop_front() {
        for spot in next(from) {
            if let Entry::Vacant(entry) = moves_to.entry(spot) {
                entry.insert(moves + 1);
                frontier.push_back((spot, moves + 1));
            }
        }
    }
    moves_to
}
