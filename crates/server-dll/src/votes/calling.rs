//! Calling a vote, by name or from a menu.

use sdk::{Args, CommandResult, Edict, Handle, Player};

use super::ballot::{FEWEST_TO_KICK, KICK_SHARE, MAP_SHARE, Motion};
use crate::admins;
use crate::lobby::{self, Lobby};
use crate::map_cycle;
use crate::menu::{self, Choice};
use crate::notice::{self, Notice};

sdk::commands! {
    /// Calls a vote to kick someone; with nobody named, opens a menu.
    player "votekick [NAME|#USERID]" => vote_kick;
    /// Calls a vote to change to a map of the cycle; with none named, opens a menu.
    player "votemap [MAP]" => vote_map;
}

fn vote_kick(caller: Player, args: &Args) -> CommandResult {
    let wanted = args.text();
    if wanted.is_empty() {
        let targets =
            lobby::people(caller.world()).filter(|&person| person != caller && !admins::is_admin(person));
        let choices = targets.map(|target| (target.name(), target.handle()));
        let choices =
            choices.map(|(name, target)| Choice::new(&name, move |caller| call_kick(caller, target)));
        let choices = choices.collect();
        tell_refusal(
            caller,
            check_kicks(caller).map(|()| menu::open_list(caller, "#Vote_KickTitle", choices)),
        );
        return Ok(());
    }
    call_kick(caller, lobby::person(caller.world(), &wanted)?.handle());
    Ok(())
}

fn check_kicks(caller: Player) -> Result<(), Notice> {
    if KICK_SHARE.get(caller.world()) <= 0.0 {
        Err("#Vote_NoKicks".into())
    } else if lobby::people(caller.world()).count() <= FEWEST_TO_KICK {
        Err("#Vote_TooFew".into())
    } else {
        Ok(())
    }
}

fn call_kick(caller: Player, target: Handle) {
    let checked =
        check_kicks(caller).and_then(|()| match caller.world().get(target).and_then(Edict::as_player) {
            None => Err("#Vote_Left".into()),
            Some(target) if target == caller => Err("#Vote_Yourself".into()),
            Some(target) if target.is_host() => Err("#Vote_Host".into()),
            Some(target) if admins::is_admin(target) => Err("#Vote_Admin".into()),
            Some(_) => call(caller, || Ok(Motion::Kick(target))),
        });
    tell_refusal(caller, checked);
}

fn vote_map(caller: Player, args: &Args) -> CommandResult {
    let (wanted, maps) = (args.text(), map_cycle::maps(caller.world()));
    if MAP_SHARE.get(caller.world()) <= 0.0 || maps.is_empty() {
        notice::tell(caller, "#Vote_NoMaps");
    } else if wanted.is_empty() {
        let choice = |map: String| Choice::new(&map.clone(), move |caller| call_map(caller, &map));
        menu::open_list(caller, "#Vote_MapTitle", maps.into_iter().map(choice).collect());
    } else {
        let map = maps.iter().find(|map| map.eq_ignore_ascii_case(&wanted));
        call_map(caller, map.ok_or_else(|| format!("{wanted:?} is not in the map cycle"))?);
    }
    Ok(())
}

fn call_map(caller: Player, map: &str) {
    let propose = || match caller.world().check_map(map) {
        Ok(()) => Ok(Motion::Map(map.to_owned())),
        Err(cause) => Err(Notice::new("#Vote_BadMap").with(cause)),
    };
    tell_refusal(caller, call(caller, propose));
}

fn call(caller: Player, propose: impl FnOnce() -> Result<Motion, Notice>) -> Result<(), Notice> {
    Lobby::ask(caller.world(), |lobby| lobby.votes.call(caller, propose)).unwrap_or(Ok(()))
}

fn tell_refusal(caller: Player, outcome: Result<(), Notice>) {
    if let Err(refusal) = outcome {
        notice::tell(caller, refusal);
    }
}
