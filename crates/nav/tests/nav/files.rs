//! Saved graphs.

use nav::{FileError, Graph};

use crate::boxes::{Blocks, EAST, WEST};

const KEY: u32 = 7;

#[test]
fn a_graph_read_back_gives_the_same_routes() {
    let terrain = Blocks::yard().with_terrace(0, 40);
    let graph = terrain.graph();
    let copy = Graph::from_bytes(&graph.to_bytes(KEY), KEY).unwrap();
    let way = |graph| terrain.route(graph, WEST, EAST, 3).unwrap().waypoints().collect::<Vec<_>>();
    assert_eq!((way(&copy), copy.to_bytes(KEY)), (way(&graph), graph.to_bytes(KEY)));
}

#[test]
fn another_map_s_file_is_stale_and_a_changed_one_is_damaged() {
    let bytes = Blocks::yard().graph().to_bytes(KEY);
    assert_eq!(Graph::from_bytes(&bytes, KEY + 1).err(), Some(FileError::Stale));
    for at in (0..bytes.len()).step_by(97) {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert_eq!(Graph::from_bytes(&changed, KEY).err(), Some(FileError::Damaged));
        assert_eq!(Graph::from_bytes(&bytes[..at], KEY).err(), Some(FileError::Damaged));
    }
}
