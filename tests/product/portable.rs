//! How a release is linked, and the check that refuses what it must not hold.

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

/// Zig links an unwinder of its own in place of GCC's, and without a working one any modder's panic would stop a server.
#[test]
#[ignore = "installs Zig; scripts/test runs it"]
fn a_library_for_the_old_glibc_catches_its_panics() {
    let folder = tempfile::tempdir().unwrap();
    let [source, caller, library, program] =
        ["it.rs", "main.c", "libit.so", "main"].map(|it| folder.path().join(it));
    write(
        &source,
        r#"#[no_mangle] extern "C" fn survives() -> bool { std::panic::catch_unwind(|| panic!()).is_err() }"#,
    );
    write(&caller, "_Bool survives(void); int main(void) { return !survives(); }");
    for (target, width) in [("i686-unknown-linux-gnu", "-m32"), ("x86_64-unknown-linux-gnu", "-m64")] {
        let linker = format!("$CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"));
        let rustc =
            format!(r#"rustc --crate-type cdylib --target {target} -C linker="{linker}" "$0" -o "$1""#);
        let mut build = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/with-old-glibc"));
        succeeds(build.args([target, "--", "sh", "-c", &rustc]).args([&source, &library]));
        succeeds(check().arg(&library));
        compile(&caller, &program, &[width, library.to_str().unwrap()]);
        succeeds(&mut Command::new(&program));
    }
}
