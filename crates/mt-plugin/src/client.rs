//! The client library, as MT sees it.

use std::cell::Cell;
use std::ffi::CString;

use mt_api::Callbacks;

#[derive(Default)]
pub struct Client(Cell<Option<Callbacks>>);

impl Client {
    /// # Safety
    ///
    /// The callbacks can be called until they are replaced.
    pub unsafe fn set(&self, callbacks: Option<Callbacks>) {
        self.0.set(callbacks);
    }

    fn callbacks(&self) -> Callbacks {
        self.0.get().unwrap_or_default()
    }

    pub fn has_keys(&self) -> bool {
        // SAFETY: `set`'s promise.
        self.callbacks().has_keys.is_some_and(|call| unsafe { call() })
    }

    pub fn uses_key(&self, key: i32, is_down: bool) -> bool {
        // SAFETY: `set`'s promise.
        self.callbacks().key.is_some_and(|call| unsafe { call(key, is_down) })
    }

    pub fn takes_command(&self, name: &str) -> bool {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: `set`'s promise.
        self.callbacks().command.is_some_and(|call| unsafe { call(name.as_ptr()) })
    }

    pub fn draw_late(&self) {
        // SAFETY: `set`'s promise.
        self.callbacks().draw_late.inspect(|call| unsafe { call() });
    }
}
