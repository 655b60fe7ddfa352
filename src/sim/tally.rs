//! Adding up what an engine can see of a match: log lines, and where the players are.

use std::collections::BTreeMap;

use engine_abi::{DEAD_NO, OBS_NONE, SOLID_NOT};
use glam::Vec3;
use host::Host;
use serde::Serialize;

use super::log_line::{self, Line, Who};

#[derive(Serialize)]
pub struct Round {
    pub winner: Option<String>,
    pub reason: String,
    pub scores: BTreeMap<String, i64>,
}

/// Everyone who has played under one name. A map change drops the bots, and they come back as new users.
#[derive(Default)]
pub struct Player {
    pub name: String,
    pub team: Option<String>,
    pub kills: u32,
    pub deaths: u32,
    pub distance: f64,
    pub living_seconds: f64,
    /// By user id.
    stuck_seconds: BTreeMap<i32, f64>,
    /// Where they were at the last look, if alive.
    place: Option<Vec3>,
    /// Whether that look was on the map that is being drawn.
    is_drawn: bool,
}

impl Player {
    pub fn stuck_seconds(&self) -> f64 {
        self.stuck_seconds.values().fold(0.0, |sum, seconds| sum + seconds)
    }
}

/// A stretch of a path, or with both ends the same, a death.
pub struct Mark {
    pub ends: [Vec3; 2],
    /// An index of [`Tally::players`].
    pub player: usize,
}

#[derive(Default)]
pub struct Tally {
    pub players: Vec<Player>,
    pub rounds: Vec<Round>,
    pub matches: u32,
    pub steps: Vec<Mark>,
    pub deaths: Vec<Mark>,
    by_user_id: BTreeMap<i32, usize>,
    looked_at: f64,
}

impl Tally {
    /// Further than anyone runs between two looks: a teleport, or a new round.
    const LONGEST_STEP: f32 = 160.0;

    fn player(&mut self, user_id: i32, name: &str) -> usize {
        *self.by_user_id.entry(user_id).or_insert_with(|| {
            let index =
                self.players.iter().position(|player| player.name == name).unwrap_or(self.players.len());
            if index == self.players.len() {
                self.players.push(Player { name: name.into(), ..Player::default() });
            }
            self.players[index].place = None;
            index
        })
    }

    fn mention(&mut self, who: Who) -> usize {
        let index = self.player(who.user_id, who.name);
        if let Some(team) = who.team {
            self.players[index].team = Some(team.into());
        }
        index
    }

    fn die(&mut self, who: Who) {
        let index = self.mention(who);
        let player = &mut self.players[index];
        player.deaths += 1;
        let place = player.place.take().filter(|_| player.is_drawn);
        self.deaths.extend(place.map(|place| Mark { ends: [place; 2], player: index }));
    }

    pub fn read(&mut self, line: &str) {
        match log_line::parse(line) {
            Some(Line::Kill { killer, victim }) => {
                let index = self.mention(killer);
                self.players[index].kills += u32::from(killer.team.is_none() || killer.team != victim.team);
                self.die(victim);
            }
            Some(Line::EnemyKill(killer)) => {
                let index = self.mention(killer);
                self.players[index].kills += 1;
            }
            Some(Line::Suicide(player)) => self.die(player),
            Some(Line::Mention(player)) => _ = self.mention(player),
            Some(Line::RoundEnd { winner, reason, scores }) => self.rounds.push(Round {
                winner: winner.map(String::from),
                reason: reason.into(),
                scores: scores.into_iter().map(|(team, score)| (team.into(), score)).collect(),
            }),
            Some(Line::MatchEnd) => self.matches += 1,
            None => {}
        }
    }

    /// Notes where everyone is. `is_drawn` keeps the places for the picture.
    pub fn look(&mut self, host: &Host, is_drawn: bool) {
        let seconds = host.elapsed() - std::mem::replace(&mut self.looked_at, host.elapsed());
        for client in host.clients() {
            let index = self.player(client.id.user_id(), &client.name);
            let player = &mut self.players[index];
            player.stuck_seconds.insert(client.id.user_id(), client.stuck_seconds);
            let alive = host.entity(client.entity).filter(|entity| {
                let vars = &entity.vars;
                vars.health > 0.0
                    && vars.deadflag == DEAD_NO
                    && vars.iuser1 == OBS_NONE
                    && vars.solid != SOLID_NOT
            });
            let place = alive.map(|entity| entity.origin());
            player.living_seconds += place.map_or(0.0, |_| seconds);
            let step = std::mem::replace(&mut player.place, place).zip(place);
            player.is_drawn = is_drawn;
            if let Some((from, to)) =
                step.filter(|(from, to)| from != to && from.distance(*to) < Self::LONGEST_STEP)
            {
                player.distance += f64::from(from.distance(to));
                self.steps.extend(is_drawn.then_some(Mark { ends: [from, to], player: index }));
            }
        }
    }

    /// The kills of the leading team, or without teams, of the leading player.
    pub fn best_score(&self) -> u32 {
        let score = |player: &Player| match player.team {
            Some(_) => {
                self.players.iter().filter(|other| other.team == player.team).map(|other| other.kills).sum()
            }
            None => player.kills,
        };
        self.players.iter().map(score).max().unwrap_or(0)
    }
}
