//! Every exported function of the system's 32-bit libraries is either moved correctly or refused.
//!
//! Correctly means that the processor, started in the same state, leaves the old bytes and the trampoline for the
//! same address, with the same registers, flags and memory.

use std::collections::{BTreeMap, BTreeSet};

use detour::{Code, Trampoline};
use object::{Object, ObjectSegment, ObjectSymbol, SymbolKind};
use region::Protection;

use crate::stepping::{End, Processor};

const FOLDERS: [&str; 4] = ["/usr/lib32", "/usr/lib/i386-linux-gnu", "/lib/i386-linux-gnu", "/usr/lib"];
const LIBRARIES: [&str; 4] = ["libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1"];
const STATES_A_FUNCTION: u64 = 2;
const CALL: u8 = 0xE8;

/// A read-only copy of a library, so that nothing run here touches the one in use; and its functions.
fn load(name: &str) -> (Code<'static>, BTreeSet<usize>) {
    let mut files = FOLDERS.iter().filter_map(|folder| std::fs::read(format!("{folder}/{name}")).ok());
    let bytes =
        files.find(|bytes| bytes.starts_with(b"\x7fELF\x01")).unwrap_or_else(|| panic!("no 32-bit {name}"));
    let file = object::File::parse(&*bytes).unwrap();
    let length = file.segments().map(|it| it.address() + it.size()).max().unwrap() as usize;
    let address =
        std::mem::ManuallyDrop::new(region::alloc(length, Protection::READ_WRITE).unwrap()).as_range().start;
    let image = unsafe { std::slice::from_raw_parts_mut(address as *mut u8, length) };
    for segment in file.segments() {
        let data = segment.data().unwrap();
        image[segment.address() as usize..][..data.len()].copy_from_slice(data);
    }
    unsafe { region::protect(image.as_ptr(), length, Protection::READ_EXECUTE) }.unwrap();
    let functions = file.dynamic_symbols().filter(|it| it.is_definition() && it.kind() == SymbolKind::Text);
    (Code { bytes: image, address }, functions.map(|it| it.address() as usize).collect())
}

struct Bench {
    processor: Processor,
    page: usize,
}

impl Bench {
    /// How each run ended, if `moved` does what the function's first `displaced` bytes do.
    fn compare(&mut self, function: usize, displaced: usize, moved: &[u8], seed: u64) -> Option<End> {
        unsafe { (self.page as *mut u8).copy_from(moved.as_ptr(), moved.len()) };
        let old = self.processor.run(function..function + displaced, seed);
        (self.processor.run(self.page..self.page + moved.len(), seed) == old).then_some(old.end)
    }
}

#[test]
fn real_prologues_are_moved_correctly_or_refused() {
    let page = region::alloc(1, Protection::READ_WRITE_EXECUTE).unwrap();
    let mut bench = Bench { processor: Processor::new(), page: page.as_range().start };
    let (mut moved, mut finished, mut calls, mut bad_copies) = (0, 0, 0, 0);
    let mut refused = BTreeMap::new();
    for name in LIBRARIES {
        let (image, functions) = load(name);
        for offset in functions {
            let function = Code { bytes: &image.bytes[offset..], address: image.address + offset };
            let Trampoline { bytes, displaced, .. } = match Trampoline::new(function, bench.page) {
                Ok(trampoline) => trampoline,
                Err(reason) => {
                    *refused.entry(reason).or_insert(0) += 1;
                    continue;
                }
            };
            let (start, mut has_finished) = (&function.bytes[..displaced], false);
            for seed in (0..STATES_A_FUNCTION).map(|state| offset as u64 * STATES_A_FUNCTION + state) {
                let end = bench.compare(function.address, displaced, &bytes, seed);
                assert!(end.is_some(), "{name}+{offset:#x}, seed {seed}: {start:02x?} became {bytes:02x?}");
                has_finished |= matches!(end, Some(End::LeftFor(_)));
            }
            (moved, finished) = (moved + 1, finished + usize::from(has_finished));

            // The usual mistake is to make the call from the trampoline. The comparison must notice it.
            if let [before @ .., CALL, a, b, c, d] = start
                && before.iter().all(|byte| (0x50..0x58).contains(byte))
            {
                let distance = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
                let distance = distance.wrapping_add(function.address).wrapping_sub(bench.page);
                let mistaken = [before, &[CALL], &distance.to_le_bytes()].concat();
                calls += 1;
                bad_copies += usize::from(bench.compare(function.address, displaced, &mistaken, 0).is_none());
            }
        }
    }
    println!(
        "moved {moved}, of which {finished} ran to their end and {calls} begin with a call; refused {refused:?}"
    );
    let refusals: usize = refused.values().sum();
    assert!(moved > 3000 && finished * 10 > moved * 9 && refusals * 10 < moved);
    assert!(calls > 100 && bad_copies == calls);
}
