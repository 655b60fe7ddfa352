//! `mindteam pack`: builds the libraries and puts them together with the assets.

use std::path::PathBuf;

use clap::Args;

use crate::cargo::Cargo;
use crate::failure::Failure;
use crate::folder::{self, Files, ModFolder};
use crate::project::Project;
use crate::target::{Library, Platform, Target};

#[derive(Args)]
pub struct Options {
    /// Where to write the folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A target to build for; may be repeated [default: each that this computer has the tools for]
    #[arg(long = "target", value_name = "TRIPLE")]
    targets: Vec<Target>,
}

pub fn run(options: &Options, project: &Project) -> Result<(), Failure> {
    let mut targets = options.targets.clone();
    targets.sort();
    targets.dedup();
    if let Some([one, other]) = targets.windows(2).find(|pair| pair[0].platform() == pair[1].platform()) {
        return Err(Failure::Usage(format!("{one} and {other} make the same files; name only one")));
    }
    let cargo = Cargo::at(project.root())?;
    let folder = ModFolder::open(&options.out)?;
    folder.prepare()?;
    let files = if targets.is_empty() {
        build_where_possible(&cargo, &Platform::ALL, project)?
    } else {
        build(&cargo, &targets, project)?
    };
    folder.update(&files.into())
}

/// The game for those of `platforms` that this computer has the tools for, which must be at least one.
pub fn build_where_possible(
    cargo: &Cargo,
    platforms: &[Platform],
    project: &Project,
) -> Result<Files, Failure> {
    let mut targets = Vec::new();
    let mut skipped = Vec::new();
    for target in platforms.iter().map(|platform| platform.usual_target()) {
        match cargo.missing_tool(target)? {
            None => targets.push(target),
            Some(remedy) => skipped.push(format!("{target}: {remedy}")),
        }
    }
    if targets.is_empty() {
        return Err(Failure::Fault(format!("cannot build {}", skipped.join("; nor "))));
    }
    let files = assemble(cargo, &targets, project)?;
    // After cargo's own output, where it will be read.
    for reason in skipped {
        eprintln!("warning: skipped {reason}");
    }
    Ok(files)
}

fn build(cargo: &Cargo, targets: &[Target], project: &Project) -> Result<Files, Failure> {
    for &target in targets {
        if let Some(remedy) = cargo.missing_tool(target)? {
            return Err(Failure::Fault(format!("cannot build {target}: {remedy}")));
        }
    }
    assemble(cargo, targets, project)
}

fn assemble(cargo: &Cargo, targets: &[Target], project: &Project) -> Result<Files, Failure> {
    let mut files = project.content()?;
    files.insert(format!("{}.fgd", folder::NAME), sdk::keys::fgd(&sdk::keys::classes()).into_bytes().into());
    files.insert("cl_dlls/vgui_dll_font_licence.txt".into(), vgui_ext::FONT_LICENCE.as_bytes().into());
    for &target in targets {
        for library in Library::ALL {
            let (workspace, package) = project.package(library);
            let built = cargo.build_library(&workspace, &package, target)?;
            let bytes = std::fs::read(&built).map_err(Failure::io("read", &built))?;
            files.extend(library.paths(target.platform()).map(|path| (path, bytes.clone().into())));
        }
    }
    Ok(files)
}
