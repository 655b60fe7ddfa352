//! What keeps a squad going: health in a lull, and spare rounds all the time.

use std::collections::BTreeMap;

use game::Team;
use sdk::{Handle, Player, World};

use crate::round;

const TICK_SECONDS: f32 = 0.5;
/// Someone who has not been hurt for so many ticks gets this much health in each.
const LULL_TICKS: u32 = 10;
const MENDING: f32 = 3.0;
/// Each gun gets half a magazine of spare rounds every so many ticks.
const ROUNDS_TICKS: u32 = 8;

#[derive(Default)]
pub struct Supplies {
    due: f32,
    ticks: u32,
    /// Each player's health at the last tick, and the tick at which it was last found lower.
    wounds: BTreeMap<Handle, (f32, u32)>,
}

impl Supplies {
    pub fn think(&mut self, world: &World) {
        if world.time() < self.due {
            return;
        }
        (self.due, self.ticks) = (world.time() + TICK_SECONDS, self.ticks + 1);
        self.wounds.retain(|&handle, _| world.get(handle).is_some());
        for player in round::living(world, Team::Gr) {
            let (health, hurt_at) =
                self.wounds.entry(player.handle()).or_insert((player.max_health(), self.ticks));
            if player.health() < *health {
                *hurt_at = self.ticks;
            } else if self.ticks >= *hurt_at + LULL_TICKS {
                heal(player, MENDING);
            }
            *health = player.health();
            if self.ticks.is_multiple_of(ROUNDS_TICKS) {
                add_rounds(player);
            }
        }
    }
}

pub fn heal(player: Player, points: f32) {
    if player.is_alive() && player.health() < player.max_health() {
        player.set_health((player.health() + points).min(player.max_health()));
    }
}

fn add_rounds(player: Player) {
    let arsenal = player.world().arsenal();
    for weapon in player.inventory().iter() {
        if let Some(gun) = arsenal[weapon.id()].gun.as_ref().filter(|gun| weapon.spare() < gun.reserve) {
            let rounds = (weapon.spare() + gun.magazine.div_ceil(2)).min(gun.reserve);
            player.change_inventory(|inventory| inventory.set_spare(weapon.id(), rounds));
        }
    }
}
