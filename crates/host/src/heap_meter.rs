//! Counting a loaded library's own allocations, by pointing its imports of the C allocator here.

use std::cell::Cell;

/// What the [metered](crate::LoadedLibrary::meter_heap) libraries of this thread have taken from the heap.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeapUse {
    /// How many times.
    pub allocations: u64,
    /// What they hold now.
    pub bytes: isize,
}

thread_local! {
    static USED: Cell<HeapUse> = const { Cell::new(HeapUse { allocations: 0, bytes: 0 }) };
}

impl HeapUse {
    /// So far.
    pub fn now() -> Self {
        USED.get()
    }
}

#[cfg(target_os = "linux")]
pub(crate) use linux::attach;

/// # Safety
///
/// It does nothing.
#[cfg(not(target_os = "linux"))]
pub(crate) unsafe fn attach(_: *const std::ffi::c_void) -> Option<()> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{CStr, c_int, c_void};

    use object::{Object, ObjectSymbol, ObjectSymbolTable, RelocationTarget};

    use super::{HeapUse, USED};

    /// # Safety
    ///
    /// `block` is null, or is the C allocator's.
    unsafe fn counted(block: *mut c_void, sign: isize) -> *mut c_void {
        // SAFETY: the caller's promise.
        let size = unsafe { libc::malloc_usable_size(block) } as isize;
        USED.set(HeapUse {
            allocations: USED.get().allocations + u64::from(sign > 0),
            bytes: USED.get().bytes + sign * size,
        });
        block
    }

    unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
        // SAFETY: here and below, the library keeps the contract of the function that it meant to call.
        unsafe { counted(libc::malloc(size), 1) }
    }

    unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
        // SAFETY: as in `malloc`.
        unsafe { counted(libc::calloc(count, size), 1) }
    }

    unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
        // SAFETY: as in `malloc`.
        unsafe { counted(libc::realloc(counted(block, -1), size), 1) }
    }

    unsafe extern "C" fn posix_memalign(block: *mut *mut c_void, alignment: usize, size: usize) -> c_int {
        // SAFETY: as in `malloc`.
        unsafe {
            let error = libc::posix_memalign(block, alignment, size);
            counted(if error == 0 { *block } else { std::ptr::null_mut() }, 1);
            error
        }
    }

    unsafe extern "C" fn free(block: *mut c_void) {
        // SAFETY: as in `malloc`.
        unsafe { libc::free(counted(block, -1)) }
    }

    /// # Safety
    ///
    /// `export` is in a loaded library whose file is unchanged, and whose code is not running.
    pub(crate) unsafe fn attach(export: *const c_void) -> Option<()> {
        // SAFETY: all zeros is a valid `Dl_info`, and one that has been filled names a file.
        let (base, path) = unsafe {
            let mut place: libc::Dl_info = std::mem::zeroed();
            (libc::dladdr(export, &raw mut place) != 0)
                .then(|| (place.dli_fbase, CStr::from_ptr(place.dli_fname)))?
        };
        let bytes = std::fs::read(path.to_str().ok()?).ok()?;
        let file = object::File::parse(&*bytes).ok()?;
        let (symbols, mut attached) = (file.dynamic_symbol_table()?, None);
        for (offset, relocation) in file.dynamic_relocations()? {
            let RelocationTarget::Symbol(index) = relocation.target() else { continue };
            let meter = match symbols.symbol_by_index(index).ok()?.name().ok()? {
                "malloc" => malloc as *const (),
                "calloc" => calloc as *const (),
                "realloc" => realloc as *const (),
                "posix_memalign" => posix_memalign as *const (),
                "free" => free as *const (),
                _ => continue,
            };
            // SAFETY: the relocation's slot holds the address of a function with the meter's signature.
            unsafe {
                let slot = base.byte_add(offset as usize).cast::<*const ()>();
                region::protect(slot, size_of::<usize>(), region::Protection::READ_WRITE).ok()?;
                slot.write(meter);
            }
            attached = Some(());
        }
        attached
    }
}
