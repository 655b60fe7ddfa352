//! Potentially visible sets.

use super::Bsp;

/// A set of the world's leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeafSet {
    /// In the engine's layout: leaf `n` is bit `n - 1`, and the solid leaf 0 has none.
    pub bits: Vec<u8>,
}

impl LeafSet {
    /// Whether the leaf with this index is in the set.
    #[inline]
    pub fn contains(&self, leaf: usize) -> bool {
        let bit = leaf.wrapping_sub(1);
        self.bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }
}

impl Bsp {
    /// The leaves that may be seen from `leaf`: all of them from a solid leaf, or without visibility data.
    pub fn visible_leaves(&self, leaf: usize) -> LeafSet {
        let length = (self.models[0].visible_leaves as usize).div_ceil(8);
        let offset = self.leaves.get(leaf).filter(|_| leaf != 0).and_then(|leaf| leaf.visibility);
        let mut row =
            offset.and_then(|offset| self.visibility.get(offset as usize..)).unwrap_or_default().iter();
        let mut bits = Vec::with_capacity(length);
        while bits.len() < length {
            match row.next() {
                // A zero is followed by how many zeros it stands for.
                Some(0) => bits.resize(bits.len() + row.next().map_or(0, |&run| run.into()), 0),
                Some(&byte) => bits.push(byte),
                None => bits.resize(length, 0xFF),
            }
        }
        bits.truncate(length);
        LeafSet { bits }
    }
}
