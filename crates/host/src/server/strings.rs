//! The string pool. A `string_t` is a 32-bit offset from its start, so on 64 bits it is one block.

use std::borrow::Cow;
use std::cell::{Cell, RefCell, UnsafeCell};
use std::collections::HashMap;
use std::ffi::c_char;

use engine_abi::{MAX_CLIENTS, MAX_SCOREBOARDNAME, string_t};

use super::Engine;
use crate::cstr;

const CAPACITY: usize = 4 << 20;
/// After the empty string come the players' names, which change in place.
const FIRST_FREE: usize = 1 + MAX_CLIENTS * MAX_SCOREBOARDNAME;

pub(crate) struct Strings {
    block: Box<[UnsafeCell<u8>]>,
    used: Cell<usize>,
    known: RefCell<HashMap<Vec<u8>, string_t>>,
}

impl Default for Strings {
    fn default() -> Self {
        // SAFETY: zero is a valid byte.
        let block = unsafe { Box::new_zeroed_slice(CAPACITY).assume_init() };
        Self { block, used: Cell::new(FIRST_FREE), known: RefCell::default() }
    }
}

impl Strings {
    pub fn base(&self) -> *const c_char {
        self.block.as_ptr().cast()
    }

    pub fn holds(&self, text: *const c_char) -> bool {
        text.addr().wrapping_sub(self.base().addr()) < CAPACITY
    }

    /// A game may also make offsets that lead out of the pool, to its own constants.
    pub fn pointer(&self, string: string_t) -> *const c_char {
        std::ptr::with_exposed_provenance(
            self.base().expose_provenance().wrapping_add_signed(string as isize),
        )
    }

    /// Passes a string's bytes to `read`, which must not write to the pool.
    pub fn with_bytes<R>(&self, string: string_t, read: impl FnOnce(&[u8]) -> R) -> R {
        // SAFETY: by the ABI, a `string_t` leads to a terminated string.
        read(unsafe { cstr::bytes(self.pointer(string)) })
    }

    pub fn text(&self, string: string_t) -> String {
        self.with_bytes(string, |bytes| String::from_utf8_lossy(bytes).into_owned())
    }

    fn write(&self, offset: usize, text: &[u8]) {
        for (cell, &byte) in self.block[offset..].iter().zip(text.iter().chain(&[0])) {
            // SAFETY: the byte is in a cell of ours, and this thread is the only one to use it.
            unsafe { cell.get().write(byte) };
        }
    }

    fn intern(&self, text: &[u8]) -> Option<string_t> {
        if let Some(&string) = self.known.borrow().get(text) {
            return Some(string);
        }
        let (offset, copy) = (self.used.get(), text.to_vec());
        self.used.set(Some(offset + text.len() + 1).filter(|&end| end <= CAPACITY)?);
        self.write(offset, &copy);
        self.known.borrow_mut().insert(copy, offset as string_t);
        Some(offset as string_t)
    }

    pub fn player_name(slot: usize) -> string_t {
        (1 + slot * MAX_SCOREBOARDNAME) as string_t
    }

    pub fn set_player_name(&self, slot: usize, name: &str) {
        let name = &name[..name.floor_char_boundary(MAX_SCOREBOARDNAME - 1)];
        self.write(Self::player_name(slot) as usize, name.as_bytes());
    }

    /// Wipes the last map's strings, so that a game that kept one finds out.
    pub fn clear(&self) {
        self.write(FIRST_FREE, &vec![0; self.used.replace(FIRST_FREE) - FIRST_FREE]);
        self.known.borrow_mut().clear();
    }
}

impl Engine {
    pub fn intern(&self, text: impl AsRef<[u8]>) -> string_t {
        self.strings.intern(text.as_ref()).unwrap_or_else(|| {
            self.fatal("AllocString", "this map has used all 4 MB of the string pool");
            0
        })
    }

    /// `AllocString`, which turns a backslash and `n` into a newline.
    pub fn allocate_string(&self, text: &[u8]) -> string_t {
        let mut text = Cow::Borrowed(text);
        while let Some(at) = text.windows(2).position(|pair| pair == b"\\n") {
            text.to_mut().splice(at..at + 2, [b'\n']);
        }
        self.intern(text)
    }
}
