//! `scripts/check-portable` refuses what a release must not hold.

use std::process::Command;

use crate::support::{fails, succeeds};
use crate::tools::{compile, write};

fn check() -> Command {
    Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/check-portable"))
}

#[test]
fn a_newer_glibc_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [source, library] = ["it.c", "it.so"].map(|name| folder.path().join(name));
    write(&source, "int puts(const char *); int greet(void) { return puts(\"hello\"); }");
    fails(check().arg(folder.path()), 1, "no program or library");
    compile(&source, &library, &["-shared", "-fPIC"]);
    succeeds(check().arg(folder.path()));
    write(&source, "int gettid(void); int thread(void) { return gettid(); }");
    compile(&source, &library, &["-shared", "-fPIC"]);
    fails(check().arg(folder.path()), 1, "it.so needs glibc 2.30");
    compile(&source, &library, &["-shared", "-fPIC", "-nostdlib"]);
    fails(check().arg(folder.path()), 1, "it.so needs gettid");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn mingws_runtime_is_refused() {
    const COMPILER: &str = "i686-w64-mingw32-gcc";
    if Command::new(COMPILER).arg("--version").output().is_err() {
        assert!(std::env::var_os("MINDTEAM_WINE").is_none(), "{COMPILER} is missing");
        return eprintln!("skipped: {COMPILER} is missing");
    }
    let folder = tempfile::tempdir().unwrap();
    let [source, library] = ["it.c", "it.dll"].map(|name| folder.path().join(name));
    write(&source, "long long divide(long long one, long long other) { return one / other; }");
    let build = |runtime| {
        succeeds(Command::new(COMPILER).arg(&source).args(["-shared", runtime, "-o"]).arg(&library))
    };
    build("-static-libgcc");
    succeeds(check().arg(&library));
    build("-shared-libgcc");
    fails(check().arg(&library), 1, "it.dll needs libgcc_s");
}
