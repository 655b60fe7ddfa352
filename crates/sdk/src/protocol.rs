//! Each side tells the other which game it is. One that read messages by another layout would show nonsense, and one
//! with other weapons would predict the wrong gun. Libraries are never downloaded, so the player is sent away.

use crate::client::Client;
use crate::{Args, CommandResult, Message, Player, class, message};

/// Raise it when a message of the SDK's or of Mind-Team's changes its meaning, but not its fields.
const VERSION: u16 = 1;

/// Its own layout must never change.
#[derive(Message)]
pub(crate) struct Protocol(pub u16);

crate::cvars! {
    /// Where players get this server's game. Those whose own differs are told it.
    server static GAME_URL: String = ("mt_gameurl", "");
}

crate::commands! {
    /// Tells the server which version, weapons and messages your game has. Your game sends it by itself.
    player "mt_protocol VERSION [WEAPONS MESSAGES]" => compare;
}

/// Checksums of the weapons that have code, and of the messages that both sides are meant to have.
fn edition() -> [String; 2] {
    let weapons = class::weapons().into_iter().map(|(name, code)| format!("{name} {}\n", (code.bits)()));
    let is_one_sides_own = |module: &str| {
        module
            .split("::")
            .next()
            .is_some_and(|name| name.split('_').any(|word| ["server", "client"].contains(&word)))
    };
    let shared = message::layouts().into_iter().filter(|layout| !is_one_sides_own(layout.module));
    let messages = shared.map(|layout| format!("{} {}\n", layout.name, layout.fields.replace(' ', "")));
    [weapons.collect::<String>(), messages.collect()]
        .map(|text| format!("{:08x}", crc32fast::hash(text.as_bytes())))
}

fn older_or_newer(server: u16, client: u16) -> String {
    let remedy = if client < server { "Update your game" } else { "The server needs an update" };
    format!(
        "The server speaks version {server} of the game protocol, and your game version {client}. {remedy}."
    )
}

fn compare(player: Player, args: &Args) -> CommandResult {
    let (version, [weapons, messages]) = (args.get(0)?, edition());
    let differs = |index: usize, ours: String| args.get::<String>(index).ok() != Some(ours);
    let cause = if version != VERSION {
        older_or_newer(VERSION, version)
    } else if differs(1, weapons) {
        "Your game has other weapons than this server's.".to_owned()
    } else if differs(2, messages) {
        "Your game is another version than this server's.".to_owned()
    } else {
        return Ok(());
    };
    let remedy = match GAME_URL.get(player.world()).trim() {
        "" if version != VERSION => String::new(),
        "" => " Ask its operator where to get theirs.".to_owned(),
        address => format!(" Get the server's from {address}"),
    };
    player.kick(&(cause + &remedy));
    Ok(())
}

pub(crate) fn announce(player: Player) {
    player.post(Protocol(VERSION));
}

impl Client {
    /// The server does the parting, since only its words reach the engine's own dialog.
    pub(crate) fn compare_protocol(&self, Protocol(theirs): Protocol) {
        if self.is_playing_demo() {
            return;
        }
        self.send_command(&format!("mt_protocol {VERSION} {}", edition().join(" ")));
        if theirs != VERSION {
            self.print(&older_or_newer(theirs, VERSION));
        }
    }
}
