//! Team deathmatch: the first team to a number of kills, or the one ahead when time runs out.

use game::Team;
use sdk::{Damage, DamageKind, Player, World};

use crate::link_mode;
use crate::round::{Format, Round};
use crate::rules::{Mode, Rules};

pub const MODE: Mode = Mode::new::<TeamDeathmatch>("tdm", Format::DEATHMATCH);

link_mode!(MODE);

sdk::cvars! {
    /// Kills that win a round: a team's, or in `ffa` a player's; 0 for no limit. A change takes effect next round.
    server pub static KILL_GOAL: u16 = ("mp_fraglimit", "40");
}

#[derive(Default)]
pub struct TeamDeathmatch;

impl Rules for TeamDeathmatch {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        round.goal = KILL_GOAL.get(world);
    }

    fn allows_damage(&mut self, round: &Round, _: Player, damage: &Damage) -> bool {
        round.is_open() || damage.kind == DamageKind::Melee
    }

    fn player_killed(&mut self, round: &mut Round, victim: Player, killer: Option<Player>, _: &Damage) {
        if let Some(team) = killer.and_then(Team::of)
            && round.score(team) == round.goal
        {
            round.decide(victim.world(), team, "kill_goal");
        }
    }
}
