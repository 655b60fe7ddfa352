//! Bakes `assets/` into `OUT_DIR`, with a table that embeds each file.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Names a folder whose `root/` holds what `assets/` bakes to, which is then only copied. With it `scripts/test`
/// bakes once, and not for each target and project.
const BAKED_VARIABLE: &str = "MINDTEAM_BAKED";

fn main() {
    if let Err(error) = embed() {
        println!("cargo::error={error}");
    }
}

fn embed() -> Result<(), Box<dyn Error>> {
    let manifest = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or("run this through cargo")?);
    let sources = manifest.ancestors().nth(2).unwrap_or(Path::new("")).join("assets");
    let assets = env::var_os(BAKED_VARIABLE).map_or(sources, PathBuf::from);
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("run this through cargo")?);
    // Relative, so that a checkout that has been moved or copied watches its own.
    println!("cargo::rerun-if-changed=../../assets");

    let mut table = String::from("&[\n");
    for (path, bytes) in bake::bake(&assets)? {
        let file = out.join("baked").join(&path);
        fs::create_dir_all(file.parent().unwrap_or(&out))?;
        fs::write(&file, bytes)?;
        writeln!(
            table,
            "    ({path:?}, include_bytes!(concat!(env!(\"OUT_DIR\"), \"/baked/\", {path:?}))),"
        )?;
    }
    Ok(fs::write(out.join("files.rs"), table + "]\n")?)
}
