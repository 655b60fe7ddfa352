//! Damage that spreads from a point.

use glam::Vec3;

use super::{Damage, Edict, Hull, Obstacles, World};

/// The engine makes an entity's bounds a unit too large, so their edge may be inside a wall.
const INSET: f32 = 3.0;

impl World {
    /// Hurts everything that can be seen from `center`: by all of `damage` there, and less with distance, down to
    /// nothing at `radius`.
    ///
    /// Scenery and the surface of a liquid give shelter, even scenery that this blast breaks. Players do not.
    ///
    /// ```
    /// fn explode(grenade: sdk::Edict) {
    ///     let mut damage = sdk::Damage::new(100.0, sdk::DamageKind::Blast);
    ///     damage.attacker = grenade.owner().map(sdk::Edict::handle);
    ///     grenade.world().blast(grenade.origin(), 350.0, damage);
    /// }
    /// ```
    pub fn blast(&self, center: Vec3, radius: f32, damage: Damage) {
        if !center.is_finite() {
            return;
        }
        let is_submerged = self.contents(center).is_liquid();
        let reaches = |victim: Edict, point: Vec3| {
            self.contents(point).is_liquid() == is_submerged && {
                let trace = self.trace(center, point, Hull::Point, Obstacles::Scenery);
                trace.hit == Some(victim) || trace.fraction == 1.0
            }
        };
        let harm = |victim: Edict| {
            let ((low, high), middle) = (victim.bounds(), victim.center());
            let nearest = center.max(low).min(high);
            let share =
                Some(1.0 - center.distance(nearest) / radius).filter(|&share| radius > 0.0 && share > 0.0)?;
            let points =
                [middle, nearest, middle.with_z(high.z)].map(|point| point.move_towards(middle, INSET));
            let direction = (middle - center).normalize_or_zero();
            let damage = Damage { amount: damage.amount * share, direction, ..damage };
            points.into_iter().any(|point| reaches(victim, point)).then_some(damage)
        };
        let victims = self.edicts().filter(|edict| edict.takes_damage());
        let harmed: Vec<_> = victims.filter_map(|victim| Some((victim, harm(victim)?))).collect();
        harmed.into_iter().for_each(|(victim, damage)| victim.hurt(damage));
    }
}
