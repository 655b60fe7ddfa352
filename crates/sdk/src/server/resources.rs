//! Models and sounds. The engine's answer to a missing file, a late precache or a full table is to stop,
//! so each is checked here first.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use engine_abi::{MAX_MODELS, MAX_QPATH, MAX_SOUNDS};
use glam::Vec3;

use super::World;
use super::engine::Pooled;
use super::level::Phase;
use crate::Model;
use crate::text::forward_slashes;

/// A refused path is kept as `None`, so that it is reported once.
#[derive(Default)]
pub(super) struct Resources {
    models: BTreeMap<Box<str>, Option<Rc<Model>>>,
    sounds: BTreeMap<Box<str>, Option<Pooled>>,
    /// The sounds whose files have been seen. An engine reads a whole file to answer.
    found_sounds: BTreeSet<Box<str>>,
    classes: BTreeSet<Box<str>>,
    /// The map's own, the world included.
    pub brush_models: usize,
    pub models_used: usize,
    pub sounds_used: usize,
    /// How many slots each class was the first to ask for.
    pub model_users: BTreeMap<String, usize>,
    pub sound_users: BTreeMap<String, usize>,
}

impl Resources {
    pub fn has_sound(&self, path: &str) -> bool {
        self.sounds.get(path).is_some_and(Option::is_some)
    }
}

/// The middle of each brush model of a BSP file, and how many entities it has. Only those two lumps are read.
fn survey(file: &[u8]) -> Option<(Vec<Vec3>, usize)> {
    const ENTITIES: usize = 0;
    const MODELS: usize = 14;
    const MODEL_SIZE: usize = 64;
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let lump = |index: usize| file.get(number(4 + 8 * index)?..)?.get(..number(8 + 8 * index)?);
    let middle = |model: &[u8]| {
        let float = |index: usize| f32::from_le_bytes(model.as_chunks().0[index]);
        Vec3::from([0, 1, 2].map(|axis| float(axis).midpoint(float(axis + 3))))
    };
    let key = b"\"classname\"";
    Some((
        lump(MODELS)?.chunks_exact(MODEL_SIZE).map(middle).collect(),
        lump(ENTITIES)?.windows(key.len()).filter(|text| text == key).count(),
    ))
}

impl World {
    /// A model or sprite, which is precached first if the map is still loading.
    ///
    /// If it cannot be had, the console is told why, once, and the server carries on without it.
    pub fn precache_model(&self, path: &str) -> Option<Rc<Model>> {
        let path = forward_slashes(path);
        if let Some(known) = self.level.borrow().resources.models.get(&*path) {
            return known.clone();
        }
        let model = self.load_model(&path).map_err(|cause| self.refuse("model", &path, &cause)).ok();
        self.level.borrow_mut().resources.models.insert(path.into(), model.clone());
        model
    }

    /// Precaches a sound, by its path under `sound/`, and says whether it can be played.
    pub fn precache_sound(&self, path: &str) -> bool {
        !path.is_empty() && self.sound(path).is_some()
    }

    /// The paths in the mod folder of the models and sounds that this map has precached, but for its own brushes.
    pub fn precached_files(&self) -> Vec<String> {
        let Resources { models, sounds, .. } = &self.level.borrow().resources;
        let models = models
            .values()
            .flatten()
            .map(|model| model.path().to_owned())
            .filter(|path| !path.starts_with('*'));
        let sounds =
            sounds.iter().filter(|(_, sound)| sound.is_some()).map(|(path, _)| format!("sound/{path}"));
        models.chain(sounds).collect()
    }

    /// Precaches what a class needs, so that it can be created during play: one is spawned and removed.
    ///
    /// It does nothing once the map has loaded, or if there is no such class.
    pub fn precache_class(&self, classname: &str) {
        if self.check_loading().is_ok() && self.level.borrow_mut().resources.classes.insert(classname.into())
        {
            self.spawn(classname, &[]).into_iter().for_each(super::Edict::remove);
        }
    }

    pub(super) fn sound(&self, path: &str) -> Option<Pooled> {
        let path = forward_slashes(path);
        if let Some(known) = self.level.borrow().resources.sounds.get(&*path) {
            return *known;
        }
        let sound = self.load_sound(&path).map_err(|cause| self.refuse("sound", &path, &cause)).ok();
        self.level.borrow_mut().resources.sounds.insert(path.into(), sound);
        sound
    }

