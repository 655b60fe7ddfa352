//! The record of what was written into a mod folder, by which edits are told from old versions.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk;
use crate::failure::Failure;

pub const FILE_NAME: &str = "manifest.json";
const VERSION: u32 = 1;

/// A file's SHA-256, in hexadecimal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hash(String);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(format!("{:x}", Sha256::digest(bytes)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    pub files: BTreeMap<String, Hash>,
}

/// Read first and alone, since another version's other fields may differ.
#[derive(Deserialize)]
struct Version {
    version: u32,
}

impl Manifest {
    pub fn new() -> Self {
        Self { version: VERSION, files: BTreeMap::new() }
    }

    pub fn load(folder: &Path) -> Result<Option<Self>, Failure> {
        let path = folder.join(FILE_NAME);
        let Some(bytes) = disk::read(&path)? else { return Ok(None) };
        let parsed = Self::parse(&formats::text::decode(&bytes));
        parsed.map(Some).map_err(|cause| Failure::Fault(format!("{}: {cause}", path.display())))
    }

    pub fn save(&self, folder: &Path) -> Result<(), Failure> {
        let text = serde_json::to_string_pretty(self).expect("strings and numbers always serialise");
        disk::write(&folder.join(FILE_NAME), (text + "\n").as_bytes())
    }

    fn parse(text: &str) -> Result<Self, String> {
        let damaged = |cause: String| format!("is damaged ({cause}); delete it and install again");
        let Version { version } = serde_json::from_str(text).map_err(|cause| damaged(cause.to_string()))?;
        if version != VERSION {
            return Err(format!("has version {version}, not {VERSION}; use the mindteam that wrote it"));
        }
        let manifest: Self = serde_json::from_str(text).map_err(|cause| damaged(cause.to_string()))?;
        match manifest.files.keys().find(|path| !stays_inside(path)) {
            Some(path) => Err(damaged(format!("{path:?} is outside the folder"))),
            None => Ok(manifest),
        }
    }
}

fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}
