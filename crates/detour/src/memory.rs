//! Reading and writing memory that belongs to someone else.
#![allow(unsafe_code)]

use std::arch::asm;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use region::{ProtectGuard, Protection};

use crate::Code;
use crate::relocate::JUMP;

/// The readable stretches of `span`, each with whether it can be run.
pub(crate) fn stretches(span: Range<usize>) -> Vec<(Range<usize>, bool)> {
    let mut found: Vec<(Range<usize>, bool)> = Vec::new();
    let regions = region::query_range(span.start as *const u8, span.len()).into_iter().flatten();
    for region in regions.map_while(Result::ok).filter(|it| it.is_readable() && !it.is_guarded()) {
        let Range { start, end } = region.as_range();
        let (start, end) = (start.max(span.start), end.min(span.end));
        match found.last_mut() {
            // A page that was patched stays a region of its own.
            Some((last, is_code)) if last.end == start && *is_code == region.is_executable() => {
                last.end = end
            }
            _ => found.push((start..end, region.is_executable())),
        }
    }
    found
}

/// Whether there is code at `address`.
pub fn is_code(address: usize) -> bool {
    region::query(address as *const u8).is_ok_and(|region| region.is_executable())
}

/// The code round `address`, as far as `reach` either way.
///
/// # Safety
///
/// It stays mapped while the answer is used.
pub(crate) unsafe fn code_round<'a>(address: usize, reach: usize) -> Option<Code<'a>> {
    let near = stretches(address.saturating_sub(reach)..address.saturating_add(reach));
    let (range, _) = near.into_iter().find(|(range, is_code)| *is_code && range.contains(&address))?;
    // SAFETY: it is readable, and the caller promises that it stays so.
    Some(unsafe { bytes_of(range) })
}

/// # Safety
///
/// The range is readable while the answer is used.
pub(crate) unsafe fn bytes_of<'a>(range: Range<usize>) -> Code<'a> {
    // SAFETY: the caller's promise.
    Code { bytes: unsafe { std::slice::from_raw_parts(range.start as _, range.len()) }, address: range.start }
}

pub(crate) fn read<const N: usize>(address: usize) -> Option<[u8; N]> {
    let wanted = address..address.checked_add(N)?;
    let readable: usize = stretches(wanted).iter().map(|(range, _)| range.len()).sum();
    // SAFETY: all of it is readable.
    (readable == N).then(|| unsafe { (address as *const [u8; N]).read_volatile() })
}

/// The pointer at `address`, if that can be read.
pub fn read_pointer(address: usize) -> Option<usize> {
    read(address).map(usize::from_ne_bytes)
}

/// Lets a range be written until the answer is dropped. Code stays runnable, for other threads.
fn unprotect(address: usize, length: usize) -> Result<ProtectGuard, region::Error> {
    let protection = if is_code(address) { Protection::READ_WRITE_EXECUTE } else { Protection::READ_WRITE };
    // SAFETY: it only adds a right.
    unsafe { region::protect_with_handle(address as *const u8, length, protection) }
}

/// # Safety
///
/// `slot` is an aligned pointer, and `value` is fit to stand in it.
pub(crate) unsafe fn write_pointer(slot: usize, value: usize) -> Result<(), region::Error> {
    let _writable = unprotect(slot, size_of::<usize>())?;
    // SAFETY: the caller's promise.
    unsafe { AtomicUsize::from_ptr(slot as _) }.store(value, Ordering::SeqCst);
    Ok(())
}

/// Replaces the start of a function, so that a thread that enters it runs all of the old bytes or all of the new.
///
/// Five bytes cannot be written at once, so a jump to itself holds such a thread while the last three are.
///
/// # Safety
///
/// The bytes are fit to stand there, and no thread is between the first of them and the last.
pub(crate) unsafe fn write_code(address: usize, [a, b, rest @ ..]: [u8; JUMP]) -> Result<(), region::Error> {
    const WAIT: [u8; 2] = [0xEB, 0xFE];
    let _writable = unprotect(address, JUMP)?;
    // SAFETY: the caller's promise. `xchg` is atomic at any alignment.
    unsafe {
        let write_head =
            |head| asm!("xchg [{}], {:x}", in(reg) address, inout(reg) u16::from_le_bytes(head) => _);
        write_head(WAIT);
        synchronize_processors();
        ((address + 2) as *mut [u8; 3]).write_volatile(rest);
        synchronize_processors();
        write_head([a, b]);
    }
    Ok(())
}

/// Interrupts each processor that runs one of our threads. It may have fetched the old head, and would go on to
/// fetch the new tail from the next cache line.
#[cfg(unix)]
fn synchronize_processors() {
    const REGISTER_FOR_SYNC_CORE: libc::c_int = 1 << 6;
    const SYNC_CORE: libc::c_int = 1 << 5;
    for command in [REGISTER_FOR_SYNC_CORE, SYNC_CORE] {
        // SAFETY: it touches no memory. A kernel from before 4.16 refuses, and nothing else could be done there.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) };
    }
}

#[cfg(windows)]
fn synchronize_processors() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn FlushProcessWriteBuffers();
    }
    FlushProcessWriteBuffers();
}

/// Fresh writable memory that is never given back, within a 32-bit jump of `near`.
pub(crate) fn allocate(near: usize, length: usize) -> Option<usize> {
    const STEP: usize = 1 << 22;
    const REACH: usize = 1 << 30;
    let steps = (STEP..REACH).step_by(STEP).flat_map(|it| [near.checked_sub(it), near.checked_add(it)]);
    let mut hints = [0].into_iter().chain(steps.flatten().map(|hint| hint & !0xFFFF));
    hints.find_map(|hint| map(hint, length, |address| usize::BITS == 32 || address.abs_diff(near) < REACH))
}

/// `region` would take the hint as an order, and map over what is there.
#[cfg(unix)]
fn map(hint: usize, length: usize, will_do: impl Fn(usize) -> bool) -> Option<usize> {
    let (rights, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: it maps only what is free, and unmaps only that.
    unsafe {
        match libc::mmap(hint as _, length, rights, kind, -1, 0) {
            libc::MAP_FAILED => None,
            address if will_do(address as usize) => Some(address as usize),
            address => {
                libc::munmap(address, length);
                None
            }
        }
    }
}

#[cfg(windows)]
fn map(hint: usize, length: usize, will_do: impl Fn(usize) -> bool) -> Option<usize> {
    let pages = match hint {
        0 => region::alloc(length, Protection::READ_WRITE),
        _ => region::alloc_at(hint as *const u8, length, Protection::READ_WRITE),
    };
    let pages = pages.ok().filter(|pages| will_do(pages.as_range().start))?;
    Some(std::mem::ManuallyDrop::new(pages).as_range().start)
}
