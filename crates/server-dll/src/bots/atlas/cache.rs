//! Keeping a survey on disk, as `cache/MAP.nav` in the mod folder.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use nav::Graph;
use sdk::{Vec3, World, log};

use super::layout::Layout;

pub struct Cache {
    /// Within the mod folder.
    name: String,
    path: PathBuf,
    /// The checksum of the map file, and of what its entities add to the survey.
    key: u32,
}

/// Whole units, as engines round differently.
pub fn add_point(sum: &mut crc32fast::Hasher, point: Vec3) {
    point.round().as_ivec3().to_array().iter().for_each(|part| sum.update(&part.to_le_bytes()));
}

impl Cache {
    /// There is none under an engine that has no folder, such as the one behind `sim` and scenes.
    pub fn of(world: &World, layout: &Layout, seeds: &[Vec3]) -> Option<Self> {
        let (folder, map) = (world.game_folder()?, world.map_name());
        let mut sum = crc32fast::Hasher::new();
        sum.update(&world.read_file(&format!("maps/{map}.bsp"))?);
        layout.digest(&mut sum);
        seeds.iter().for_each(|&seed| add_point(&mut sum, seed));
        let name = format!("cache/{}.nav", map.replace(['/', '\\', ':'], "_"));
        Some(Self { path: folder.join(&name), name, key: sum.finalize() })
    }

    pub fn load(&self) -> Option<Graph> {
        let graph = match fs::read(&self.path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return None;
            }
            Err(error) => Err(error.to_string()),
            Ok(bytes) => Graph::from_bytes(&bytes, self.key).map_err(|error| error.to_string()),
        };
        let path = self.path.display();
        graph
            .inspect(|graph| log::info!("Bots read {} places from {path}", graph.node_count()))
            .inspect_err(|error| log::warn!("Bots will survey the map again, and not use {path}: {error}"))
            .ok()
    }

    /// Another server in the same folder sees the old file or the new, and never half of one.
    pub fn save(&self, world: &World, graph: &Graph) {
        if let Err(error) = world.write_file(&self.name, &graph.to_bytes(self.key)) {
            log::warn!(
                "Bots will survey this map each time, as {} cannot be written: {error}",
                self.path.display()
            );
        }
    }
}
