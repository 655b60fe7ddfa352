use std::any::Any;

use super::{Damage, Edict, Use, World};

/// The behaviour of a class of entity. Give it a classname with [`link_entity!`](crate::link_entity).
///
/// `self` is the entity's own state and `me` its fields in the engine. While one of these methods runs,
/// calls that reach the same entity wait, and are delivered in order before the engine carries on. If
/// one panics, the entity is named in the console and gets no more calls; the server keeps running.
#[allow(unused_variables)]
pub trait Entity: Any {
    /// Runs as every map loads, for a class that is created during play: nothing can be precached then.
    fn precache(world: &World)
    where
        Self: Sized,
    {
    }

    /// Whether `other`, moving or tracing, is stopped by it. The engine asks at any time, so there is
    /// no `self`, and nothing can be moved, resized or created from here.
    fn collides(me: Edict, other: Edict) -> bool
    where
        Self: Sized,
    {
        true
    }

    /// Its keys have been read. Other map entities may not exist yet.
    ///
    /// A map's entities are built afresh for each round, so a class needs no code to reset itself.
    fn spawn(&mut self, me: Edict) {}

    /// All of the map's entities have spawned: the time to look for others.
    fn start(&mut self, me: Edict) {}

    /// The time set with [`Edict::think_in`] has come.
    fn think(&mut self, me: Edict) {}

    /// It and `other` met.
    fn touched(&mut self, me: Edict, other: Edict) {}

    /// A player or another entity used it.
    fn used(&mut self, me: Edict, usage: Use) {}

    /// It is a moving brush, and `other` is in the way.
    fn blocked(&mut self, me: Edict, other: Edict) {}

    /// It was hurt while [`Edict::takes_damage`].
    fn hurt(&mut self, me: Edict, damage: Damage) {}

    /// It is about to go, by [`Edict::remove`], a round reset or the engine. Not called when the map ends.
    fn removed(&mut self, me: Edict) {}
}
