//! The array of edicts, and GoldSrc's rules for handing them out.

use std::cell::Cell;
use std::ffi::c_void;

use engine_abi::{SOLID_NOT, edict_t, entvars_t};

use super::{Edict, Engine};

/// A real engine never returns once it is out of edicts, so games do not check. These let the game
/// finish the call in which that happened.
const SPARE_EDICTS: usize = 256;
/// How long a freed edict rests, so that clients do not mistake the new entity for the old.
const REST_SECONDS: f64 = 0.5;
/// Before this time on a map, edicts do not rest.
const LOADING_SECONDS: f32 = 2.0;

pub(crate) struct Edicts {
    array: Vec<Edict>,
    /// One more than the highest index handed out on this map.
    count: Cell<usize>,
    /// The highest `count` on any map.
    pub peak: Cell<usize>,
    pub handed_out: Cell<u64>,
}

impl Edicts {
    pub fn new(limit: usize) -> Self {
        let array = std::iter::repeat_with(Edict::default).take(limit + SPARE_EDICTS).collect();
        Self { array, count: Cell::new(0), peak: Cell::new(0), handed_out: Cell::new(0) }
    }

    pub fn all(&self) -> &[Edict] {
        &self.array
    }

    /// Those that have been handed out on this map, free or not.
    pub fn used(&self) -> &[Edict] {
        &self.array[..self.count.get()]
    }

    /// Those in use from `first` on, with any that are made meanwhile.
    pub fn live_from(&self, first: usize) -> impl Iterator<Item = &Edict> {
        (first..).map_while(|index| self.get(index)).filter(|ent| !ent.is_free())
    }

    pub fn get(&self, index: usize) -> Option<&Edict> {
        self.used().get(index)
    }

    pub fn world(&self) -> &Edict {
        &self.array[0]
    }

    pub fn base(&self) -> *mut edict_t {
        self.array.as_ptr().cast_mut().cast()
    }

    /// The edict at an address that came from the game.
    #[inline]
    pub fn at(&self, pointer: *const edict_t) -> Option<&Edict> {
        let offset = pointer.addr().wrapping_sub(self.base().addr());
        self.array.get(offset / size_of::<Edict>()).filter(|_| offset.is_multiple_of(size_of::<Edict>()))
    }

    pub fn index(&self, ent: &Edict) -> usize {
        (ent.as_ptr().addr() - self.base().addr()) / size_of::<Edict>()
    }

    fn set_count(&self, count: usize) {
        self.count.set(count);
        self.peak.update(|peak| peak.max(count));
    }
}

impl Engine {
    pub fn allocate_edict(&self) -> Option<&Edict> {
        let now = self.level.time.get();
        let has_rested = |freed: f32| freed <= LOADING_SECONDS || now - f64::from(freed) >= REST_SECONDS;
        let mut others = self.edicts.used().iter().skip(self.config.max_clients + 1);
        let ent = others
            .find(|ent| ent.is_free() && has_rested(ent.freetime().get()))
            .or_else(|| self.grow_edicts())?;
        self.edicts.handed_out.update(|count| count + 1);
        ent.free().set(0);
        self.free_private_data(ent);
        ent.clear_vars();
        Some(ent)
    }

    fn grow_edicts(&self) -> Option<&Edict> {
        let index = self.edicts.count.get();
        if index == 0 {
            self.fatal("CreateEntity", "no map is loaded");
            return None;
        }
        if index >= self.config.max_edicts {
            self.fatal("CreateEntity", format!("no free edicts: all {} are in use", self.config.max_edicts));
        }
        let ent = self.edicts.array.get(index)?;
        self.edicts.set_count(index + 1);
        Some(ent)
    }

    pub fn free_edict(&self, ent: &Edict) {
        if ent.is_free() {
            return;
        }
        self.unlink(ent);
        self.free_private_data(ent);
        ent.serialnumber().update(|serial| serial.wrapping_add(1));
        ent.freetime().set(self.level.time.get() as f32);
        ent.free().set(1);
        // GoldSrc leaves every other field, the classname among them, as it was.
        ent.v().update(|old| entvars_t {
            flags: 0,
            model: 0,
            modelindex: 0,
            takedamage: 0.0,
            colormap: 0,
            skin: 0,
            frame: 0.0,
            scale: 0.0,
            gravity: 0.0,
            nextthink: -1.0,
            solid: SOLID_NOT,
            origin: [0.0; 3],
            angles: [0.0; 3],
            ..old
        });
    }

    pub fn allocate_private_data(&self, ent: &Edict, size: usize) -> *mut c_void {
        self.free_private_data(ent);
        if size > 0 {
            ent.pvPrivateData().set(self.services.heap.allocate(size));
        }
        ent.pvPrivateData().get()
    }

    pub fn free_private_data(&self, ent: &Edict) {
        if !ent.pvPrivateData().get().is_null() {
            self.game.on_free_private_data(ent);
            if !self.services.heap.free(ent.pvPrivateData().take()) {
                self.fatal(
                    "FreeEntPrivateData",
                    format!("{} has private data that is not the engine's", self.describe(ent)),
                );
            }
        }
    }

    /// Frees every entity, and leaves only the world's and the players' edicts.
    pub fn clear_edicts(&self) {
        self.edicts.live_from(0).for_each(|ent| self.free_private_data(ent));
        for ent in self.edicts.used() {
            self.unlink(ent);
            ent.reset();
        }
        self.edicts.set_count(self.config.max_clients + 1);
        self.edicts.used().iter().for_each(Edict::reset);
    }

    /// An entity's class and index, for messages.
    pub fn describe(&self, ent: &Edict) -> String {
        format!("{} #{}", self.strings.text(ent.classname().get()), self.edicts.index(ent))
    }
}
