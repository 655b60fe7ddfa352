use std::any::{Any, TypeId};
use std::cell::{Cell, LazyCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, Range};
use std::rc::Rc;

use super::dispatch::Dispatcher;
use super::encoders::Encoders;
use super::engine::{Engine, Setting};
use super::hindsight::Hindsight;
use super::level::Level;
use super::seats::Seats;
use super::slots::Slots;
use super::{Edict, Game, Handle, LinkedServer, Player};
use crate::boundary::Boundary;
use crate::class::{self, Class};
use crate::cvar::Cvars;
use crate::lent::Lent;
use crate::movement::Movement;
use crate::studio::hitboxes::Hitboxes;
use crate::weapon::Arsenal;

/// The running server.
///
/// It is only ever shared, never `&mut`, because the engine calls back in the middle of most calls. It
/// cannot be kept past the callback that lent it, nor sent to another thread.
pub struct World {
    // No cell here is borrowed for writing across a call to the engine or to a modder's code.
    pub(crate) boundary: Boundary,
    pub(crate) cvars: Cvars,
    pub(crate) engine: Engine,
    pub(crate) hitboxes: Hitboxes,
    pub(super) game: &'static dyn Game,
    pub(super) classes: BTreeMap<&'static str, &'static Class>,
    pub(super) lent: Lent,
    pub(super) movement: Movement,
    pub(super) encoders: Encoders,
    pub(super) hindsight: Hindsight,
    pub(super) dispatcher: Dispatcher,
    pub(super) slots: RefCell<Slots>,
    pub(super) seats: Seats,
    pub(super) level: RefCell<Level>,
    pub(super) pause: Cell<crate::pause::Pause>,
    /// The seconds that earlier maps took.
    pub(super) earlier_seconds: Cell<f64>,
    kept: RefCell<BTreeMap<TypeId, Rc<dyn Any>>>,
    pub(super) poll: crate::watch::Poll,
    pub(super) keyed_behaviours: super::keyed_behaviours::Keyed,
    pub(super) built_in_weapons: LazyCell<Arsenal>,
}

impl World {
    pub(crate) fn linked() -> Option<Self> {
        crate::boundary::install();
        Some(Self {
            game: inventory::iter::<LinkedServer>().next()?.0,
            classes: class::all(),
            boundary: Boundary::default(),
            cvars: Cvars::default(),
            engine: Engine::default(),
            hitboxes: Hitboxes::default(),
            lent: Lent::default(),
            movement: Movement::default(),
            encoders: Encoders::default(),
            hindsight: Hindsight::default(),
            dispatcher: Dispatcher::default(),
            slots: RefCell::default(),
            seats: Seats::default(),
            level: RefCell::default(),
            pause: Cell::default(),
            earlier_seconds: Cell::default(),
            kept: RefCell::default(),
            poll: Default::default(),
            keyed_behaviours: super::keyed_behaviours::linked(),
            built_in_weapons: LazyCell::new(Arsenal::built_in),
        })
    }

    /// Lends the server whose callback is running, to code that cannot be handed it, such as a script's functions.
    pub fn with_running<R>(action: impl FnOnce(&Self) -> R) -> Option<R> {
        super::with_current(|world| world.boundary.is_entered().then(|| action(world)))?
    }

    /// Seconds since the map started, less any [pauses](Self::set_paused). During a player's command it is that
    /// player's time.
    #[inline]
    pub fn time(&self) -> f32 {
        self.pause.get().game_time(self.real_time())
    }

    /// The same with the pauses: the engine's own clock.
    #[inline]
    pub fn real_time(&self) -> f32 {
        self.engine.global(|globals| globals.time)
    }

    /// Seconds that the server has run, through all its maps.
    pub fn uptime(&self) -> f64 {
        self.earlier_seconds.get() + f64::from(self.real_time())
    }

    /// The server's one `T`, which outlasts maps. A [`Handle`] does not, so know a player there by their user id.
    pub fn once_a_server<T: Any + Default>(&self) -> Rc<T> {
        let known = self.kept.borrow().get(&TypeId::of::<T>()).cloned();
        known.and_then(|kept| kept.downcast().ok()).unwrap_or_else(|| {
            let made = Rc::new(T::default());
            self.kept.borrow_mut().insert(TypeId::of::<T>(), made.clone());
            made
        })
    }

