//! Team deathmatch: the first team to a number of kills, or the one ahead when time runs out.

use std::collections::BTreeMap;

use game::Team;
use game::messages::{RespawnBar, RoundState};
use sdk::{Damage, DamageKind, Handle, Player, World};

use crate::round::{Cue, Phase, Round};
use crate::rules::{Needs, Rules};
use crate::spawns::Spawns;
use crate::{bags, soldier};

pub const NEEDS: Needs = Needs { spawn_points: 8, objectives: &[] };

sdk::cvars! {
    /// A team's kills that win a round; 0 for no limit. A change takes effect next round.
    server static KILL_GOAL: u16 = ("mp_fraglimit", "40");
    /// Seconds from a death to the respawn.
    server static RESPAWN_DELAY: f32 = ("mp_respawndelay", "3");
    /// Seconds after spawning in which other players can do no harm.
    server static PROTECTION: f32 = ("mp_respawn_immunitytime", "3");
}

#[derive(Default)]
pub struct TeamDeathmatch {
    round: Round,
    spawns: Spawns,
    goal: u16,
    /// When each player who has had a life this round gets the next; never, while they are alive.
    respawn_at: BTreeMap<Handle, f32>,
}

impl TeamDeathmatch {
    fn spawn(&mut self, player: Player) {
        if let Some(team) = Team::of(player) {
            self.respawn_at.insert(player.handle(), f32::INFINITY);
            soldier::spawn(player, self.spawns.point_of(player, team));
        }
    }

    fn schedule_respawn(&mut self, player: Player) {
        let from = player.world().time();
        let until = from + RESPAWN_DELAY.get(player.world()).max(0.0);
        self.respawn_at.insert(player.handle(), until);
        player.send(&RespawnBar { from, until });
    }
}

impl Rules for TeamDeathmatch {
    fn activate(&mut self, world: &World) {
        self.spawns = Spawns::find(world, NEEDS.spawn_points);
    }

    fn think(&mut self, world: &World) {
        match self.round.think(world) {
            Some(Cue::Began) => {
                self.goal = KILL_GOAL.get(world);
                self.spawns.shuffle();
                world.players().for_each(|player| self.spawn(player));
            }
            Some(Cue::TimeUp) => self.round.decide(world, self.round.leader(), "time"),
            None => {}
        }
        if matches!(self.round.phase(), Phase::Freeze | Phase::Live) {
            for player in world.players() {
                if self.respawn_at.get(&player.handle()).is_some_and(|&at| world.time() >= at) {
                    self.spawn(player);
                }
            }
        }
    }

    fn end_match(&mut self, world: &World) {
        self.round.end_match(world);
    }

    fn state(&self) -> RoundState {
        self.round.state(self.goal)
    }

    fn player_disconnected(&mut self, _: &World, player: Handle) {
        self.respawn_at.remove(&player);
    }

    fn can_join(&mut self, _: Player, _: Team) -> Result<(), String> {
        match self.round.phase() {
            Phase::Intermission(_) => Err("the match is over".to_owned()),
            _ => Ok(()),
        }
    }

    fn player_joined(&mut self, player: Player) {
        match self.round.phase() {
            Phase::Waiting => {}
            // A change of team does not get round the wait.
            _ if self.respawn_at.contains_key(&player.handle()) => self.schedule_respawn(player),
            _ => self.spawn(player),
        }
    }

    fn player_spawned(&mut self, player: Player) {
        let world = player.world();
        bags::issue(player);
        player.change_inventory(|inventory| {
            inventory.hold_fire((self.round.freeze_left(world) * 1000.0) as u16)
        });
        soldier::protect(player, PROTECTION.get(world));
    }

    fn allows_damage(&mut self, _: Player, damage: &Damage) -> bool {
        match self.round.phase() {
            Phase::Decided(_) => damage.kind == DamageKind::Melee,
            _ => true,
        }
    }

    fn player_killed(&mut self, victim: Player, damage: &Damage) {
        self.schedule_respawn(victim);
        let world = victim.world();
        let scorer = soldier::attacker(world, damage)
            .and_then(Team::of)
            .filter(|&team| Team::of(victim) != Some(team));
        let open = matches!(self.round.phase(), Phase::Freeze | Phase::Live);
        if let Some(team) = scorer.filter(|_| open)
            && self.round.score(team) == self.goal
        {
            self.round.decide(world, Some(team), "kill_goal");
        }
    }
}
