//! Where the server last said that team-mates and spotted enemies are.

use std::collections::BTreeMap;

use game::messages::{Living, Radar};
use sdk::Vec3;
use sdk::client::{Client, Incoming};

use crate::roster::Roster;

/// Long enough to outlast one lost message.
const KEPT_SECONDS: f32 = 2.5 * Radar::SECONDS;

pub struct Blip {
    pub player: u8,
    pub name: String,
    pub yaw: f32,
    origin: Vec3,
    heard_at: f32,
}

impl Blip {
    /// An enemy stays where they were spotted. A friend who is being drawn moves smoothly.
    pub fn origin(&self, client: &Client, is_friend: bool) -> Vec3 {
        is_friend.then(|| client.player_origin(self.player)).flatten().unwrap_or(self.origin)
    }
}

#[derive(Default)]
pub struct Blips {
    known: BTreeMap<u8, Blip>,
    round: u32,
}

impl Blips {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        if std::mem::replace(&mut self.round, roster.rounds_begun) != roster.rounds_begun {
            self.known.clear();
        }
        if incoming.read::<Living>().is_some() {
            self.known.retain(|&player, _| roster.is_alive(player));
        } else if let Some(Radar { player, x, y, z, yaw }) = incoming.read()
            && roster.is_alive(player)
        {
            let (origin, yaw) = (Vec3::from([x, y, z].map(f32::from)), f32::from(yaw) * 360.0 / 256.0);
            let name = client.player_name(player).unwrap_or_default();
            self.known.insert(player, Blip { player, name, yaw, origin, heard_at: client.time() });
        }
    }

    pub fn current(&self, now: f32) -> impl Iterator<Item = &Blip> {
        self.known.values().filter(move |blip| (now - blip.heard_at).abs() < KEPT_SECONDS)
    }
}
