//! Decals that every player gets, however late they join.

use std::collections::BTreeSet;

use engine_abi::TE_BSPDECAL;
use glam::Vec3;

use super::effects::Packet;
use super::{Edict, Effect, Handle, Hull, Obstacles, Player, World};
use crate::Message;

/// How far from its surface a decal may be placed.
const REACH: f32 = 5.0;
/// GoldSrc stops when its 32 KB of sign-on data, which also hold every entity's baseline, run out.
const MOST_AT_SIGN_ON: usize = 256;
/// Clients have room for 4,096, and need some of it for bullet holes.
const MOST_DECALS: usize = 2048;

/// Removes every decal of this name, except the permanent ones.
#[derive(Message)]
pub(crate) struct WipeDecal {
    pub name: String,
}

/// Removes the holes and stains that a client has drawn by itself.
#[derive(Message)]
pub(crate) struct WipeMarks;

#[derive(Clone)]
struct Decal {
    name: String,
    at: Vec3,
    /// The entity that it is on, and where that was at the time.
    on: Option<(Handle, Vec3)>,
}

#[derive(Default)]
pub(super) struct Decals {
    permanent: Vec<Decal>,
    this_round: Vec<Decal>,
    /// The names that [`Effect::Decal`] has shown this round.
    shown: BTreeSet<String>,
    /// Names that have been reported.
    missing: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct DecalsTold {
    permanent: usize,
    this_round: usize,
    to_wipe: BTreeSet<String>,
}

impl World {
    /// Paints a decal from `decals.wad` on the surface at a point, and says whether there is such a decal.
    ///
    /// Unlike [`Effect::Decal`], it reaches everyone who joins later. Painted while the map loads it is
    /// permanent, and otherwise it lasts until the round is reset.
    pub fn paint_decal(&self, at: Vec3, name: &str) -> bool {
        if !self.has_decal(name) {
            if self.level.borrow_mut().decals.missing.insert(name.to_ascii_lowercase()) {
                log::warn!("the map goes without the decal {name:?}: it is not in decals.wad");
            }
            return false;
        }
        let in_play = self.is_active();
        let on = in_play.then(|| self.surface_at(at)).flatten();
        let Decals { permanent, this_round, .. } = &mut self.level.borrow_mut().decals;
        if permanent.len() + this_round.len() < MOST_DECALS {
            if in_play { this_round } else { permanent }.push(Decal { name: name.to_owned(), at, on });
        }
        true
    }

    fn surface_at(&self, at: Vec3) -> Option<(Handle, Vec3)> {
        let hit = self.trace(at - REACH, at + REACH, Hull::Point, Obstacles::Scenery).hit;
        hit.filter(|hit| hit.has_brush_model()).map(|hit| (hit.handle, hit.origin()))
    }

    /// Runs once the map's entities, which decals can be on, are all in place.
    pub(super) fn settle_decals(&self) {
        let mut decals = std::mem::take(&mut self.level.borrow_mut().decals.permanent);
        decals.iter_mut().for_each(|decal| decal.on = self.surface_at(decal.at));
        // At sign-on a client has yet to see any entity move, so that is the best time for those on one.
        decals.sort_by_key(|decal| decal.on.is_none());
        for decal in decals.drain(..decals.len().min(MOST_AT_SIGN_ON)) {
            if let Some(((at, on), index)) = decal.place(self).zip(self.decal_index(&decal.name)) {
                let model = on.read(|vars| vars.modelindex);
                self.engine.static_decal(at, index.into(), on.handle.index() as i32, model);
            }
        }
        self.level.borrow_mut().decals.permanent = decals;
    }

    pub(super) fn note_decal_shown(&self, name: &str) {
        let shown = &mut self.level.borrow_mut().decals.shown;
        if !shown.contains(name) {
            shown.insert(name.to_owned());
        }
    }

    pub(super) fn wipe_round_decals(&self) {
        let decals = std::mem::take(&mut self.level.borrow_mut().decals.this_round);
        let shown = std::mem::take(&mut self.level.borrow_mut().decals.shown);
        for player in self.players() {
            player.send(&WipeMarks);
            player.feed(|feed| {
                feed.decals.to_wipe.extend(shown.iter().cloned());
                let seen = decals.iter().take(std::mem::take(&mut feed.decals.this_round));
                feed.decals.to_wipe.extend(seen.map(|decal| decal.name.clone()));
            });
        }
    }
}

impl Decal {
    /// Where it is now, unless what it was on has gone.
    fn place<'w>(&self, world: &'w World) -> Option<(Vec3, Edict<'w>)> {
        let Some((handle, origin_then)) = self.on else { return Some((self.at, world.at_index(0)?)) };
        world.get(handle).map(|on| (self.at + on.origin() - origin_then, on))
    }

    fn permanent_packet(&self, world: &World) -> Option<Packet<'static>> {
        let ((at, on), index) = self.place(world).zip(world.decal_index(&self.name))?;
        let packet = Packet::everywhere(TE_BSPDECAL).vector(at).short(index.into()).entity(on)?;
        Some(if on.is_world() { packet } else { packet.short(on.read(|vars| vars.modelindex)) })
    }

    fn passing_packet(&self, world: &World) -> Option<Packet<'static>> {
        let (at, on) = self.place(world)?;
        Effect::Decal { at, name: &self.name, on }.encode(world)
    }
}

impl Player<'_> {
    pub(super) fn feed_decals(self) {
        while let Some(name) = self.feed(|feed| feed.decals.to_wipe.first().cloned()) {
            if !self.afford(name.len() + 3) {
                return;
            }
            self.feed(|feed| feed.decals.to_wipe.remove(&name));
            self.send(&WipeDecal { name });
        }
        self.feed_list(|decals| &decals.this_round, |told| &mut told.this_round, Decal::passing_packet);
        self.feed_list(|decals| &decals.permanent, |told| &mut told.permanent, Decal::permanent_packet);
    }

    fn feed_list(
        self,
        list: fn(&Decals) -> &Vec<Decal>,
        told: fn(&mut DecalsTold) -> &mut usize,
        encode: fn(&Decal, &World) -> Option<Packet<'static>>,
    ) {
        let decal = |index: usize| list(&self.world.level.borrow().decals).get(index).cloned();
        let mut next = self.feed(|feed| *told(&mut feed.decals));
        while decal(next).is_some_and(|it| encode(&it, self.world).is_none_or(|packet| packet.feed_to(self)))
        {
            next += 1;
        }
        self.feed(|feed| *told(&mut feed.decals) = next);
    }
}
