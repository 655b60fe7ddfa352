//! Sixteen bots complete a round of each mode on mt_outpost.

use std::time::Duration;

use super::REHLDS;
use super::server::Server;

const MODES: [&str; 7] = ["tdm", "special", "ffa", "elimination", "bomb", "ghost", "escape"];
/// Longer than any round below can last.
const LONGEST_ROUND_SECONDS: u32 = 240;

fn round_of(mode: &str) -> String {
    let settings =
        ["+mp_gamemode", mode, "+mp_fraglimit", "10", "+mp_escape_goal", "2", "+mp_escape_time", "3"];
    let mut server = Server::start(REHLDS, 16, &settings);
    server.console.type_line("mt_map mt_outpost");
    server.console.wait_for("Started map \"mt_outpost\"");
    let mut lines = Vec::new();
    for _ in 0..LONGEST_ROUND_SECONDS {
        lines.extend_from_slice(server.console.run_for(Duration::from_secs(1)));
        let Some(end) = lines.iter().position(|line| line.contains("Round_End")) else { continue };
        assert!(lines.iter().any(|line| line.contains("\" killed \"")), "{mode}: nobody was killed");
        server.console.type_line("mt_mode");
        server.console.wait_for(&format!("\"mt_mode\" is \"{mode}\""));
        server.console.assert_no_errors();
        return format!("{mode}: {}", lines[end - 1]);
    }
    panic!("{mode}: no round ended");
}

#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn each_completes_a_round_on_rehlds() {
    std::thread::scope(|scope| {
        for round in MODES.map(|mode| scope.spawn(move || round_of(mode))) {
            println!("{}", round.join().unwrap());
        }
    });
}
