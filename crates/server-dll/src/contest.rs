//! One mode being played: it runs the round, gives players their lives, and asks the rules the rest.

use std::collections::BTreeMap;

use entities::PlayerEvent;
use game::Team;
use game::cameras::Occasion;
use game::messages::{RespawnBar, RoundState};
use sdk::{Damage, Handle, Player, World};

use crate::bomb::BombEvent;
use crate::cameras::Ceremony;
use crate::round::{self, Cue, Phase, Round, Winner};
use crate::rules::{Mode, Orders, Rules};
use crate::spawns::Spawns;
use crate::{bags, limit, soldier};

sdk::cvars! {
    /// Seconds from a death to the respawn, in modes that have respawns.
    server static RESPAWN_DELAY: f32 = ("mp_respawndelay", "3");
    /// Seconds after spawning in which other players can do no harm, in modes that have respawns.
    server static PROTECTION: f32 = ("mp_respawn_immunitytime", "3");
    /// Seconds into a round with one life in which a newcomer still gets to play it, unless a person has left it.
    server static JOIN_GRACE: f32 = ("mp_join_grace_time", "10");
}

pub struct Contest {
    pub mode: &'static Mode,
    rules: Box<dyn Rules>,
    round: Round,
    ceremony: Ceremony,
    /// When each player who has had a life this round gets the next; never, while they are alive.
    respawn_at: BTreeMap<Handle, f32>,
    /// Whether each side has had a player in this round.
    took_part: [bool; 2],
    /// Whether the round before this one was played against nobody, so that its score must not stand.
    has_practised: bool,
    /// Whether a person who had a life in this round has left. They could be any newcomer.
    has_deserter: bool,
}

impl Contest {
    pub fn new(world: &World, mode: &'static Mode) -> Self {
        limit::impose(world, limit::Limit::NONE);
        let mut round = Round::new(mode.format, Spawns::find(world, mode.format.spawn_points));
        // Players are at it already only if the contest before this one panicked.
        if world.players().any(|player| Team::of(player).is_some()) {
            round.start_over(world, "Restart_Round");
        }
        Self {
            mode,
            rules: (mode.rules)(),
            round,
            ceremony: Ceremony::default(),
            respawn_at: BTreeMap::new(),
            took_part: [false; 2],
            has_practised: false,
            has_deserter: false,
        }
    }

    pub fn state(&self) -> RoundState {
        self.round.state()
    }

    /// Whether players have been at the map.
    pub fn has_begun(&self) -> bool {
        self.round.phase() != Phase::Waiting
    }

    pub fn is_frozen(&self) -> bool {
        self.round.phase() == Phase::Freeze
    }

    pub fn think(&mut self, world: &World) {
        match self.round.format() {
            format if !format.one_life || !self.round.is_open() => {}
            format if format.one_side => self.count_the_squad(world),
            _ => self.count_the_living(world),
        }
        match self.round.think(world) {
            Some(Cue::Begin) if self.ceremony.lets_round_begin(world, &self.round) => {
                self.has_practised = self.round.played() > 0 && self.took_part != [true; 2];
                self.round.begin(world, self.ceremony.begin(world));
                (self.respawn_at, self.took_part, self.has_deserter) = Default::default();
                self.rules.round_began(&mut self.round, world);
                world.players().for_each(|player| self.spawn(player));
            }
            Some(Cue::TimeUp) => self.rules.time_up(&mut self.round, world),
            Some(Cue::Finish) => self.finish(world),
            Some(Cue::Begin) | None => {}
        }
        for player in world.players() {
            match self.respawn_at.get(&player.handle()).filter(|_| self.round.is_open()) {
                Some(&at) if world.time() >= at => self.spawn(player),
                // The rules have withdrawn them.
                Some(&f32::INFINITY) if !player.is_alive() => self.schedule_respawn(player),
                _ => {}
            }
        }
        self.rules.think(&mut self.round, world);
        self.ceremony.update(world, &self.round);
    }

    pub fn preview(&mut self, world: &World, team: Team, occasion: Occasion) -> Result<(), String> {
        self.ceremony.preview(world, &self.round, team, occasion)
    }

    /// The map asks for the match to end.
    pub fn end_match(&mut self, world: &World) {
        let leader = self.rules.leader(&self.round);
        self.round.decide(world, leader, "map");
        if let Phase::Decided(_) = self.round.phase() {
            self.finish(world);
        }
    }

    /// A player has joined a team, and is not alive.
    pub fn player_joined(&mut self, player: Player) {
        let world = player.world();
        let is_in_time = self.round.is_open() && self.round.elapsed(world) <= JOIN_GRACE.get(world);
        match self.round.phase() {
            Phase::Waiting => {}
            // A change of team does not get round the wait.
            _ if self.respawn_at.contains_key(&player.handle()) => self.schedule_respawn(player),
            _ if self.round.format().one_life && (!is_in_time || self.has_deserter) => {}
            _ => self.spawn(player),
        }
    }

