use std::any::Any;

use super::{Damage, Edict, Handle, World};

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
    fn spawn(&mut self, me: Edict) {}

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

    /// It is about to go, by [`Edict::remove`] or by the engine. Not called when the map ends.
    fn removed(&mut self, me: Edict) {}
}

/// One entity using another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Use {
    /// Who started the chain, most often a player.
    pub activator: Option<Handle>,
    /// The link of the chain before this one.
    pub caller: Option<Handle>,
    /// What is asked.
    pub kind: UseKind,
}

/// What a [`Use`] asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum UseKind {
    #[default]
    Toggle,
    On,
    Off,
}
