//! Entities that belong to another, and go when it does.

use glam::Vec3;

use super::{Behaviour, Edict};
use crate::Angles;

/// Keeps a child at one place on its parent, turned as that is.
pub struct Mount {
    /// Ahead of, left of and above the parent's origin.
    pub offset: Vec3,
}

impl Behaviour for Mount {
    fn period(&self) -> f32 {
        0.0
    }

    fn update(&mut self, me: Edict, _: f32) {
        if let Some(parent) = me.parent() {
            let [forward, right, up] = Angles::new(0.0, parent.angles().yaw).axes();
            me.set_origin(
                parent.origin() + forward * self.offset.x - right * self.offset.y + up * self.offset.z,
            );
            me.set_angles(Angles { yaw: parent.angles().yaw, ..me.angles() });
        }
    }
}

impl<'w> Edict<'w> {
    /// Has it removed when `parent` is. It stays where it is, unless it has a [`Mount`].
    pub fn set_parent(self, parent: Option<Edict>) {
        let is_circular = std::iter::successors(parent, |it| it.parent()).any(|it| it == self);
        if is_circular || self.handle.index() <= self.world.max_players() {
            return log::warn!("{self} cannot be a child: it is the world, a player, or its own ancestor");
        }
        match parent {
            Some(parent) if !parent.exists() => return self.remove(),
            Some(parent) => _ = parent.slot(|slot| slot.has_had_children = true),
            None => {}
        }
        self.slot(|slot| slot.parent = parent.map(Edict::handle));
    }

    /// The entity that it goes with.
    pub fn parent(self) -> Option<Edict<'w>> {
        self.world.get(self.slot(|slot| slot.parent)??)
    }

    /// The entities that go with it.
    pub fn children(self) -> impl Iterator<Item = Edict<'w>> {
        let candidates = (self.slot(|slot| slot.has_had_children) == Some(true)).then(|| self.world.edicts());
        candidates
            .into_iter()
            .flatten()
            .filter(move |it| it.slot(|slot| slot.parent) == Some(Some(self.handle)))
    }
}
