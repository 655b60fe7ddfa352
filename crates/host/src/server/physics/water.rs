//! How deep in a liquid an entity is.

use engine_abi::{CONTENTS_EMPTY, CONTENTS_TRANSLUCENT, CONTENTS_WATER};
use glam::Vec3;

use crate::server::{Edict, Engine};

impl Engine {
    fn liquid_at(&self, point: Vec3) -> Option<i32> {
        Some(self.contents(point))
            .filter(|contents| (CONTENTS_TRANSLUCENT + 1..=CONTENTS_WATER).contains(contents))
    }

    /// Sets `watertype`, and `waterlevel` to how many of feet, waist and eyes are under.
    pub(super) fn measure_water(&self, ent: &Edict) {
        let bounds = ent.world_bounds();
        let liquid = self.liquid_at(bounds.centre().with_z(bounds.mins.z + 1.0));
        let higher = [bounds.centre(), bounds.centre() + ent.view_ofs().get()];
        let depth =
            || 1 + higher.into_iter().take_while(|&point| self.liquid_at(point).is_some()).count() as i32;
        ent.watertype().set(liquid.unwrap_or(CONTENTS_EMPTY));
        ent.waterlevel().set(liquid.map_or(0, |_| depth()));
    }

    /// Halves the fall of an entity that has just entered a liquid.
    pub(super) fn splash(&self, ent: &Edict, was_dry: bool) {
        self.measure_water(ent);
        if was_dry && ent.waterlevel().get() > 0 {
            ent.velocity().update(|velocity| velocity.with_z(velocity.z * 0.5));
        }
    }

    /// How far up an entity the surface is, to a 32nd of its height.
    pub(super) fn submerged_height(&self, ent: &Edict) -> f32 {
        let bounds = ent.world_bounds();
        let (mut wet, mut dry) = (bounds.mins.z, bounds.maxs.z);
        for _ in 0..5 {
            let middle = wet.midpoint(dry);
            *(if self.liquid_at(bounds.centre().with_z(middle)).is_some() { &mut wet } else { &mut dry }) =
                middle;
        }
        wet.midpoint(dry) - bounds.mins.z
    }
}
