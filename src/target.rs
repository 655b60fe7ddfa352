//! The platforms that engines run on, and the Rust targets that serve them.

use std::fmt::{self, Display};

use clap::ValueEnum;

/// What an engine's program was built for, which decides the names of the libraries that it loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Windows32,
    Linux32,
    Linux64,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::Windows32, Self::Linux32, Self::Linux64];

    /// The target that this computer builds the platform's libraries with.
    pub fn usual_target(self) -> Target {
        match self {
            Self::Windows32 if cfg!(target_env = "msvc") => Target::WindowsMsvc,
            Self::Windows32 => Target::WindowsGnu,
            Self::Linux32 => Target::Linux32,
            Self::Linux64 => Target::Linux64,
        }
    }

    pub fn runs_here(self) -> bool {
        match self {
            Self::Windows32 => cfg!(windows),
            Self::Linux32 | Self::Linux64 => cfg!(target_os = "linux"),
        }
    }
}

/// A Rust target that the game libraries can be built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Target {
    #[value(name = Target::WindowsGnu.triple())]
    WindowsGnu,
    #[value(name = Target::WindowsMsvc.triple())]
    WindowsMsvc,
    #[value(name = Target::Linux32.triple())]
    Linux32,
    #[value(name = Target::Linux64.triple())]
    Linux64,
}

impl Target {
    pub const fn triple(self) -> &'static str {
        match self {
            Self::WindowsGnu => "i686-pc-windows-gnu",
            Self::WindowsMsvc => "i686-pc-windows-msvc",
            Self::Linux32 => "i686-unknown-linux-gnu",
            Self::Linux64 => "x86_64-unknown-linux-gnu",
        }
    }

    pub fn platform(self) -> Platform {
        match self {
            Self::WindowsGnu | Self::WindowsMsvc => Platform::Windows32,
            Self::Linux32 => Platform::Linux32,
            Self::Linux64 => Platform::Linux64,
        }
    }
}

impl Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.triple())
    }
}

/// One of the game's libraries.
#[derive(Clone, Copy)]
pub struct Library {
    /// How the name of its cargo package tells it from the other. `vgui_dll` is the same for every game.
    pub side: Option<&'static str>,
    stem: &'static str,
}

impl Library {
    pub const ALL: [Self; 3] = [
        Self { side: Some("server"), stem: "dlls/server" },
        Self { side: Some("client"), stem: "cl_dlls/client" },
        Self { side: None, stem: "cl_dlls/vgui_dll" },
    ];

    /// Where an engine looks for it inside the mod folder.
    pub fn path(self, platform: Platform) -> String {
        let ending = match platform {
            Platform::Windows32 => ".dll",
            Platform::Linux32 => ".so",
            Platform::Linux64 => "_amd64.so",
        };
        format!("{}{ending}", self.stem)
    }
}
