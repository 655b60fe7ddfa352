//! How a C callback, which has no context argument, finds the engine that it belongs to.

use std::any::Any;
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::NonNull;

use engine_abi::GameLibrary;

use crate::Files;
use crate::client::ClientEngine;
use crate::heap::Heap;
use crate::info::ValueRing;
use crate::outgoing::{Event, Sound};
use crate::playermove::PlayerMove;
use crate::random::Random;
use crate::server::Engine;

/// An engine that a library calls back into: the server, or one client.
///
/// A library may call back in the middle of any call into it. So a side is only ever shared, keeps its
/// state in cells, and holds no borrow of one across such a call.
pub(crate) trait Side: Any {
    fn library(&self) -> &dyn GameLibrary;
    fn services(&self) -> &Services;
    /// On i686 a downcast takes longer than most of a real engine's functions, which would dilute every benchmark.
    fn as_server(&self) -> Option<&Engine> {
        None
    }
    /// Writes to the console.
    fn print(&self, text: &str);
    /// Writes to the console if `developer` is set.
    fn print_for_developer(&self, text: &str);
    /// Seconds since this side started.
    fn clock(&self) -> f64;
    /// Plays a sound from the player who is being moved. Its entity and origin are not filled in.
    fn movement_sound(&self, sound: Sound);
    /// Plays an event from movement code.
    fn movement_event(&self, event: Event);
}

/// What every side offers its library in the same way.
pub(crate) struct Services {
    pub files: Files,
    pub random: Random,
    pub heap: Heap,
    pub info_values: ValueRing,
    pub playermove: PlayerMove,
}

impl Services {
    pub fn new(files: Files, seed: u64) -> Self {
        Self {
            files,
            random: Random::new(seed),
            heap: Heap::default(),
            info_values: ValueRing::default(),
            playermove: PlayerMove::new(),
        }
    }

    /// A terminated copy of a file, for the library to free, and its length.
    pub fn lend_file(&self, name: &str) -> (*mut u8, i32) {
        let lend = |bytes: &[u8]| (self.heap.copy_terminated(bytes), bytes.len() as i32);
        self.files.read(name).as_deref().map(lend).unwrap_or_default()
    }

    pub fn file_size(&self, name: &str) -> i32 {
        self.files.read(name).map_or(-1, |bytes| bytes.len() as i32)
    }
}

thread_local! {
    static CURRENT: Cell<Option<NonNull<dyn Side>>> = const { Cell::new(None) };
}

/// Keeps a side current until it is dropped.
pub(crate) struct Entered<'a> {
    outer: Option<NonNull<dyn Side>>,
    side: PhantomData<&'a dyn Side>,
}

/// Makes `side` and its library the ones that calls reach. Keep the guard in a local, so that guards nest.
pub(crate) fn enter(side: &dyn Side) -> Entered<'_> {
    side.library().activate();
    Entered { outer: CURRENT.replace(Some(NonNull::from(side))), side: PhantomData }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        CURRENT.set(self.outer);
        with_any(|outer| outer.library().activate());
    }
}

/// Runs `call` on the current side. A call with none, as from a library's destructors, does nothing.
#[inline]
pub(crate) fn with_any<R: Default>(call: impl FnOnce(&dyn Side) -> R) -> R {
    // SAFETY: the pointer is set only while an `Entered` borrows the side.
    CURRENT.get().map(|side| call(unsafe { side.as_ref() })).unwrap_or_default()
}

/// A type that the current side can be seen as.
pub(crate) trait View: 'static {
    fn of(side: &dyn Side) -> Option<&Self>;
}

impl View for Engine {
    fn of(side: &dyn Side) -> Option<&Self> {
        side.as_server()
    }
}

impl View for ClientEngine {
    fn of(side: &dyn Side) -> Option<&Self> {
        (side as &dyn Any).downcast_ref()
    }
}

impl View for dyn Side {
    fn of(side: &dyn Side) -> Option<&Self> {
        Some(side)
    }
}

/// Runs `call` on the current side, if it is an `S`.
#[inline]
pub(crate) fn with<S: View + ?Sized, R: Default>(call: impl FnOnce(&S) -> R) -> R {
    with_any(|side| S::of(side).map(call).unwrap_or_default())
}
