//! Turns `layout.tsv` into compile-time assertions for the target being built.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=layout.tsv");
    let table = fs::read_to_string("layout.tsv").expect("layout.tsv is beside Cargo.toml");
    let mut rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let header = rows.next().expect("layout.tsv has a header");
    let column = |what: &str| {
        let name = format!("{}_{what}", platform());
        header.iter().position(|cell| *cell == name).unwrap_or_else(|| panic!("layout.tsv lacks {name}"))
    };
    let (offset, size) = (column("offset"), column("size"));

    let mut code = String::new();
    for row in rows {
        let (name, offset, size) = (row[0], row[offset], row[size]);
        match row[1] {
            "*" => writeln!(code, "structure!({name}, {size});"),
            "type" => writeln!(code, "field!({name}, type_, {offset}, {size});"),
            field => writeln!(code, "field!({name}, {field}, {offset}, {size});"),
        }
        .expect("a string takes any text");
    }
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("layout.rs"), code).expect("OUT_DIR is writable");
}

/// The columns that apply. Every 64-bit target lays these structures out alike.
fn platform() -> &'static str {
    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_POINTER_WIDTH", "64") {
        "x86_64_linux"
    } else if is("CARGO_CFG_TARGET_OS", "windows") {
        "i686_windows"
    } else {
        "i686_linux"
    }
}
