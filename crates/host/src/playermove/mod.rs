//! A `playermove_t` and its callbacks, which work over its own lists of physents and nothing else.

mod callbacks;
mod physents;

use std::cell::{Cell, UnsafeCell};

use engine_abi::{movevars_t, playermove_t, pmtrace_t};

use crate::collision::Bounds;

/// A player's box for each value of `usehull`: standing, ducked, a point, large.
pub(crate) fn player_hull(usehull: i32) -> Bounds {
    Bounds::of_hull(match usehull {
        engine_abi::PM_HULL_DUCKED => 3,
        engine_abi::PM_HULL_POINT => 0,
        engine_abi::PM_HULL_LARGE => 2,
        _ => 1,
    })
}

pub(crate) struct PlayerMove {
    raw: Box<UnsafeCell<playermove_t>>,
    pub movevars: Cell<movevars_t>,
    /// What `PM_TraceLine` returns a pointer to.
    last_line: Cell<pmtrace_t>,
}

impl PlayerMove {
    pub fn new() -> Self {
        // SAFETY: the structure is numbers, pointers and optional functions, for which zero is valid.
        let mut raw = unsafe { Box::<UnsafeCell<playermove_t>>::new_zeroed().assume_init() };
        let pm = raw.get_mut();
        pm.player_mins = [0, 1, 2, 3].map(|hull| player_hull(hull).mins.into());
        pm.player_maxs = [0, 1, 2, 3].map(|hull| player_hull(hull).maxs.into());
        callbacks::fill(pm);
        Self { raw, movevars: Cell::default(), last_line: Cell::default() }
    }

    /// The pointer to give to a library. `self` must not move while the library keeps it.
    pub fn as_ptr(&self) -> *mut playermove_t {
        let raw = self.raw.get();
        // SAFETY: the structure is ours, and no reference to it is live outside `edit`.
        unsafe { (*raw).movevars = self.movevars.as_ptr() };
        raw
    }

    /// Reads or changes the structure.
    ///
    /// # Safety
    ///
    /// `edit` neither calls into a library nor uses `self`. A physent that it adds has only models from
    /// `Model::as_ptr`, which outlive the library's use of that physent.
    pub unsafe fn edit<R>(&self, edit: impl FnOnce(&mut playermove_t) -> R) -> R {
        // SAFETY: by the caller's promise, nothing else reaches the structure meanwhile.
        edit(unsafe { &mut *self.raw.get() })
    }
}
