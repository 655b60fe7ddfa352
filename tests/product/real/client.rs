//! The real Xash3D client on a display of its own, driven by X input events.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use image::RgbImage;
use tempfile::TempDir;

use super::XASH_32;
use super::process::{PATIENCE, Process, bare_engine, free_port};
use crate::support::{mindteam, packed, succeeds};
use crate::tools::write;

pub struct Client {
    pub console: Process,
    display: String,
    _x_server: Process,
    folder: TempDir,
}

impl Client {
    /// Starts a fresh installation, which has only the game's default keys and settings.
    pub fn start(arguments: &[&str]) -> Self {
        let mut client = Self::launch(arguments);
        // Until it connects, its complaints are about the display and its own optional libraries.
        client.console.wait_for("Connecting to");
        client.console.lines.clear();
        client.console.wait_for("client connected");
        // The microphone is missing because of -nosound.
        client.console.lines.retain(|line| !line.contains("VoiceCapture_Init"));
        client
    }

    /// The same, without waiting for a game.
    pub fn launch(arguments: &[&str]) -> Self {
        Self::launch_after(arguments, |_| {})
    }

    /// The same, once `prepare` has had the engine's folder.
    pub fn launch_after(arguments: &[&str], prepare: impl FnOnce(&Path)) -> Self {
        let folder = bare_engine(XASH_32);
        succeeds(mindteam().arg("install").arg(folder.path()).arg("--from").arg(packed()));
        prepare(folder.path());

        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "800x450x24", "-nolisten", "tcp"]);
        let mut x_server = Process::start(xvfb);
        let display = loop {
            if let Ok(number) = x_server.wait_for("")[0].parse::<u32>() {
                break format!(":{number}");
            }
        };

        let mut xash = Command::new(folder.path().join("xash3d"));
        xash.current_dir(folder.path()).env("DISPLAY", &display).env("LD_LIBRARY_PATH", folder.path());
        xash.env_remove("WAYLAND_DISPLAY");
        xash.args(["-game", "mindteam", "-ip", "127.0.0.1", "-noip6", "-port", &free_port().to_string()]);
        xash.args(["-clientport", &free_port().to_string(), "-nosound", "-dev", "1", "-ref", "gl"]);
        xash.args(["-windowed", "-width", "800", "-height", "450", "+fps_max", "40", "+con_notifytime", "0"]);
        // With it, Mesa's software renderer now and then hangs in a shader.
        xash.args(["+gl_anisotropy", "1"]).args(arguments);
        Self { console: Process::start(xash), display, _x_server: x_server, folder }
    }

    /// A file of the mod's folder.
    pub fn file(&self, path: &str) -> PathBuf {
        self.folder.path().join("mindteam").join(path)
    }

    /// Sends input as xdotool spells it, such as `keydown w`.
    pub fn input(&self, events: &str) {
        succeeds(Command::new("xdotool").env("DISPLAY", &self.display).args(events.split(' ')));
    }

    /// Runs commands at its console, and returns what it prints meanwhile. Its config must bind F7 to `exec typed.cfg`.
    pub fn run(&mut self, commands: &str) -> String {
        write(&self.file("typed.cfg"), format!("{commands}\necho finished\n"));
        self.input("key F7");
        self.console.wait_for("finished").join("\n")
    }

    /// Presses the screenshot key, and keeps the picture as `name.png`.
    pub fn screenshot(&mut self, name: &str) {
        self.input("key F5");
        let deadline = Instant::now() + PATIENCE;
        let taken = self.folder.path().join("mt_depot_0000.png");
        loop {
            self.console.run_for(Duration::from_millis(100));
            if image::open(&taken).is_ok() {
                break;
            }
            assert!(Instant::now() < deadline, "no screenshot was written");
        }
        fs::copy(&taken, kept(name)).unwrap();
        fs::remove_file(taken).unwrap();
    }

    /// What the display shows, which unlike a screenshot needs no key. It is kept as `name.png`.
    pub fn screen(&mut self, name: &str) -> RgbImage {
        self.console.run_for(Duration::from_millis(700));
        self.grab(name)
    }

    /// The same, at once.
    pub fn grab(&self, name: &str) -> RgbImage {
        let options = ["-silent", "-quality", "10", "-window", "root"];
        succeeds(Command::new("import").env("DISPLAY", &self.display).args(options).arg(kept(name)));
        image::open(kept(name)).unwrap().into_rgb8()
    }
}

fn kept(name: &str) -> PathBuf {
    let default = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("shots");
    let folder = env::var_os("MINDTEAM_SHOTS").map_or_else(default, PathBuf::from);
    fs::create_dir_all(&folder).unwrap();
    folder.join(format!("{name}.png"))
}
