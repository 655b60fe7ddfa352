#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::ptr::NonNull;

use engine_abi::cvar_t;

/// Memory that the engine keeps pointers into, for as long as the instance lasts.
#[derive(Default)]
pub(crate) struct Lent {
    texts: RefCell<Vec<CString>>,
    cvars: RefCell<Vec<NonNull<cvar_t>>>,
}

impl Lent {
    pub fn text(&self, text: &str) -> *mut c_char {
        let mut texts = self.texts.borrow_mut();
        let known = texts.iter().position(|known| known.as_bytes() == text.as_bytes());
        let index = known.unwrap_or_else(|| {
            texts.push(CString::new(text).unwrap_or_default());
            texts.len() - 1
        });
        texts[index].as_ptr().cast_mut()
    }

    pub fn cvar(&self, cvar: cvar_t) -> *mut cvar_t {
        let cvar = NonNull::from(Box::leak(Box::new(cvar)));
        self.cvars.borrow_mut().push(cvar);
        cvar.as_ptr()
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        for cvar in self.cvars.take() {
            // SAFETY: it came from a box, and the engine is done with the instance.
            drop(unsafe { Box::from_raw(cvar.as_ptr()) });
        }
    }
}
