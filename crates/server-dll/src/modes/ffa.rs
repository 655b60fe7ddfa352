//! Free for all: the first player to a number of kills, or the one ahead when time runs out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use game::Team;
use sdk::{Damage, Handle, Player, World};

use super::tdm::TeamDeathmatch;
use crate::link_mode;
use crate::round::{Format, Round, Winner};
use crate::rules::{Mode, Rules};
use crate::spawns::Spot;

link_mode!(Mode::new::<FreeForAll>("ffa", Format { no_teams: true, ..Format::DEATHMATCH }));

#[derive(Default)]
struct FreeForAll {
    /// In this round.
    kills: BTreeMap<Handle, u16>,
}

impl FreeForAll {
    fn best_two(&self) -> [(Reverse<u16>, Option<Handle>); 2] {
        let mut best = [(Reverse(0), None); 3];
        for (&player, &kills) in &self.kills {
            best[2] = (Reverse(kills), Some(player));
            best.sort_unstable();
        }
        [best[0], best[1]]
    }
}

impl Rules for FreeForAll {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        self.kills.clear();
        TeamDeathmatch.round_began(round, world);
    }

    fn think(&mut self, round: &mut Round, world: &World) {
        self.kills.retain(|&player, _| world.get(player).is_some());
        round.show_scores(self.best_two().map(|(Reverse(kills), _)| kills));
    }

    fn leader(&self, _: &Round) -> Winner {
        let [(most, leader), (next, _)] = self.best_two();
        leader.filter(|_| most != next).map(Winner::Player).into()
    }

    fn spawn_point(&mut self, round: &mut Round, player: Player, _: Team) -> Spot {
        round.spawns.far_from_others(player)
    }

    fn allows_damage(&mut self, round: &Round, victim: Player, damage: &Damage) -> bool {
        TeamDeathmatch.allows_damage(round, victim, damage)
    }

    fn player_killed(&mut self, round: &mut Round, victim: Player, killer: Option<Player>, _: &Damage) {
        let Some(killer) = killer else { return };
        let kills = *self
            .kills
            .entry(killer.handle())
            .and_modify(|kills| *kills = kills.saturating_add(1))
            .or_insert(1);
        self.think(round, victim.world());
        if kills == round.goal {
            round.decide(victim.world(), killer, "kill_goal");
        }
    }
}
