//! Calling a vote, by name or from a menu.

use sdk::{Args, CommandResult, Edict, Handle, Player};

use super::ballot::{FEWEST_TO_KICK, KICK_SHARE, MAP_SHARE, Motion};
use crate::lobby::{self, Lobby};
use crate::menu::{self, Choice};
use crate::{map_cycle, notice};

sdk::commands! {
    /// Calls a vote to kick someone; with nobody named, opens a menu.
    player "votekick [NAME|#USERID]" => vote_kick;
    /// Calls a vote to change to a map of the cycle; with none named, opens a menu.
    player "votemap [MAP]" => vote_map;
}

fn vote_kick(caller: Player, args: &Args) -> CommandResult {
    let (wanted, people) = (args.text(), || lobby::people(caller.world()));
    if wanted.is_empty() {
        let targets = people().filter(|&person| person != caller && !lobby::is_host(person));
        let choices = targets.map(|target| (target.name(), target.handle()));
        let choices =
            choices.map(|(name, target)| Choice::new(name, move |caller| call_kick(caller, target)));
        let choices = choices.collect();
        tell_refusal(caller, check_kicks(caller).map(|()| menu::open_list(caller, "Vote to kick", choices)));
        return Ok(());
    }
    // The id first, so that nobody can hide behind a name that looks like another's id.
    let by_id = people().find(|person| wanted == format!("#{}", person.user_id()));
    let target =
        by_id.or_else(|| people().find(|person| person.name().to_lowercase() == wanted.to_lowercase()));
    call_kick(caller, target.ok_or_else(|| format!("no person here is called {wanted:?}"))?.handle());
    Ok(())
}

fn check_kicks(caller: Player) -> Result<(), String> {
    if KICK_SHARE.get(caller.world()) <= 0.0 {
        Err("This server allows no votes to kick.".to_owned())
    } else if lobby::people(caller.world()).count() <= FEWEST_TO_KICK {
        Err("A vote to kick needs three people on the server.".to_owned())
    } else {
        Ok(())
    }
}

fn call_kick(caller: Player, target: Handle) {
    let checked =
        check_kicks(caller).and_then(|()| match caller.world().get(target).and_then(Edict::as_player) {
            None => Err("They have left.".to_owned()),
            Some(target) if target == caller => Err("You cannot vote to kick yourself.".to_owned()),
            Some(target) if lobby::is_host(target) => Err("The host cannot be kicked.".to_owned()),
            Some(_) => call(caller, || Ok(Motion::Kick(target))),
        });
    tell_refusal(caller, checked);
}

fn vote_map(caller: Player, args: &Args) -> CommandResult {
    let (wanted, maps) = (args.text(), map_cycle::maps(caller.world()));
    if MAP_SHARE.get(caller.world()) <= 0.0 || maps.is_empty() {
        notice::tell(caller, "This server allows no votes for a map.");
    } else if wanted.is_empty() {
        let choice = |map: String| Choice::new(map.clone(), move |caller| call_map(caller, &map));
        menu::open_list(caller, "Vote for a map", maps.into_iter().map(choice).collect());
    } else {
        let map = maps.iter().find(|map| map.eq_ignore_ascii_case(&wanted));
        call_map(caller, map.ok_or_else(|| format!("{wanted:?} is not in the map cycle"))?);
    }
    Ok(())
}

fn call_map(caller: Player, map: &str) {
    let propose = || match caller.world().check_map(map) {
        Ok(()) => Ok(Motion::Map(map.to_owned())),
        Err(cause) => Err(format!("That map cannot be played: {cause}.")),
    };
    tell_refusal(caller, call(caller, propose));
}

fn call(caller: Player, propose: impl FnOnce() -> Result<Motion, String>) -> Result<(), String> {
    Lobby::ask(caller.world(), |lobby| lobby.votes.call(caller, propose)).unwrap_or(Ok(()))
}

fn tell_refusal(caller: Player, outcome: Result<(), String>) {
    if let Err(refusal) = outcome {
        notice::tell(caller, &refusal);
    }
}
