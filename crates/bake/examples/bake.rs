//! Bakes an assets folder without building the game: `cargo run -p bake --example bake -- assets OUT`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let [assets, out] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        eprintln!("usage: bake ASSETS_FOLDER OUTPUT_FOLDER");
        return ExitCode::from(2);
    };
    match write(assets, out) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn write(assets: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    for (name, bytes) in bake::bake(assets)? {
        let path = out.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(out)).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}
