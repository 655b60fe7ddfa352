//! Memory that a library asks the engine for.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::c_void;

#[derive(Clone, Default)]
#[repr(align(16))]
struct Chunk {
    _bytes: Cell<[u8; 16]>,
}

/// Zeroed blocks that live until they are freed or the side is dropped.
#[derive(Default)]
pub(crate) struct Heap(RefCell<HashMap<usize, Vec<Chunk>>>);

impl Heap {
    pub fn allocate(&self, size: usize) -> *mut c_void {
        let block = vec![Chunk::default(); size.div_ceil(size_of::<Chunk>()).max(1)];
        let address = block.as_ptr().cast_mut().cast::<c_void>();
        self.0.borrow_mut().insert(address.addr(), block);
        address
    }

    pub fn copy_terminated(&self, bytes: &[u8]) -> *mut u8 {
        let block = self.allocate(bytes.len() + 1).cast::<u8>();
        // SAFETY: the block is new, and one byte longer than the copy.
        unsafe { block.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        block
    }

    /// Whether `block` was null or one of ours.
    pub fn free(&self, block: *mut c_void) -> bool {
        block.is_null() || self.0.borrow_mut().remove(&block.addr()).is_some()
    }
}
