//! Drives cargo in Mind-Team's checkout, or in a project.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde::Deserialize;

use crate::failure::Failure;
use crate::target::Target;

const EMPTY_LIBRARY: &str = r#"
package = { name = "empty", edition = "2021" }
lib = { path = "lib.rs", crate-type = ["cdylib"] }
workspace = {}
"#;

/// The part of cargo's JSON messages that names built files.
#[derive(Deserialize)]
struct Message {
    #[serde(default)]
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

pub struct Cargo<'a> {
    checkout: &'a Path,
}

impl<'a> Cargo<'a> {
    pub fn at(checkout: &'a Path) -> Result<Self, Failure> {
        if !checkout.join("Cargo.toml").is_file() {
            return Err(Failure::Fault(format!(
                "libraries are built from the game's source, which is not in {}; run this in a checkout with `cargo run --release --`, or take a release's game/mindteam: `install`, `play` and `serve` use it if it is beside the program, or named by their --from",
                checkout.display()
            )));
        }
        Ok(Self { checkout })
    }

    /// What this computer lacks to build for `target`, and how to get it.
    pub fn missing_tool(&self, target: Target) -> Result<Option<String>, Failure> {
        let foreign_system = match target {
            Target::WindowsMsvc if !cfg!(windows) => Some("Windows"),
            Target::Linux32 | Target::Linux64 if !cfg!(target_os = "linux") => Some("Linux"),
            _ => None,
        };
        if self.links_an_empty_library(target)? {
            return Ok(None);
        }
        Ok(Some(if let Some(system) = foreign_system {
            format!("there is no linker for it here; pack it on {system}")
        } else if !self.has_standard_library(target)? {
            format!("Rust's standard library for it is missing; run `rustup target add {target}`")
        } else {
            format!("no working linker; install {}", linker_package(target))
        }))
    }

    /// Builds a workspace's `package` as a dynamic library, and says where the file is.
    pub fn build_library(&self, workspace: &Path, package: &str, target: Target) -> Result<PathBuf, Failure> {
        let mut cargo = self.tool("CARGO", "cargo");
        // Asking for the crate type here, not in the manifest, keeps link-time optimisation on.
        cargo.args(["rustc", "--package", package, "--lib", "--crate-type", "cdylib", "--profile", "dist"]);
        if workspace != self.checkout {
            // It may be cargo's own copy of the SDK, where nothing should be written.
            cargo.arg("--locked").arg("--manifest-path").arg(workspace.join("Cargo.toml"));
            cargo.arg("--target-dir").arg(self.target_directory()?);
        }
        let name = package.replace('-', "_");
        let names = [format!("lib{name}.so"), format!("{name}.dll")];
        let mut built =
            messages(cargo.args(["--target", target.triple()]))?.into_iter().flat_map(|it| it.filenames);
        built.find(|path| names.iter().any(|name| path.ends_with(name))).ok_or_else(|| {
            Failure::Fault(format!("{package} did not build for {target}; see cargo's messages above"))
        })
    }

    /// Builds a project's own copy of this command, and says where the file is.
    pub fn build_command(&self) -> Result<PathBuf, Failure> {
        let built = messages(self.tool("CARGO", "cargo").arg("build"))?;
        built.into_iter().find_map(|message| message.executable).ok_or_else(|| {
            let project = self.checkout.display();
            Failure::Fault(format!("the project in {project} did not build; see cargo's messages above"))
        })
    }

    fn target_directory(&self) -> Result<PathBuf, Failure> {
        #[derive(Deserialize)]
        struct Metadata {
            target_directory: PathBuf,
        }
        let output =
            run(self.tool("CARGO", "cargo").args(["metadata", "--no-deps", "--format-version", "1"]))?;
        serde_json::from_slice(&output.stdout).map(|it: Metadata| it.target_directory).map_err(|_| {
            let said = String::from_utf8_lossy(&output.stderr);
            Failure::Fault(format!("cargo cannot read {}: {}", self.checkout.display(), said.trim()))
        })
    }

    /// Trying is the only test that respects a linker set in cargo's configuration.
    fn links_an_empty_library(&self, target: Target) -> Result<bool, Failure> {
        let scratch = tempfile::tempdir().map_err(Failure::io("write to", &env::temp_dir()))?;
        let manifest = scratch.path().join("Cargo.toml");
        fs::write(&manifest, EMPTY_LIBRARY)
            .and_then(|()| fs::write(scratch.path().join("lib.rs"), ""))
            .map_err(Failure::io("write to", scratch.path()))?;
        let mut cargo = self.tool("CARGO", "cargo");
        cargo.args(["build", "--offline", "--target", target.triple(), "--manifest-path"]).arg(manifest);
        Ok(run(cargo.arg("--target-dir").arg(scratch.path()))?.status.success())
    }

    fn has_standard_library(&self, target: Target) -> Result<bool, Failure> {
        let mut rustc = self.tool("RUSTC", "rustc");
        let output = run(rustc.args(["--print", "target-libdir", "--target", target.triple()]))?;
        Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
    }

    fn tool(&self, variable: &str, program: &str) -> Command {
        let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| OsString::from(program)));
        command.current_dir(self.checkout);
        command
    }
}

fn linker_package(target: Target) -> &'static str {
    match target {
        Target::WindowsGnu => "i686-w64-mingw32-gcc (Debian and Ubuntu: gcc-mingw-w64-i686)",
        Target::WindowsMsvc => "Visual Studio's C++ build tools",
        Target::Linux32 => "gcc with its 32-bit libraries (Debian and Ubuntu: gcc-multilib)",
        Target::Linux64 => "gcc for x86_64",
    }
}

/// What a build reports; nothing if it fails. Its progress and its errors go to the terminal.
fn messages(cargo: &mut Command) -> Result<Vec<Message>, Failure> {
    let output = run(cargo.args(["--message-format", "json-render-diagnostics"]).stderr(Stdio::inherit()))?;
    let lines = output.stdout.split(|&byte| byte == b'\n').filter(|_| output.status.success());
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

fn run(command: &mut Command) -> Result<Output, Failure> {
    command.output().map_err(|cause| {
        let program = command.get_program().display();
        Failure::Fault(format!(
            "cannot run {program}: {cause}; building the game needs Rust, from https://rustup.rs"
        ))
    })
}