    /// The engine takes a slot for each of the map's brush models, and an edict for each of its entities,
    /// without saying how many there are.
    pub(super) fn measure_map(&self) {
        let measured = self.engine.with_file(&format!("maps/{}.bsp", self.map_name()), survey);
        let (middles, entities) = measured.flatten().unwrap_or((vec![Vec3::ZERO], 0));
        let brush_models = middles.len();
        let level = &mut *self.level.borrow_mut();
        (level.entities_to_come, level.ledger.brush_middles) = (entities, middles);
        let resources = &mut level.resources;
        resources.brush_models = brush_models;
        // Slot 0 of each table is never used.
        resources.models_used = 1 + resources.brush_models;
        resources.sounds_used = 1;
    }

    fn load_model(&self, path: &str) -> Result<Rc<Model>, String> {
        let (brush_models, used) = {
            let resources = &self.level.borrow().resources;
            (resources.brush_models, resources.models_used)
        };
        if let Some(number) = path.strip_prefix('*') {
            let known = |number: &usize| (1..brush_models).contains(number) && path == format!("*{number}");
            number.parse().ok().filter(known).ok_or("the map has no such brush")?;
            self.check_loading()?;
            return Ok(Rc::new(Model::plain(path, self.engine.precache_model(self.intern(path)))));
        }
        self.check_precache(path)?;
        if used >= MAX_MODELS {
            return Err(format!(
                "all {MAX_MODELS} model slots are in use, {brush_models} by the map's brushes"
            ));
        }
        let mut model = self.read_model(path)?;
        model.index = self.engine.precache_model(self.intern(model.path()));
        // Plugins precache too, which shows only in the index.
        self.level.borrow_mut().resources.models_used = used.max(model.index as usize) + 1;
        self.charge(|resources| &mut resources.model_users);
        self.precache_parts_of(&model);
        Ok(Rc::new(model))
    }

    /// A model whose other files are missing stops an engine as surely as a missing one.
    pub(super) fn read_model(&self, path: &str) -> Result<Model, String> {
        let model = self.engine.with_file(path, |file| Model::read(path, file)).ok_or("no such file")??;
        match model.companions.iter().find(|path| self.spelling_of(path).is_none()) {
            Some(missing) => Err(format!("it needs {missing}")),
            None => Ok(model),
        }
    }

    /// Whether a path under `sound/` can be precached, for checking a table. The error says why not.
    pub fn check_sound(&self, path: &str) -> Result<(), String> {
        if !self.level.borrow().resources.found_sounds.contains(path) {
            Self::check_path(path)?;
            self.engine.with_file(&format!("sound/{path}"), |_| ()).ok_or("no such file under sound/")?;
            self.level.borrow_mut().resources.found_sounds.insert(path.into());
        }
        Ok(())
    }

    fn load_sound(&self, path: &str) -> Result<Pooled, String> {
        self.check_precache(path)?;
        let used = self.level.borrow().resources.sounds_used;
        if used >= MAX_SOUNDS {
            return Err(format!("all {MAX_SOUNDS} sound slots are in use"));
        }
        self.check_sound(path)?;
        let sound = self.intern(path);
        let index = self.engine.precache_sound(sound);
        self.level.borrow_mut().resources.sounds_used = used.max(index as usize) + 1;
        self.charge(|resources| &mut resources.sound_users);
        Ok(sound)
    }

    fn check_precache(&self, path: &str) -> Result<(), String> {
        Self::check_path(path).and_then(|()| self.check_loading())
    }

    pub(super) fn check_path(path: &str) -> Result<(), String> {
        if path.len() >= MAX_QPATH || !path.starts_with(|first: char| first > '!') {
            return Err(format!("a path has 1 to {} bytes, and starts with a name", MAX_QPATH - 1));
        }
        Ok(())
    }

    pub(super) fn check_loading(&self) -> Result<(), String> {
        let loading = matches!(self.level.borrow().phase, Phase::Loading | Phase::Activating);
        loading.then_some(()).ok_or_else(|| "it was not precached while the map was loading".to_owned())
    }

    fn refuse(&self, kind: &str, path: &str, cause: &str) {
        let asker = self.dispatcher.running().and_then(|handle| self.get(handle));
        let asker = asker.map_or_else(|| "the game".to_owned(), |edict| edict.to_string());
        log::warn!("{asker} goes without the {kind} {path:?}: {cause}");
    }
}
