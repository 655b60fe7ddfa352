//! Keeps every client's scores current, by sending what has changed since it last looked.
//!
//! So frags that a plugin writes arrive too, and nothing is sent while a map is loading.

use std::collections::BTreeMap;

use game::Team;
use game::messages::{Aces, InitHUD, Living, ModeName, RoundState, ScoreInfo, TeamInfo};
use sdk::{Edict, Handle, Player, World};

use crate::ace;
use crate::soldier::Soldier;

#[derive(Default)]
pub struct Scoreboard {
    round: RoundState,
    /// Each with the time at which its score was reached.
    lines: BTreeMap<Handle, (ScoreInfo, f32)>,
    aces: Aces,
    living: Living,
}

impl Scoreboard {
    pub fn update(&mut self, world: &World, mode: &str, round: RoundState) {
        self.lines.retain(|&handle, (line, _)| {
            let stays = world.get(handle).is_some();
            if !stays {
                announce(world, None, &ScoreInfo { player: line.player, ..ScoreInfo::default() });
            }
            stays
        });
        if std::mem::replace(&mut self.round, round) != round && !self.lines.is_empty() {
            world.broadcast(&round);
        }
        for player in world.players() {
            let read = |soldier: &mut Soldier, _: Edict| (soldier.deaths(), soldier.take_briefing_request());
            let Some((deaths, wants_briefing)) = player.try_with(read) else { continue };
            let line = ScoreInfo {
                player: player.handle().index() as u8,
                frags: player.frags() as i16,
                deaths,
                class: 0,
                team: player.team() as i16,
            };
            let before = self.lines.get(&player.handle()).copied();
            let same_score = before.filter(|(old, _)| (old.frags, old.deaths) == (line.frags, line.deaths));
            self.lines.insert(
                player.handle(),
                (line, same_score.map_or(world.time(), |(_, reached_at)| reached_at)),
            );
            if before.is_none_or(|(old, _)| old.team != line.team) {
                announce(world, None, &line);
            } else if before.is_some_and(|(old, _)| old != line) {
                world.broadcast(&line);
            }
            if wants_briefing {
                self.brief(player, mode);
            }
        }
        let aces = ace::rank(&self.lines);
        if std::mem::replace(&mut self.aces, aces) != aces {
            world.broadcast(&aces);
        }
        let alive = world.players().filter(|player| player.is_alive());
        let living = Living { players: alive.map(|player| 1 << (player.handle().index() - 1)).sum() };
        if std::mem::replace(&mut self.living, living) != living {
            world.broadcast(&living);
        }
    }

    /// Viewers who are there already must not have their HUD cleared, so there is no `InitHUD`.
    pub fn brief_proxies(&self, world: &World, mode: &str) {
        world.send_to_proxies(&ModeName { name: mode.to_owned() });
        world.send_to_proxies(&self.living);
        world.send_to_proxies(&self.round);
        world.send_to_proxies(&self.aces);
        self.lines.values().for_each(|(line, _)| world.send_to_proxies(line));
    }

    fn brief(&self, player: Player, mode: &str) {
        player.send(&InitHUD);
        player.send(&ModeName { name: mode.to_owned() });
        player.send(&self.living);
        player.send(&self.round);
        player.send(&self.aces);
        self.lines.values().for_each(|(line, _)| announce(player.world(), Some(player), line));
    }
}

fn announce(world: &World, to: Option<Player>, line: &ScoreInfo) {
    let team = TeamInfo {
        player: line.player,
        team: Team::from_number(line.team).map_or("", Team::name).to_owned(),
    };
    match to {
        Some(player) => (player.send(line), player.send(&team)),
        None => (world.broadcast(line), world.broadcast(&team)),
    };
}
