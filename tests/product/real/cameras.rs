//! Each of the game's scenes on the real Xash3D client, as a series of screens, and control coming back after it.

use std::time::{Duration, Instant};

use glam::Vec3;

use super::client::Client;
use super::process::PATIENCE;
use super::server::{Player, Server};
use super::{REHLDS, XASH_32};
use crate::tools::write;

const NAME: &str = "Visitor";
const SITE_B: Vec3 = Vec3::new(1088.0, 288.0, 40.0);

struct Watch {
    client: Client,
    server: Server,
    label: &'static str,
}

impl Watch {
    /// The person has entered `mt_outpost`, and two bots have yet to.
    fn start(label: &'static str, engine_variable: &str, protocol: &str) -> Self {
        let settings =
            ["+sv_cheats", "1", "+bot_stop", "1", "+mp_maxrounds", "2", "+rcon_password", "secret"];
        let mut server = Server::start(engine_variable, 0, &settings);
        server.console.type_line("mp_gamemode bomb; mp_c4timer 45; mp_limitteams 0; changelevel mt_outpost");
        server.console.wait_for("Started map \"mt_outpost\"");
        let address = format!("127.0.0.1:{}", server.port);
        let arguments = [
            "+name",
            NAME,
            "+cl_autojoin",
            "0",
            "+cl_ticket_generator",
            "null",
            "+connect",
            &address,
            protocol,
        ];
        let client = Client::launch_after(&arguments, |engine| {
            write(
                &engine.join("mindteam/autoexec.cfg"),
                "bind F7 \"exec typed.cfg\"\nbind F8 cam_status\ncl_motdtime 0\n",
            )
        });
        let mut watch = Self { client, server, label };
        watch.client.console.wait_for("client connected");
        watch
    }

    fn status(&mut self) -> String {
        self.client.input("key F8");
        self.client.console.wait_for(": priority ").last().unwrap().clone()
    }

    #[track_caller]
    fn wait_for(&mut self, owner: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.status().contains(&format!("{owner}: priority")) {
            assert!(Instant::now() < deadline, "{owner} never had the camera");
            self.client.console.run_for(Duration::from_millis(50));
        }
    }

    /// Keeps a screen about every second, and says how many of them differ from the one before.
    #[track_caller]
    fn film(&mut self, owner: &str, screens: usize) -> usize {
        self.wait_for(owner);
        let take = |index| self.client.screen(&format!("camera-{}-{owner}-{index}", self.label));
        let screens: Vec<_> = (0..screens).map(take).collect();
        screens.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    fn person(&mut self, what: &str, test: impl Fn(&Player) -> bool) -> Player {
        self.server.wait_for_player(what, |player| player.name.ends_with(NAME) && test(player))
    }

    /// The base view is back, and a key moves the player.
    fn has_control(&mut self, after: &str) {
        self.wait_for("base");
        let from = self.person("the person is alive", |it| it.is_alive).origin;
        self.client.input("keydown w");
        self.person("the person walks", |it| it.origin.distance(from) > 40.0);
        self.client.input("keyup w");
        self.client.screen(&format!("camera-{}-after-{after}", self.label));
    }

    fn teleport(&mut self, id: u32, Vec3 { x, y, z }: Vec3, yaw: f32) {
        self.server.console.type_line(&format!("mt_teleport {id} {x} {y} {z} 0 {yaw}"));
        self.client.console.run_for(Duration::from_millis(500));
    }
}

fn every_scene_plays_and_gives_control_back(label: &'static str, engine_variable: &str, protocol: &str) {
    let mut watch = Watch::start(label, engine_variable, protocol);
    watch.film("opening", 1);
    watch.client.run("join bl");
    watch.server.console.type_line("bot_quota 2");
    watch.person("the person is alive", |it| it.is_alive);
    watch.wait_for("intro");
    assert!(watch.film("intro", 4) == 3);
    watch.has_control("intro");

    let me = watch.person("the person is there", |_| true).id;
    watch.teleport(me, SITE_B, 0.0);
    watch.client.input("key 5 sleep 1.5 mousedown 1");
    watch.server.console.wait_for("Planted_The_Bomb");
    watch.client.input("mouseup 1");
    let bot = watch.server.wait_for_player("there is a bot", |it| !it.name.ends_with(NAME)).id;
    watch.teleport(me, Vec3::new(0.0, -1420.0, 40.0), 0.0);
    watch.server.console.type_line("bot_stop 0");
    // It may run for the bomb before it has noticed the person.
    for _ in 0..20 {
        if watch.status().contains("death: priority") {
            break;
        }
        watch.teleport(bot, Vec3::new(20.0, -1620.0, 40.0), 95.0);
    }
    watch.wait_for("death");
    watch.server.console.type_line("bot_stop 1");
    assert!(watch.film("death", 2) >= 1);
    assert!(watch.film("c4", 4) == 3);
    for owner in ["site", "top"] {
        watch.client.run(if owner == "site" { "camera a" } else { "camera top" });
        watch.film(owner, 2);
    }
    watch.client.run("camera c4");
    assert!(watch.film("switch", 4) == 3);
    watch.has_control("switch");

    // As an onlooker, over a player.
    watch.client.run("join spectator");
    watch.server.console.type_line("mp_maxrounds 30; bot_quota 5; bot_stop 0; sv_restartround 2");
    watch.server.console.wait_for("Restart_Round");
    watch.wait_for("base");
    watch.client.console.run_for(Duration::from_secs(3));
    watch.label = if label == "xash" { "xash-onlooker" } else { "rehlds-onlooker" };
    watch.client.run("camera top");
    assert!(watch.film("top", 4) >= 2);
    watch.client.input("key space");
    watch.film("base", 1);

    let answer = watch.server.rcon("secret", "halftime select mt_outpost GR -100,1200,0 100,1400,90");
    assert!(answer.contains("Saved from -100 1200 0, to 100 1400 90 for GR"), "{answer}");
    assert!(watch.server.rcon("secret", "halftime duration mt_outpost GR 20").contains("Usage: halftime"));
    watch.server.console.type_line("halftime duration mt_outpost GR 60");
    watch.server.console.wait_for("Saved ticks 60");
    let saved =
        std::fs::read_to_string(watch.server.folder.path().join("mindteam/maps/mt_outpost.vdf")).unwrap();
    assert!(
        saved.contains("from \"-100 1200 0\"") && saved.contains("ticks 60") && saved.starts_with("//"),
        "{saved}"
    );
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb, xdotool and ImageMagick"]
fn on_xash() {
    every_scene_plays_and_gives_control_back("xash", XASH_32, "49");
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, MINDTEAM_REHLDS, Xvfb, xdotool and ImageMagick"]
fn on_rehlds() {
    every_scene_plays_and_gives_control_back("rehlds", REHLDS, "gs");
}
