//! Keeping the teams about the same size.

use std::cmp::Reverse;

use game::Team;
use game::messages::RoundState;
use sdk::{Player, World};

use crate::notice::{self, Notice};
use crate::{join, journal};

/// Teams are left uneven for this long, in case somebody joins.
const PATIENCE_SECONDS: f32 = 5.0;
/// Where players respawn, a living person is moved only if nobody has died by then.
const LAST_RESORT_SECONDS: f32 = 30.0;

sdk::cvars! {
    /// Whether a team that is two players larger gives one up: a bot before a person, the dead before the living.
    server static AUTO_BALANCE: bool = ("mp_autoteambalance", "1");
    /// The most players by which joining may put a team ahead; 0 for no limit. Its bots count only with
    /// `mp_autoteambalance 0`, since they otherwise make way.
    server static LIMIT: u32 = ("mp_limitteams", "2");
}

fn members(world: &World, team: Team) -> impl Iterator<Item = Player<'_>> {
    world.players().filter(move |&player| Team::of(player) == Some(team))
}

/// Whether a player can join a team without putting it too far ahead.
pub fn has_room(player: Player, team: Team, round: RoundState) -> bool {
    let world = player.world();
    let (limit, bots_move) = (LIMIT.get(world) as usize, AUTO_BALANCE.get(world));
    let joined = 1 + members(world, team).filter(|member| !(bots_move && member.is_bot())).count();
    let opposed = members(world, team.opponent()).filter(|&member| member != player).count();
    limit == 0 || round.no_teams || round.one_side || joined.saturating_sub(opposed) <= limit
}

#[derive(Default)]
pub struct Balance {
    uneven_since: Option<f32>,
}

impl Balance {
    pub fn think(&mut self, world: &World, round: RoundState) {
        let size = |team| members(world, team).count();
        let larger = Team::ALL.into_iter().find(|&team| size(team) >= size(team.opponent()) + 2);
        let is_on = AUTO_BALANCE.get(world) && !round.no_teams && !round.one_side && !round.match_over;
        let Some(larger) = larger.filter(|_| is_on) else {
            self.uneven_since = None;
            return;
        };
        let waited = world.time() - *self.uneven_since.get_or_insert(world.time());
        // Among equals, whoever came last.
        let order = |player: &Player| (!player.is_bot(), player.is_alive(), Reverse(player.user_id()));
        let Some(mover) = members(world, larger).min_by_key(order) else { return };
        // Moving takes the player out of play, which with one life could decide the round, unless it is only practice.
        let can_be_spared = !mover.is_alive()
            || round.decided
            || round.one_life && size(larger.opponent()) == 0
            || !round.one_life && (mover.is_bot() || waited >= LAST_RESORT_SECONDS);
        if waited < PATIENCE_SECONDS || !can_be_spared {
            return;
        }
        let smaller = larger.opponent();
        join::request(mover, Some(smaller));
        if Team::of(mover) == Some(smaller) {
            journal::triggered(mover, "Team_Balance");
            notice::announce(world, Notice::new("#Balance_Moved").with(mover.name()).with(smaller));
        } else {
            // The mode has refused, so it is not asked again at once.
            self.uneven_since = None;
        }
    }
}
