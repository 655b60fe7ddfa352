//! Recognises an installation of Half-Life or Xash3D.

mod content;
pub mod stand_ins;
mod steam;

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

pub use content::search_path;
pub use formats::loading::Family;

use crate::failure::Failure;
use crate::target::Platform;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Client,
    Server,
}

const PROGRAMS: [(&str, Family, Role); 8] = [
    ("hl.exe", Family::GoldSrc, Role::Client),
    ("hl_linux", Family::GoldSrc, Role::Client),
    ("hlds.exe", Family::GoldSrc, Role::Server),
    ("hlds_linux", Family::GoldSrc, Role::Server),
    ("xash3d.exe", Family::Xash, Role::Client),
    ("xash3d", Family::Xash, Role::Client),
    ("xash.exe", Family::Xash, Role::Server),
    ("xash", Family::Xash, Role::Server),
];

/// One of an engine's executables.
pub struct Program {
    pub path: PathBuf,
    pub family: Family,
    pub platform: Platform,
    pub role: Role,
}

/// A folder with at least one engine program in it.
pub struct Installation {
    directory: PathBuf,
    programs: Vec<Program>,
}

impl Installation {
    pub fn at(directory: &Path) -> Result<Self, Failure> {
        fs::read_dir(directory).map_err(Failure::io("open", directory))?;
        let directory = path::absolute(directory).map_err(Failure::io("open", directory))?;
        let mut programs = Vec::new();
        for (name, family, role) in PROGRAMS {
            let path = directory.join(name);
            if path.is_file() {
                programs.push(Program { platform: platform_of(&path)?, path, family, role });
            }
        }
        if programs.is_empty() {
            return Err(Failure::Fault(format!(
                "{} is not a Half-Life or Xash3D folder; name the one that holds {}",
                directory.display(),
                program_names(|_| true)
            )));
        }
        Ok(Self { directory, programs })
    }

    pub fn given_or_in_steam(directory: Option<&Path>) -> Result<Self, Failure> {
        directory.map_or_else(Self::in_steam, Self::at)
    }

    /// Steam's Half-Life, in whichever of its libraries that is.
    fn in_steam() -> Result<Self, Failure> {
        steam::half_life_folders().iter().find_map(|folder| Self::at(folder).ok()).ok_or_else(|| {
            Failure::Fault(
                "Steam's Half-Life was not found; name an engine's folder, for `play` and `serve` with --engine DIR".into(),
            )
        })
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn platforms(&self) -> Vec<Platform> {
        let is_used = |platform: &Platform| self.programs.iter().any(|program| program.platform == *platform);
        Platform::ALL.into_iter().filter(is_used).collect()
    }

    /// The program to start on this computer. Xash3D's client can be a dedicated server too.
    pub fn program(&self, role: Role) -> Result<&Program, Failure> {
        let usable = || self.programs.iter().filter(|program| program.platform.runs_here());
        let stand_in = || usable().find(|program| role == Role::Server && program.family == Family::Xash);
        let found = usable().find(|program| program.role == role).or_else(stand_in);
        found.ok_or_else(|| {
            let kind = if role == Role::Client { "game client" } else { "dedicated server" };
            let (directory, names) = (self.directory.display(), program_names(|it| it == role));
            Failure::Fault(format!("{directory} has no {kind} for this system (one of {names})"))
        })
    }
}

fn program_names(is_wanted: impl Fn(Role) -> bool) -> String {
    let names: Vec<_> =
        PROGRAMS.iter().filter(|(_, _, role)| is_wanted(*role)).map(|(name, ..)| *name).collect();
    names.join(", ")
}

/// Reads an executable's header. Xash3D comes for many processors under the same file names.
fn platform_of(program: &Path) -> Result<Platform, Failure> {
    const ELF_MACHINE_AT: usize = 18;
    const ELF_I386: u16 = 3;
    const ELF_AMD64: u16 = 62;
    const PE_HEADER_POINTER_AT: usize = 60;
    const PE_MACHINE_AT: usize = 4;
    const PE_I386: u16 = 0x14c;

    let mut header = Vec::new();
    let read = File::open(program).and_then(|file| file.take(4096).read_to_end(&mut header));
    read.map_err(Failure::io("read", program))?;
    let number = |at: usize| Some(u16::from_le_bytes(*header.get(at..)?.first_chunk()?));
    let pe_machine = || number(usize::from(number(PE_HEADER_POINTER_AT)?) + PE_MACHINE_AT);
    match header.as_slice() {
        [0x7f, b'E', b'L', b'F', ..] if number(ELF_MACHINE_AT) == Some(ELF_I386) => Ok(Platform::Linux32),
        [0x7f, b'E', b'L', b'F', ..] if number(ELF_MACHINE_AT) == Some(ELF_AMD64) => Ok(Platform::Linux64),
        [b'M', b'Z', ..] if pe_machine() == Some(PE_I386) => Ok(Platform::Windows32),
        _ => Err(Failure::Fault(format!(
            "{} is not a program for 32-bit Windows or for x86 Linux; use such a build of the engine",
            program.display()
        ))),
    }
}
