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
