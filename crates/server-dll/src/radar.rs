//! Tells each person where their team-mates are, and the enemies whom one of them sees.

use arrayvec::ArrayVec;
use game::messages;
use sdk::{Player, World};

use crate::contest::Contest;
use crate::{lobby, sight};

/// Looking for witnesses takes many traces, so a crowd is spread over several of the referee's thoughts.
const TARGETS_AT_ONCE: usize = 4;
const SEATS: usize = sdk::MOST_PLAYERS as usize;

#[derive(Default)]
pub struct Radar {
    /// When each player is next to be shown.
    due: [f32; SEATS],
}

impl Radar {
    pub fn update(&mut self, world: &World, contest: &Contest) {
        if viewers(world).next().is_none() {
            return;
        }
        let seat = |player: Player| player.handle().index() - 1;
        for _ in 0..TARGETS_AT_ONCE {
            let overdue = living(world).filter(|&player| self.due[seat(player)] <= world.time());
            let order =
                |one: &Player, other: &Player| self.due[seat(*one)].total_cmp(&self.due[seat(*other)]);
            let Some(target) = overdue.min_by(order) else { return };
            self.due[seat(target)] = world.time() + messages::Radar::SECONDS;
            show(target, contest);
        }
    }
}

fn living(world: &World) -> impl Iterator<Item = Player<'_>> {
    world.players().filter(|player| player.is_alive())
}

/// Each with the player whose knowledge they get: someone with no team has that of whoever they follow.
fn viewers(world: &World) -> impl Iterator<Item = (Player<'_>, Player<'_>)> {
    lobby::people(world).filter_map(|it| Some((it, if it.team() != 0 { it } else { it.followed()? })))
}

fn show(target: Player, contest: &Contest) {
    let is_friend = |one: Player, other: Player| one == other || !contest.hostile(one, other);
    let mut witnesses = ArrayVec::<Player, SEATS>::new();
    let knows = |player: Player, witnesses: &[Player]| {
        is_friend(player, target) || witnesses.iter().any(|&witness| is_friend(player, witness))
    };
    for other in living(target.world()) {
        if !knows(other, &witnesses) && sight::part_seen(*other, *target).is_some() {
            witnesses.push(other);
        }
    }
    let blip = blip(target);
    viewers(target.world())
        .filter(|&(_, player)| player != target && knows(player, &witnesses))
        .for_each(|(viewer, _)| viewer.send_unreliably(&blip));
}

fn blip(player: Player) -> messages::Radar {
    let [x, y, z] = player.origin().to_array().map(|along| along as i16);
    let yaw = (player.view().yaw.rem_euclid(360.0) * 256.0 / 360.0) as u8;
    messages::Radar { player: player.handle().index() as u8, x, y, z, yaw }
}
