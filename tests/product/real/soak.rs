//! A real server through changes of map, of mode and of players.

use std::env;
use std::time::Duration;

use super::client::Client;
use super::server::Server;
use super::{REHLDS, XASH_32, XASH_64};

/// Each with a map that has what it needs.
const MODES: [(&str, &str); 8] = [
    ("bomb", "mt_outpost"),
    ("tdm", "mt_depot"),
    ("challenge", "mt_outpost"),
    ("elimination", "mt_depot"),
    ("escape", "mt_outpost"),
    ("ffa", "mt_depot"),
    ("ghost", "mt_outpost"),
    ("special", "mt_depot"),
];
const QUOTAS_A_MAP: u32 = 4;
const QUOTA_TIME: Duration = Duration::from_secs(15);
/// What the process may gain after the first pass through the modes.
const SLACK_KILOBYTES: u32 = 4096;

/// A person joins by the real client, plays for a while, and is shown out.
fn visit(server: &mut Server, protocol: &str) {
    let address = format!("127.0.0.1:{}", server.port);
    let arguments = ["+name", "Visitor", "+cl_ticket_generator", "null", "+connect", &address, protocol];
    let client = Client::start(&arguments);
    let visitor = server.wait_for_player("the visitor is in", |player| player.name.ends_with("Visitor"));
    client.input("key 5 keydown w");
    server.console.run_for(Duration::from_secs(10));
    // ReHLDS would report an overflow for a client that just fell silent.
    server.console.type_line(&format!("kick #{}", visitor.id));
    server.console.run_for(Duration::from_secs(1));
}

fn edicts(server: &mut Server) -> u32 {
    server.console.type_line("mt_budget");
    let line = server.console.wait_for("edicts: ").last().unwrap();
    line.split_once("edicts: ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

fn soak(engine_variable: &str, protocol: &str) {
    let seconds = env::var("MINDTEAM_SOAK_SECONDS").map_or(960, |text| text.parse().expect("whole seconds"));
    let maps = Duration::from_secs(seconds).div_duration_f32(QUOTA_TIME * QUOTAS_A_MAP).ceil() as usize;
    assert!(maps > MODES.len(), "that is too short to compare one pass through the modes with the next");
    let mut server = Server::start(engine_variable, 12, &["+mp_maptable", "none"]);
    let (mut random, mut readings) = (fastrand::Rng::with_seed(1), Vec::new());
    for (index, (mode, map)) in MODES.iter().cycle().take(maps).enumerate() {
        server.console.type_line(&format!("mp_gamemode {mode}; mt_map {map}"));
        server.console.wait_for(&format!("Started map \"{map}\""));
        if index % 5 == 1 && env::var_os(XASH_32).is_some() {
            visit(&mut server, protocol);
        }
        for _ in 0..QUOTAS_A_MAP {
            server.console.type_line(&format!("bot_quota {}", random.u8(4..=12)));
            server.console.run_for(QUOTA_TIME);
        }
        server.console.type_line("mt_mode");
        server.console.wait_for(&format!("\"mt_mode\" is \"{mode}"));
        readings.push((server.console.resident_kilobytes(), edicts(&mut server)));
    }

    let count = |text: &str| server.console.lines.iter().filter(|line| line.contains(text)).count();
    let (kills, arrivals) = (count("\" killed \""), count("entered the game"));
    println!("{maps} maps, {kills} kills, {arrivals} arrivals; kilobytes and edicts by map: {readings:?}");
    server.console.assert_no_errors();
    assert!(kills > 0);
    let (first, later) = readings.split_at(MODES.len());
    let most = first.iter().fold((0, 0), |most, reading| (reading.0.max(most.0), reading.1.max(most.1)));
    assert!(
        later.iter().all(|&(kilobytes, edicts)| kilobytes < most.0 + SLACK_KILOBYTES && edicts < 2 * most.1)
    );
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn on_32_bit_xash() {
    soak(XASH_32, "49");
}

#[test]
#[ignore = "needs MINDTEAM_XASH64"]
fn on_64_bit_xash() {
    soak(XASH_64, "49");
}

#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn on_rehlds() {
    soak(REHLDS, "gs");
}
