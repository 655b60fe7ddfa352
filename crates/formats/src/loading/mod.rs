//! Whether an engine survives loading a map. Its answer to one that it cannot load is to stop the server.

mod entity_text;
mod textures;

pub use textures::{WadTexture, wad_textures};

use crate::bsp::{self, Bsp};
use crate::{entities, wad};

/// GoldSrc's table of models, of which slot 0 is never used.
const MODEL_SLOTS: usize = 512;
/// Xash3D declines to change to a map with less, which would leave the cycle waiting.
const LEAST_XASH_ENTITY_BYTES: usize = 32;

/// Engines that stop on the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Valve's engine, and ReHLDS.
    GoldSrc,
    /// Xash3D, which draws a missing texture as a checkerboard.
    Xash,
}

/// The server that is to load a map.
#[derive(Clone, Copy, Debug)]
pub struct Server {
    /// Its engine.
    pub family: Family,
    /// The edicts that are not kept for players.
    pub edicts: usize,
}

impl Server {
    /// One with GoldSrc's default of 900 edicts and 15 for each further player slot.
    pub const fn with_players(family: Family, slots: usize) -> Self {
        Self { family, edicts: 900 + 15 * slots.saturating_sub(1) - slots }
    }
}

/// What looking for a WAD by its file name gives: nothing, or [`wad_textures`] of its bytes.
pub type FoundWad = Option<Result<Vec<WadTexture>, wad::Error>>;

/// Why a server would not survive a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It is no sound map.
    #[error(transparent)]
    Unreadable(#[from] bsp::Error),
    /// Its entity text is not well formed.
    #[error(transparent)]
    EntityText(#[from] entities::Error),
    /// These files are not installed.
    #[error("GoldSrc cannot load it without {}", .0.join(", "))]
    MissingWads(Vec<String>),
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

/// Reads a map, and fails if the server would stop on it. A fault in the map comes before a missing WAD.
pub fn check(map: &[u8], server: Server, find_wad: impl FnMut(&str) -> FoundWad) -> Result<(), Refusal> {
    let bsp = Bsp::parse(map)?;
    if bsp.models.len() >= MODEL_SLOTS {
        return Err(Refusal::Other(format!(
            "it has {} brush models, and all models share {MODEL_SLOTS} slots; join some brush entities",
            bsp.models.len()
        )));
    }
    let entities = entities::parse(&bsp.entities)?;
    entity_text::check(&entities, bsp.models.len(), server).map_err(Refusal::Other)?;
    let layout = bsp::Layout::of(map)?;
    if server.family == Family::Xash {
        if layout.entity_bytes < LEAST_XASH_ENTITY_BYTES {
            return Err(Refusal::Other(format!(
                "Xash3D takes under {LEAST_XASH_ENTITY_BYTES} bytes of entity text for none; add a spawn point"
            )));
        }
        return match bsp.textures.is_empty() && !bsp.texinfo.is_empty() {
            true => Err(Refusal::Other(
                "it has faces and no textures, which crashes Xash3D; compile it again".into(),
            )),
            false => Ok(()),
        };
    }
    if layout.is_blue_shift {
        return Err(Refusal::Other("it is in Blue Shift's format; compile it for Half-Life".into()));
    }
    if layout.has_lost_visibility {
        return Err(Refusal::Other("its visibility data has been cut out; compile it again".into()));
    }
    textures::check(&bsp, entities[0].get("wad").is_some(), layout.has_texture_table, find_wad)
}
