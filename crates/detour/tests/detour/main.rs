//! The detour engine, on this process's own code and on the system's libraries.
#![cfg(target_os = "linux")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod finding;
mod hooking;
#[cfg(target_arch = "x86")]
mod prologues;
#[cfg(target_arch = "x86")]
mod stepping;

use region::Protection;

/// Runnable pages that begin with `bytes`, and are then full of `int3`.
fn place(bytes: &[u8]) -> usize {
    let pages = region::alloc(0x3000, Protection::READ_WRITE).unwrap();
    let address = std::mem::ManuallyDrop::new(pages).as_range().start;
    let memory = unsafe { std::slice::from_raw_parts_mut(address as *mut u8, 0x3000) };
    memory.fill(0xCC);
    memory[..bytes.len()].copy_from_slice(bytes);
    unsafe { region::protect(address as *const u8, 0x3000, Protection::READ_EXECUTE) }.unwrap();
    address
}

fn call(function: usize) -> u32 {
    unsafe { std::mem::transmute::<usize, extern "C" fn() -> u32>(function)() }
}

fn bytes_at(address: usize) -> [u8; 16] {
    unsafe { *(address as *const [u8; 16]) }
}
