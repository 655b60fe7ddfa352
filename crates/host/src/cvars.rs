//! Console variables. Each is a `cvar_t` that a library may point to, and often owns.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::ptr::NonNull;

use engine_abi::cvar_t;

use crate::cstr;
use crate::heap::Heap;

/// A registered cvar. It must not outlive its [`Cvars`].
#[derive(Clone, Copy)]
pub(crate) struct Cvar(NonNull<cvar_t>);

impl Cvar {
    fn read(self) -> cvar_t {
        // SAFETY: a registered cvar lives as long as its table.
        unsafe { self.0.read() }
    }

    pub fn as_ptr(self) -> *mut cvar_t {
        self.0.as_ptr()
    }

    pub fn value(self) -> f32 {
        self.read().value
    }

    pub fn flags(self) -> i32 {
        self.read().flags
    }

    pub fn text_ptr(self) -> *const c_char {
        self.read().string
    }

    pub fn text(self) -> String {
        // SAFETY: the table owns the string, and nothing can replace it during this copy.
        unsafe { cstr::text(self.text_ptr()) }.into_owned()
    }

    pub fn name(self) -> String {
        // SAFETY: a name lasts as long as its cvar.
        unsafe { cstr::text(self.read().name) }.into_owned()
    }
}

#[derive(Default)]
pub(crate) struct Cvars {
    /// By lower-case name, each with the text that it points to.
    by_name: RefCell<BTreeMap<String, (Cvar, CString)>>,
    /// Holds the cvars that the engine made.
    heap: Heap,
}

impl Cvars {
    /// Makes a cvar, or finds the one of that name.
    pub fn define(&self, name: &str, text: &str, flags: i32) -> Cvar {
        self.find(name).unwrap_or_else(|| {
            let raw =
                NonNull::new(self.heap.allocate(size_of::<cvar_t>()).cast()).expect("blocks are not null");
            let name = self.heap.copy_terminated(name.as_bytes()).cast();
            // SAFETY: the block is new, aligned and large enough.
            unsafe { raw.write(cvar_t { name, flags, ..Default::default() }) };
            self.set(Cvar(raw), text);
            Cvar(raw)
        })
    }

    /// Takes in a library's own `cvar_t`. The error is its name, if that is taken.
    ///
    /// # Safety
    ///
    /// `raw` is a filled-in cvar that outlives every use of this table.
    pub unsafe fn adopt(&self, raw: NonNull<cvar_t>, flags: i32) -> Result<(), String> {
        let cvar = Cvar(raw);
        if self.find(&cvar.name()).is_some() {
            return Err(cvar.name());
        }
        // SAFETY: the caller's promise.
        unsafe { (*raw.as_ptr()).flags |= flags };
        self.set(cvar, &cvar.text());
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<Cvar> {
        let table = self.by_name.borrow();
        table.get(name).or_else(|| table.get(&name.to_ascii_lowercase())).map(|entry| entry.0)
    }

    /// The registered cvar at this address.
    pub fn at(&self, raw: *mut cvar_t) -> Option<Cvar> {
        self.by_name.borrow().values().map(|entry| entry.0).find(|cvar| cvar.as_ptr() == raw)
    }

    pub fn all(&self) -> Vec<Cvar> {
        self.by_name.borrow().values().map(|entry| entry.0).collect()
    }

    /// Zero if there is no such cvar.
    pub fn value(&self, name: &str) -> f32 {
        self.find(name).map_or(0.0, Cvar::value)
    }

    pub fn set(&self, cvar: Cvar, text: &str) {
        let mut table = self.by_name.borrow_mut();
        let entry = table.entry(cvar.name().to_ascii_lowercase()).or_insert((cvar, CString::default()));
        entry.1 = cstr::owned(text);
        // SAFETY: a registered cvar lives as long as its table, which keeps the text until the next one.
        unsafe {
            (*cvar.as_ptr()).string = entry.1.as_ptr();
            (*cvar.as_ptr()).value = cstr::leading_number(text);
        }
    }
}

/// A number as `CVarSetFloat` writes it.
pub(crate) fn format_value(value: f32) -> String {
    if value.fract() == 0.0 { format!("{}", value as i32) } else { format!("{value:.6}") }
}
