//! A real dedicated server, started by `mindteam serve`.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use glam::Vec3;
use tempfile::TempDir;

use super::process::{PATIENCE, Process, bare_engine, free_port};
use crate::support::{mindteam, packed};

pub const MAP_STARTED: &str = "Started map \"mt_depot\"";

pub struct Server {
    pub console: Process,
    pub port: u16,
    pub folder: TempDir,
}

/// A line of `mt_players`.
#[derive(Clone, Debug)]
pub struct Player {
    pub id: u32,
    pub name: String,
    pub is_alive: bool,
    pub origin: Vec3,
    pub yaw: f32,
}

impl Player {
    fn parse(line: &str) -> Option<Self> {
        let (id, rest) = line.split_once('#')?.1.split_once(" \"")?;
        let (name, rest) = rest.rsplit_once("\" ")?;
        let [_team, life, _health, x, y, z, _pitch, yaw] = rest.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let origin = Vec3::new(x.parse().ok()?, y.parse().ok()?, z.parse().ok()?);
        Some(Self {
            id: id.parse().ok()?,
            name: name.into(),
            is_alive: life == "alive",
            origin,
            yaw: yaw.parse().ok()?,
        })
    }
}

impl Server {
    pub fn start(engine_variable: &str, bots: u8, arguments: &[&str]) -> Self {
        Self::start_in(bare_engine(engine_variable), bots, &[], arguments)
    }

    /// `options` are for `serve`, and `arguments` for the engine.
    pub fn start_in(folder: TempDir, bots: u8, options: &[&str], arguments: &[&str]) -> Self {
        let port = free_port();
        let mut serve = mindteam();
        serve.args(["serve", "--bots", &bots.to_string(), "--from"]).arg(packed());
        serve.arg("--engine").arg(folder.path()).args(options);
        // Xash takes its address from `-ip`; GoldSrc ignores that, and takes it from the cvar.
        serve.args(["--", "-ip", "127.0.0.1", "+ip", "127.0.0.1", "-noip6", "-port", &port.to_string()]);
        serve.args(["-nobreakpad", "+log", "on"]);
        serve.args(arguments);
        let mut console = Process::start(serve);
        let loopback = format!("address 127.0.0.1:{port}");
        assert!(console.wait_for(MAP_STARTED).iter().any(|line| line.contains(&loopback)), "not on loopback");
        Self { console, port, folder }
    }

    /// Waits for a player who passes `test`.
    #[track_caller]
    pub fn wait_for_player(&mut self, what: &str, test: impl Fn(&Player) -> bool) -> Player {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(player) = self.players().into_iter().find(&test) {
                return player;
            }
            self.console.run_for(Duration::from_millis(100));
        }
        panic!("gave up waiting until {what}");
    }

    /// Runs a command by rcon, and returns what it prints.
    pub fn rcon(&self, password: &str, command: &str) -> String {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(("127.0.0.1", self.port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(1))).unwrap();
        let ask = |text: &str| {
            socket.send(&[b"\xFF\xFF\xFF\xFF", text.as_bytes()].concat()).unwrap();
            let mut buffer = [0; 4096];
            let packet = || {
                socket
                    .recv(&mut buffer)
                    .ok()
                    .map(|length| String::from_utf8_lossy(&buffer[4..length]).into_owned())
            };
            std::iter::from_fn(packet).collect::<String>()
        };
        // Xash has no challenge, and does not answer.
        let challenge = ask("challenge rcon\n");
        let number =
            challenge.strip_prefix("challenge rcon ").unwrap_or_default().trim_end_matches(['\n', '\0']);
        ask(&format!("rcon {number} {password} {command}"))
    }

    pub fn players(&mut self) -> Vec<Player> {
        self.console.type_line("mt_players; echo listed");
        self.console.wait_for("listed").iter().filter_map(|line| Player::parse(line)).collect()
    }
}
