//! Old i386 engines align the stack to 4 bytes only. `c/old_caller.c` plays one.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{built, packed_libraries, succeeds};
use crate::tools::{c_source, compile};

const OFFSETS: [u8; 3] = [4, 8, 12];
/// The caller's exit status when the library calls it back on a stack that is not aligned.
const MISALIGNED: i32 = 3;

struct OldCaller(TempDir);

fn compile_for_i386(source: &str, output: &Path, flag: &str) {
    let headers = format!("-I{}/crates/engine-abi/include", env!("CARGO_MANIFEST_DIR"));
    compile(&c_source(source), output, &["-m32", "-mno-sse", "-O1", &headers, flag]);
}

impl OldCaller {
    fn build() -> Self {
        let folder = TempDir::new().unwrap();
        compile_for_i386("old_caller.c", &folder.path().join("caller"), "-ldl");
        Self(folder)
    }

    /// Calls every function that `library` exports, so that a new export needs no change here.
    fn command(&self, library: &Path, offset: u8) -> Command {
        let symbols = succeeds(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library));
        let exports: Vec<_> = symbols.lines().filter_map(|line| Some(line.split_once(" T ")?.1)).collect();
        assert!(!exports.is_empty());
        let mut command = Command::new(self.0.path().join("caller"));
        command.arg(library).arg(offset.to_string()).args(exports);
        command
    }
}

#[test]
fn every_entry_point_of_both_libraries_bears_a_misaligned_stack() {
    let Some(libraries) = packed_libraries(".so") else { return };
    let caller = OldCaller::build();
    for library in &libraries {
        let aligned = succeeds(&mut caller.command(library, 0));
        for offset in OFFSETS {
            assert_eq!(succeeds(&mut caller.command(library, offset)), aligned, "{offset} bytes off");
        }
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86"), ignore = "needs the fixture that `cargo test` builds for i686")]
fn a_panic_is_caught_on_a_misaligned_stack() {
    let Some(library) = built("examples/libpanicking_game.so") else { return };
    let caller = OldCaller::build();
    for offset in OFFSETS {
        let said = succeeds(&mut caller.command(&library, offset));
        assert!(said.contains("error: panic in ") && said.contains("a modder's bug"), "{said}");
    }
}

#[test]
fn a_library_that_does_not_realign_is_noticed() {
    // Without the packed 32-bit libraries there is no 32-bit C compiler either.
    let Some(_) = packed_libraries(".so") else { return };
    let caller = OldCaller::build();
    let library = caller.0.path().join("trusting.so");
    compile_for_i386("trusting_client.c", &library, "-shared");
    succeeds(&mut caller.command(&library, 0));
    for offset in OFFSETS {
        assert_eq!(caller.command(&library, offset).status().unwrap().code(), Some(MISALIGNED));
    }
}
