//! Having players download the files that engines would not think to send, and holding them to some.

use std::collections::BTreeSet;

use engine_abi::{MAX_GENERIC, force_exactfile};
use formats::bsp::Bsp;
use formats::map_look::{self, MapLook};
use formats::shader::{self, Chain, Shader, Value};
use formats::{downloads, picture};
use glam::Vec3;

use super::World;
use crate::Model;

/// GoldSrc stops at 1,280 resources in all, of which decals and events take up to these.
const RESOURCES_TO_SHARE: usize = 1280 - 256;

#[derive(Default)]
pub(super) struct Downloads {
    /// In the order of asking. They are offered last, when it is known how much room the models and sounds leave.
    wanted: Vec<String>,
    /// In lower case.
    seen: BTreeSet<String>,
}

impl World {
    /// Has players who lack a file of the mod folder download it. Call it while the map loads.
    ///
    /// Models and sounds need only be precached: a model brings its textures, its animations and its events' sounds.
    /// If no engine would send it, the console is told why.
    pub fn precache_file(&self, path: &str) {
        let path = crate::text::forward_slashes(path);
        let is_new = self.level.borrow_mut().downloads.seen.insert(path.to_ascii_lowercase());
        if !is_new || downloads::is_valves_own(&path) {
            return;
        }
        let outcome = downloads::check_name(&path).map_err(String::from).and_then(|()| self.check_loading());
        match outcome.and_then(|()| self.has_file(&path).then_some(()).ok_or("no such file".into())) {
            Ok(()) => self.level.borrow_mut().downloads.wanted.push(path.into()),
            Err(cause) => log::warn!("players cannot download {path}: {cause}"),
        }
    }

    /// The same for a picture, by the name that a layout would give it.
    pub fn precache_picture(&self, name: &str) {
        let found = picture::spellings(name).0.into_iter().find(|path| self.has_file(path));
        self.precache_file(found.as_deref().unwrap_or(name));
    }

    /// Has the engine turn away a player whose copy of a precached model or sprite differs, unless `mp_consistency` is 0.
    pub fn require_unmodified(&self, model: &Model) {
        if self.check_loading().is_ok() {
            let companions = model.companions.iter().filter_map(|path| self.spelling_of(path));
            for path in [model.path().to_owned()].into_iter().chain(companions) {
                self.engine.force_unmodified(force_exactfile, Vec3::ZERO, Vec3::ZERO, self.intern(&path));
            }
        }
    }

    /// Whether the mod folder, or a game that it falls back to, has a file.
    pub fn has_file(&self, path: &str) -> bool {
        crate::text::fits_file_name(path) && self.engine.with_file(path, |_| ()).is_some()
    }

    /// Compilers write the T of a model's textures in either case, which matters on Linux.
    pub(super) fn spelling_of(&self, companion: &str) -> Option<String> {
        [companion.to_owned(), companion.replace("T.mdl", "t.mdl")]
            .into_iter()
            .find(|path| self.has_file(path))
    }

    pub(super) fn precache_parts_of(&self, model: &Model) {
        let companions = model.companions.iter().filter_map(|path| self.spelling_of(path));
        // Models often name sounds that their maker never shipped, and `check` tells of those.
        let sounds = model.event_sounds.iter().map(|sound| format!("sound/{sound}"));
        let is_unseen =
            |path: &String| !self.level.borrow().downloads.seen.contains(&path.to_ascii_lowercase());
        companions
            .chain(sounds.filter(|path| is_unseen(path) && self.has_file(path)))
            .for_each(|path| self.precache_file(&path));
    }

    /// Runs as the last step of loading.
    pub(super) fn offer_downloads(&self) {
        let map = self.map_name();
        self.precache_scenery(&map);
        self.precache_shaders();
        let listed = self
            .read_file(&downloads::path_for(&map))
            .map(|file| downloads::listed(&file))
            .unwrap_or_default();
        let is_offered = |path: &String| {
            let is_precached = path
                .strip_prefix("sound/")
                .is_some_and(|sound| self.level.borrow().resources.has_sound(sound));
            is_precached || listed.iter().any(|it| it.eq_ignore_ascii_case(path))
        };
        let wanted = std::mem::take(&mut self.level.borrow_mut().downloads.wanted);
        let (offered, wanted): (Vec<_>, Vec<_>) = wanted.into_iter().partition(is_offered);
        let [models, sounds, _] = self.budgets().map(|budget| budget.used());
        let room = RESOURCES_TO_SHARE
            .saturating_sub(models + sounds)
            .min(MAX_GENERIC - 1)
            .saturating_sub(listed.len());
        if let Some(first) = wanted.get(room) {
            log::warn!(
                "players cannot download {first} and {} more files: the engine's list is full",
                wanted.len() - room - 1
            );
        }
        // Those that the `.res` names take no second place.
        let relisted = offered.iter().filter(|path| listed.contains(path));
        wanted
            .iter()
            .take(room)
            .chain(relisted)
            .for_each(|path| _ = self.engine.precache_generic(self.intern(path)));
    }

    fn precache_scenery(&self, map: &str) {
        let sky = self.cvar_text("sv_skyname").unwrap_or_default();
        let face = |side: &str| {
            ["tga", "bmp"]
                .map(|ending| format!("gfx/env/{sky}{side}.{ending}"))
                .into_iter()
                .find(|path| self.has_file(path))
        };
        let wads = self
            .engine
            .with_file(&format!("maps/{map}.bsp"), |file| Bsp::parse(file).map(|bsp| bsp.needed_wads()));
        // A missing one is the engine's to complain of.
        let wads = wads
            .and_then(Result::ok)
            .into_iter()
            .flatten()
            .filter(|wad| !downloads::is_valves_own(wad) && self.has_file(wad));
        map_look::SIDES.into_iter().filter_map(face).chain(wads).for_each(|path| self.precache_file(&path));

        let path = MapLook::path_for(map);
        let look = self.read_file(&path).and_then(|file| MapLook::parse(&file).ok()).unwrap_or_default();
        for picture in look.sky.iter().flatten().chain(look.textures.values()) {
            self.precache_file(&path);
            self.precache_picture(picture);
        }
    }

    fn precache_shaders(&self) {
        let chain = Chain::parse(&self.level.borrow().screen_effects).unwrap_or_default();
        for link in chain.0 {
            let paths = shader::paths_of(&link.name);
            let Some((path, file)) = paths.iter().rev().find_map(|path| Some((path, self.read_file(path)?)))
            else {
                log::warn!("players cannot download {}: no such file", paths[1]);
                continue;
            };
            self.precache_file(path);
            for property in Shader::parse(&file).map(|shader| shader.properties).unwrap_or_default() {
                let Value::Picture(usual) = &property.value else { continue };
                let given = link.settings.iter().find(|(name, _)| name.eq_ignore_ascii_case(&property.name));
                Some(given.map_or(usual, |(_, picture)| picture))
                    .filter(|it| !it.is_empty())
                    .inspect(|it| self.precache_picture(it));
            }
        }
    }
}
