//! The operator's list of other files that players download, such as pictures for the HUD.

use sdk::World;

const PATH: &str = "config/downloads.txt";

pub fn precache(world: &World) {
    let listed = world.read_file(PATH).map(|file| formats::downloads::listed(&file));
    listed.into_iter().flatten().for_each(|path| world.precache_file(&path));
}
