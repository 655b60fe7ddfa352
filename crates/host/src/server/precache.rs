//! The numbered lists of models, sounds, events and other files that a map uses.

use std::collections::HashMap;
use std::rc::Rc;

use engine_abi::{MAX_EVENTS, MAX_GENERIC, MAX_MODELS, MAX_SOUNDS};

use super::{Edict, Engine};
use crate::collision::{Bounds, Map, Model};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Resource {
    Model,
    Sound,
    Event,
    Generic,
}

impl Resource {
    /// Its engine function, its plural and its limit.
    fn facts(self) -> (&'static str, &'static str, usize) {
        match self {
            Self::Model => ("PrecacheModel", "models, brush models and sprites", MAX_MODELS),
            Self::Sound => ("PrecacheSound", "sounds", MAX_SOUNDS),
            Self::Event => ("PrecacheEvent", "events", MAX_EVENTS),
            Self::Generic => ("PrecacheGeneric", "generic files", MAX_GENERIC),
        }
    }

    /// ReHLDS tells the names of models apart by case.
    fn key(self, name: &str) -> String {
        if self == Self::Model { name.into() } else { name.to_ascii_lowercase() }
    }
}

#[derive(Default)]
struct List {
    /// The name of number 1 comes first; number 0 means none.
    names: Vec<String>,
    numbers: HashMap<String, usize>,
}

#[derive(Default)]
pub(crate) struct Precache {
    lists: [List; 4],
    /// In step with the list of their names.
    models: Vec<Rc<Model>>,
}

impl Precache {
    /// The name of number 1 comes first.
    pub fn names(&self, kind: Resource) -> &[String] {
        &self.lists[kind as usize].names
    }

    pub fn number(&self, kind: Resource, name: &str) -> Option<usize> {
        self.lists[kind as usize].numbers.get(&kind.key(name)).copied()
    }

    pub fn model(&self, number: i32) -> Option<&Rc<Model>> {
        self.models.get((number as usize).wrapping_sub(1))
    }
}

impl Engine {
    pub(super) fn precache_map(&self, file: &str, map: &Rc<Map>) {
        self.precache.take();
        for index in 0..map.bsp.models.len() {
            let name = if index == 0 { file.into() } else { format!("*{index}") };
            self.add_resource(Resource::Model, &name, || Some(Model::of_map(&name, map, index)));
        }
    }

    /// The file's number, or 0 after an error.
    pub fn precache(&self, kind: Resource, name: &str) -> usize {
        // The mark says that clients may do without the model.
        let name = if kind == Resource::Model { name.trim_start_matches('!') } else { name };
        let known = self.precache.borrow().number(kind, name);
        known.unwrap_or_else(|| self.add_resource(kind, name, || self.load_resource(kind, name)))
    }

    fn add_resource(&self, kind: Resource, name: &str, load: impl FnOnce() -> Option<Rc<Model>>) -> usize {
        let (call, plural, limit) = kind.facts();
        let number = self.precache.borrow().names(kind).len() + 1;
        let refusal = if name.bytes().next().is_none_or(|first| first <= b' ' || first == b'!') {
            format!("{name:?} is not a file's name")
        } else if name.len() >= engine_abi::MAX_QPATH {
            format!("{name} is longer than the {} bytes that clients are sent", engine_abi::MAX_QPATH - 1)
        } else if !self.level.loading.get() {
            format!("{name} is new, and the map has already loaded; precache it when the map spawns")
        } else if number >= limit {
            format!("{name} is over the limit of {limit} {plural}")
        } else {
            let model = load();
            let mut precache = self.precache.borrow_mut();
            precache.models.extend(model);
            let list = &mut precache.lists[kind as usize];
            list.names.push(name.into());
            list.numbers.insert(kind.key(name), number);
            return number;
        };
        self.fatal(call, refusal);
        0
    }

    /// Checks that the file is there, and returns it if it is a model.
    fn load_resource(&self, kind: Resource, name: &str) -> Option<Rc<Model>> {
        let files = &self.services.files;
        let path = if kind == Resource::Sound {
            format!("sound/{}", name.trim_start_matches('*'))
        } else {
            name.into()
        };
        if !files.exists(&path) {
            let stops_goldsrc = matches!(kind, Resource::Model | Resource::Event);
            if stops_goldsrc && !self.allows_missing_art.get() {
                self.fatal(kind.facts().0, format!("{path} is not in the mod folder"));
            } else {
                self.console.missing_files.borrow_mut().insert(path);
            }
        }
        (kind == Resource::Model).then(|| {
            match files.read(name).map(|bytes| Model::parse(name, &bytes, files)) {
                Some(Ok(model)) => model,
                Some(Err(cause)) => {
                    self.fatal("PrecacheModel", format!("{name}: {cause}"));
                    Model::stand_in(name)
                }
                None => Model::stand_in(name),
            }
        })
    }

    pub fn model(&self, number: i32) -> Option<Rc<Model>> {
        self.precache.borrow().model(number).cloned()
    }

    pub fn model_of(&self, ent: &Edict) -> Option<Rc<Model>> {
        self.model(ent.modelindex().get())
    }

    /// 0 for no name, or after an error.
    pub fn model_number(&self, call: &'static str, name: &str) -> i32 {
        let number = self.precache.borrow().number(Resource::Model, name);
        if number.is_none() && !name.is_empty() {
            self.fatal(call, format!("{name} is not precached"));
        }
        number.unwrap_or(0) as i32
    }

    pub fn set_model(&self, ent: &Edict, name: &str) {
        ent.modelindex().set(self.model_number("SetModel", name));
        ent.model().set(if name.is_empty() { 0 } else { self.intern(name) });
        self.set_size(ent, self.model_of(ent).map_or(Bounds::POINT, |model| model.bounds));
    }
}