    pub fn player_left(&mut self, player: Handle, is_person: bool) {
        self.has_deserter |= self.respawn_at.remove(&player).is_some() && is_person;
    }

    pub fn player_spawned(&mut self, player: Player) {
        let (world, one_life) = (player.world(), self.round.format().one_life);
        // The rules may have brought them back by themselves.
        self.respawn_at.insert(player.handle(), f32::INFINITY);
        let scene_seconds = self.ceremony.seconds_left(world);
        bags::issue(player);
        bags::allow_longer(player, scene_seconds);
        let freeze_ms = (-self.round.elapsed(world) * 1000.0) as u16;
        player.change_inventory(|inventory| {
            let is_rooted = one_life || scene_seconds > 0.0;
            if is_rooted { inventory.hold_still(freeze_ms) } else { inventory.hold_fire(freeze_ms) }
        });
        if !one_life {
            soldier::protect(player, PROTECTION.get(world) + scene_seconds);
        }
        PlayerEvent::Spawned.announce(player);
        self.rules.player_spawned(&mut self.round, player);
    }

    pub fn hostile(&self, one: Player, other: Player) -> bool {
        self.rules.hostile(&self.round, one, other)
    }

    pub fn allows_damage(&mut self, victim: Player, damage: &Damage) -> bool {
        limit::allows_damage(victim, damage) && self.rules.allows_damage(&self.round, victim, damage)
    }

    pub fn player_killed(&mut self, victim: Player, damage: &Damage) {
        self.schedule_respawn(victim);
        let counts =
            |killer: &Player| *killer != victim && self.round.is_open() && self.hostile(*killer, victim);
        let killer = soldier::attacker(victim.world(), damage).filter(counts);
        self.rules.player_killed(&mut self.round, victim, killer, damage);
    }

    pub fn enemy_killed(&mut self, killer: Player) {
        self.rules.enemy_killed(&mut self.round, killer);
    }

    pub fn bomb_event(&mut self, world: &World, event: BombEvent) {
        self.rules.bomb_event(&mut self.round, world, event);
    }

    pub fn orders(&mut self, bot: Player) -> Orders {
        match self.round.phase() {
            Phase::Freeze
                if self.round.format().one_life || self.ceremony.seconds_left(bot.world()) > 0.0 =>
            {
                Orders::Wait
            }
            Phase::Freeze | Phase::Live => self.rules.orders(&self.round, bot),
            _ => Orders::Roam,
        }
    }

    fn spawn(&mut self, player: Player) {
        if let Some(team) = Team::of(player) {
            self.respawn_at.insert(player.handle(), f32::INFINITY);
            self.took_part[team.index()] = true;
            soldier::spawn(player, self.rules.spawn_point(&mut self.round, player, team));
        }
    }

    fn schedule_respawn(&mut self, player: Player) {
        if !self.round.format().one_life {
            let from = player.world().time();
            let until = from + RESPAWN_DELAY.get(player.world()).max(0.0);
            self.respawn_at.insert(player.handle(), until);
            player.send(&RespawnBar { from, until });
        }
    }

    /// A side that has had nobody is not eliminated: the others practise until someone joins it.
    fn count_the_living(&mut self, world: &World) {
        let alive = round::survivors(world).map(|count| count > 0);
        let has_members = |team: Team| world.players().any(|player| Team::of(player) == Some(team));
        if self.took_part == [true; 2] && !self.has_practised {
            if alive != [true; 2] {
                let survivors = Team::ALL.into_iter().find(|team| alive[team.index()]);
                self.rules.side_eliminated(&mut self.round, world, survivors);
            }
        } else if Team::ALL.into_iter().all(has_members) {
            self.round.start_over(world, "Game_Commencing");
        } else if alive == [false; 2] && Team::ALL.into_iter().any(has_members) {
            self.round.decide(world, Winner::Nobody, "elimination");
        }
    }

    /// Those who come to a round that everyone has left get a new one.
    fn count_the_squad(&mut self, world: &World) {
        let members = || world.players().filter(|&player| Team::of(player).is_some());
        if members().next().is_none() || members().any(|member| member.is_alive()) {
            return;
        }
        if members().any(|member| self.respawn_at.contains_key(&member.handle())) {
            self.rules.side_eliminated(&mut self.round, world, Some(Team::Bl));
        } else {
            self.round.start_over(world, "Game_Commencing");
        }
    }

    fn finish(&mut self, world: &World) {
        let winner = self.rules.match_winner(&self.round);
        self.ceremony.cancel();
        self.round.finish(world, winner);
    }
}
