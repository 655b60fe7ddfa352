//! Ten bots play for five minutes, with a change of map half way.

use std::env;
use std::time::Duration;

use super::server::{MAP_STARTED, Server};
use super::{REHLDS, XASH_32, XASH_64};

const BOTS: u8 = 10;

fn soak(engine_variable: &str) {
    let seconds = env::var("MINDTEAM_SOAK_SECONDS").map_or(300, |text| text.parse().expect("whole seconds"));
    let mut server = Server::start(engine_variable, BOTS, &[]);
    let play_half = |server: &mut Server| {
        let lines = server.console.run_for(Duration::from_secs(seconds) / 2);
        let kills = lines.iter().filter(|line| line.contains("\" killed \"")).count();
        assert!(kills > 0, "nobody was killed");
        server.wait_for_player("a bot is in the game", |_| true);
        kills
    };

    let before = play_half(&mut server);
    assert_eq!(server.players().len(), usize::from(BOTS));
    server.console.type_line("changelevel mt_depot");
    server.console.wait_for(MAP_STARTED);
    let after = play_half(&mut server);
    assert_eq!(server.players().len(), usize::from(BOTS));

    server.console.assert_no_errors();
    println!("{engine_variable}: {before} kills before the map change and {after} after, in {seconds} s");
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn on_32_bit_xash() {
    soak(XASH_32);
}

#[test]
#[ignore = "needs MINDTEAM_XASH64"]
fn on_64_bit_xash() {
    soak(XASH_64);
}

#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn on_rehlds() {
    soak(REHLDS);
}
