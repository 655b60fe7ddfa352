//! MT on the real Xash3D client: unstripped, stripped, without detours, and deleted. It is judged by the screen.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use image::{Rgb, RgbImage};

use super::client::Client;
use crate::support::succeeds;
use crate::tools::write;

/// Colours that the game has none of, by which of red, green and blue they hold.
const SKY: [bool; 3] = [true, false, true];
const GROUND: [bool; 3] = [false, true, false];
const SKIN: [bool; 3] = [false, false, true];
/// Left, top, right and bottom, on a screen of 800 by 450.
const SCREEN: [u32; 4] = [0, 0, 800, 450];
const CONSOLE: [u32; 4] = [200, 60, 600, 180];
const MENU: [u32; 4] = [10, 250, 150, 360];
const OVERLAY: [u32; 4] = [725, 135, 790, 170];
const TO_THE_OPEN: &str = "mt_teleport 1 -800 190 40 0 75";

fn share(screen: &RgbImage, [left, top, right, bottom]: [u32; 4], test: impl Fn([u8; 3]) -> bool) -> f32 {
    let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| screen.get_pixel(x, y).0));
    pixels.filter(|&pixel| test(pixel)).count() as f32 / ((right - left) * (bottom - top)) as f32
}

fn shows(screen: &RgbImage, color: [bool; 3]) -> bool {
    let is_it =
        |pixel: [u8; 3]| pixel.iter().zip(color).all(|(&part, has)| if has { part > 40 } else { part < 12 });
    share(screen, SCREEN, is_it) > 0.02
}

fn is_covered(screen: &RgbImage, area: [u32; 4]) -> bool {
    share(screen, area, |pixel| pixel.iter().all(|&part| part < 90)) > 0.6
}

fn restyle(game: &Path) {
    for (name, color) in [("sky", SKY), ("ground", GROUND), ("skin", SKIN)] {
        let check = |x: u32, y: u32| {
            Rgb(color.map(|has| u8::from(has) * if (x / 50 + y / 50).is_multiple_of(2) { 255 } else { 170 }))
        };
        RgbImage::from_fn(600, 600, check).save(game.join(format!("gfx/{name}.png"))).unwrap();
    }
    let sides = ["rt", "bk", "lf", "ft", "up", "dn"].map(|side| format!("{side} gfx/sky\n")).concat();
    write(&game.join("maps/mt_depot.vdf"), format!("Sky {{ {sides} }} Texture {{ paving gfx/ground }}"));
    write(&game.join("autoexec.cfg"), "bind F7 \"exec typed.cfg\"\ncl_motdtime 0\nmp_freezetime 0\n");
}

struct Trial {
    ada: Client,
    name: &'static str,
}

impl Trial {
    /// The player stands in the open, with sky, ground and a gun in view.
    fn start(name: &'static str, options: &[&str], prepare: impl Fn(&Path)) -> Self {
        let arguments =
            [options, &["+maxplayers", "4", "+sv_cheats", "1", "+mp_intros", "0", "+map", "mt_depot"]]
                .concat();
        let mut ada = Client::launch_after(&arguments, |engine| {
            restyle(&engine.join("mindteam"));
            prepare(engine);
        });
        ada.console.wait_for("client connected");
        ada.console.run_for(Duration::from_secs(3));
        let mut trial = Self { ada, name };
        trial.run(TO_THE_OPEN);
        trial
    }

    fn run(&mut self, commands: &str) -> String {
        self.ada.run(commands)
    }

    /// Waits for the screen to pass a test, and keeps it.
    #[track_caller]
    fn sees(&mut self, what: &str, test: impl Fn(&RgbImage) -> bool) {
        let mut screens = (0..20).map(|_| self.ada.screen(&format!("mt-{}-{what}", self.name)));
        assert!(screens.any(|screen| test(&screen)), "{what}");
    }

    fn tries_the_features(&mut self) {
        self.sees("map", |it| {
            shows(it, SKY) && shows(it, GROUND) && !shows(it, SKIN) && !is_covered(it, OVERLAY)
        });
        self.run("mt_overlay 1\nmt_skin 1 * gfx/skin");
        self.sees("skin-and-overlay", |it| shows(it, SKIN) && is_covered(it, OVERLAY));
        self.run("mt_overlay 0\nmt_skin 1 *");
        self.sees("own-skin", |it| !shows(it, SKIN) && !is_covered(it, OVERLAY));
        // The first must do nothing, or the second would close the console again.
        self.ada.input("key grave sleep 1 key F12");
        self.sees("console", |it| is_covered(it, CONSOLE));
    }

    fn closes_the_console(&mut self, key: &str) {
        self.ada.input(&format!("key {key}"));
        self.sees("console-closed", |it| !is_covered(it, CONSOLE));
    }

