//! The thread-local pointer through which an export finds its side's state.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;

/// It has no destructor: a thread-local with one keeps `dlclose` from unloading the library.
pub(crate) struct Instance<T>(Cell<*const T>);

impl<T> Instance<T> {
    pub const fn new() -> Self {
        Self(Cell::new(ptr::null()))
    }

    #[inline]
    pub fn with<R>(&self, action: impl FnOnce(&T) -> R) -> Option<R> {
        // SAFETY: the pointer is null, leaked, or covered by `point_to`'s promise.
        unsafe { self.0.get().as_ref() }.map(action)
    }

    /// Under a real engine nobody has chosen an instance, so the first export makes one.
    ///
    /// It is never freed, because engines go on reading its cvars after the library's last call.
    pub fn or_create(&self, create: impl FnOnce() -> Option<T>) {
        if self.0.get().is_null() {
            self.0.set(create().map_or(ptr::null(), |state| Box::into_raw(Box::new(state))));
        }
    }

    /// # Safety
    ///
    /// `state` stays where it is, and outlives every export, until it is passed to [`Self::forget`].
    pub unsafe fn point_to(&self, state: &T) {
        self.0.set(state);
    }

    pub fn forget(&self, state: &T) {
        if ptr::eq(self.0.get(), state) {
            self.0.set(ptr::null());
        }
    }
}
