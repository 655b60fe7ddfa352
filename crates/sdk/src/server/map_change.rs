//! Changing to another map, which must first be known not to stop the server.

use formats::loading::{self, Family, Server};

use super::World;

/// A plugin or the engine can refuse a change, so a request lapses.
const PENDING_SECONDS: f32 = 1.0;

impl World {
    /// Changes to another map after this frame, if it passes [`check_map`](Self::check_map).
    pub fn change_map(&self, name: &str) -> Result<(), String> {
        match self.next_map() {
            Some(other) if other != name => Err(format!("the map is already changing to {other}")),
            Some(_) => Ok(()),
            None => {
                self.check_map(name)?;
                self.level.borrow_mut().changing = Some((name.to_owned(), self.real_time()));
                self.engine.queue_command(&format!("changelevel \"{name}\"\n"));
                Ok(())
            }
        }
    }

    /// The map that [`change_map`](Self::change_map) has asked for, until the engine starts it.
    pub fn next_map(&self) -> Option<String> {
        let asked = self.level.borrow().changing.clone();
        asked.filter(|(_, at)| self.real_time() < at + PENDING_SECONDS).map(|(name, _)| name)
    }

    /// Fails, naming the map and the cause, if it is absent or this engine would stop on loading it: it is
    /// damaged, is past a limit, or needs a WAD that the server lacks. It reads the map and its WADs whole.
    pub fn check_map(&self, name: &str) -> Result<(), String> {
        let is_xash = !self.engine.find_cvar("host_ver").is_null();
        let edicts = self.engine.global(|globals| globals.maxEntities) as usize;
        let family = if is_xash { Family::Xash } else { Family::GoldSrc };
        let server = match edicts {
            // No map has run yet.
            0 => Server::with_players(family, self.max_players()),
            _ => Server { family, edicts: edicts.saturating_sub(self.max_players()) },
        };
        let map = self.has_map_file(name).then(|| self.read_file(&format!("maps/{name}.bsp"))).flatten();
        let map = map.ok_or_else(|| format!("there is no map {name:?}"))?;
        loading::check(&map, server, |wad| self.engine.with_file(wad, loading::wad_textures))
            .map_err(|cause| format!("{name}: {cause}"))
    }

    /// A file of the mod folder, or of a game that it falls back to.
    pub fn read_file(&self, path: &str) -> Option<Vec<u8>> {
        crate::text::fits_file_name(path).then(|| self.engine.with_file(path, <[u8]>::to_vec))?
    }

    /// The mod folder, for files of the game's own. There is none if the engine's files are not on disk.
    pub fn game_folder(&self) -> Option<std::path::PathBuf> {
        // The call takes no length. Engines write at most a path.
        let mut buffer = [0_u8; 4097];
        self.engine.game_directory(buffer.as_mut_ptr().cast());
        let path = std::ffi::CStr::from_bytes_until_nul(&buffer).ok()?.to_str().ok()?;
        Some(std::path::PathBuf::from(path)).filter(|path| path.is_dir())
    }

    fn has_map_file(&self, name: &str) -> bool {
        let plain = |c: char| c.is_ascii_graphic() && !"\";/\\:".contains(c);
        name.chars().all(plain) && self.engine.is_map_valid(name) != 0
    }

    /// An operator's own `changelevel` cannot be called off, but GoldSrc still has its words at hand when it
    /// ends the old map. So the log can say why the server is about to stop.
    pub(super) fn explain_coming_failure(&self) {
        let args = self.engine.args();
        let is_checked = self.level.borrow().changing.is_some();
        if let ("changelevel" | "map", Ok(name)) = (args.name(), args.get::<String>(0))
            && !is_checked
            && self.has_map_file(&name)
            && let Err(cause) = self.check_map(&name)
        {
            log::error!("the engine is about to fail on {cause}");
        }
    }
}
