//! Each side tells the other its version, since one that read messages by another layout would show nonsense.

use crate::client::Client;
use crate::{Args, CommandResult, Message, Player};

/// Raise it when a message of the SDK's or of Mind-Team's changes its layout or its meaning.
const VERSION: u16 = 1;

/// Its own layout must never change.
#[derive(Message)]
pub(crate) struct Protocol(pub u16);

crate::commands! {
    /// Tells the server your game's protocol version. Your game sends it by itself.
    player "mt_protocol VERSION" => compare;
}

fn mismatch(server: u16, client: u16) -> String {
    let remedy = if client < server { "Update your game" } else { "The server needs an update" };
    format!(
        "The server speaks version {server} of the game protocol, and your game version {client}. {remedy}."
    )
}

fn compare(player: Player, args: &Args) -> CommandResult {
    let theirs = args.get(0)?;
    if theirs != VERSION {
        player.kick(&mismatch(VERSION, theirs));
    }
    Ok(())
}

pub(crate) fn announce(player: Player) {
    player.post(Protocol(VERSION));
}

impl Client {
    pub(crate) fn compare_protocol(&self, Protocol(theirs): Protocol) {
        if self.is_playing_demo() {
            return;
        }
        self.send_command(&format!("mt_protocol {VERSION}"));
        if theirs != VERSION {
            self.print(&mismatch(theirs, VERSION));
            self.engine.run_command("disconnect\n");
        }
    }
}
