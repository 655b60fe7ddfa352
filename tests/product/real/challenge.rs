//! Four bots play the challenge to its end on ReHLDS.

use std::time::Duration;

use super::REHLDS;
use super::server::Server;

const LONGEST_ROUND_SECONDS: u32 = 600;

#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn the_boss_is_killed_on_rehlds() {
    let settings = ["+mp_gamemode", "challenge", "+mp_enemy_damage", "50", "+mp_challenge_break", "3"];
    let (mut server, mut lines) = (Server::start(REHLDS, 4, &settings), Vec::new());
    for _ in 0..LONGEST_ROUND_SECONDS {
        lines.extend_from_slice(server.console.run_for(Duration::from_secs(1)));
        let Some(end) = lines.iter().position(|line| line.contains("Round_End")) else { continue };
        let kills = lines.iter().filter(|line| line.contains("Killed_Enemy")).count();
        println!("{kills} enemies killed; {}", lines[end - 1]);
        assert!(lines[end - 1].contains(r#"Team "GR" triggered "boss_killed""#));
        return server.console.assert_no_errors();
    }
    panic!("no round ended");
}
