//! Volumes that act on whoever is in them, and the camera.

mod camera;
mod end_section;
mod friction;
mod gravity;
mod hurt;
mod multiple;
mod push;
mod teleport;

use sdk::{Edict, Entity, Flags, Keys, Solid, link_entity};

use crate::shape;
pub use hurt::harm_of;

/// The most that the network carries of a player's gravity or friction.
const LARGEST_SHARE: f32 = 31.0;

/// An invisible volume that does nothing.
#[derive(Keys)]
#[editor(brush)]
struct Inert;

link_entity!(trigger => Inert);

impl Entity for Inert {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }
}

/// Who sets a volume off.
#[derive(Keys)]
struct Touchers {
    /// Monsters set it off.
    #[flag(1)]
    monsters: bool,
    /// Players do not set it off.
    #[flag(2)]
    no_players: bool,
}

impl Touchers {
    fn include(&self, other: Edict) -> bool {
        match other.as_player() {
            Some(player) => !self.no_players && player.is_alive(),
            None => self.monsters && other.flags().contains(Flags::MONSTER),
        }
    }
}

fn is_on(volume: Edict) -> bool {
    volume.solid() == Solid::Trigger
}

fn switch(volume: Edict, on: bool) {
    volume.set_solid(if on { Solid::Trigger } else { Solid::Not });
}

/// The nearest multiple of `1 / steps`. A client predicts exactly only from a value that reaches it whole.
fn on_network_grid(value: f32, steps: f32) -> f32 {
    (value * steps).round() / steps
}

/// A share of ordinary gravity or friction, as the network can carry it.
fn network_share(share: f32) -> f32 {
    on_network_grid(share.clamp(-LARGEST_SHARE, LARGEST_SHARE), 4096.0)
}
