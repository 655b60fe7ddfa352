//! The message of the day.

use game::messages::{MOTD, ServerName};
use sdk::{Args, CommandResult, Player, World};

use crate::notice;

/// As Half-Life sends it.
const PART_SIZE: usize = 60;

sdk::cvars! {
    /// The text file that players are shown as they enter, of up to 1,536 bytes; empty for none.
    server static FILE: String = ("motdfile", "motd.txt");
}

sdk::commands! {
    /// Shows the server's message of the day again.
    player "showmotd" => show_again;
}

fn show_again(player: Player, _: &Args) -> CommandResult {
    send_text(player).then_some(()).ok_or_else(|| "this server has no message of the day".to_owned())
}

/// Sends a player who has entered the server's name and its message.
pub fn show(player: Player) {
    player.post(ServerName { name: player.world().cvar_text("hostname").unwrap_or_default() });
    send_text(player);
}

/// Says whether there is one.
fn send_text(player: Player) -> bool {
    let text = read(player.world());
    for (text, is_last) in notice::parts(&text, PART_SIZE) {
        player.post(MOTD { is_last, text });
    }
    !text.is_empty()
}

fn read(world: &World) -> String {
    let path = FILE.get(world);
    let Some(file) = world.read_file(&path) else {
        if !path.is_empty() {
            world.warn_once(&format!("motdfile: there is no file {path:?}; add it, or set motdfile to \"\""));
        }
        return String::new();
    };
    let text = formats::text::decode(&file).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| notice::one_line(line).trim_end().to_owned());
    let text = lines.collect::<Vec<_>>().join("\n");
    let text = text.trim_matches('\n');
    if text.len() > MOTD::LONGEST {
        world.warn_once(&format!("{path}: only its first {} bytes are shown; shorten it", MOTD::LONGEST));
    }
    text[..text.floor_char_boundary(MOTD::LONGEST)].to_owned()
}
