//! Tells each person where their team-mates are, and the enemies whom one of them sees.

use game::messages;
use sdk::{Player, World};

use crate::contest::Contest;
use crate::{lobby, sight};

#[derive(Default)]
pub struct Radar {
    due: f32,
}

impl Radar {
    pub fn update(&mut self, world: &World, contest: &Contest) {
        let viewers = || lobby::people(world).filter(|person| person.team() != 0);
        if world.time() < self.due || viewers().next().is_none() {
            return;
        }
        self.due = world.time() + messages::Radar::SECONDS;
        let living = || world.players().filter(|player| player.is_alive());
        let is_friend = |one: Player, other: Player| one == other || !contest.hostile(one, other);
        for target in living() {
            let sees =
                |other: &Player| !is_friend(*other, target) && sight::part_seen(*other, target).is_some();
            let witnesses: Vec<Player> = living().filter(sees).collect();
            let knows = |viewer: &Player| {
                is_friend(*viewer, target) || witnesses.iter().any(|&witness| is_friend(*viewer, witness))
            };
            let blip = blip(target);
            viewers()
                .filter(|&viewer| viewer != target)
                .filter(knows)
                .for_each(|it| it.send_unreliably(&blip));
        }
    }
}

fn blip(player: Player) -> messages::Radar {
    let [x, y, z] = player.origin().to_array().map(|along| along as i16);
    let yaw = (player.view().yaw.rem_euclid(360.0) * 256.0 / 360.0) as u8;
    messages::Radar { player: player.handle().index() as u8, x, y, z, yaw }
}
