//! `mindteam new`: starts a modder's project.

mod source;
mod template;

use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use clap::Args;

use crate::failure::Failure;
use source::Sdk;

/// Names that cargo refuses for a program, or that a project uses for something else.
const RESERVED: &str = "build deps examples incremental test std core alloc shared server client files \
                        con prn aux nul";
const LONGEST_NAME: usize = 40;

#[derive(Args)]
pub struct Options {
    /// Where to write the project: a folder that is empty, or does not exist yet
    dir: PathBuf,
    /// The project's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// Start a small game of your own on the SDK, without Mind-Team's rules, weapons, bots and HUD
    #[arg(long)]
    bare: bool,
    /// Depend on the SDK in this checkout
    #[arg(long, value_name = "DIR", conflicts_with = "sdk_git")]
    sdk_path: Option<PathBuf>,
    /// Depend on the SDK in this repository, at this command's revision [default: the one it was built from]
    #[arg(long, value_name = "URL")]
    sdk_git: Option<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    require_empty(&options.dir)?;
    let sdk = match &options.sdk_path {
        Some(checkout) => Sdk::at(checkout)?,
        None => Sdk::in_git(options.sdk_git.as_deref())?,
    };
    let name = options.name.clone().unwrap_or_else(|| folder_name(&options.dir));
    if let Some(fault) = fault_in(&name, &sdk) {
        return Err(Failure::Usage(format!(
            "a project cannot be called {name:?}: {fault}; choose another with --name"
        )));
    }
    for (path, text) in template::files(&name, &sdk, options.bare) {
        let path = options.dir.join(path);
        let folder = path.parent().unwrap_or(&options.dir);
        fs::create_dir_all(folder).map_err(Failure::io("create", folder))?;
        fs::write(&path, text).map_err(Failure::io("write", &path))?;
    }
    println!("{}: the project {name}, on {sdk}", options.dir.display());
    println!(
        "In it, run `cargo test`, `cargo run -- sim` or `cargo run -- play`. Its README.md says where things go."
    );
    Ok(())
}

/// A repository that has just been made counts as empty.
fn require_empty(folder: &Path) -> Result<(), Failure> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(Failure::io("start a project in", folder))?,
    };
    match entries.flatten().map(|entry| entry.file_name()).find(|name| name != ".git") {
        Some(name) => Err(Failure::Fault(format!(
            "{} is not empty: it holds {}; name a new or an empty folder",
            folder.display(),
            name.display()
        ))),
        None => Ok(()),
    }
}

fn folder_name(folder: &Path) -> String {
    let whole = folder.canonicalize().or_else(|_| path::absolute(folder)).unwrap_or_default();
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn fault_in(name: &str, sdk: &Sdk) -> Option<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_plain) {
        Some("a name is an ASCII letter, then letters, digits, `-` and `_`".into())
    } else if name.len() > LONGEST_NAME {
        Some(format!("a name has at most {LONGEST_NAME} characters"))
    } else if RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(name)) {
        Some("that name is reserved".into())
    } else {
        sdk.has_crate(name).then(|| "the SDK uses a crate of that name".into())
    }
}
