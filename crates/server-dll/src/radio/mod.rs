//! Set calls that a living player's team reads and hears.

mod script;

use game::messages::SendAudio;
use script::{Call, Script};
use sdk::{Args, CommandResult, Player, World};

use crate::menu::{self, Choice};
use crate::{chat, lobby, notice};

const AS_RECORDED: i16 = 100;

sdk::commands! {
    /// Opens the first radio menu, or makes that call from it.
    player "radio1 [NUMBER]" => radio;
    /// Opens the second radio menu, or makes that call from it.
    player "radio2 [NUMBER]" => radio;
    /// Opens the third radio menu, or makes that call from it.
    player "radio3 [NUMBER]" => radio;
}

/// Precaching is also what has clients download an operator's own sounds.
pub fn precache(world: &World) {
    let script = Script::of(world);
    for path in script.0.values().flat_map(|menu| menu.calls.values()).flat_map(|call| &call.sound) {
        world.precache_sound(path);
    }
}

fn radio(player: Player, args: &Args) -> CommandResult {
    let script = Script::of(player.world());
    let menu = script.0.get(&args.name().to_ascii_lowercase()).filter(|menu| !menu.calls.is_empty());
    let menu = menu.ok_or("this server has no such menu")?;
    if let Some(number) = args.optional::<u8>(0)? {
        transmit(player, menu.calls.get(&number.into()).ok_or_else(|| format!("there is no call {number}"))?);
    } else if has_radio(player) {
        let choice = |call: Call| Choice::worded(&call.text.clone(), move |player| transmit(player, &call));
        menu::open(player, &menu.title, menu.calls.iter().map(|(&key, call)| (key, choice(call.clone()))));
    }
    Ok(())
}

/// If not, they are told why.
fn has_radio(player: Player) -> bool {
    let refusal = match player.is_alive() {
        _ if lobby::round(player.world()).no_teams => "#Radio_NoTeams",
        false => "#Radio_OnlyLiving",
        true => return true,
    };
    notice::tell(player, refusal);
    false
}

fn transmit(speaker: Player, call: &Call) {
    if !has_radio(speaker) || !chat::take_turn(speaker) {
        return;
    }
    let line = chat::line(speaker, &["#Radio"], &notice::worded(&call.text));
    for listener in speaker
        .world()
        .players()
        .filter(|&it| it.team() == speaker.team() && !crate::voice::has_muted(it, speaker))
    {
        listener.post(line.clone());
        if let Some(sound) = call.sound.clone() {
            listener.post(SendAudio { sender: line.sender, sound, pitch: AS_RECORDED });
        }
    }
}
