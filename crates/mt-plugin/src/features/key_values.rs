//! Gives VGUI2's KeyValues zeroed memory from the heap. Its own pool has blocks of one size, which a library
//! with a larger KeyValues class overruns.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::hooks::Stage;
use crate::plugin::with;

pub const FREE_NAME: &str = "CKeyValuesSystem::FreeKeyValuesMemory";

/// The heap's blocks, so that each is freed where it came from. Any thread may use KeyValues.
static BLOCKS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

unsafe extern "C" {
    fn calloc(count: usize, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

fn blocks() -> MutexGuard<'static, BTreeSet<usize>> {
    BLOCKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Says whether any block is still in use. The pool must then never be asked to free anything again.
pub fn abandon_blocks() -> bool {
    !std::mem::take(&mut *blocks()).is_empty()
}

handlers! {
    /// It loads VGUI2, so there are no KeyValues to hook before it.
    method UI_INITIALIZE(this: *mut c_void, factories: *mut c_void, count: i32) = |original| {
        original(this, factories, count);
        with(|mt| mt.reach(Stage::UiStarted));
    };

    method ALLOCATE(this: *mut c_void, size: i32) -> *mut c_void = |original| {
        let block = if size > 0 { calloc(1, size as usize) } else { std::ptr::null_mut() };
        if block.is_null() {
            return original(this, size);
        }
        blocks().insert(block as usize);
        block
    };

    method FREE(this: *mut c_void, block: *mut c_void) = |original| {
        let is_ours = blocks().remove(&(block as usize));
        if is_ours { free(block) } else { original(this, block) }
    };
}
