//! A person joins, looks round, walks, kills a bot, is killed and comes back.

use std::time::{Duration, Instant};

use glam::Vec3;

use super::client::Client;
use super::process::PATIENCE;
use super::server::{Player, Server};
use super::{REHLDS, XASH_32};

/// Xash puts a prefix before it when it joins a GoldSrc server.
const NAME: &str = "Visitor";
/// Long enough for the client to be told of a change and to draw it.
const MOMENT: Duration = Duration::from_millis(700);

struct Duel {
    client: Client,
    server: Server,
    label: &'static str,
}

impl Duel {
    fn start(label: &'static str, engine_variable: &str, protocol: &str) -> Self {
        let server = Server::start(
            engine_variable,
            2,
            &["+sv_cheats", "1", "+bot_stop", "1", "+mp_freezetime", "0", "+mp_intros", "0"],
        );
        let address = format!("127.0.0.1:{}", server.port);
        let client =
            Client::start(&["+name", NAME, "+cl_ticket_generator", "null", "+connect", &address, protocol]);
        Self { client, server, label }
    }

    #[track_caller]
    fn person(&mut self, what: &str, test: impl Fn(&Player) -> bool) -> Player {
        self.server.wait_for_player(what, |player| player.name.ends_with(NAME) && test(player))
    }

    #[track_caller]
    fn bot(&mut self, what: &str, test: impl Fn(&Player) -> bool) -> Player {
        self.server.wait_for_player(what, |player| !player.name.ends_with(NAME) && test(player))
    }

    fn screenshot(&mut self, name: &str) {
        self.client.console.run_for(MOMENT);
        self.client.screenshot(&format!("{}-{name}", self.label));
    }

    fn teleport(&mut self, player: &Player, to: Vec3, facing: Vec3) {
        let (Vec3 { x, y, z }, yaw) = (to, (facing - to).truncate().to_angle().to_degrees());
        self.server.console.type_line(&format!("mt_teleport {} {x} {y} {z} 0 {yaw}", player.id));
    }

    #[track_caller]
    fn assert_logged_kill(&self, killer: &Player, victim: &Player) {
        let (killer, victim) = (format!("\"{}<", killer.name), format!(" killed \"{}<", victim.name));
        assert!(
            self.server.console.lines.iter().any(|line| line.contains(&killer) && line.contains(&victim))
        );
    }

    /// Returns the two ends of the walk.
    fn walk_and_look(&mut self) -> (Vec3, Vec3) {
        self.person("the person spawns", |person| person.is_alive);
        self.screenshot("1-spawned");
        let start = self.person("the person stands", |person| person.is_alive);
        let ahead = glam::Vec2::from_angle(start.yaw.to_radians()).extend(0.0);
        self.client.input("keydown w");
        self.person("W moves the person ahead", |person| (person.origin - start.origin).dot(ahead) > 80.0);
        self.client.input("keyup w");

        self.client.input("mousemove_relative 150 0 sleep 0.2 mousemove_relative 150 0");
        let turned_right =
            |person: &Player| (5.0..180.0).contains(&(start.yaw - person.yaw).rem_euclid(360.0));
        self.person("the mouse turns the person right", turned_right);
        self.screenshot("2-walked");
        (start.origin, self.person("the person stops", |_| true).origin)
    }

    fn play(mut self) {
        // Having been walked, the line between these two is known to be clear.
        let (there, here) = self.walk_and_look();
        let person = self.person("the person is alive", |person| person.is_alive);
        let bot = self.bot("the bot spawns", |bot| bot.is_alive);
        self.teleport(&person, here, there);
        self.teleport(&bot, there, here);
        self.screenshot("3-facing");

        self.client.input("mousedown 1");
        self.bot("the shots kill the bot", |bot| !bot.is_alive);
        self.client.input("mouseup 1");
        self.screenshot("4-killed");
        self.assert_logged_kill(&person, &bot);

        self.bot("the bot respawns", |bot| bot.is_alive);
        self.server.console.type_line("bot_stop 0");
        let deadline = Instant::now() + PATIENCE;
        // A bot that is not looking the right way wanders off, so it is brought back until it has noticed.
        while self.person("the person is listed", |_| true).is_alive {
            assert!(Instant::now() < deadline, "the bot did not kill the person");
            self.teleport(&bot, there, here);
            self.server.console.run_for(MOMENT);
        }
        self.server.console.type_line("bot_stop 1");
        self.screenshot("5-dead");
        self.assert_logged_kill(&bot, &person);

        self.person("the person respawns", |person| person.is_alive);
        self.screenshot("6-respawned");
        self.client.input("keydown Tab");
        self.screenshot("7-scores");
        self.server.console.assert_no_errors();
        self.client.console.assert_no_errors();
    }
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb and xdotool"]
fn on_xash() {
    Duel::start("xash", XASH_32, "49").play();
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, MINDTEAM_REHLDS, Xvfb and xdotool"]
fn on_rehlds() {
    Duel::start("rehlds", REHLDS, "gs").play();
}
