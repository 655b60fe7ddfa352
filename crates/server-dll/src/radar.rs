//! Tells each person where their team-mates are, and the enemies whom one of them sees.

use arrayvec::ArrayVec;
use game::messages;
use sdk::{Player, World};

use crate::contest::Contest;
use crate::{lobby, sight};

const MOST_PLAYERS: usize = 32;

#[derive(Default)]
pub struct Radar {
    due: f32,
}

impl Radar {
    pub fn update(&mut self, world: &World, contest: &Contest) {
        // Each with the player whose knowledge they get: someone with no team has that of whoever they follow.
        let viewers = || {
            lobby::people(world).filter_map(|it| Some((it, if it.team() != 0 { it } else { it.followed()? })))
        };
        if world.time() < self.due || viewers().next().is_none() {
            return;
        }
        self.due = world.time() + messages::Radar::SECONDS;
        let living = || world.players().filter(|player| player.is_alive());
        let is_friend = |one: Player, other: Player| one == other || !contest.hostile(one, other);
        for target in living() {
            let sees =
                |other: &Player| !is_friend(*other, target) && sight::part_seen(**other, *target).is_some();
            let witnesses: ArrayVec<Player, MOST_PLAYERS> = living().filter(sees).collect();
            let knows = |player: Player| {
                is_friend(player, target) || witnesses.iter().any(|&witness| is_friend(player, witness))
            };
            let blip = blip(target);
            viewers()
                .filter(|&(_, player)| player != target && knows(player))
                .for_each(|(viewer, _)| viewer.send_unreliably(&blip));
        }
    }
}

fn blip(player: Player) -> messages::Radar {
    let [x, y, z] = player.origin().to_array().map(|along| along as i16);
    let yaw = (player.view().yaw.rem_euclid(360.0) * 256.0 / 360.0) as u8;
    messages::Radar { player: player.handle().index() as u8, x, y, z, yaw }
}
