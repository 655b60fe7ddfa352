//! Chat, and who hears it.

use std::collections::BTreeMap;

use game::Team;
use game::messages::{RoundState, SayText};
use sdk::{Args, CommandResult, Handle, Player, World};

use crate::lobby::{self, Lobby};
use crate::{journal, notice, voice};

/// Lines that a player can say at once, before `mp_chatdelay` holds them back.
const BURST: f32 = 4.0;
/// So that the log and the console have no more of a line than players can be sent.
const LONGEST_TEXT: usize = 190;

sdk::cvars! {
    /// Whether the living hear the dead and onlookers during a round of a one-life mode.
    server static DEAD_TALK: bool = ("mp_deadtalk", "0");
    /// Seconds between a player's chat lines and radio calls, after four in a row; 0 for no limit.
    server static DELAY: f32 = ("mp_chatdelay", "1");
}

sdk::commands! {
    /// Says something to everyone.
    player "say TEXT" => |player, args| say(player, args, false);
    /// Says something to your team; in a mode without teams, to everyone.
    player "say_team TEXT" => |player, args| say(player, args, true);
}

/// For each player, the time by which all that they have said would have been spaced out.
#[derive(Default)]
pub struct Chatter(BTreeMap<Handle, f32>);

impl Chatter {
    pub fn forget_leavers(&mut self, world: &World) {
        self.0.retain(|&handle, _| world.get(handle).is_some());
    }

    fn take_turn(&mut self, player: Player) -> bool {
        let (now, delay) = (player.world().real_time(), DELAY.get(player.world()));
        let quiet_at = self.0.entry(player.handle()).or_default();
        let has_turn = delay <= 0.0 || *quiet_at <= now + (BURST - 1.0) * delay;
        if has_turn {
            *quiet_at = quiet_at.max(now) + delay;
        }
        has_turn
    }
}

/// Whether a player may say another line now. If not, they are told.
pub fn take_turn(player: Player) -> bool {
    if voice::is_gagged(player) {
        notice::tell(player, "#Chat_Gagged");
        return false;
    }
    let has_turn = Lobby::ask(player.world(), |lobby| {
        lobby.idlers.stirred(player);
        lobby.chatter.take_turn(player)
    });
    if has_turn == Some(false) {
        notice::tell(player, "#Chat_TooFast");
    }
    has_turn.unwrap_or(true)
}

/// Whether the living must not hear them.
pub fn is_muffled(speaker: Player, round: &RoundState) -> bool {
    round.one_life && !round.decided && !speaker.is_alive() && !DEAD_TALK.get(speaker.world())
}

/// A line as clients get it. `marks` are keys that go before the name, and `text` is one line.
pub fn line(speaker: Player, marks: &[&str], text: &str) -> SayText {
    let marks: String = marks.iter().map(|mark| notice::worded(mark) + " ").collect();
    let text = format!("{}{marks}{}: {text}\n", SayText::FROM_PLAYER, notice::one_line(&speaker.name()));
    SayText { sender: speaker.handle().index() as u8, text }
}

fn say(speaker: Player, args: &Args, to_team: bool) -> CommandResult {
    let (world, text) = (speaker.world(), notice::one_line(&args.text()));
    let text = text[..text.floor_char_boundary(LONGEST_TEXT)].trim();
    if text.is_empty() || !take_turn(speaker) {
        return Ok(());
    }
    let round = lobby::round(world);
    let (to_team, team) = (to_team && !round.no_teams, Team::of(speaker));
    let is_dead = team.is_some() && !speaker.is_alive() && !round.match_over;
    let is_muffled = is_muffled(speaker, &round);

    let marks = [
        (team.is_none(), "#Watching", "*WATCHING* "),
        (is_dead, "#Dead", "*DEAD* "),
        (to_team, "#Team", "(TEAM) "),
    ];
    let (keys, words): (Vec<&str>, String) =
        marks.into_iter().filter(|mark| mark.0).map(|(_, key, word)| (key, word)).unzip();
    let line = line(speaker, &keys, text);
    let hears = |other: &Player| (!to_team || Team::of(*other) == team) && !(is_muffled && other.is_alive());
    world
        .players()
        .filter(|listener| hears(listener) && !voice::has_muted(*listener, speaker))
        .for_each(|listener| listener.post(line.clone()));
    if !to_team {
        world.post_to_proxies(line);
    }
    // The host of a listen server has it in that console already.
    if !world.players().any(Player::is_host) {
        world.print(&format!("{words}{}: {text}", notice::one_line(&speaker.name())));
    }
    journal::said(speaker, if to_team { "say_team" } else { "say" }, text, is_dead);
    Ok(())
}
