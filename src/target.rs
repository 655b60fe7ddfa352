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

/// Where a library's code comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The game's own `server` or `client`.
    Side(&'static str),
    /// A package of the SDK, which is the same for every game. A game can be played without it.
    Sdk(&'static str),
}

/// One of the game's libraries.
#[derive(Clone, Copy)]
pub struct Library {
    pub origin: Origin,
    stem: &'static str,
    /// Its other name, under which GoldSrc looks for it.
    goldsrc_stem: Option<&'static str>,
}

impl Library {
    pub const SERVER: Self = Self::at("dlls/server", Origin::Side("server"));
    pub const ALL: [Self; 5] = [
        Self::SERVER,
        Self::at("cl_dlls/client", Origin::Side("client")),
        Self::at("cl_dlls/vgui_dll", Origin::Sdk("vgui-ext")),
        Self { goldsrc_stem: Some("cl_dlls/gameui"), ..Self::at("cl_dlls/menu", Origin::Sdk("gameui")) },
        Self::at("plugins/MT", Origin::Sdk("mt-plugin")),
    ];

    const fn at(stem: &'static str, origin: Origin) -> Self {
        Self { origin, stem, goldsrc_stem: None }
    }

    /// Where engines look for it inside the mod folder.
    pub fn paths(self, platform: Platform) -> impl Iterator<Item = String> {
        let (ending, goldsrc_stem) = match platform {
            Platform::Windows32 => (".dll", self.goldsrc_stem),
            Platform::Linux32 => (".so", self.goldsrc_stem),
            Platform::Linux64 => ("_amd64.so", None),
        };
        [self.stem].into_iter().chain(goldsrc_stem).map(move |stem| format!("{stem}{ending}"))
    }
}
