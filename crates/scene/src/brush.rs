//! Adding a box-shaped model to a compiled map.

use formats::bsp::{HULL_SIZES, VERSION, contents};
use sdk::Vec3;

const LUMPS: usize = 15;
/// Each lump's number, and the size of one of its records.
type Table = (usize, usize);
const PLANES: Table = (1, 20);
const NODES: Table = (5, 24);
const CLIP_NODES: Table = (9, 8);
const LEAVES: Table = (10, 28);
const MODELS: Table = (14, 64);
const SIDES: usize = 6;
/// Leaf 0, as a node's child.
const SOLID_LEAF: i16 = -1;

struct Lumps(Vec<Vec<u8>>);

impl Lumps {
    fn read(file: &[u8]) -> Option<Self> {
        let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
        let lump =
            |index: usize| Some(file.get(number(4 + 8 * index)?..)?.get(..number(8 + 8 * index)?)?.to_vec());
        (0..LUMPS).map(lump).collect::<Option<_>>().map(Self)
    }

    fn write(self) -> Vec<u8> {
        let (mut header, mut body) = (VERSION.to_le_bytes().to_vec(), Vec::new());
        for lump in self.0 {
            header.extend(
                [4 + 8 * LUMPS + body.len(), lump.len()].iter().flat_map(|&it| (it as u32).to_le_bytes()),
            );
            body.extend(lump);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [header, body].concat()
    }

    /// Appends a record, whose other fields are zero, and returns its number.
    fn add(&mut self, (lump, size): Table, fields: &[&[u8]]) -> Option<i16> {
        let (lump, mut record) = (&mut self.0[lump], fields.concat());
        let number = i16::try_from(lump.len() / size).ok()?;
        record.resize(size, 0);
        lump.extend(record);
        Some(number)
    }

    /// Adds a node for each side, with `outside` beyond it and the next node within. Returns the first.
    fn add_tree(&mut self, table: Table, corners: [Vec3; 2], outside: i16, inside: i16) -> Option<i32> {
        let mut within = inside;
        for side in 0..SIDES {
            let (axis, end) = (side / 2, side % 2);
            let kind = (axis as i32).to_le_bytes();
            let plane =
                self.add(PLANES, &[&floats(Vec3::AXES[axis]), &corners[end][axis].to_le_bytes(), &kind])?;
            let [front, back] =
                if end == 1 { [outside, within] } else { [within, outside] }.map(i16::to_le_bytes);
            within = self.add(table, &[&i32::from(plane).to_le_bytes(), &front, &back])?;
        }
        Some(within.into())
    }
}

fn floats(vector: Vec3) -> Vec<u8> {
    vector.to_array().into_iter().flat_map(f32::to_le_bytes).collect()
}

/// The map with one more model, and that model's number.
pub(crate) fn add_box(map: &[u8], low: Vec3, high: Vec3) -> Option<(Vec<u8>, i16)> {
    const NO_VISIBILITY: i32 = -1;
    let mut lumps = Lumps::read(map)?;
    let air = lumps.add(LEAVES, &[&contents::EMPTY.to_le_bytes(), &NO_VISIBILITY.to_le_bytes()])?;
    let mut roots = vec![lumps.add_tree(NODES, [low, high], !air, SOLID_LEAF)?];
    for [mins, maxs] in &HULL_SIZES[1..] {
        let grown = [low - Vec3::from(*maxs), high - Vec3::from(*mins)];
        roots.push(lumps.add_tree(CLIP_NODES, grown, contents::EMPTY as i16, contents::SOLID as i16)?);
    }
    let roots: Vec<u8> = roots.into_iter().flat_map(i32::to_le_bytes).collect();
    let number = lumps.add(MODELS, &[&floats(low), &floats(high), &floats(Vec3::ZERO), &roots])?;
    Some((lumps.write(), number))
}
