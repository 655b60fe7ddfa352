//! Joining a team on entering, and by the team menu's keys.

use game::messages::{InitHUD, ScoreInfo, ServerName};
use sdk::client::{Client, Incoming};

/// What the keys from 1 send, each with its line in a plain menu.
pub const CHOICES: [(&str, &str); 4] = [
    ("join gr", "Teams_GR"),
    ("join bl", "Teams_BL"),
    ("join", "Teams_Auto"),
    ("join spectator", "Teams_Watch"),
];
const JOINS: u8 = 1;
const ASKS: u8 = 2;

sdk::cvars! {
    /// What happens on entering a game: 1 joins the smaller team, 2 opens the team menu, and with 0 you watch.
    client static AUTO_JOIN: u8 = ("cl_autojoin", "1");
}

#[derive(Default)]
pub struct Joining {
    has_team: bool,
    /// They left a team to watch.
    has_stepped_out: bool,
    is_briefed: bool,
}

impl Joining {
    /// Joins a team on entering, or says to open the team menu.
    pub fn message(&mut self, client: &Client, incoming: &Incoming) -> bool {
        let enters = if incoming.read::<InitHUD>().is_some() {
            (self.has_team, self.is_briefed) = (false, true);
            !self.has_stepped_out
        } else if let Some(line) = incoming.read::<ScoreInfo>().filter(|line| client.is_local(line.player)) {
            let had_team = std::mem::replace(&mut self.has_team, line.team != 0);
            self.has_stepped_out = !self.has_team && (had_team || self.has_stepped_out);
            false
        } else {
            // Starting a demo brings a briefing too, which must not put them back into play. Only one on
            // entering is followed by the server's name.
            incoming.read::<ServerName>().is_some()
                && std::mem::take(&mut self.is_briefed)
                && std::mem::take(&mut self.has_stepped_out)
        };
        let wish = if enters && client.local_player().team == 0 { AUTO_JOIN.get(client) } else { 0 };
        if wish == JOINS {
            client.send_command("join");
        }
        wish == ASKS
    }

    /// Says whether the key is one of the menu's.
    pub fn choose(&self, client: &Client, key: u8) -> bool {
        let choice = CHOICES.get(usize::from(key).wrapping_sub(1));
        choice.inspect(|(command, _)| client.send_command(command)).is_some()
    }
}
