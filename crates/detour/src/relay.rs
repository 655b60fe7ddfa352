//! The stub that every hook points to. It counts the call, and jumps to wherever it has been told.
//!
//! It is never freed: a thread may be in it, and a copied table or a later hook may point to it. Since it does
//! not belong to the library that made it, that library can then be unloaded.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use region::Protection;

use crate::relocate::distance;
use crate::{Refusal, memory};

/// Offsets in the page of code.
const RETURN: usize = 16;
const TRAMPOLINE: usize = 32;

/// On a page of its own: a write beside running code stalls the processor.
#[repr(C)]
struct Data {
    destination: AtomicUsize,
    calls: AtomicU32,
}

pub(crate) struct Relay {
    code: usize,
    data: &'static Data,
}

impl Relay {
    pub fn near(address: usize) -> Result<Self, Refusal> {
        let page = region::page::size();
        let code = memory::allocate(address, 2 * page).ok_or(Refusal::NoRoom)?;
        // SAFETY: the page is zeroed, aligned, and never freed.
        Ok(Self { code, data: unsafe { &*((code + page) as *const Data) } })
    }

    pub fn entry(&self) -> usize {
        self.code
    }

    pub fn trampoline(&self) -> usize {
        self.code + TRAMPOLINE
    }

    /// Code that returns at once, and pops one argument as a method would.
    pub fn empty_method(&self) -> usize {
        self.code + RETURN
    }

    /// Writes its code, and makes that runnable.
    pub fn finish(self, trampoline: &[u8]) -> Result<Self, Refusal> {
        const LOCK_INC: &[u8] = &[0xF0, 0xFF, 0x05];
        const JMP_THROUGH: &[u8] = &[0xFF, 0x25];
        const RET: &[u8] = if cfg!(all(windows, target_arch = "x86")) { &[0xC2, 4, 0] } else { &[0xC3] };
        let mut bytes = Vec::new();
        let operands = [self.data.calls.as_ptr() as usize, self.data.destination.as_ptr() as usize];
        for (opcode, operand) in [LOCK_INC, JMP_THROUGH].into_iter().zip(operands) {
            bytes.extend(opcode);
            // The same encoding is an absolute address on 32 bits, and a relative one on 64.
            let origin = if usize::BITS == 32 { 0 } else { self.code + bytes.len() + 4 };
            bytes.extend(distance(origin, operand)?);
        }
        for (offset, part) in [(RETURN, RET), (TRAMPOLINE, trampoline)] {
            bytes.resize(offset, 0xCC);
            bytes.extend(part);
        }
        // SAFETY: the page is this relay's own, and far longer than any trampoline.
        unsafe {
            (self.code as *mut u8).copy_from(bytes.as_ptr(), bytes.len());
            region::protect(self.code as *const u8, bytes.len(), Protection::READ_EXECUTE)?;
        }
        Ok(self)
    }

    pub fn send_to(&self, destination: usize) {
        self.data.destination.store(destination, Ordering::SeqCst);
    }

    pub fn calls(&self) -> u32 {
        self.data.calls.load(Ordering::Relaxed)
    }
}