    /// The length of this frame or command, in seconds.
    pub fn frame_time(&self) -> f32 {
        self.engine.global(|globals| globals.frametime)
    }

    /// The map's name, without folder or extension.
    pub fn map_name(&self) -> String {
        self.engine.string(self.engine.global(|globals| globals.mapname))
    }

    /// Whether `sv_cheats` is set.
    pub fn cheats_are_on(&self) -> bool {
        self.engine.setting(Setting::Cheats) != 0.0
    }

    /// How many players the server has room for.
    pub fn max_players(&self) -> usize {
        self.engine.global(|globals| globals.maxClients).clamp(0, engine_abi::MAX_CLIENTS as i32) as usize
    }

    /// The entity that `handle` names, unless it has gone.
    pub fn get(&self, handle: Handle) -> Option<Edict<'_>> {
        let raw = self.slots.borrow().get(handle)?.raw;
        Some(Edict { world: self, handle, raw })
    }

    /// Every entity, the world first. It is safe to create and remove entities along the way.
    pub fn edicts(&self) -> impl Iterator<Item = Edict<'_>> {
        let count = self.slots.borrow().len();
        (0..count).filter_map(|index| self.at_index(index))
    }

    /// Every entity of a class. One that a plugin has renamed to a class of the game's is not of it.
    pub fn of_class<'w>(&'w self, classname: &'w str) -> impl Iterator<Item = Edict<'w>> {
        let (class, mut left) = (self.classes.get(classname), 0..self.slots.borrow().len());
        let candidates = std::iter::from_fn(move || {
            // An entity whose class the game lacks may be in any slot.
            let Some(class) = class else { return left.next() };
            let index = self.slots.borrow().next_of(class, left.clone())?;
            left.start = index + 1;
            Some(index)
        });
        let edicts = candidates.filter_map(|index| self.at_index(index));
        edicts.filter(move |edict| edict.text_is(|vars| vars.classname, classname))
    }

    /// Every entity that has this `targetname`. An empty name matches none.
    pub fn named<'w>(&'w self, name: &str) -> impl Iterator<Item = Edict<'w>> {
        self.edicts().filter(move |edict| !name.is_empty() && edict.text_is(|vars| vars.targetname, name))
    }

    /// Everyone who has entered the game, bots included.
    pub fn players(&self) -> impl Iterator<Item = Player<'_>> {
        (1..=self.max_players()).filter_map(|index| self.at_index(index)?.as_player())
    }

    /// A random number in `range`, from the engine's generator, which a test can seed.
    pub fn random(&self, range: Range<f32>) -> f32 {
        const STEPS: i32 = 1 << 24;
        range.start
            + (range.end - range.start) * self.engine.random_integer(0, STEPS - 1) as f32 / STEPS as f32
    }

    /// One of `choices`, at random.
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.engine.random_integer(0, choices.len().checked_sub(1)? as i32) as usize)
    }

    /// The entities of one of the level's lists. It is safe to change that along the way.
    pub(super) fn listed(&self, list: fn(&Level) -> &BTreeSet<Handle>) -> impl Iterator<Item = Edict<'_>> {
        let mut from = Bound::Unbounded;
        let handles = std::iter::from_fn(move || {
            let next = *list(&self.level.borrow()).range((from, Bound::Unbounded)).next()?;
            from = Bound::Excluded(next);
            Some(next)
        });
        handles.filter_map(|handle| self.get(handle))
    }

    pub(super) fn at_index(&self, index: usize) -> Option<Edict<'_>> {
        let (handle, raw) = self.slots.borrow().at(index)?;
        Some(Edict { world: self, handle, raw })
    }

    /// The entity on an engine's edict. There is none on a plugin's own.
    pub(super) fn on(&self, raw: super::engine::RawEdict) -> Option<Edict<'_>> {
        self.at_index(raw.tag()? as usize).filter(|edict| edict.raw == raw)
    }
}
