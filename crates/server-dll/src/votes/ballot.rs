//! One vote: who may answer, and when it is settled.

use std::collections::BTreeMap;

use sdk::{Edict, Handle, Player, World};

use crate::notice::{self, Notice};
use crate::{journal, lobby};

/// One person alone never kicks another.
pub const FEWEST_TO_KICK: usize = 2;

sdk::cvars! {
    /// The share of the other people who must agree to kick someone, and at least two; 0 allows no such vote.
    server pub(super) static KICK_SHARE: f32 = ("mp_kickpercent", "0.66");
    /// The share of people who must agree to change the map; 0 allows no such vote.
    server pub(super) static MAP_SHARE: f32 = ("mp_mapvoteratio", "0.66");
}

#[derive(PartialEq)]
pub enum Motion {
    Kick(Handle),
    Map(String),
}

pub struct Ballot {
    motion: Motion,
    /// The map, or the player as they were called at the time.
    subject: String,
    /// Each person who may answer, with their answer.
    voters: BTreeMap<Handle, Option<bool>>,
    ends_at: f32,
}

impl Ballot {
    /// The caller is taken to agree.
    pub fn open(caller: Player, motion: Motion, ends_at: f32) -> Self {
        let world = caller.world();
        let subject = match &motion {
            Motion::Kick(target) => {
                let target = world.get(*target).and_then(Edict::as_player);
                target.inspect(|&target| journal::triggered_against(caller, "Vote_Kick", target));
                target.map(Player::name).unwrap_or_default()
            }
            Motion::Map(map) => {
                journal::player(caller, &format!("triggered \"Vote_Map\" (map \"{map}\")"));
                map.clone()
            }
        };
        let voters = lobby::people(world).filter(|person| motion != Motion::Kick(person.handle()));
        let voters = voters.map(|voter| (voter.handle(), (voter == caller).then_some(true))).collect();
        let ballot = Self { motion, subject, voters, ends_at };
        for person in lobby::people(world) {
            let may_answer = ballot.voters.get(&person.handle()) == Some(&None);
            notice::tell(
                person,
                ballot.notice(if may_answer { "Asked" } else { "Called" }).with(caller.name()),
            );
        }
        ballot
    }

    pub fn cast(&mut self, voter: Player, is_for: bool) -> Result<(), Notice> {
        let answer = self.voters.get_mut(&voter.handle()).ok_or("#Vote_NoSay")?;
        if answer.is_some() {
            return Err("#Vote_Already".into());
        }
        *answer = Some(is_for);
        let (world, key) = (voter.world(), if is_for { "#Vote_Yes" } else { "#Vote_No" });
        let (agreed, needed) = (self.count(world, Some(true)), self.needed(world));
        notice::announce(world, Notice::new(key).with(voter.name()).with(agreed).with(needed));
        Ok(())
    }

    /// Whether it has passed, once that is settled.
    pub fn outcome(&self, world: &World) -> Option<bool> {
        let (agreed, needed) = (self.count(world, Some(true)), self.needed(world));
        match self.motion {
            Motion::Kick(target) if world.get(target).is_none() => Some(false),
            _ if agreed >= needed => Some(true),
            _ => (agreed + self.count(world, None) < needed || world.time() >= self.ends_at).then_some(false),
        }
    }

    pub fn close(self, world: &World, has_passed: bool) -> Motion {
        let (event, word) = if has_passed { ("Vote_Passed", "Passed") } else { ("Vote_Failed", "Failed") };
        let [yes, no] = [true, false].map(|answer| self.count(world, Some(answer)));
        world.log(&format!("World triggered \"{event}\" (yes \"{yes}\") (no \"{no}\")"));
        notice::announce(world, self.notice(word).with(yes).with(no));
        self.motion
    }

    /// A notice such as `#Vote_KickPassed`, with the subject filled in.
    fn notice(&self, stage: &str) -> Notice {
        let kind = if matches!(self.motion, Motion::Kick(_)) { "Kick" } else { "Map" };
        Notice::new(&format!("#Vote_{kind}{stage}")).with(&self.subject)
    }

    /// Those who leave take their answers with them.
    fn answers(&self, world: &World) -> impl Iterator<Item = Option<bool>> {
        self.voters.iter().filter(|(voter, _)| world.get(**voter).is_some()).map(|(_, answer)| *answer)
    }

    fn count(&self, world: &World, wanted: Option<bool>) -> usize {
        self.answers(world).filter(|&answer| answer == wanted).count()
    }

    fn needed(&self, world: &World) -> usize {
        let (share, fewest) = match self.motion {
            Motion::Kick(_) => (KICK_SHARE.get(world), FEWEST_TO_KICK),
            Motion::Map(_) => (MAP_SHARE.get(world), 1),
        };
        // 0.6 of 5 is a hair over 3 in floating point.
        let exact = share.min(1.0) * self.answers(world).count() as f32 - 1e-4;
        (exact.ceil() as usize).max(fewest)
    }
}