    fn plays_and_quits(mut self) {
        self.ada.input("key Escape");
        self.sees("menu", |it| is_covered(it, MENU));
        self.ada.input("key Escape");
        self.sees("resumed", |it| !is_covered(it, MENU));
        let before = self.run("mt_players");
        self.ada.input("keydown w sleep 1 keyup w");
        assert_ne!(place_in(&self.run("mt_players")), place_in(&before));
        write(&self.ada.file("typed.cfg"), "quit\n");
        self.ada.input("key F7");
        assert!(self.ada.console.ends().success());
        assert!(!self.ada.console.lines.iter().any(|line| line.contains("MT: ") || line.contains("Crash")));
    }
}

/// The player's health and place.
fn place_in(players: &str) -> Vec<&str> {
    players.split_once(" alive ").expect(players).1.split(' ').take(3).collect()
}

/// How a hook was found and its calls, if it is on.
fn on<'a>(report: &'a str, hook: &str) -> Option<(&'a str, u32)> {
    let line = report.split_once(&format!(" {hook}: ")).expect(report).1.lines().next().unwrap();
    let (way, calls) = line.strip_prefix("on (")?.split_once("), calls: ")?;
    Some((way, calls.parse().unwrap()))
}

#[test]
#[ignore = "needs an unstripped MINDTEAM_XASH32, Xvfb, xdotool and ImageMagick"]
fn detours_fire_on_an_unstripped_engine() {
    let mut trial = Trial::start("unstripped", &[], |_| {});
    trial.tries_the_features();
    trial.closes_the_console("F12");
    // A key that is held long enough to repeat counts once.
    trial.ada.input("keydown F12 sleep 1.5");
    for _ in 0..4 {
        assert!(is_covered(&trial.ada.screen("mt-unstripped-held"), CONSOLE));
    }
    // A release and a press within one frame look like a key that is still held.
    trial.ada.input("keyup F12 sleep 0.5");
    trial.closes_the_console("F12");
    trial.run("skyname mt_desert");
    trial.sees("new-sky", |it| shows(it, SKY));
    let report = trial.run("mt_hooks");
    println!("{report}");
    assert!(report.contains("9 of 33 hooks are on"), "{report}");
    for hook in ["Key_Event", "R_LoadSkys", "GL_LoadTexture", "Mod_LoadBrushModel", "R_StudioSetupSkin"] {
        assert!(matches!(on(&report, hook), Some((way, 1..)) if way.starts_with("inline")), "{report}");
    }
    fs::copy(trial.ada.file("gfx/skin.png"), trial.ada.file("gfx/ground.png")).unwrap();
    trial.run("restart");
    trial.ada.console.run_for(Duration::from_secs(4));
    // The player has connected afresh.
    trial.run(&TO_THE_OPEN.replace("mt_teleport 1", "mt_teleport 2"));
    trial.sees("edited-texture", |it| shows(it, SKIN) && !shows(it, GROUND));
    trial.plays_and_quits();
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb, xdotool and ImageMagick"]
fn a_stripped_engine_keeps_every_feature_and_says_what_is_off() {
    let strip = |engine: &Path| {
        drop(succeeds(Command::new("strip").args(["libxash.so", "libref_gl.so"]).current_dir(engine)))
    };
    let mut trial = Trial::start("stripped", &[], strip);
    trial.tries_the_features();
    trial.closes_the_console("F12");
    let report = trial.run("mt_hooks");
    println!("{report}");
    assert!(report.contains("Mod_LoadBrushModel: off (symbol Mod_LoadBrushModel not found)"), "{report}");
    assert!(matches!(on(&report, "R_LoadSkys"), Some((way, 1)) if way.contains("by string")), "{report}");
    trial.plays_and_quits();
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb, xdotool and ImageMagick"]
fn the_engines_own_ways_are_enough() {
    let mut trial = Trial::start("official", &["-nomtdetours"], |_| {});
    trial.tries_the_features();
    trial.closes_the_console("Escape");
    assert!(trial.run("mt_hooks").contains(": 0 of 33 hooks are on"));
    trial.run("mt_borderless 1");
    trial.sees("borderless", |it| shows(it, SKY));
    assert!(trial.run("fullscreen").contains(r#""fullscreen" is "2"#));
    trial.plays_and_quits();
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb, xdotool and ImageMagick"]
fn the_game_plays_with_mt_deleted() {
    let mut trial =
        Trial::start("deleted", &[], |engine| fs::remove_dir_all(engine.join("mindteam/plugins")).unwrap());
    assert!(trial.run("mt_hooks").contains("MT.so is not installed"));
    trial.sees("map", |it| !shows(it, SKY) && !shows(it, GROUND) && !is_covered(it, CONSOLE));
    trial.ada.input("key grave");
    trial.sees("console", |it| is_covered(it, CONSOLE));
    trial.closes_the_console("grave");
    trial.plays_and_quits();
}
