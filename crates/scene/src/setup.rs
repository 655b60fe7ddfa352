//! The settings that a scene starts with.

use std::env;
use std::path::{Path, PathBuf};

use host::{Config, Error, Files, Host, LoadedLibrary, Network};

use crate::Scene;

/// Where a project keeps its own files, which `mindteam` lays over the built-in content in the same way.
const OWN_FILES: &str = "files";
/// What makes a scene quiet and quick. A game need not have them all.
const DEFAULT_CVARS: [(&str, &str); 8] = [
    ("sv_cheats", "1"),
    ("sv_maxupdaterate", "100"),
    ("bot_quota", "0"),
    ("mp_freezetime", "0"),
    ("mp_intros", "0"),
    ("mp_autoteambalance", "0"),
    ("mp_limitteams", "0"),
    ("mp_idlekick", "0"),
];

pub(crate) struct Setup {
    pub map: String,
    /// A server and a client library to load in place of the linked game.
    pub libraries: Option<[PathBuf; 2]>,
    pub config: Config,
    cvars: Vec<(String, String)>,
    pub network: Network,
    pub command_ms: u8,
    pub links_vgui: bool,
    pub client_files: Vec<(String, Vec<u8>)>,
}

impl Setup {
    /// A server that stops while loading its map is still returned, so that the fault can be expected.
    #[track_caller]
    pub fn start(&self) -> Host {
        let start = || -> Result<Host, Box<dyn std::error::Error>> {
            let library = match &self.libraries {
                Some([server, _]) => Box::new(LoadedLibrary::open(server)?),
                None => sdk::embed::server()?,
            };
            let mut host = Host::new(library, self.config.clone())?;
            for (name, text) in DEFAULT_CVARS {
                if host.cvar(name).is_some() {
                    host.set_cvar(name, text)?;
                }
            }
            self.cvars.iter().try_for_each(|(name, text)| host.set_cvar(name, text))?;
            match host.load_map(&self.map) {
                Ok(()) | Err(Error::Fatal(_)) => Ok(host),
                Err(error) => Err(error.into()),
            }
        };
        match start() {
            Ok(host) => host,
            Err(error) => panic!("the scene cannot start: {error}"),
        }
    }
}

impl Scene {
    /// A scene on `mt_range`: a bare hall 2,048 units square, with its floor at height 0 and the origin in
    /// the middle. Stairs, a ramp, a ladder and a pool line two of its sides.
    pub fn range() -> Self {
        Self::on("mt_range")
    }

    /// A scene on `maps/<map>.bsp`, with cheats on, no bots, no freeze time, no intros and a perfect network.
    /// Nobody is moved to balance the teams, or kicked for idling.
    ///
    /// The mod folder is the built-in content, under the `files` folder of the package that cargo is testing.
    pub fn on(map: &str) -> Self {
        let own = env::var_os("CARGO_MANIFEST_DIR").map(|package| Path::new(&package).join(OWN_FILES));
        let files = Files::default().with_embedded(content::files());
        let files = own.into_iter().filter(|folder| folder.is_dir()).fold(files, Files::with_folder);
        let config = Config::new(files.with_file("mapcycle.txt", map));
        let setup = Setup {
            map: map.into(),
            libraries: None,
            config,
            cvars: Vec::new(),
            network: Network::default(),
            command_ms: 10,
            links_vgui: true,
            client_files: Vec::new(),
        };
        Self {
            setup,
            host: Default::default(),
            people: Vec::new(),
            probes: Vec::new(),
            faults: Default::default(),
        }
    }

    /// The round trip between each client and the server.
    #[track_caller]
    pub fn latency_ms(self, ms: u32) -> Self {
        self.with(|setup| setup.network.latency_ms = ms)
    }

    /// The most that a round trip takes beyond the latency.
    #[track_caller]
    pub fn jitter_ms(self, ms: u32) -> Self {
        self.with(|setup| setup.network.jitter_ms = ms)
    }

    /// The share of packets lost in each direction: 0.05 for 5%.
    #[track_caller]
    pub fn loss(self, share: f32) -> Self {
        assert!((0.0..1.0).contains(&share), "a loss of {share} is not a share below 1; write 5% as 0.05");
        self.with(|setup| setup.network.loss = share)
    }

    /// Decides all that is random, in the game and in the network.
    #[track_caller]
    pub fn seed(self, seed: u64) -> Self {
        self.with(|setup| setup.config.seed = seed)
    }

    /// The length of each client's frames and commands. It is 10 unless set.
    #[track_caller]
    pub fn command_ms(self, ms: u8) -> Self {
        self.with(|setup| setup.command_ms = ms)
    }

    /// The length of the server's frames. It is 10 unless set.
    #[track_caller]
    pub fn server_frame_ms(self, ms: u8) -> Self {
        self.with(|setup| setup.config.frame_msec = ms)
    }

    /// The number of player slots. It is 16 unless set.
    #[track_caller]
    pub fn max_players(self, count: usize) -> Self {
        self.with(|setup| setup.config.max_clients = count)
    }

    /// Sets a server cvar before the map loads.
    #[track_caller]
    pub fn set(self, cvar: &str, value: impl ToString) -> Self {
        self.with(|setup| setup.cvars.push((cvar.into(), value.to_string())))
    }

    /// Adds to the map's entities, in a map's own syntax: `{ "classname" "info_target" ... }`.
    #[track_caller]
    pub fn entities(self, text: &str) -> Self {
        self.with(|setup| setup.config.extra_entities.extend([text, "\n"]))
    }

    /// Adds a file to the mod folder, or replaces one.
    #[track_caller]
    pub fn file(self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.with(|Setup { config, .. }| config.files = config.files.clone().with_file(path, bytes))
    }

    /// As [`file`](Self::file), for the clients alone.
    #[track_caller]
    pub fn client_file(self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.with(|setup| setup.client_files.push((path.to_owned(), bytes.into())))
    }

    /// Lays a folder on disk over the mod folder.
    #[track_caller]
    pub fn folder(self, path: impl Into<PathBuf>) -> Self {
        self.with(|Setup { config, .. }| config.files = config.files.clone().with_folder(path))
    }

    /// As [`folder`](Self::folder), and the game saves its files there. Otherwise it can save none.
    #[track_caller]
    pub fn saving_in(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.folder(&path).with(|setup| setup.config.game_folder = Some(path))
    }

    /// Plays another game, from its server and client library files. Its files need a [`folder`](Self::folder).
    #[track_caller]
    pub fn libraries(self, server: impl Into<PathBuf>, client: impl Into<PathBuf>) -> Self {
        self.with(|setup| setup.libraries = Some([server.into(), client.into()]))
    }

    #[track_caller]
    pub(crate) fn with(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        assert!(self.host.get().is_none(), "the scene has started; give its settings before using it");
        change(&mut self.setup);
        self
    }
}
