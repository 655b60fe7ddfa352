//! Who hears whom: the routes of voices, each listener's mutes, and admins' gags.

use std::cell::RefCell;
use std::collections::BTreeSet;

use game::Team;
use game::messages::RoundState;
use sdk::{Args, CommandResult, Player, World};

use crate::{chat, lobby};

sdk::cvars! {
    /// Whether voices reach everyone, and not only their own team. In a mode without teams they always do.
    server static ALL_TALK: bool = ("mp_alltalk", "0");
}

sdk::commands! {
    /// Stops a person's voice, chat and radio from reaching you, until one of you leaves. With no name, lists those.
    player "mute [NAME|#USERID]" => mute;
    /// Lets them reach you again.
    player "unmute NAME|#USERID" => unmute;
}

/// It outlasts maps, as a connection does.
#[derive(Default)]
struct Silences {
    /// The user ids of a listener and a speaker.
    muted: BTreeSet<(i32, i32)>,
    /// By address, so that reconnecting does not end it.
    gagged: BTreeSet<String>,
}

fn silences<R>(world: &World, access: impl FnOnce(&mut Silences) -> R) -> R {
    access(&mut world.once_a_server::<RefCell<Silences>>().borrow_mut())
}

fn mute(listener: Player, args: &Args) -> CommandResult {
    let (world, wanted) = (listener.world(), args.text());
    if !wanted.is_empty() {
        let pair = (listener.user_id(), lobby::person(world, &wanted)?.user_id());
        silences(world, |it| it.muted.insert(pair));
    }
    let muted = Vec::from_iter(
        lobby::people(world).filter(|&speaker| has_muted(listener, speaker)).map(Player::name),
    );
    listener.print(&format!("Muted: {}", if muted.is_empty() { "nobody".into() } else { muted.join(", ") }));
    Ok(())
}

fn unmute(listener: Player, args: &Args) -> CommandResult {
    let pair = (listener.user_id(), lobby::person(listener.world(), &args.text())?.user_id());
    silences(listener.world(), |it| it.muted.remove(&pair)).then_some(()).ok_or("they are not muted".into())
}

pub fn has_muted(listener: Player, speaker: Player) -> bool {
    let pair = (listener.user_id(), speaker.user_id());
    silences(listener.world(), |it| it.muted.contains(&pair))
}

pub fn set_gagged(player: Player, is_gagged: bool) {
    let address = lobby::host_of(&player.address()).to_owned();
    silences(
        player.world(),
        |it| if is_gagged { it.gagged.insert(address) } else { it.gagged.remove(&address) },
    );
}

pub fn is_gagged(player: Player) -> bool {
    silences(player.world(), |it| {
        !it.gagged.is_empty() && it.gagged.contains(lobby::host_of(&player.address()))
    })
}

pub fn player_left(player: Player) {
    let gone = player.user_id();
    silences(player.world(), |it| {
        it.muted.retain(|&(listener, speaker)| listener != gone && speaker != gone)
    });
}

/// Tells the engine, which passes the sound on by itself.
pub fn route(world: &World, round: RoundState) {
    let reaches_all = ALL_TALK.get(world) || round.no_teams || round.match_over;
    for speaker in lobby::people(world) {
        let (is_gagged, is_muffled) = (is_gagged(speaker), chat::is_muffled(speaker, &round));
        for listener in lobby::people(world) {
            let is_in_reach = (reaches_all || Team::of(listener) == Team::of(speaker))
                && !(is_muffled && listener.is_alive());
            listener.set_hears(speaker, is_in_reach && !is_gagged && !has_muted(listener, speaker));
        }
    }
}
