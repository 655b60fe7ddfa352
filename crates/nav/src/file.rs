//! A graph as bytes, so that a map is surveyed only once.

use std::fmt;

use byteorder::{LE, ReadBytesExt};
use glam::{Vec2, Vec3};

use crate::graph::Link;
use crate::{Footing, Gait, GateId, Graph, NodeId, Passage};

const MAGIC: &[u8] = b"MTNV";
/// Goes up whenever the layout changes, or the survey would find something else.
const VERSION: u32 = 2;
const NO_GATE: u16 = u16::MAX;
const GAITS: [Gait; 9] = {
    use Gait::*;
    [Walk, Crouch, Drop, Jump, Leap, Climb, Swim, Ride, Teleport]
};

/// Why saved bytes are no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    /// They are not what was written.
    Damaged,
    /// They are for another map, or from another version.
    Stale,
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Damaged => "it is damaged",
            Self::Stale => "it is for another version of the map or the game",
        })
    }
}

impl std::error::Error for FileError {}

fn footings(facing: Vec2) -> [Footing; 6] {
    [Footing::Floor, Footing::Rung(facing), Footing::Afloat, Footing::Sunk, Footing::Lift, Footing::Portal]
}

fn number<T: PartialEq>(all: &[T], one: T) -> u8 {
    all.iter().position(|it| *it == one).expect("every kind is listed") as u8
}

impl Graph {
    /// Its places and moves, marked with a `key` that stands for the map. Tolls and failures are left out.
    pub fn to_bytes(&self, key: u32) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, key, self.nodes.len() as u32].into_iter().flat_map(u32::to_le_bytes));
        for node in &self.nodes {
            let facing = if let Footing::Rung(facing) = node.footing { facing } else { Vec2::ZERO };
            bytes.extend(
                node.position.to_array().into_iter().chain(facing.to_array()).flat_map(f32::to_le_bytes),
            );
            bytes.push(number(&footings(facing), node.footing));
            bytes.extend((node.links.len() as u16).to_le_bytes());
            for &Link { to, gait, passage } in &node.links {
                let [gate, hazard] = [passage.gate, passage.hazard].map(|it| it.map_or(NO_GATE, |it| it.0));
                bytes.extend([to.0, gate, hazard].into_iter().flat_map(u16::to_le_bytes));
                bytes.push(number(&GAITS, gait));
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote with the same `key`.
    pub fn from_bytes(bytes: &[u8], key: u32) -> Result<Self, FileError> {
        let whole =
            bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
        let mut body = whole.and_then(|(body, _)| body.strip_prefix(MAGIC)).ok_or(FileError::Damaged)?;
        if [VERSION, key].into_iter().any(|expected| body.read_u32::<LE>().ok() != Some(expected)) {
            return Err(FileError::Stale);
        }
        read_nodes(body).ok_or(FileError::Damaged)
    }
}

fn read_nodes(mut bytes: &[u8]) -> Option<Graph> {
    let (mut graph, count) = (Graph::default(), bytes.read_u32::<LE>().ok()?);
    for _ in 0..count {
        let mut numbers = [0.0; 5];
        bytes.read_f32_into::<LE>(&mut numbers).ok().filter(|()| numbers.iter().all(|it| it.is_finite()))?;
        let footing = *footings(Vec2::from_slice(&numbers[3..])).get(usize::from(bytes.read_u8().ok()?))?;
        let node = graph.add_node(Vec3::from_slice(&numbers), footing)?;
        for _ in 0..bytes.read_u16::<LE>().ok()? {
            let to = NodeId(bytes.read_u16::<LE>().ok().filter(|&to| u32::from(to) < count)?);
            let mut gate = || bytes.read_u16::<LE>().ok().map(|id| (id != NO_GATE).then_some(GateId(id)));
            let passage = Passage { gate: gate()?, hazard: gate()? };
            graph.link(node, Link { to, passage, gait: *GAITS.get(usize::from(bytes.read_u8().ok()?))? });
        }
    }
    graph.finish();
    Some(graph)
}
