use std::fmt;

use engine_abi::{EF_NODRAW, FL_KILLME, SOLID_NOT, entvars_t, string_t};
use glam::Vec3;

use super::engine::RawEdict;
use super::slots::{Slot, State};
use super::{Damage, Handle, World};
use crate::{Contents, Flags, MoveType, Solid};

/// An entity, for the length of one callback. Keep its [`Handle`] for later.
///
/// Its fields are read and written by value, straight in the engine, so plugins see the same truth. If
/// the entity goes while you hold this, reads give defaults and everything else does nothing.
#[derive(Clone, Copy)]
pub struct Edict<'w> {
    pub(super) world: &'w World,
    pub(super) handle: Handle,
    pub(super) raw: RawEdict,
}

impl<'w> Edict<'w> {
    /// The server that it is in.
    pub fn world(self) -> &'w World {
        self.world
    }

    /// A name for it that can be kept.
    pub fn handle(self) -> Handle {
        self.handle
    }

    /// Whether it is still there.
    #[inline]
    pub fn exists(self) -> bool {
        self.world.slots.borrow().get(self.handle).is_some()
    }

    /// Whether it is the map itself.
    pub fn is_world(self) -> bool {
        self.handle.index() == 0
    }

    /// Whether it is a player or a monster, alive or not.
    pub fn is_creature(self) -> bool {
        self.flags().intersects(Flags::CLIENT | Flags::FAKE_CLIENT | Flags::MONSTER)
    }

    /// Moves it.
    pub fn set_origin(self, origin: Vec3) {
        if !origin.is_finite() {
            log::warn!("{self} cannot move to {origin}");
        } else if self.can_relink() {
            self.world.engine.set_origin(self.raw, origin);
        }
    }

    /// Sets its box, by two opposite corners relative to its origin.
    pub fn set_size(self, corner: Vec3, opposite: Vec3) {
        if self.can_relink() && corner.is_finite() && opposite.is_finite() {
            // A box that is inside out stops the server.
            self.world.engine.set_size(self.raw, corner.min(opposite), corner.max(opposite));
        }
    }

    /// Gives it a model and that model's size, and says whether it could. The cause is in the console.
    ///
    /// The model is precached if the map is still loading.
    pub fn set_model(self, path: &str) -> bool {
        let Some(model) = self.world.precache_model(path).filter(|_| self.can_relink()) else { return false };
        if self.solid() == Solid::Brush && !path.starts_with('*') {
            self.write(|vars| vars.solid = SOLID_NOT);
        }
        self.world.engine.set_model(self.raw, self.world.intern(model.path()));
        true
    }

    /// Sets how it collides. [`Solid::Brush`] needs a brush model, and makes it a pusher.
    pub fn set_solid(self, solid: Solid) {
        if !self.can_relink() {
            return;
        }
        if solid == Solid::Brush {
            // The engine stops on a brush solid that is anything else.
            if !self.has_brush_model() {
                return log::warn!("{self} cannot be solid: it has no brush model");
            }
            if self.move_type() != MoveType::PushStep {
                self.set_move_type(MoveType::Push);
            }
        }
        self.write(|vars| vars.solid = solid.into());
        // The engine files entities by how they collide, and only when they move.
        self.set_origin(Some(self.origin()).filter(|origin| origin.is_finite()).unwrap_or_default());
    }

    /// Sets how the engine moves it.
    pub fn set_move_type(self, move_type: MoveType) {
        let pushes = matches!(move_type, MoveType::Push | MoveType::PushStep);
        // The engine stops on either.
        if self.solid() == Solid::Brush && !pushes
            || move_type == MoveType::Walk && self.as_player().is_none()
        {
            return log::warn!("{self} cannot have the move type {move_type:?}");
        }
        let (due, clock_before) = (self.read(|vars| vars.nextthink), self.clock());
        self.write(|vars| vars.movetype = move_type.into());
        if due > 0.0 && self.clock() != clock_before {
            self.think_in(due - clock_before);
        }
    }

    /// Makes its brush model a volume of water or a ladder, which players move in.
    pub fn set_contents(self, contents: Contents) {
        self.write(|vars| vars.skin = contents.into());
    }

    /// Has its [`think`](super::Entity::think) called after `seconds`; with 0, on the next frame.
    pub fn think_in(self, seconds: f32) {
        // A pusher thinks only at a time that is ahead of its clock.
        const SOONEST: f32 = 0.001;
        let now = self.clock();
        self.write(|vars| vars.nextthink = (now + seconds.max(SOONEST)).max(now.next_up()));
    }

    /// Takes back a [`think_in`](Self::think_in).
    pub fn cancel_think(self) {
        self.write(|vars| vars.nextthink = 0.0);
        self.slot(|slot| slot.suspended.think_in = None);
    }

    /// The engine's time that its thinks go by. A pusher has its own, which runs only while it waits for one.
    pub fn clock(self) -> f32 {
        if self.move_type() == MoveType::Push { self.read(|vars| vars.ltime) } else { self.world.real_time() }
    }

    /// The engine cannot file an entity anew while it is walking its lists.
    fn can_relink(self) -> bool {
        if self.world.dispatcher.in_query() {
            log::warn!("{self} cannot be moved or reshaped from `collides`");
        }
        self.exists() && !self.world.dispatcher.in_query()
    }

    /// Hurts it, if it [takes damage](Self::takes_damage).
    pub fn hurt(self, damage: Damage) {
        self.signal("hurt", move |entity, me| {
            if me.takes_damage() {
                entity.hurt(me, damage);
                me.tell_behaviours("hurt", |behaviour| behaviour.hurt(me, damage));
            }
        });
    }

    /// Removes it: now, or when its running callback has returned. The world and players cannot go.
    ///
    /// One that the map placed comes back with the next round.
    pub fn remove(self) {
        if self.handle.index() <= self.world.max_players() {
            return log::warn!("{self} cannot be removed");
        }
        if self.world.dispatcher.running() == Some(self.handle) {
            // Debris does this all day, but a mapper wants to know where a named entity went.
            let notable = self.world.is_active() && !self.text_is(|vars| vars.targetname, "");
            log::log!(if notable { log::Level::Info } else { log::Level::Debug }, "{self} removed itself");
        }
        self.slot(|slot| slot.removing = true);
        if self.slot(|slot| matches!(slot.state, State::Unspawned | State::Disabled)) == Some(true) {
            return self.discard();
        }
        self.send("removed", |entity, me| {
            let culprit = || format!("{me} during removed");
            crate::boundary::guard(me.world, culprit, || entity.removed(me));
            me.discard();
        });
    }

    /// The engine frees the edict at the end of its physics, when none of its lists is being walked.
    pub(super) fn discard(self) {
        if self.exists() && !self.keeps_its_edict() {
            self.silence_at_once();
            self.write(|vars| vars.flags |= FL_KILLME);
        }
        self.vanish();
    }

    /// Takes it out of play and out of the slots.
    pub(super) fn vanish(self) {
        self.stop_loop();
        self.write(|vars| {
            (vars.solid, vars.takedamage, vars.nextthink, vars.targetname) = (SOLID_NOT, 0.0, 0.0, 0);
            vars.effects |= EF_NODRAW;
        });
        let children = self.children();
        let slot = self.world.slots.borrow_mut().vacate(self.handle);
        self.drop_guarded(slot);
        self.world.level.borrow_mut().behaving.remove(&self.handle);
        self.world.level.borrow_mut().walkers.remove(&self.handle);
        children.for_each(Edict::remove);
    }

    pub(super) fn has_brush_model(self) -> bool {
        let (model, index) = self.read(|vars| (vars.model, vars.modelindex));
        index != 0 && self.world.engine.with_string(model, |path| path.starts_with(b"*"))
    }

    #[inline]
    pub(super) fn read<R: Default>(self, field: impl FnOnce(&entvars_t) -> R) -> R {
        if self.exists() { self.raw.vars(|vars| field(vars)) } else { R::default() }
    }

    #[inline]
    pub(super) fn write(self, change: impl FnOnce(&mut entvars_t)) {
        if self.exists() {
            self.raw.vars(change);
        }
    }

    pub(super) fn text_is(self, field: impl FnOnce(&entvars_t) -> string_t, text: &str) -> bool {
        self.world.engine.with_string(self.read(field), |bytes| bytes == text.as_bytes())
    }

    pub(super) fn slot<R>(self, access: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        self.world.slots.borrow_mut().get_mut(self.handle).map(access)
    }
}

impl PartialEq for Edict<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

/// Its class, its name if it has one, and its number: `func_door "gate" (#41)`.
impl fmt::Display for Edict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&if self.exists() { self.classname() } else { "a removed entity".to_owned() })?;
        let name = self.as_player().map_or_else(|| self.targetname(), |player| player.name());
        if !name.is_empty() {
            write!(f, " {name:?}")?;
        }
        write!(f, " (#{})", self.handle.index())
    }
}

impl fmt::Debug for Edict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
