//! Votes to kick a player or change the map. One runs at a time, among the people who were there when it began.

mod ballot;
mod calling;

use std::collections::BTreeMap;

use ballot::{Ballot, Motion};
use sdk::{Args, CommandResult, Player, World};

use crate::journal;
use crate::lobby::{Lobby, host_of};
use crate::notice::{self, Notice};

/// Time to read the result.
const MAP_CHANGE_SECONDS: f32 = 3.0;

sdk::cvars! {
    /// Seconds that a vote stays open.
    server static OPEN_SECONDS: f32 = ("mp_votetime", "30");
    /// Seconds from calling a vote until that player can call another.
    server static CALL_DELAY: f32 = ("mp_votedelay", "60");
    /// Seconds for which a player who was voted out cannot come back from the same address. A new map ends it.
    server static BAN_SECONDS: f32 = ("mp_kickbantime", "300");
}

sdk::commands! {
    /// Answers the open vote.
    player "vote yes|no" => answer;
}

#[derive(Default)]
pub struct Votes {
    open: Option<Ballot>,
    /// By user id.
    next_call: BTreeMap<i32, f32>,
    /// When each address, without its port, is let in again.
    bans: BTreeMap<String, f32>,
    /// The map that has won, and when to change to it.
    coming_map: Option<(String, f32)>,
}

/// Turns away someone who has just been voted out.
pub fn admit(world: &World, address: &str) -> Result<(), String> {
    let until = Lobby::ask(world, |lobby| lobby.votes.bans.get(host_of(address)).copied()).flatten();
    match until.map(|until| until - world.time()).filter(|&left| left > 0.0) {
        Some(left) => Err(format!("You were voted out. Try again in {:.0} seconds.", left.ceil())),
        None => Ok(()),
    }
}

fn answer(player: Player, args: &Args) -> CommandResult {
    let is_for = match args.get::<String>(0)?.to_lowercase().as_str() {
        "yes" => true,
        "no" => false,
        word => return Err(format!("{word:?} is neither yes nor no")),
    };
    Lobby::ask(player.world(), |lobby| {
        let ballot = lobby.votes.open.as_mut().ok_or_else(|| Notice::new("#Vote_None"));
        if let Err(refusal) = ballot.and_then(|ballot| ballot.cast(player, is_for)) {
            notice::tell(player, refusal);
        }
    });
    Ok(())
}

impl Votes {
    /// `propose` is asked only once the caller has a turn, since it may read a whole map.
    fn call(
        &mut self,
        caller: Player,
        propose: impl FnOnce() -> Result<Motion, Notice>,
    ) -> Result<(), Notice> {
        let (world, now) = (caller.world(), caller.world().time());
        if self.open.is_some() || self.coming_map.is_some() {
            return Err("#Vote_Busy".into());
        }
        self.next_call.retain(|_, &mut at| now < at);
        if let Some(at) = self.next_call.get(&caller.user_id()) {
            return Err(Notice::new("#Vote_Wait").with((at - now).ceil()));
        }
        self.next_call.insert(caller.user_id(), now + CALL_DELAY.get(world));
        self.open = Some(Ballot::open(caller, propose()?, now + OPEN_SECONDS.get(world)));
        Ok(())
    }

    pub fn think(&mut self, world: &World) {
        if let Some((map, _)) = self.coming_map.take_if(|(_, at)| world.time() >= *at)
            && let Err(cause) = world.change_map(&map)
        {
            notice::announce(world, Notice::new("#Vote_ChangeFailed").with(cause));
        }
        let Some(has_passed) = self.open.as_ref().and_then(|ballot| ballot.outcome(world)) else { return };
        let Some(motion) = self.open.take().map(|ballot| ballot.close(world, has_passed)) else { return };
        match motion {
            _ if !has_passed => {}
            Motion::Map(map) => self.coming_map = Some((map, world.time() + MAP_CHANGE_SECONDS)),
            Motion::Kick(target) => {
                if let Some(player) = world.get(target).and_then(|edict| edict.as_player()) {
                    let until = world.time() + BAN_SECONDS.get(world);
                    self.bans.insert(host_of(&player.address()).to_owned(), until);
                    journal::triggered(player, "Voted_Out");
                    player.kick("You were voted out");
                }
            }
        }
    }
}
