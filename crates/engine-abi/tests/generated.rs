//! The committed bindings are what the headers generate.

use std::{env, fs};

const BINDINGS: &str = "src/types.rs";

#[test]
fn bindings_match_the_headers() {
    let generated = bindgen::builder()
        .header("include/engine_abi.h")
        // The output suits every target. Naming one keeps it the same on every machine.
        .clang_arg("--target=x86_64-unknown-linux-gnu")
        .rust_target("1.85".parse().expect("a Rust version"))
        .rust_edition(bindgen::RustEdition::Edition2024)
        .use_core()
        .layout_tests(false)
        .derive_default(true)
        .generate()
        .expect("the headers compile")
        .to_string();
    if env::var_os("MINDTEAM_REGENERATE").is_some() {
        fs::write(BINDINGS, &generated).expect("the bindings are writable");
    }
    let committed = fs::read_to_string(BINDINGS).expect("the bindings are committed");
    assert!(
        committed.lines().eq(generated.lines()),
        "{BINDINGS} is out of date: run this test again with MINDTEAM_REGENERATE=1"
    );
}
