//! The entity that keeps what concerns the people on a server, whatever the mode.

use game::messages::RoundState;
use sdk::{Edict, Entity, Keys, Player, World, link_entity};

use crate::balance::Balance;
use crate::chat::Chatter;
use crate::idle::Idlers;
use crate::journal;
use crate::menu::Menus;
use crate::referee::Referee;
use crate::votes::Votes;

const THINK_SECONDS: f32 = 0.25;

/// Runs chat, menus, votes, team balance and the idle kick. The game makes its own, so a map has no need of one.
#[derive(Default, Keys)]
#[editor(hidden)]
pub struct Lobby {
    pub chatter: Chatter,
    pub menus: Menus,
    pub votes: Votes,
    pub idlers: Idlers,
    pub sprayers: crate::spray::Sprayers,
    balance: Balance,
    has_logged_scores: bool,
}

link_entity!(mt_lobby => Lobby);

impl Lobby {
    /// Uses it now. There is no answer while it is the one acting.
    pub fn ask<R>(world: &World, call: impl FnOnce(&mut Self) -> R) -> Option<R> {
        world.singleton::<Self>()?.try_with(|lobby: &mut Self, _| call(lobby))
    }

    /// Logs the final scores, unless the match is over and has had them logged.
    pub fn log_scores(&mut self, world: &World) {
        if !std::mem::replace(&mut self.has_logged_scores, true) {
            journal::final_scores(world, round(world));
        }
    }

    pub fn attend(world: &World) {
        world.singleton::<Self>();
    }
}

impl Entity for Lobby {
    fn spawn(&mut self, me: Edict) {
        if me.world().singleton::<Self>() != Some(me) {
            return me.remove();
        }
        me.think_in(THINK_SECONDS);
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        me.think_in(THINK_SECONDS);
        self.chatter.forget_leavers(world);
        self.menus.forget_leavers(world);
        self.votes.think(world);
        self.idlers.think(world);
        let round = round(world);
        self.balance.think(world, round);
        crate::voice::route(world, round);
        // Not left until the map ends, since engines have dropped the bots by then.
        self.has_logged_scores &= round.match_over;
        if round.match_over {
            self.log_scores(world);
        }
    }
}

pub fn round(world: &World) -> RoundState {
    Referee::ask(world, |contest| contest.state()).unwrap_or_default()
}

/// The players who are not bots.
pub fn people(world: &World) -> impl Iterator<Item = Player<'_>> {
    world.players().filter(|player| !player.is_bot())
}

/// The person that a command names, by `#USERID` or by their name.
pub fn person<'w>(world: &'w World, wanted: &str) -> Result<Player<'w>, String> {
    // An id is never taken for a name, so that nobody can hide behind one that looks like another's.
    let is_id = wanted.strip_prefix('#').is_some_and(|number| number.parse::<u32>().is_ok());
    let known_as =
        |person: &Player| if is_id { format!("#{}", person.user_id()) } else { person.name().to_lowercase() };
    let mut found = people(world).filter(|person| known_as(person) == wanted.to_lowercase());
    match (found.next(), found.next()) {
        (Some(person), None) => Ok(person),
        (None, _) => Err(format!("no person here is called {wanted:?}")),
        _ => Err(format!("two people are called {wanted:?}; give a #USERID from `status`")),
    }
}

/// An address without its port.
pub fn host_of(address: &str) -> &str {
    address.rsplit_once(':').map_or(address, |(host, _)| host).trim_matches(['[', ']'])
}
