//! A loaded program or library, and its file.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::{Code, memory};

/// A program or library in this process.
pub struct Module {
    span: Range<usize>,
    path: PathBuf,
    /// What 32-bit position-independent code counts its data's addresses from.
    pub(crate) offset_table: Option<usize>,
    stretches: Vec<(Range<usize>, bool)>,
    file: OnceCell<Option<Vec<u8>>>,
}

impl Module {
    /// An image that the system's loader may know nothing of.
    ///
    /// # Safety
    ///
    /// It stays mapped for as long as the answer lives.
    pub unsafe fn spanning(span: Range<usize>, path: PathBuf) -> Self {
        Self {
            stretches: memory::stretches(span.clone()),
            span,
            path,
            offset_table: None,
            file: OnceCell::new(),
        }
    }

    /// The module that holds `address`.
    ///
    /// # Safety
    ///
    /// It stays loaded for as long as the answer lives.
    pub unsafe fn containing(address: usize) -> Option<Self> {
        let (span, offset_table) = loaded_at(address)?;
        // SAFETY: the caller's promise.
        Some(Self { offset_table, ..unsafe { Self::spanning(span, edge::file_at(address)?) } })
    }

    /// Its lowest address.
    pub fn base(&self) -> usize {
        self.span.start
    }

    /// Whether an address is within it.
    pub fn holds(&self, address: usize) -> bool {
        self.span.contains(&address)
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The SHA-256 of its file, in hexadecimal.
    pub fn hash(&self) -> Option<String> {
        Some(Sha256::digest(self.file()?).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// All of it that can be read.
    pub(crate) fn contents(&self) -> impl Iterator<Item = Code<'_>> {
        // SAFETY: the constructor's promise.
        self.stretches.iter().map(|(range, _)| unsafe { memory::bytes_of(range.clone()) })
    }

    pub(crate) fn code(&self) -> impl Iterator<Item = Code<'_>> {
        self.contents().zip(&self.stretches).filter(|(_, (_, is_code))| *is_code).map(|(code, _)| code)
    }

    /// The file, unless it has been replaced since it was loaded. Windows does not let it be.
    pub(crate) fn file(&self) -> Option<&[u8]> {
        /// An ELF file's headers and build id.
        const IDENTITY: usize = 1024;
        let is_ours = |file: &Vec<u8>| {
            cfg!(windows) || memory::read::<IDENTITY>(self.base()).is_some_and(|it| file.starts_with(&it))
        };
        self.file.get_or_init(|| std::fs::read(&self.path).ok().filter(is_ours)).as_deref()
    }
}

#[cfg(unix)]
fn loaded_at(address: usize) -> Option<(Range<usize>, Option<usize>)> {
    use std::ffi::{c_int, c_void};

    type Search = (usize, Option<(Range<usize>, Option<usize>)>);
    const DT_PLTGOT: usize = 3;

    unsafe extern "C" fn visit(module: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the loader lends a module's description, and passes on our search.
        let (module, (address, found)) = unsafe { (&*module, &mut *search.cast::<Search>()) };
        // SAFETY: it has that many headers.
        let headers = unsafe { std::slice::from_raw_parts(module.dlpi_phdr, module.dlpi_phnum.into()) };
        let segments = |kind| {
            headers.iter().filter(move |it| it.p_type == kind).map(|it| {
                let start = (module.dlpi_addr as usize).wrapping_add(it.p_vaddr as usize);
                start..start + it.p_memsz as usize
            })
        };
        let span = segments(libc::PT_LOAD).reduce(|first, later| first.start..later.end);
        *found = span.filter(|span| span.contains(address)).map(|span| {
            let entries = segments(libc::PT_DYNAMIC).flat_map(|it| it.step_by(size_of::<[usize; 2]>()));
            // SAFETY: that segment is pairs of a tag and a value, which glibc has relocated.
            let mut entries = entries.map(|entry| unsafe { *(entry as *const [usize; 2]) });
            (span, entries.find(|&[tag, _]| tag == DT_PLTGOT).map(|[_, table]| table))
        });
        found.is_some().into()
    }

    let mut search: Search = (address, None);
    // SAFETY: `visit` takes this kind of search.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.1
}

#[cfg(windows)]
fn loaded_at(address: usize) -> Option<(Range<usize>, Option<usize>)> {
    const HEADER_OFFSET: usize = 0x3C;
    const IMAGE_SIZE: usize = 0x50;
    let number = |address| memory::read(address).map(|bytes| u32::from_le_bytes(bytes) as usize);
    let base = edge::module_at(address)?;
    Some((base..base + number(base + number(base + HEADER_OFFSET)? + IMAGE_SIZE)?, None))
}
